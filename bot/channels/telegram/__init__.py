"""Telegram, by long polling or a webhook."""

from bot.channels.base import Channel
from config.settings import Settings


def open_channel(settings: Settings) -> Channel | None:
    if settings.telegram_bot_token is None:
        return None
    from bot.channels.telegram.channel import TelegramChannel

    return TelegramChannel(settings.telegram_bot_token.get_secret_value(), settings)
