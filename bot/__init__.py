"""The channels, the inbox and outbox, the web UI and the command line. Wires the rest."""

__all__: list[str] = []
