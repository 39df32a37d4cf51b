"""One application, from its first question to its last deadline. Stored whole, as JSON."""

import uuid
from datetime import date
from typing import Literal

from pydantic import BaseModel, Field

from config.language import Language
from gipa.request import Request

Status = Literal["collecting", "ready", "generated"]


class Application(BaseModel):
    id: str = Field(default_factory=lambda: uuid.uuid4().hex)
    # The conversation in which it was last worked on.
    session_id: str
    language: Language = "en"
    status: Status = "collecting"
    # Cancelled or finished with: no more questions and no reminders.
    closed: bool = False
    request: Request = Field(default_factory=Request)
    # The field that the last question asked for, or "confirm".
    asking: str | None = None
    # Each keyword's other names, as the applicant left them.
    definitions: dict[str, list[str]] = {}
    # The letter, as Markdown.
    document: str | None = None

    def next_reminder(self) -> date | None:
        """The first day on which the `remind` job may have something to say."""
        return None
