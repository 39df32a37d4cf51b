"""Something that happened to an application. Every date is worked out afresh from these."""

from datetime import date
from typing import Literal

from pydantic import BaseModel

from gipa.law.acts import Unit

Kind = Literal[
    # What the applicant did.
    "lodged",
    "fee_paid",
    "deposit_paid",
    "answered",
    "review_sought",
    # What the agency sent.
    "acknowledgement",
    "invalid",
    "extension",
    "charge",
    "consultation",
    "decision",
]
Detail = Literal[
    # Lodged: the application fee is neither paid nor waived.
    "unpaid",
    # Invalid: the agency wants its own form.
    "form",
    # Extension: it needs the applicant's agreement, or a commissioner granted it.
    "requested",
    "commissioner",
    # Charge: the notice asks for a deposit.
    "deposit",
    # Decision: everything was released.
    "in_full",
    # Review: sought from the agency itself, or only a complaint, which stops no time limit.
    "internal",
    "complaint",
]


class Event(BaseModel):
    kind: Kind
    day: date
    # The notice showed no date, so `day` is assumed.
    undated: bool = False
    detail: Detail | None = None
    # What a notice states: the day of valid receipt, a due date, a number of days.
    # The last two concern the decision, or the applicant's answer where the notice needs one.
    received: date | None = None
    due: date | None = None
    days: int | None = None
    unit: Unit | None = None
    reference: str | None = None
