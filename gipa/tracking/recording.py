"""Adding events to an application: the applicant's own at once, an agency's once confirmed."""

from dataclasses import replace
from datetime import date, timedelta
from typing import get_args

from gipa.application import Application
from gipa.dates import spell_date
from gipa.law.acts import Route
from gipa.law.days import ONE_DAY
from gipa.law.fees import reduction_advice
from gipa.tracking import applicant_words as words
from gipa.tracking import commands, letters, notices, status
from gipa.tracking import phrases as say
from gipa.tracking.dated import latest_by
from gipa.tracking.events import Detail, Event, Kind
from gipa.tracking.news import News, named_place, named_route
from gipa.tracking.timeline import Timeline
from gipa.visit import DeskReply, Visit

_MOST_OF_A_YEAR = timedelta(days=300)


def horizon(application: Application, today: date) -> date:
    """The last day that a date typed without its year can mean."""
    latest = max((event.day for event in application.tracking.events), default=today)
    # Australia is up to a day ahead of the server.
    tomorrow = today + ONE_DAY
    return latest + _MOST_OF_A_YEAR if latest > tomorrow else tomorrow


def record_news(application: Application, visit: Visit, news: list[News]) -> DeskReply:
    """Raises `DateError`, with nothing recorded, for a day that does not exist."""
    before, language = application.timeline(), application.language
    limit = horizon(application, visit.today)
    events = []
    for item in news:
        kind = _meant(item.kind, visit.message, application)
        day = latest_by(item.when, limit) if item.when else visit.today
        events.append(Event(kind=kind, day=day, detail=_detail(kind, application, visit)))
    if not any(_settles_something(event, before, application) for event in events):
        return DeskReply(say.NOTHING_TO_ANSWER(language), "chat", application)
    notes = []
    if any(event.day > visit.today + ONE_DAY for event in events):
        notes.append(say.IN_FUTURE(language))
    if any(event.kind == "lodged" for event in events):
        application.tracking.place = named_place(visit.message) or application.tracking.place
        notes += _assumptions(application, events) if before.lodged is None else []
    return record(application, visit, events, notes)


def record(
    application: Application, visit: Visit, events: list[Event], notes: list[str]
) -> DeskReply:
    language = application.language
    application.tracking.events += events
    application.tracking.last_draft = None
    what = "; ".join(status.event_in_words(event, language) for event in events)
    parts = [
        say.RECORDED(language, agency=status.agency_of(application), what=what),
        status.describe(application.timeline(), language, visit.today),
        " ".join(notes),
    ]
    return replace(commands.dates(application, visit), text="\n\n".join(filter(None, parts)))


def event_from(notice: notices.Notice, kind: Kind, application: Application, today: date) -> Event:
    timeline = application.timeline()
    fallback = max([today, *(event.day for event in application.tracking.events)])
    if kind == "extension" and (due := timeline.decision_due()):
        # An undated extension is taken to have come in time; the applicant sees the day.
        fallback = min(fallback, due.due)
    limit, allowed = horizon(application, today), timeline.act.decision.days
    return notices.read(notice, kind, horizon=limit, fallback=fallback, allowed=allowed)


def proposal(application: Application, visit: Visit, notice: Event) -> DeskReply:
    """What the notice would do to the dates, with nothing changed yet."""
    language, today = application.language, visit.today
    after = application.tracking.timeline(application.request.jurisdiction, notice)
    text = "\n\n".join(
        [
            " ".join(_reading(application, notice, after)),
            f"{say.WOULD_BE(language)}\n{status.describe(after, language, today)}",
            say.SHALL_I(language),
        ]
    )
    reply = DeskReply(text, "asking", application)
    if notice.kind == "invalid":
        letter = letters.answer_to_invalidity(application, notice, today)
        reply = commands.with_letter(
            application, visit, letter, [text, say.REPLY_DRAFTED(language)]
        )
    return replace(reply, outcome="asking", choices=(say.YES(language), say.NO(language)))


def _reading(application: Application, notice: Event, after: Timeline) -> list[str]:
    language, act = application.language, after.act
    what, agency = say.EVENTS[notice.kind](language), status.agency_of(application)
    lines = [say.READS_AS(language, what=what, agency=agency, day=spell_date(notice.day, language))]
    if notice.undated:
        lines.append(say.UNDATED(language))
    if notice.received:
        lines.append(say.RECEIVED_ON(language, day=spell_date(notice.received, language)))
    if notice.kind == "charge" and "charge" not in after.demands:
        lines.append(say.ESTIMATE_ONLY(language))
    if notice.kind == "charge":
        lines += reduction_advice(application.request, language)
    if notice.kind == "extension":
        if notice.days:
            days = say.DAYS[notice.unit or act.unit](language, n=notice.days)
            lines.append(say.ADDS(language, days=days))
        if notice.detail == "requested":
            lines.append(say.ONLY_IF_AGREED(language))
        elif after.extension > act.extension.unagreed_limit and notice.detail is None:
            lines.append(say.OVER_LIMIT(language))
        lines.append(act.extension.advice(language))
    return lines


def _meant(kind: Kind, message: str, application: Application) -> Kind:
    """A bare "I paid" or "I sent it" concerns what is outstanding now, not the first step."""
    timeline, draft = application.timeline(), application.tracking.last_draft
    if kind == "fee_paid" and timeline.acknowledged and not words.APPLICATION_FEE.search(message):
        return "deposit_paid"
    if kind != "lodged" or not timeline.lodged or words.FIRST_LODGING.search(message):
        return kind
    if draft in get_args(Route):
        return "review_sought"
    return "answered" if draft or timeline.demands else kind


def _detail(kind: Kind, application: Application, visit: Visit) -> Detail | None:
    act = application.timeline().act
    if kind == "lodged" and act.fees.application:
        grounds = act.grounds_for(application.request.circumstances())
        waiver_pending = any(ground.waives_application_fee for ground in grounds)
        return "unpaid" if waiver_pending or words.UNPAID.search(visit.message) else None
    if kind == "review_sought":
        drafted = application.tracking.last_draft
        usual = (
            drafted if drafted in get_args(Route) else application.timeline().open_reviews()[0].key
        )
        route = named_route(visit.message) or usual
        return "internal" if route == "internal" else "complaint" if route == "complaint" else None
    return None


def _settles_something(event: Event, timeline: Timeline, application: Application) -> bool:
    if event.kind == "answered":
        return bool(timeline.demands) and application.tracking.last_draft != "follow_up"
    if event.kind == "deposit_paid":
        return "charge" in timeline.demands or timeline.act.charge.effect == "restart"
    return event.kind != "fee_paid" or bool(timeline.act.fees.application)


def _assumptions(application: Application, events: list[Event]) -> list[str]:
    language, timeline = application.language, application.timeline()
    notes = [say.FROM_RECEIPT(language)]
    fee_mentioned = any(event.kind == "fee_paid" or event.detail == "unpaid" for event in events)
    if timeline.act.fees.application and not fee_mentioned:
        notes.append(say.WITH_FEE(language))
    if timeline.act.place_varies:
        notes.append(say.HOLIDAYS(language, place=timeline.calendar.place.upper()))
    return [*notes, say.WILL_REMIND(language)]
