"""The documents, and the provisions of them, that a stretch of text refers to."""

import re
from collections.abc import Iterator

from retrieval.documents import Reference
from retrieval.structure.codes import CODE, code_key
from retrieval.structure.numbers import Number, find_numbers
from retrieval.structure.provisions import find_provisions

_NAMES_DOCUMENT = re.compile(
    r"\b(?:sop|prosedur|kebijakan|pedoman|panduan|memo\w*|nota dinas|edaran|peraturan|keputusan"
    r"|versi|revisi|edisi|policy|policies|procedures?|guidelines?|handbook|manual|circular|act"
    r"|code|standard|versions?|revision|edition|rev|v\d)\b",
    re.I,
)
# A regulation that is only mentioned in another's name, or as the parent of implementing rules.
_ONLY_MENTIONED = re.compile(
    r"(?:atas|pelaksanaan?(?: dari)?|berdasarkan|menurut|berlakunya|ditetapkannya|menjadi"
    r"|melanggar|sesuai(?: dengan)?|\bunder|pursuant to"
    r"|(?:dimaksud|diatur) (?:dalam|pada)(?: pasal [\w() ]{1,30})?|(?:dicabut|diganti) dengan"
    r"|tentang (?:penetapan|pencabutan))[\s:]*$",
    re.I,
)
_AFTER_NAME = re.compile(
    r",? (?:(?:and|dan) (?:is|takes|applies|mulai|berlaku)|which|yang|with effect|from|as of"
    r"|sejak|mulai|by|as follows|sebagai berikut|sehingga)\b|\.$"
    r"|, (?:is|takes|applies|berlaku)\b"
)
_AS_AMENDED_BY = re.compile(r"\bdiubah\b[\w ,]{0,30}\bdengan\s*$")
_LONGEST_NAME = 200
_LEAD_IN = 80


def find_references(text: str) -> list[Reference]:
    """The documents in `text`, by their numbers if it gives any, else by name."""
    if numbers := find_numbers(text):
        return list(_numbered(text, numbers))
    name = _AFTER_NAME.split(" ".join(text.split()), maxsplit=1)[0].strip(" ,.:")
    code = CODE.search(name)
    if not (code or _NAMES_DOCUMENT.search(name)) or len(name) > _LONGEST_NAME:
        return []
    provisions = find_provisions(name)
    if provisions:
        name = re.sub(r"^.*[\d)] (?:of|in|dari|dalam|pada)? ?(?=\D{4})", "", name, count=1)
    title = re.sub(r"(?i)^the ", "", name)
    return [Reference(key=code and code_key(code[0]), title=title, provisions=provisions)]


def leads_to_mention(before: str) -> bool:
    return bool(_ONLY_MENTIONED.search(before[-_LEAD_IN:]))


def _numbered(text: str, numbers: list[Number]) -> Iterator[Reference]:
    end = 0
    last: list[str] = []
    for number in numbers:
        before = text[end : number.start].rpartition("\n")[2]
        end = number.end
        provisions = find_provisions(before)
        if not provisions and _AS_AMENDED_BY.search(before[-_LEAD_IN:]):
            # An amendment falls no further than its parent does.
            provisions = last
        if provisions or not leads_to_mention(before):
            last = provisions
            yield Reference(key=number.key, title=number.label, provisions=provisions)
