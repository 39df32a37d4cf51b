"""Reading an agency's notice, pasted, forwarded or retold, into an event to be confirmed."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from datetime import date, timedelta

from gipa.dates import DateError
from gipa.law.acts import Unit
from gipa.tracking import notice_words as words
from gipa.tracking.dated import DatedText, blank_dates, latest_by
from gipa.tracking.events import Detail, Event, Kind

# A notice states its business early; what follows is reasons and extracts from the act.
READ_LIMIT = 20_000
_RETELLING_LIMIT = 600
_CONTEXT = 200
# A due date without a year lies ahead, but not by as much as a year.
_LOOK_AHEAD = timedelta(days=300)
# Text copied from a PDF has blank lines inside its sentences, but seldom before a capital.
_SENTENCE_END = re.compile(r"(?<!\bs)(?<!\bss)(?<!\b[Nn]o)[.!?](?=\s|$)|(?<!:)\n\n(?=[A-Z])")


@dataclass(frozen=True)
class Notice:
    # None for an agency's letter whose kind the rules cannot tell.
    kind: Kind | None
    # The agency's own words, rather than the applicant's account of them.
    formal: bool
    # The part of the message that holds it, and the sentences that show its kind.
    dated: DatedText
    evidence: str


def recognise(message: str, today: date) -> Notice | None:
    """The notice in a message, if there is one."""
    for part in words.EARLIER_MAIL.split(message[:READ_LIMIT]):
        lines = (" ".join(line.split()).lstrip("> ") for line in part.splitlines())
        text = re.sub(r"\n{3,}", "\n\n", "\n".join(lines)).strip()
        flat = " ".join(text.split())
        formal = _is_formal(flat)
        if words.OTHER_BUSINESS.search(flat[:_CONTEXT]) or not (formal or _is_retold(flat)):
            continue
        dated = blank_dates(text, today)
        if found := _classify(_statements(dated.text)):
            return Notice(found[0], formal, dated, found[1])
        if formal and words.ADDRESSED.search(flat):
            # What is quoted beneath it is older news.
            return Notice(None, formal, dated, " ".join(dated.text.split()))
    return None


def read(notice: Notice, kind: Kind, *, horizon: date, fallback: date, allowed: int) -> Event:
    """The notice's facts.

    Past dates without a year fall by `horizon`, an undated notice takes `fallback`, and `allowed`
    is the act's decision period, from which "extended to 60 days" is measured.
    """
    dated = notice.dated
    text = " ".join(dated.text.split())
    stated_day = _notice_day(dated, notice, horizon)
    day = stated_day or fallback
    reference = words.REFERENCE.search(dated.text)
    event = Event(kind=kind, day=day, undated=not stated_day, detail=_detail(notice, text))
    event.reference = reference[1] if reference else None
    if kind in ("charge", "consultation", "invalid"):
        event.due = min(_answer_dates(dated, day), default=None)
        event.days, event.unit = _length(words.DAYS_TO_ANSWER.search(text))
    elif kind in ("acknowledgement", "extension"):
        event.due = max(_decision_dates(dated, day), default=None)
    if kind == "extension":
        event.days, event.unit = _days_added(notice.evidence, allowed)
    if kind == "deposit_paid":
        paid = (d for before, d, _ in _in_context(dated, horizon) if words.RECEIVED.search(before))
        event.day = next(paid, day)
    elif kind not in ("invalid", "decision"):
        event.received = _received(dated, horizon)
    return event


def _is_formal(text: str) -> bool:
    signs = (words.ON_THE_LAW.search(text), words.FROM_AN_OFFICE.search(text))
    if words.QUESTION.match(text) and len(text) < _RETELLING_LIMIT:
        return False
    if words.ADDRESSED.search(text):
        return any(signs)
    cited = all(signs) and words.CITES_THE_ACT.search(text)
    return bool(cited or (words.TERMS_OF_ART.search(text) and not _is_retold(text)))


def _is_retold(text: str) -> bool:
    if len(text) > _RETELLING_LIMIT or words.QUESTION.match(text):
        return False
    return bool(words.RETOLD.search(text) and ("?" not in text or words.WHAT_NOW.search(text)))


def _statements(text: str) -> list[str]:
    """Each sentence, as far as it says what is so rather than what could be."""
    sentences = (" ".join(sentence.split()) for sentence in _SENTENCE_END.split(text))
    return [words.HYPOTHETICAL.split(sentence, 1)[0] for sentence in sentences]


def _classify(stated: list[str]) -> tuple[Kind, str] | None:
    if any(map(words.DECLINED.search, stated)):
        return None
    present = [sentence for sentence in stated if not words.HISTORY.match(sentence)]
    *weighty, slightest = words.KINDS
    if any(map(words.NOW_VALID.search, stated)):
        weighty.remove("invalid")
    for kinds, pool in ((weighty, present), (weighty, stated), ([slightest], stated)):
        for kind in kinds:
            if evidence := [sentence for sentence in pool if _shows(kind, sentence)]:
                return kind, ". ".join(evidence)
    return None


def _shows(kind: Kind, sentence: str) -> bool:
    match = words.KINDS[kind].search(sentence)
    if match is None:
        return False
    if kind == "decision":
        return not words.SIDE_DECISION.search(sentence[: match.end() + 40])
    if kind in ("invalid", "consultation"):
        return True
    return not words.NEGATED.search(sentence[max(match.start() - 25, 0) : match.end()])


def _detail(notice: Notice, text: str) -> Detail | None:
    match notice.kind:
        case "invalid" if words.FORM.search(notice.evidence):
            return "form"
        case "charge" if words.DEPOSIT.search(notice.evidence):
            return "deposit"
        case "extension" if words.BY_COMMISSIONER.search(text):
            return "commissioner"
        case "extension" if words.REQUESTED.search(notice.evidence):
            return "requested"
        case "decision" if words.IN_FULL.search(notice.evidence):
            withheld = any(map(words.WITHHELD.search, _statements(notice.dated.text)))
            return None if withheld else "in_full"
    return None


def _in_context(dated: DatedText, limit: date) -> Iterator[tuple[str, date, str]]:
    """Each real date with the text before and after it. Line breaks are kept."""
    for at, mention in dated.dates():
        with suppress(DateError):
            before, after = dated.text[max(at - _CONTEXT, 0) : at], dated.text[at + 1 :][:_CONTEXT]
            yield before, latest_by(mention, limit), after


def _unwrapped(text: str) -> str:
    return re.sub(r"\s+", " ", re.sub(r"\n\s*\n", ". ", text)).replace("s. ", "s ")


def _notice_day(dated: DatedText, notice: Notice, horizon: date) -> date | None:
    for before, day, after in _in_context(dated, horizon):
        if notice.formal:
            ends_line = re.match(r" *(?:\n|$|,? (?:at )?\d\d?:\d\d)", after)
            if words.NOTICE_DATE.search(before) and ends_line:
                return day
        elif not any(
            cue.search(before) for cue in (words.ANSWER_BY, words.NEW_DATE, words.RECEIVED)
        ):
            return day
    return None


def _received(dated: DatedText, horizon: date) -> date | None:
    arrived, valid = [], []
    for raw, day, after in _in_context(dated, horizon):
        before = _unwrapped(raw)
        if words.VALID_FROM.search(before):
            valid.append(day)
        elif words.THEN_RECEIVED.match(_unwrapped(after)) or (
            words.RECEIVED.search(before)
            and not words.NOT_THE_APPLICATION.search(before)
            and not words.OF_THE_DECISION.search(before)
        ):
            arrived.append(day)
    return max(valid + arrived[:1], default=None)


def _decision_dates(dated: DatedText, day: date) -> Iterator[date]:
    for raw, due, _ in _in_context(dated, day + _LOOK_AHEAD):
        before = _unwrapped(raw)
        if due > day and (words.DECISION_BY.search(before) or words.NEW_DATE.search(before)):
            yield due


def _answer_dates(dated: DatedText, day: date) -> Iterator[date]:
    for raw, due, _ in _in_context(dated, day + _LOOK_AHEAD):
        before = _unwrapped(raw)
        if (
            due > day
            and words.ANSWER_BY.search(before)
            and not words.OF_THE_DECISION.search(before)
        ):
            yield due


def _days_added(evidence: str, allowed: int) -> tuple[int | None, Unit | None]:
    for pattern in words.DAYS_ADDED:
        if match := pattern.search(evidence):
            return _length(match)
    days, unit = _length(words.DAYS_IN_ALL.search(evidence))
    return (days - allowed, unit) if days and days > allowed else (None, None)


def _length(match: re.Match[str] | None) -> tuple[int | None, Unit | None]:
    if match is None:
        return None, None
    number, unit = match["n"].lower(), match["unit"].lower()
    days = words.NUMBERS.get(number) or int(number)
    if unit.startswith(("week", "minggu")):
        return days * 7, "calendar"
    if re.search("working|business|kerja", unit):
        return days, "working"
    return days, "calendar" if re.search("[ck]alend", unit) else None
