"""Gmail: polls a mailbox, replies in the thread, and saves applications as drafts."""

from pathlib import Path

from bot.channels.base import Channel
from config.settings import Settings


def token_path(settings: Settings) -> Path:
    return settings.gmail_token_file or settings.home / "gmail-token.json"


def open_channel(settings: Settings) -> Channel | None:
    path = token_path(settings)
    if settings.gmail_token_file is None and not path.exists():
        return None
    from bot.channels.gmail.channel import GmailChannel
    from bot.channels.gmail.mailbox import Mailbox

    return GmailChannel(Mailbox(path, settings.gmail_api_url), settings.gmail_poll_seconds)
