"""Every setting, read from the environment, then `./.env`, then `.env` in the data folder."""

import io
import os
import re
from collections.abc import Mapping
from pathlib import Path
from typing import Literal

from dotenv import dotenv_values
from platformdirs import user_data_path
from pydantic import BaseModel, ConfigDict, Field, SecretStr, ValidationError, field_validator

from config.errors import InputError
from config.text import read_text

# Other programs' conventions, kept so that an existing token works as it is.
_UNPREFIXED = {
    "google_api_key",
    "openai_api_key",
    "telegram_bot_token",
    "slack_bot_token",
    "slack_app_token",
    "slack_signing_secret",
}


def variable_name(field: str) -> str:
    return field.upper() if field in _UNPREFIXED else f"KERANI_{field.upper()}"


class Settings(BaseModel):
    """`docs/reference.md` describes each field under its variable's name."""

    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False)

    home: Path = Field(default_factory=lambda: user_data_path("kerani"))
    database_url: SecretStr | None = None
    vector_url: SecretStr | None = None
    redis_url: SecretStr | None = None
    watch_folder: Path | None = None

    google_api_key: SecretStr | None = None
    openai_api_key: SecretStr | None = None
    model: str | None = None
    model_url: str | None = None
    model_timeout_seconds: float = Field(default=30, gt=0)
    daily_tokens: int | None = Field(default=None, ge=0)

    embedder: str = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
    reranker: str = "cross-encoder/mmarco-mMiniLMv2-L12-H384-v1"
    voice_model: str = "openai/whisper-small"
    chunker: Literal["recursive", "semantic", "sentence-window"] = "recursive"

    web_search: Literal["off", "searxng", "ddgs", "gemini"] = "off"
    searxng_url: str | None = None
    web_fresh_days: float = Field(default=7, ge=0)

    telegram_bot_token: SecretStr | None = None
    telegram_api_url: str = "https://api.telegram.org"
    telegram_webhook_url: str | None = None
    telegram_webhook_secret: SecretStr | None = None

    slack_bot_token: SecretStr | None = None
    slack_app_token: SecretStr | None = None
    slack_signing_secret: SecretStr | None = None
    slack_api_url: str = "https://slack.com/api/"

    gmail_token_file: Path | None = None
    gmail_api_url: str = "https://gmail.googleapis.com/"
    gmail_poll_seconds: float = Field(default=30, gt=0)

    members: str = ""
    allowed_chats: str = ""
    guest_messages_per_minute: int = Field(default=30, gt=0)
    member_messages_per_minute: int = Field(default=120, gt=0)
    escalate_to: str | None = None
    admin_token: SecretStr | None = None
    web_hosts: str = ""

    worker_threads: int = Field(default=16, gt=0)
    keep_days: int = Field(default=365, gt=0)
    log_format: Literal["text", "json"] = "text"

    @field_validator("home", "watch_folder", "gmail_token_file")
    @classmethod
    def _expand_user(cls, path: Path | None) -> Path | None:
        try:
            return path.expanduser() if path else None
        except RuntimeError:
            raise ValueError(f"{path} names no user's folder; your own is ~/") from None

    def secrets(self) -> list[str]:
        return [value.get_secret_value() for _, value in self if isinstance(value, SecretStr)]


def listed(setting: str) -> list[str]:
    """The items of a setting that holds several, separated by commas."""
    return re.findall(r"[^,;\s]+", setting)


def load_settings(trying: Mapping[str, str] | None = None) -> Settings:
    """`trying` holds variables that win over all others."""
    variables = overriding_variables() | dict(trying or {})
    return _parse(_read_env_file(_parse(variables).home / ".env") | variables)


def overriding_variables() -> dict[str, str]:
    """Those that win over the data folder's `.env`."""
    return _read_env_file(Path(".env")) | _filled(os.environ)


def _read_env_file(path: Path) -> dict[str, str]:
    if not path.is_file():
        return {}
    # No interpolation: a password may hold "${".
    return _filled(dotenv_values(stream=io.StringIO(read_text(path)), interpolate=False))


def _filled(variables: Mapping[str, str | None]) -> dict[str, str]:
    return {name: value.strip() for name, value in variables.items() if value and value.strip()}


def _parse(variables: Mapping[str, str]) -> Settings:
    names = {field: variable_name(field) for field in Settings.model_fields}
    try:
        return Settings.model_validate(
            {field: variables[name] for field, name in names.items() if name in variables}
        )
    except ValidationError as error:
        problem = error.errors()[0]
        reason = problem["msg"].removeprefix("Value error, ")
        raise InputError(f"{names[str(problem['loc'][0])]}: {reason}") from None
