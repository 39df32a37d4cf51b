"""Where an application stands, and which dates are live, after all that has happened to it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import date

from config.language import Phrase
from gipa.law import deadlines as law
from gipa.law.acts import Hold, Review
from gipa.law.days import ONE_DAY, Calendar, Pause, days_between
from gipa.law.deadlines import Deadline, Trigger
from gipa.tracking.events import Event

_ANSWER_BY = {
    "charge": Phrase("Last day to answer the charge notice", "Hari terakhir menjawab surat biaya"),
    "consultation": Phrase(
        "Last day to answer the notice about scope", "Hari terakhir menjawab surat tentang cakupan"
    ),
    "invalid": Phrase("Last day to mend the application", "Hari terakhir memperbaiki permohonan"),
}
_REVIEW_DUE = Phrase("Internal review decision due", "Batas keputusan tinjauan internal")


@dataclass
class Demand:
    """A notice that keeps the clock from running until the applicant acts."""

    notice: Event
    answered: bool = False


class Timeline:
    def __init__(self, calendar: Calendar, events: Sequence[Event]) -> None:
        self.calendar, self.act = calendar, calendar.act
        self.lodged: date | None = None
        # The day from which the decision period runs.
        self.start: date | None = None
        self.awaiting_fee = False
        self.acknowledged = False
        self.demands: dict[str, Demand] = {}
        self.decision: Event | None = None
        self.review: Event | None = None
        self.late_extension: Event | None = None
        self.extension = 0
        self._fee_paid = date.min
        self._routes_used: set[str | None] = set()
        self._pauses: list[Pause] = []
        self._unconfirmed_pause = False
        self._stated: date | None = None
        for event in _in_order(events):
            self._apply(event)

    def decision_due(self) -> Deadline | None:
        """None before the application is valid, and while its clock is stopped."""
        counted = self._counted()
        if counted and self._stated and self._stated != counted.due:
            return replace(counted, due=self._stated, counted=counted.due, provisional=False)
        return counted

    def deadlines(self) -> list[Deadline]:
        """Every live date, with the reviews that would follow the agency's silence."""
        if self.review:
            return self._internal_review_due(self.review)
        if self.decision:
            return [] if self.decision.detail == "in_full" else self.review_deadlines()
        dates = [due for demand in self.demands.values() if (due := self._answer_due(demand))]
        if self.start and (decision := self.decision_due()):
            if not self.acknowledged:
                dates.append(law.acknowledgement_due(self.calendar, self.start))
            dates += [decision, *self.review_deadlines()]
        return dates

    def is_overdue(self, today: date) -> bool:
        due = self.decision_due()
        return self.decision is None and due is not None and today > due.passes_after

    def open_reviews(self) -> list[Review]:
        reviews = law.reviews_after(self.calendar, self._trigger())
        return [review for review in reviews if review.key not in self._routes_used]

    def review_deadlines(self) -> list[Deadline]:
        if self.decision:
            day = self.decision.day
        elif due := self.decision_due():
            # The earlier date is the safe one to count the applicant's own time from.
            day = min(due.due, due.counted or date.max)
        else:
            return []
        limits = law.review_deadlines(self.calendar, self._trigger(), day)
        return [limit for limit in limits if limit.key not in self._routes_used]

    def _trigger(self) -> Trigger:
        return "decision" if self.decision else "silence"

    def _internal_review_due(self, sought: Event) -> list[Deadline]:
        period = next((r.decided_in for r in self.act.reviews if r.key == "internal"), None)
        if sought.detail != "internal" or period is None:
            return []
        return [law.for_agency(self.calendar, "review_decision", _REVIEW_DUE, period, sought.day)]

    def _counted(self) -> Deadline | None:
        if self.start is None or self.awaiting_fee or "invalid" in self.demands:
            return None
        stopped = [self._pause(demand.notice, None) for demand in self.demands.values()]
        due = law.decision_due(self.calendar, self.start, self.extension, self._pauses + stopped)
        return due and replace(due, unconfirmed=self._unconfirmed_pause)

    def _hold(self, notice: Event) -> Hold:
        return self.act.charge if notice.kind == "charge" else self.act.consultation

    def _pause(self, notice: Event, until: date | None) -> Pause:
        if self._hold(notice).effect == "pause" and until:
            return Pause(notice.day + ONE_DAY, until)
        return Pause(notice.day, until)

    def _answer_due(self, demand: Demand) -> Deadline | None:
        notice = demand.notice
        if demand.answered:
            return None
        hold = None if notice.kind == "invalid" else self._hold(notice)
        period = hold.answer if hold else self.act.invalidity.answer
        key, label = f"answer_{notice.kind}", _ANSWER_BY[notice.kind]
        by_law = (
            law.for_applicant(self.calendar, key, label, period, notice.day) if period else None
        )
        stated = notice.due
        if notice.days and not stated:
            stated = self.calendar.count(notice.day, notice.days, notice.unit or "calendar").ends
        if stated is None or (by_law and hold and hold.fixed and by_law.due <= stated):
            return by_law
        return Deadline(key, label, "", stated, act_by=self.calendar.open_day(stated, -ONE_DAY))

    def _apply(self, event: Event) -> None:
        match event.kind:
            case "lodged":
                self.lodged = event.day
                self._become_valid(event.day)
                self.awaiting_fee = event.detail == "unpaid" and self._fee_paid == date.min
            case "fee_paid":
                self._fee_paid = event.day
                if self.start or "invalid" in self.demands:
                    self._become_valid(max(event.day, self.start or event.day))
            case "deposit_paid":
                self._resume("charge", event.day)
            case "answered":
                self._resume("consultation", event.day)
                for kind, demand in self.demands.items():
                    # Where the notice is for a deposit, only paying meets its date.
                    demand.answered = kind != "charge" or not self.act.charge.needs_deposit
            case "review_sought":
                self._routes_used.add(event.detail)
                self.review = self.review if event.detail == "complaint" else event
            case "invalid":
                self.demands["invalid"] = Demand(event)
            case _:
                self._apply_notice(event)

    def _apply_notice(self, notice: Event) -> None:
        """Any notice but one of invalidity shows that the agency has a valid application."""
        self._take_receipt(notice)
        self.acknowledged = True
        if notice.kind == "acknowledgement":
            self._stated = notice.due or self._stated
        elif notice.kind == "extension":
            self._extend(notice)
        elif notice.kind == "decision":
            self.decision, self.review = notice, None
            self.demands.clear()
        elif notice.detail == "deposit" or not self._hold(notice).needs_deposit:
            # A reminder of a notice does not stop the clock a second time.
            self.demands.setdefault(notice.kind, Demand(notice))

    def _take_receipt(self, notice: Event) -> None:
        invalid = self.demands.get("invalid")
        if invalid or self.awaiting_fee:
            stale = invalid and notice.received and notice.received < invalid.notice.day
            self._become_valid(notice.day if stale else notice.received or notice.day)
        elif notice.received and not self.acknowledged:
            self.start = max(notice.received, self._fee_paid)

    def _become_valid(self, day: date) -> None:
        self.start, self.awaiting_fee = day, False
        self.demands.pop("invalid", None)

    def _resume(self, kind: str, day: date) -> None:
        demand = self.demands.pop(kind, None)
        if kind == "charge" and self.act.charge.effect == "restart":
            self.start, self.extension, self._pauses = day, 0, []
            self.acknowledged, self._stated = True, None
        elif demand:
            self._pauses.append(self._pause(demand.notice, day))
            self._unconfirmed_pause |= self._hold(demand.notice).unconfirmed
            self._stated = None

    def _extend(self, notice: Event) -> None:
        current = self.decision_due()
        if current and notice.detail != "commissioner":
            grace = self.calendar.count(current.passes_after, self.act.extension.notice_grace)
            if notice.day > grace.ends:
                self.late_extension = notice
                return
        self._stated = notice.due
        if notice.days and notice.unit in (None, self.act.unit):
            self.extension += notice.days
        elif current and current.count:
            due = notice.due or self.calendar.count(current.due, notice.days or 0, notice.unit).ends
            gained = sum(map(self.calendar.counts, days_between(current.count.ends + ONE_DAY, due)))
            self.extension += max(gained - self.act.extension.due_day_after, 0)
            self._stated = due


def _in_order(events: Sequence[Event]) -> list[Event]:
    """By day. A later word on the day of lodging replaces an earlier one."""
    lodgings = [event for event in events if event.kind == "lodged"]
    current = [event for event in events if event.kind != "lodged" or event is lodgings[-1]]
    return sorted(current, key=lambda event: event.day)
