"""An application's dates in words, and as a calendar file."""

from datetime import UTC, date, datetime, time

from config.files import File
from config.language import Language
from gipa.application import Application
from gipa.dates import spell_date
from gipa.law.days import ONE_DAY
from gipa.law.deadlines import Deadline
from gipa.law.fees import prices
from gipa.letter.blocks import one_line
from gipa.tracking import phrases as say
from gipa.tracking.events import Event
from gipa.tracking.timeline import Timeline


def agency_of(application: Application) -> str:
    return one_line(application.request.agency_name or say.UNNAMED(application.language))


def with_weekday(day: date, language: Language) -> str:
    return f"{say.WEEKDAYS(language).split()[day.weekday()]} {spell_date(day, language)}"


def event_in_words(event: Event, language: Language) -> str:
    return f"{say.EVENTS[event.kind](language)}, {spell_date(event.day, language)}"


def deadline_line(deadline: Deadline, language: Language, today: date) -> str:
    notes = [deadline.section or say.FROM_NOTICE(language)]
    if deadline.counted:
        notes = [say.DIFFERS(language, day=spell_date(deadline.counted, language))]
    elif count := deadline.count:
        notes = [f"{say.DAYS[count.unit](language, n=count.days)}, {deadline.section}"]
    if deadline.passes_after < today:
        notes.append(say.PASSED(language))
    elif deadline.act_by and deadline.act_by != deadline.due:
        notes.append(say.ACT_BY(language, day=with_weekday(deadline.act_by, language)))
    if deadline.provisional:
        notes.append(say.PROVISIONAL(language))
    if deadline.unconfirmed:
        notes.append(say.UNCONFIRMED(language))
    day = with_weekday(deadline.due, language)
    return f"- {deadline.label(language)}: {day} ({'; '.join(notes)})"


def demand_advice(timeline: Timeline, notice: Event, language: Language, today: date) -> str:
    """What a notice that needs an answer means for the applicant."""
    act = timeline.act
    advice = act.charge.advice if notice.kind == "charge" else act.consultation.advice
    if notice.kind == "invalid":
        advice = act.invalidity.form_advice if notice.detail == "form" else act.invalidity.advice
    return advice(language, **prices(act, today, language))


def describe(timeline: Timeline, language: Language, today: date) -> str:
    """Where things stand, then each live date."""
    lines = _standing(timeline, language, today)
    for deadline in timeline.deadlines():
        lines.append(deadline_line(deadline, language, today))
        if deadline.key == "decision":
            lines.append(timeline.act.later.silence(language))
    if timeline.demands and not timeline.decision:
        lines.append(say.TELL_ME_WHEN(language))
    return "\n".join(lines)


def status_of(application: Application, language: Language, today: date) -> str:
    """Where an application whose letter exists now stands."""
    if not application.tracking.events:
        return say.NOT_LODGED(language, agency=agency_of(application))
    return f"{agency_of(application)}\n{describe(application.timeline(), language, today)}"


def in_brief(application: Application, language: Language, today: date) -> str:
    if application.status != "generated":
        return say.IN_PROGRESS(language)
    if not application.tracking.events:
        return say.DRAFTED(language)
    timeline = application.timeline()
    parts = [_outcome(timeline, language, today)]
    if ahead := [deadline for deadline in timeline.deadlines() if deadline.due >= today]:
        soonest = next((d for d in ahead if d.key == "decision"), min(ahead, key=lambda d: d.due))
        parts.append(f"{soonest.label(language)}: {spell_date(soonest.due, language)}.")
    brief = " ".join(filter(None, parts)).removesuffix(".") or say.WAITING(language)
    return f"{brief} ({say.MUTED_MARK(language)})" if application.tracking.muted else brief


def next_moves(timeline: Timeline, language: Language, today: date) -> tuple[str, ...]:
    """The letters worth offering now."""
    if timeline.review or (timeline.decision and timeline.decision.detail == "in_full"):
        return ()
    if timeline.decision:
        return (say.REVIEW(language),)
    if timeline.is_overdue(today):
        return (say.FOLLOW_UP(language), say.REVIEW(language))
    return (say.NARROW(language),) if timeline.demands.keys() - {"invalid"} else ()


def calendar_files(application: Application, today: date) -> tuple[File, ...]:
    """The live dates as all-day events. Importing a newer file moves them, by their ids."""
    import icalendar

    language = application.language
    calendar = icalendar.Calendar(version="2.0", prodid="-//kerani//deadlines//EN")
    for deadline in application.timeline().deadlines():
        day = deadline.act_by or deadline.due
        event = icalendar.Event()
        event.add("uid", f"{application.id}-{deadline.key}@kerani")
        event.add("dtstamp", datetime.combine(today, time(), UTC))
        event.add("sequence", len(application.tracking.events))
        event.add("dtstart", day)
        event.add("dtend", day + ONE_DAY)
        event.add("summary", f"{deadline.label(language)}: {agency_of(application)}")
        event.add("description", deadline_line(deadline, language, today).removeprefix("- "))
        event.add("transp", "TRANSPARENT")
        calendar.add_component(event)
    if not calendar.subcomponents:
        return ()
    return (File(name="deadlines.ics", media_type="text/calendar", content=calendar.to_ical()),)


def _outcome(timeline: Timeline, language: Language, today: date) -> str | None:
    if timeline.review:
        return say.UNDER_REVIEW(language, day=spell_date(timeline.review.day, language))
    if timeline.decision:
        return say.DECIDED(language, day=spell_date(timeline.decision.day, language))
    return say.OVERDUE(language) if timeline.is_overdue(today) else None


def _standing(timeline: Timeline, language: Language, today: date) -> list[str]:
    lines = [_outcome(timeline, language, today)]
    if timeline.review:
        lines.append(timeline.act.later.further_review(language))
    elif timeline.decision:
        lines.append(say.ALL_RELEASED(language) if timeline.decision.detail == "in_full" else None)
    elif timeline.demands:
        lines += [
            demand_advice(timeline, d.notice, language, today) for d in timeline.demands.values()
        ]
    elif timeline.awaiting_fee:
        lines.append(say.AWAITING_FEE(language, **prices(timeline.act, today, language)))
    elif timeline.start:
        lines.append(say.RUNS_FROM(language, day=spell_date(timeline.start, language)))
    else:
        lines.append(say.NO_START(language))
    if late := timeline.late_extension:
        lines.append(say.LATE_EXTENSION(language, day=spell_date(late.day, language)))
    return [line for line in lines if line]
