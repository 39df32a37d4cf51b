"""Slack, by Socket Mode or signed HTTP events."""

from bot.channels.base import Channel
from config.settings import Settings


def open_channel(settings: Settings) -> Channel | None:
    if settings.slack_bot_token is None:
        return None
    from bot.channels.slack.channel import SlackChannel

    return SlackChannel(settings.slack_bot_token.get_secret_value(), settings)
