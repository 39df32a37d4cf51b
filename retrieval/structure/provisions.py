"""Provisions, such as "Pasal 5 ayat (2)" or "section 41(1)", as they are typed and compared."""

import re

_LIST = r"(?:\s*(?:,\s*dan|,|dan|serta|and)\s*)"
_AYAT = r"ayat\s*\(?\d{1,3}[a-z]?\)?"
_AYATS = rf"{_AYAT}(?:\s+huruf\s+[a-z]\b)?(?:{_LIST}(?:{_AYAT}|\(\d{{1,3}}[a-z]?\))){{0,20}}"
_PASAL = re.compile(
    rf"(?:(?P<before>{_AYATS})\s+(?:dalam\s+|pada\s+)?)?"
    rf"\b(?:pasal|psl?\.?)\s*(?P<number>\d{{1,4}}[a-z]?|[IVX]{{1,4}})\b"
    rf"(?:\s*(?:sampai\s+dengan|s\.?/?d\.?)\s*(?:pasal\s*)?(?P<last>\d{{1,4}})\b)?"
    rf"(?:\s*(?P<after>{_AYATS}|\(\d{{1,3}}[a-z]?\)))?",
    re.I,
)
_SECTION = re.compile(
    r"(?<![\w'’])(?:sections?|clauses?|s)\.?\s+(\d{1,4}[A-Z]?(?:\.\d{1,3}){0,3})(\(\d{1,3}[A-Z]?\))?",
    re.I,
)
_AYAT_NUMBER = re.compile(r"\d+[a-z]?\b", re.I)
_PART = re.compile(r"\w+")
_LONGEST_RANGE = 200


def find_provisions(text: str) -> list[str]:
    """The provisions that `text` mentions, spelled as locators are."""
    found = []
    for match in _PASAL.finditer(text):
        number = match["number"].upper()
        ayats = _AYAT_NUMBER.findall(f"{match['before'] or ''} {match['after'] or ''}")
        if match["last"] and number.isdigit():
            numbers = range(int(number), int(match["last"]) + 1)[:_LONGEST_RANGE]
            found += [f"Pasal {each}" for each in numbers]
        else:
            found += [f"Pasal {number} ayat ({ayat.lower()})" for ayat in ayats] or [
                f"Pasal {number}"
            ]
    found += [f"section {match[1]}{match[2] or ''}" for match in _SECTION.finditer(text)]
    return list(dict.fromkeys(found))


def covers(provision: str, locator: str | None) -> bool:
    """Whether `locator` lies within `provision`: Pasal 6 covers Pasal 6 ayat (1), not Pasal 60.

    "section 4" also covers the headings "4. Leave" and "4.2 Sick leave".
    """
    outer, inner = _parts(provision), _parts(locator or "")
    return bool(outer) and inner[: len(outer)] == outer


def _parts(locator: str) -> list[str]:
    parts = _PART.findall(locator.casefold())
    return parts[1:] if parts[:1] == ["section"] else parts
