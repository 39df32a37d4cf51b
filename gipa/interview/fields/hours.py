"""A time of day given with a date. It narrows footage or a recording, so it joins the records."""

import re

from gipa.interview.sheet import Sheet
from gipa.interview.words import Words

_HOUR = r"(?:1[0-2]|0?\d)(?:[:.][0-5]\d)?"
_CLOCK = r"(?:2[0-3]|[01]?\d)"
_TO = r" ?(?:[-–]|to|and|until|till|sampai|hingga) ?"
_PART_OF_DAY = r"(?: (?:pagi|siang|sore|malam|dini hari))?"
_TIME = re.compile(
    r"(?<![\w/.:-])(?:between )?(?:"
    rf"(?:{_HOUR}(?: ?[ap]m)?{_TO})?{_HOUR} ?[ap]\.?m"
    rf"|{_CLOCK}:[0-5]\d(?:{_TO}{_CLOCK}:[0-5]\d)?"
    rf"|(?:jam|pukul) {_CLOCK}(?:[:.][0-5]\d)?{_PART_OF_DAY}"
    rf"(?:{_TO}(?:jam |pukul )?{_CLOCK}(?:[:.][0-5]\d)?{_PART_OF_DAY})?"
    r")\b",
    re.IGNORECASE,
)


def take_hours(words: Words) -> str | None:
    """Takes the words of "1 to 2am", so that its numbers are not read as days."""
    match = words and _TIME.search(words.source, words.tokens[0].start, words.tokens[-1].end)
    if not match:
        return None
    inside = [token for token in words if token.start < match.end() and token.end > match.start()]
    Words(words.source, inside).take()
    return match[0]


def add_hours_to_records(sheet: Sheet) -> None:
    """The period is asked before the records, so the time may have had to wait."""
    progress, records = sheet.application.progress, sheet.request.records
    if progress.hours and records:
        if not _TIME.search(records):
            sheet.put("records", f"{records}, {progress.hours}")
        progress.hours = None
