"""What is stored about an application after its letter, and when it next needs a reminder."""

from dataclasses import dataclass
from datetime import date
from typing import Literal

from pydantic import BaseModel

from gipa.law.acts import Route, act_for
from gipa.law.days import ONE_DAY, Calendar
from gipa.law.deadlines import Deadline
from gipa.tracking.events import Event
from gipa.tracking.timeline import Timeline

Stage = Literal["coming", "passed", "unconfirmed"]
FurtherLetter = Literal["follow_up", "answer", Route]

_WARNING_FOR_APPLICANT = 5 * ONE_DAY
_WARNING_FOR_AGENCY = 3 * ONE_DAY
_WAIT_FOR_CONFIRMATION = 2 * ONE_DAY


class Question(BaseModel):
    """Something the person was asked about this application."""

    # The conversation and the state of any interview in it. Once that has moved on, a bare
    # "yes", number or date answers something else.
    setting: str


class Confirmation(Question):
    notice: Event
    asked: date


class Clarification(Question):
    kind: Literal["which", "when", "what"]
    # Read again with the answer.
    message: str


@dataclass(frozen=True)
class Reminder:
    # Holds the date, so that a date which moves is announced afresh.
    key: str
    day: date
    stage: Stage
    deadline: Deadline | None = None


class Tracking(BaseModel):
    events: list[Event] = []
    # Where a Commonwealth office is, for its public holidays.
    place: str | None = None
    confirmation: Confirmation | None = None
    clarification: Clarification | None = None
    # The further letter last drafted, which is what "I sent it" then means.
    last_draft: FurtherLetter | None = None
    muted: bool = False
    told: list[str] = []

    def timeline(self, jurisdiction: str | None, *more: Event) -> Timeline:
        return Timeline(Calendar(act_for(jurisdiction), self.place), [*self.events, *more])

    def reference(self) -> str | None:
        return next((event.reference for event in self.events[::-1] if event.reference), None)

    def next_reminder(self, jurisdiction: str | None) -> date | None:
        return min((reminder.day for reminder in self.reminders(jurisdiction)), default=None)

    def reminders(self, jurisdiction: str | None) -> list[Reminder]:
        """Those not yet told, whether or not their day has come."""
        if self.muted or not (self.events or self.confirmation):
            return []
        timeline = self.timeline(jurisdiction)
        planned = [r for deadline in timeline.deadlines() for r in _plan(deadline, timeline)]
        if self.confirmation:
            asked = self.confirmation.asked
            planned.append(
                Reminder(f"notice:{asked}", asked + _WAIT_FOR_CONFIRMATION, "unconfirmed")
            )
        return [reminder for reminder in planned if reminder.key not in self.told]


def _plan(deadline: Deadline, timeline: Timeline) -> list[Reminder]:
    name = f"{deadline.key}:{deadline.due}"
    passed = Reminder(f"{name}:passed", deadline.passes_after + ONE_DAY, "passed", deadline)
    if deadline.key == "acknowledgement":
        # It is days after lodging, and there is nothing to do before it.
        return [passed] if timeline.act.acknowledgement.expected else []
    warned = deadline.due - _WARNING_FOR_AGENCY
    if deadline.act_by:
        warned = deadline.act_by - _WARNING_FOR_APPLICANT
    return [Reminder(f"{name}:coming", warned, "coming", deadline), passed]
