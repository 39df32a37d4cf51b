"""What the `remind` job says about one application."""

from datetime import date

from gipa.application import Application
from gipa.dates import spell_date
from gipa.law.deadlines import Deadline
from gipa.tracking import phrases as say
from gipa.tracking import status
from gipa.tracking.state import Reminder
from gipa.visit import DeskReply


def due_reminders(application: Application, today: date) -> list[DeskReply]:
    """Everything that has fallen due, as one message, marked as told in `application`.

    After downtime, a date that has passed is reported as passed and its warning is dropped.
    """
    tracking, language = application.tracking, application.language
    waiting = [] if application.closed else tracking.reminders(application.request.jurisdiction)
    due = [reminder for reminder in waiting if reminder.day <= today]
    if not due:
        return []
    tracking.told += [reminder.key for reminder in due]
    lines = [say.REMINDER(language, agency=status.agency_of(application))]
    for deadline in _worth_telling(due):
        lines.append(status.deadline_line(deadline, language, today))
        lines += _advice(application, deadline, today)
    choices = _choices(application, due, today)
    if tracking.confirmation:
        notice = tracking.confirmation.notice
        what, day = say.EVENTS[notice.kind](language), spell_date(notice.day, language)
        lines.append(say.STILL_UNCONFIRMED(language, what=what, day=day))
        choices = (say.YES(language), say.NO(language))
    # Several dates can share their advice.
    text = "\n".join([*dict.fromkeys(lines), say.HOW_TO_STOP(language)])
    files = status.calendar_files(application, today)
    return [DeskReply(text, "chat", application, choices, files)]


def _worth_telling(due: list[Reminder]) -> list[Deadline]:
    deadlines = {r.deadline.key: r.deadline for r in due if r.deadline}
    if "decision" in deadlines:
        deadlines.pop("acknowledgement", None)
    return list(deadlines.values())


def _advice(application: Application, deadline: Deadline, today: date) -> list[str]:
    timeline, language = application.timeline(), application.language
    passed = deadline.passes_after < today
    if deadline.key == "acknowledgement":
        return [say.NO_ACKNOWLEDGEMENT(language)]
    ahead = [d for d in timeline.deadlines() if passed and d.act_by and d.due >= today]
    still_open = [status.deadline_line(limit, language, today) for limit in ahead]
    if deadline.key == "decision":
        return [timeline.act.later.silence(language), *still_open, say.IF_DECIDED(language)]
    if deadline.act_by and passed:
        return [say.MISSED(language), *still_open]
    demand = timeline.demands.get(deadline.key.removeprefix("answer_"))
    return [status.demand_advice(timeline, demand.notice, language, today)] if demand else []


def _choices(application: Application, due: list[Reminder], today: date) -> tuple[str, ...]:
    language = application.language
    unacknowledged = any(r.deadline and r.deadline.key == "acknowledgement" for r in due)
    moves = status.next_moves(application.timeline(), language, today)
    return moves or (say.FOLLOW_UP(language),) * unacknowledged
