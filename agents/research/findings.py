"""What research on the web finds, and all that the aggregator knows of how."""

import datetime
from typing import Protocol

from pydantic import BaseModel, ConfigDict

from agents.turn import Turn

SEARCH_MEMORY = "search_memory"


class Finding(BaseModel):
    model_config = ConfigDict(frozen=True)

    url: str
    title: str
    # When the page says it was published.
    date: datetime.date | None = None
    text: str


class Researcher(Protocol):
    def research(self, turn: Turn, query: str) -> list[Finding]:
        """Pages about `query`, best first. Raises `UnavailableError` when the web fails."""
