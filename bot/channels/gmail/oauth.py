"""Google's consent flow without a browser on this machine, and the token file it ends in."""

import json
from datetime import UTC, datetime
from pathlib import Path
from typing import Any
from urllib.parse import parse_qsl

from google.oauth2.credentials import Credentials
from pydantic import BaseModel, ValidationError

from config.errors import InputError, UnavailableError
from config.home import write_secret
from config.text import read_text

# Reading, drafting and sending. Neither lets kerani delete or relabel received mail.
_SCOPES = [
    "https://www.googleapis.com/auth/gmail.readonly",
    "https://www.googleapis.com/auth/gmail.compose",
]
# Nothing listens here: the person copies the address that their browser fails to open.
_REDIRECT = "http://localhost:8765/"
_TIMEOUT_SECONDS = 30


class _TokenFile(BaseModel):
    """Google's authorised-user JSON."""

    refresh_token: str
    client_id: str
    client_secret: str
    token: str | None = None
    expiry: datetime | None = None
    token_uri: str = "https://oauth2.googleapis.com/token"


def read_credentials(path: Path) -> Credentials:
    try:
        stored = _TokenFile.model_validate_json(read_text(path))
    except ValidationError as error:
        problem = error.errors()[0]
        cause = ": ".join([*map(str, problem["loc"]), problem["msg"]])
        raise InputError(
            f"{path} is not a Gmail token file ({cause}); run `kerani gmail connect` to make one"
        ) from None
    if stored.expiry and stored.expiry.tzinfo:
        # google-auth compares times in UTC, without a zone.
        stored.expiry = stored.expiry.astimezone(UTC).replace(tzinfo=None)
    # `Credentials.from_authorized_user_file` would replace the file's token_uri with Google's.
    return Credentials(**stored.model_dump())  # type: ignore[no-untyped-call]


class Consent:
    """A person opens `url` anywhere, agrees, and brings back the address they were sent to."""

    def __init__(self, client_file: Path) -> None:
        self._flow = _open_flow(client_file)
        # Without the prompt, a second consent gives no refresh token.
        self.url, self._state = self._flow.authorization_url(prompt="consent")

    def finish(self, pasted: str, token_file: Path) -> None:
        from oauthlib.oauth2 import OAuth2Error

        try:
            self._flow.fetch_token(code=self._code_in(pasted), timeout=_TIMEOUT_SECONDS)
        except OAuth2Error as error:
            raise InputError(f"Google refused the code ({error.error}); start again") from None
        except Warning:  # How oauthlib reports that fewer scopes were granted.
            raise InputError("kerani needs both permissions; start again and tick both") from None
        except OSError as error:
            raise UnavailableError(f"cannot reach Google: {type(error).__name__}") from None
        write_secret(token_file, self._flow.credentials.to_json())

    def _code_in(self, pasted: str) -> str:
        answer = dict(parse_qsl(pasted.partition("?")[2].strip("'\" \n")))
        if "error" in answer:
            raise InputError(f"Google gave no access ({answer['error']})")
        if "code" not in answer:
            raise InputError(f"paste the whole address, which begins with {_REDIRECT}?")
        if answer.get("state") != self._state:
            raise InputError("that address is from an earlier attempt; start again")
        return answer["code"]


def _open_flow(client_file: Path) -> Any:
    from google_auth_oauthlib.flow import Flow

    try:
        client = json.loads(read_text(client_file))
        return Flow.from_client_config(client, _SCOPES, redirect_uri=_REDIRECT)
    except (AttributeError, TypeError, ValueError):
        raise InputError(
            f"{client_file} is not the JSON file of an OAuth client from the Google Cloud console"
        ) from None
