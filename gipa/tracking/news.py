"""Reading what the applicant says they did: lodged, paid, answered, sought review."""

import re
from dataclasses import dataclass

from gipa.dates import Mention
from gipa.tracking import applicant_words as words
from gipa.tracking.dated import DatedText
from gipa.tracking.events import Kind


@dataclass(frozen=True)
class News:
    kind: Kind
    when: Mention | None


def read_news(dated: DatedText) -> list[News]:
    """Each deed with its own date, as in "sent 1 February, fee received 4 February"."""
    deeds = _deeds(dated.text)
    bounds = [0, *(begin for begin, _ in deeds[1:]), len(dated.text)]
    days = [dated.dates(bounds[n], bounds[n + 1]) for n in range(len(deeds))]
    # "I lodged it and paid the fee on Monday" has one date for both.
    shared = next((found[0][1] for found in days if found), None)
    # Of "I posted it on Monday and they got it on Thursday", the later word counts.
    latest = {kind: found for (_, kind), found in zip(deeds, days, strict=True)}
    return [News(kind, found[0][1] if found else shared) for kind, found in latest.items()]


def named_place(text: str) -> str | None:
    for place, names in words.PLACES.items():
        led = rf"\b(?:in|di|kantor) (?:the )?(?:{names})\b"
        if re.search(rf"{led}|\b(?:{names}) office\b|[,(] ?(?:{names})[.)]?$", text, re.I):
            return place
    return None


def named_route(text: str) -> str | None:
    """The kind of review that `text` names."""
    return next((route for route, cue in words.ROUTES.items() if cue.search(text)), None)


def _deeds(text: str) -> list[tuple[int, Kind]]:
    taken: dict[range, Kind] = {}
    for kind, pattern in words.NEWS.items():
        for match in pattern.finditer(text):
            overlaps = any(match.start() < r.stop and r.start < match.end() for r in taken)
            if not overlaps and _happened(text, match):
                taken[range(*match.span())] = kind
    return sorted((span.start, kind) for span, kind in taken.items())


def _happened(text: str, match: re.Match[str]) -> bool:
    lead = re.split(r"[.!?\n]", text[: match.start()])[-1]
    clause = lead + match[0] + re.split(r"[.,!?\n]", text[match.end() :])[0]
    return bool(words.PAST.search(clause)) and not words.NOT_YET.search(lead + match[0])
