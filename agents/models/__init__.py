"""Access to a language model. A provider's SDK is imported on the first call."""

from agents.models.chat import ChatModel, TurnModel
from agents.models.providers import choose_endpoint
from config.settings import Settings
from storage.database import Database

__all__ = ["ChatModel", "TurnModel", "open_model"]


def open_model(settings: Settings, database: Database) -> ChatModel | None:
    """The configured model, or None when the rules run alone."""
    endpoint = choose_endpoint(settings)
    return ChatModel(endpoint, database, settings.daily_tokens) if endpoint else None
