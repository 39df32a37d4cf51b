"""A smaller version of a request, as the applicant asks for it or by halving its period."""

import re
from datetime import date

from dateutil.relativedelta import relativedelta

from gipa.dates import find_dates
from gipa.request import Request, unquoted
from gipa.tracking import applicant_words as words

_LONGEST_GUESS_IN_MONTHS = 12


def as_asked(request: Request, message: str, today: date) -> Request | None:
    """None if the message names no period, person or keyword. A period is cut to the original."""
    changes: dict[str, object] = {}
    if mentions := find_dates(message, today):
        last_year = mentions[-1].latest_year(request.end_date or today)
        end = request.end_date if mentions[-1].to_today else mentions[-1].last(last_year)
        start = mentions[0].first(mentions[0].latest_year(end or today))
        if len(mentions) == 1 and words.ONWARDS.search(message):
            end = request.end_date
        changes["start_date"] = max(start, request.start_date or start)
        changes["end_date"] = min(end or today, request.end_date or date.max)
    keep, drop = (*words.DROP.split(message, 1), "")[:2]
    names = _chosen([target.name for target in request.targets], keep, drop)
    if targets := [target for target in request.targets if target.name in names]:
        changes["targets"] = targets
    # Only alternatives can go: dropping a required keyword would widen the search.
    changes["keywords"] = [_chosen(group, keep, drop) or group for group in request.groups()]
    narrowed = request.model_copy(update=changes)
    same = narrowed.query() == request.query() and narrowed.targets == request.targets
    return None if same and not mentions else narrowed


def by_default(request: Request, today: date) -> Request:
    """The later half of the period, and at most a year of it."""
    if not (request.start_date and request.end_date):
        return request
    end = min(request.end_date, max(today, request.start_date))
    after = end + relativedelta(days=1)
    length = relativedelta(after, request.start_date)
    months = min((length.years * 12 + length.months) // 2, _LONGEST_GUESS_IN_MONTHS)
    start = (
        after - relativedelta(months=months) if months else end - (end - request.start_date) // 2
    )
    return request.model_copy(update={"start_date": start, "end_date": end})


def is_empty(narrowed: Request) -> bool:
    return (narrowed.start_date or date.min) > (narrowed.end_date or date.max)


def _chosen(names: list[str], keep: str, drop: str) -> list[str]:
    kept = [name for name in names if _names(keep, name)] or names
    return [name for name in kept if not _names(drop, name)]


def _names(text: str, name: str) -> bool:
    return bool(re.search(rf"(?<!\w){re.escape(unquoted(name))}(?!\w)", text, re.IGNORECASE))
