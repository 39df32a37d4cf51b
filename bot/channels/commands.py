"""The core's commands, which adapters must tell from other slashes and other bots' commands."""

COMMANDS = (
    *("start", "help", "new", "status", "documents", "cancel", "forget"),
    *("pair", "add", "page", "feedback"),
)
