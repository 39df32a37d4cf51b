"""The period to search: a start, an end, or both in one answer."""

import re
from dataclasses import dataclass, replace
from datetime import date, timedelta
from itertools import pairwise

from dateutil.relativedelta import relativedelta

from gipa import date_words
from gipa.dates import DateError, Mention, find_dates, spell_date
from gipa.interview import remarks
from gipa.interview.lexicon import Lexicon
from gipa.interview.sheet import Sheet
from gipa.interview.vocabulary import common, scope
from gipa.interview.words import Words

_EARLIEST_YEAR = 1900
_DAY_NUMBER = re.compile(r"(\d\d?)(?:st|nd|rd|th)?")
_FIRST_OF_TWO_DAYS = re.compile(r"(?<![\d/.-])(\d\d?)(?:st|nd|rd|th)?[-–]$")
_LENGTH = re.compile(rf"\b({date_words.NUMBER}) ?({date_words.UNIT})\b", re.I)
_LEAD = scope.SINCE | scope.UNTIL | scope.DURING | scope.BEFORE_DATE
_CUE = scope.SINCE | scope.UNTIL | scope.DURING
_ON = Lexicon("on, pada")
_DAY_RANGE = scope.UNTIL | Lexicon("<dash>, and")
_AFTER_PERIOD = common.CLAUSE_END | common.EVERYDAY | common.TAIL | scope.AFTER_DATE | scope.ABOUT
_OF = Lexicon("of, <comma>, tahun")
_DATED = re.compile(rf"(?:[\d/.-]+\w{{0,2}} )?(?:(?:{date_words.MONTH}) )?(?:19|20)\d\d\b", re.I)
_NAMED_AS_TIME = Lexicon("tahun, bulan, tanggal, periode")
_OR = Lexicon("or, atau")


@dataclass(frozen=True)
class _Date:
    """A mention, with its place among the words."""

    mention: Mention
    before: Words
    words: Words
    after: Words

    @property
    def lead(self) -> Words:
        """The words before it that say what it is for: "since the", "sampai tanggal"."""
        return self.before[len(self.before.before_any(_LEAD)) :]

    @property
    def is_half_read(self) -> bool:
        """True of the year in "summer 2024" or "1 Janvier 2024": it is not all that was meant."""
        if not self.words.text.isdigit() or self.mention.months != 12:
            return False
        previous = self.before.before_any(_OF)[-2:]
        has_day = any(_DAY_NUMBER.fullmatch(token.text.split("-")[0]) for token in previous)
        return has_day or previous.has(scope.PART_OF_YEAR)

    @property
    def is_whole(self) -> bool:
        """Whether it is plainly a period in itself, and not the start of one."""
        mention, lead = self.mention, self.lead
        if mention.to_today or (mention.day is None and mention.months >= 3):
            return not re.match("early|late|awal|akhir", mention.text, re.I)
        if self.after.starts(scope.ONLY) or re.search("last|this|lalu|ini", mention.text, re.I):
            return mention.day is None or bool(self.after.starts(scope.ONLY))
        return lead.has(scope.DURING)


def read_period(words: Words, sheet: Sheet) -> bool:
    return _read(_dates(words, sheet), sheet, None)


def read_start(words: Words, sheet: Sheet) -> bool:
    return _read(_dates(words, sheet), sheet, "start_date")


def read_end(words: Words, sheet: Sheet) -> bool:
    return _read_relative_end(words, sheet) or _read(
        _dates(words, sheet, is_end=True), sheet, "end_date"
    )


def spot_period(sentence: Words, sheet: Sheet) -> None:
    """Takes a range, or a date with a cue. The "2009" of an act's title has none."""
    if not (sheet.wants("start_date") or sheet.wants("end_date")):
        return
    dates = _dates(sentence, sheet)
    if _are_alternatives(dates):
        return
    runs = [[one, other] for one, other in pairwise(dates) if _are_joined(one, other)]
    if len(runs) == 1 and len(dates) > 2:
        dates = runs[0]
    elif not runs:
        dates = [one for one in dates if _stands_out(one)]
    if sheet.correcting or sheet.wants("start_date") or _role(dates) == "end_date":
        _read(dates, sheet, None, in_passing=True)


def before_dates(words: Words) -> Words:
    """The words up to a "from" or an "in" that leads to a year."""
    for cut in words.cuts(_CUE):
        if _DATED.match(cut.after.after_any(scope.BEFORE_DATE).text):
            return cut.before
    return words


def _stands_out(one: _Date) -> bool:
    mention = one.mention
    if mention.year is None and mention.day is None and not one.lead.has(scope.SINCE):
        return False
    if one.words.has(scope.NOW):
        return one.lead.has(scope.UNTIL)
    ends_clause = not one.after or bool(one.after.starts(_AFTER_PERIOD))
    lead = one.before.before_any(_LEAD).since(common.CLAUSE_END)
    alone = lead.made_of(common.FILLER) and ends_clause
    relative = mention.to_today or (mention.months == 12 and mention.month == 7)
    return (
        alone
        or relative
        or (one.lead.has(_CUE | _NAMED_AS_TIME) and (ends_clause or not mention.text.isdigit()))
    )


def _are_alternatives(dates: list[_Date]) -> bool:
    return any(one.after.starts(_OR) for one in dates[:-1])


def _are_joined(one: _Date, other: _Date) -> bool:
    between = one.after[: max(0, len(other.before) - len(one.before) - len(one.words))]
    return between.made_of(scope.RANGE, scope.BEFORE_DATE, common.COMMA)


def _dates(words: Words, sheet: Sheet, *, is_end: bool = False) -> list[_Date]:
    """The dates among the untaken words, less any that the person denies."""
    found = []
    for piece in words.untaken():
        offset = piece.tokens[0].start
        text = piece.source[offset : piece.tokens[-1].end].replace("\n", " ")
        for mention in find_dates(text, sheet.today):
            one = _locate(mention, offset, words)
            found += [*_first_of_two_days(one, text[: mention.span[0]]), one]
    found = [one for one in found if not one.before.before_any(_LEAD).ends(common.NOT)]
    found = [one for one in found if not one.words.has(common.QUOTE) or len(words) == 1]
    today = Mention(sheet.today.year, sheet.today.month, sheet.today.day, text="now")
    for cut in words.cuts(scope.NOW):
        now = _Date(today, *cut)
        said_twice = any(one.words.tokens[0] is cut.found.tokens[0] for one in found)
        follows = found and _are_joined(found[-1], now) and len(cut.before) > len(found[-1].before)
        if not said_twice and (follows or now.lead.has(scope.UNTIL) or is_end):
            return [*found, now]
    return found


def _locate(mention: Mention, offset: int, words: Words) -> _Date:
    begin, end = (offset + edge for edge in mention.span)
    inside = [i for i, token in enumerate(words) if token.start < end and token.end > begin]
    return _Date(
        mention, words[: inside[0]], words[inside[0] : inside[-1] + 1], words[inside[-1] + 1 :]
    )


def _first_of_two_days(one: _Date, text_before: str) -> list[_Date]:
    """The "1" of "1-15 March 2024" and of "1 to 15 March 2024"."""
    if one.mention.day is None or one.mention.to_today:
        return []
    if joined := _FIRST_OF_TWO_DAYS.search(text_before):
        return [replace(one, mention=replace(one.mention, day=int(joined[1])))]
    lead = one.before.before_any(scope.BEFORE_DATE)
    link = lead.ends(_DAY_RANGE)
    number = lead[-link - 1 : -link]
    day = _DAY_NUMBER.fullmatch(number.text) if link else None
    before = lead[: -link - 1]
    if not day or date_words.month_number(before[-1:].text):
        return []
    return [
        _Date(replace(one.mention, day=int(day[1])), before, number, one.before[len(before) + 1 :])
    ]


def _role(dates: list[_Date]) -> str | None:
    """Which end of the period a lone date is, going by the words around it."""
    if len(dates) != 1:
        return None
    if dates[0].lead.has(scope.UNTIL) and "back" not in dates[0].lead.keys:
        return "end_date"
    if dates[0].lead.has(scope.SINCE) or dates[0].after.starts(scope.ONWARDS):
        return "start_date"
    return None


def _read(dates: list[_Date], sheet: Sheet, field: str | None, *, in_passing: bool = False) -> bool:
    if not dates or _are_alternatives(dates) or any(one.is_half_read for one in dates):
        return False
    if not all(_are_joined(*pair) for pair in pairwise(dates)):
        # "It happened in March, so start from January": only the dates with a role count.
        with_role = [one for one in dates if _role([one])]
        is_range = [_role([one]) for one in dates] == [None, "end_date"]
        dates = dates if is_range else with_role
        if not 0 < len(dates) <= 2 or (len(dates) == 2 and _role(dates[1:]) == "start_date"):
            return False
    try:
        if len(dates) > 1:
            _keep_range(dates[0], dates[-1], sheet)
        elif not _keep_one(dates[0], sheet, field, in_passing):
            return False
    except DateError as error:
        sheet.refused.add("start_date" if "start_date" not in sheet.touched else "end_date")
        sheet.note(error.reason(sheet.application.language))
    for one in dates:
        one.lead.take()
        one.words.take()
        one.after[: one.after.starts(scope.RANGE) * (one is not dates[-1])].take()
    return True


def _keep_range(first: _Date, last: _Date, sheet: Sheet) -> None:
    begins, ends = first.mention, last.mention
    if begins.year and not ends.year:
        wraps = (ends.month, ends.day or 31) < (begins.month, begins.day or 1)
        ends = replace(ends, year=begins.year + wraps)
    end_year = ends.latest_year(sheet.today)
    wraps = begins.month > ends.month + ends.months - 1
    start = begins.first(end_year - wraps)
    try:
        end = ends.last(end_year)
    except DateError:
        _keep(start, None, sheet)
        raise
    if not (first.mention.year or last.mention.year):
        sheet.say(remarks.YEAR_ASSUMED, year=end_year)
    _keep(start, end, sheet, quiet_cap=ends.day is None)


def _keep_one(one: _Date, sheet: Sheet, field: str | None, in_passing: bool) -> bool:
    mention, start = one.mention, sheet.request.start_date
    role = _role([one])
    if mention.to_today or (role == "start_date" and one.is_whole and _is_from_within(one)):
        role = None
    whole = role is None and field != "end_date" and (one.is_whole or (in_passing and not start))
    whole = (whole and (field is None or sheet.asked is not None)) or mention.to_today
    role = role or field or (None if start else "start_date")
    if not whole and role is None:
        return False
    year = mention.latest_year(sheet.today)
    if role == "end_date" and start and not mention.year:
        year = start.year + (mention.month < start.month)
    elif not mention.year:
        sheet.say(remarks.YEAR_ASSUMED, year=year)
    first, last = mention.first(year), sheet.today if mention.to_today else mention.last(year)
    if one.lead.has(scope.EXCLUSIVE) and mention.day is None:
        first, last = last + timedelta(days=1), first - timedelta(days=1)
    if whole:
        _keep(first, last, sheet, quiet_cap=True)
    elif role == "end_date":
        _keep(None, last, sheet, quiet_cap=mention.day is None)
    else:
        _keep(first, _end_stated_after(one, first, sheet.today), sheet, quiet_cap=True)
    return True


def _end_stated_after(one: _Date, start: date, today: date) -> date | None:
    """Reads the "onwards" or the "for six months" that follows a start."""
    if one.after.starts(scope.ONWARDS):
        return today
    length = _LENGTH.match(one.after.after_any(common.COMMA, scope.DURING).text)
    return _end_after(start, length) if length else None


def _end_after(start: date, length: re.Match[str]) -> date:
    return start + date_words.length(length[1], length[2]) - timedelta(days=1)


def _is_from_within(one: _Date) -> bool:
    """The "from" of "emails from FY24" means that year's, where "since FY24" does not."""
    return one.lead.keys[:1] == ["from"] and not one.mention.text.isdigit()


def _read_relative_end(words: Words, sheet: Sheet) -> bool:
    """Reads "the same day", "just that month" and "six months later"."""
    start = sheet.request.start_date
    if start is None or find_dates(words.text, sheet.today):
        return False
    if words.has(scope.SAME_DAY):
        end = start
    elif words.has(scope.SAME_MONTH):
        end = start + relativedelta(day=31)
    elif words.has(scope.SAME_YEAR):
        end = date(start.year, 12, 31)
    elif length := _LENGTH.search(words.text):
        end = _end_after(start, length)
    else:
        return False
    _keep(None, end, sheet, quiet_cap=True)
    words.take()
    return True


def _keep(start: date | None, end: date | None, sheet: Sheet, *, quiet_cap: bool = False) -> None:
    """Stores what can be right. A period that runs past today is cut short: no record is there."""
    language, today = sheet.application.language, sheet.today
    field = "start_date" if start else "end_date"
    for day, limit in ((start, today), (end, today + relativedelta(years=1))):
        if day and not date(_EARLIEST_YEAR, 1, 1) <= day <= limit:
            return sheet.refuse(field, remarks.OUT_OF_REACH, day=spell_date(day, language))
    first, last = start or sheet.request.start_date, end or sheet.request.end_date
    if first and last and last < first:
        gaps = {"start": spell_date(first, language), "end": spell_date(last, language)}
        if end:
            return sheet.refuse(field, remarks.REVERSED, **gaps)
        sheet.say(remarks.REVERSED, **gaps)
        sheet.clear("end_date")
    if end and end > today and not quiet_cap:
        sheet.say(remarks.ENDS_TODAY)
    if start:
        sheet.put("start_date", start)
    if end:
        sheet.put("end_date", min(end, today))
    return None
