"""Slack's way of writing: its escapes, and words in place of the slash commands it reserves."""

import re

from bot.channels.commands import COMMANDS
from bot.channels.handover import well_formed

_PLAIN_WORDS = {
    "/help": ["help", "bantuan"],
    "/new": ["new", "new conversation", "percakapan baru"],
    "/status": ["status"],
    "/documents": ["documents", "list documents", "dokumen", "daftar dokumen"],
    "/cancel": ["cancel", "batal"],
    # Not "forget" alone, since it cannot be undone.
    "/forget": ["forget me", "lupakan saya"],
}
_BY_WORDS = {words: command for command, all_ in _PLAIN_WORDS.items() for words in all_}
_NAME = f"(?:{'|'.join(COMMANDS)})"
_BANG_COMMAND = re.compile(rf"!{_NAME}(?=\s|$)", re.IGNORECASE)
_SLASH_COMMAND = re.compile(rf"(?<![^\s(“\"])/(?={_NAME}\b(?![/-]|\.\w))")
_REFERENCE = re.compile(r"<([^<>|]*)(?:\|([^<>]*))?>")


def as_typed(text: str) -> str:
    """Undoes what Slack adds, so that an email address or an "&" reads as the person typed it."""
    text = _REFERENCE.sub(_reference_as_typed, well_formed(text))
    return text.replace("&lt;", "<").replace("&gt;", ">").replace("&amp;", "&").strip()


def as_command(text: str) -> str:
    """Puts "help" and "!pair CODE" in the core's form; anything else unchanged."""
    if bang := _BANG_COMMAND.match(text):
        return f"/{bang[0][1:].lower()}{text[bang.end() :]}"
    return _BY_WORDS.get(text.lower().rstrip(".!?"), text)


def with_typable_commands(text: str) -> str:
    """Slack would keep a typed "/new" for itself, so replies say "!new"."""
    return _SLASH_COMMAND.sub("!", text)


def escape(text: str) -> str:
    return text.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")


def _reference_as_typed(reference: re.Match[str]) -> str:
    target, label = reference.groups()
    if target.startswith(("@", "#", "!")):
        return ("#" if target[0] == "#" else "@") + (label or target[1:]).lstrip("@")
    if label and label not in target:
        return f"{label} ({target})" if target.startswith("http") else label
    return label or target.removeprefix("mailto:")
