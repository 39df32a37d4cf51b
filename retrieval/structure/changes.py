"""What a document amends or revokes."""

import re
from collections.abc import Iterator

from retrieval.documents import Reference
from retrieval.reading.content import PAGE_TURN, Line
from retrieval.reading.marks import OPENS_ITEM
from retrieval.sentences import split_sentences
from retrieval.structure.articles import is_instruction, touched_provisions
from retrieval.structure.identity import CODE, Identity, code_key
from retrieval.structure.numbers import Number, find_numbers
from retrieval.structure.provisions import find_provisions
from retrieval.structure.sections import Section

_AMENDING_TITLE = re.compile(r"(?:Perubahan|Amendment)\b(?: \w+){0,3}? (?:atas|to) (.*)", re.I)
_IS_REVOKED = re.compile(
    r"\b(?:dicabut|dinyatakan tidak berlaku|tidak berlaku lagi"
    r"|(?:is|are) (?:hereby )?(?:repealed|revoked|rescinded|superseded|withdrawn)"
    r"(?! by (?!this)))\b",
    re.I,
)
_SUBJECT = r"(?:\b(?:this|these|it|ini|and|dan|serta|which|yang)\b[\w ,]{0,60}?|^\W*|[;,|(–—] ?)"
_REVOKES = re.compile(
    _SUBJECT + r"\b(?:supersedes?|replaces?|revokes|repeals|rescinds|menggantikan|mencabut"
    r"|pengganti)\b(?: (?:and|dan) (?:replaces?|supersedes?|menggantikan|mencabut"
    r"|menyatakan tidak berlaku))?[:| ]*(?P<object>[^;]*)",
    re.I,
)
_AMENDS = re.compile(
    _SUBJECT + r"\b(?:amends|modifies|mengubah|merevisi)\b[:| ]*(?P<object>[^;]*)", re.I
)
_CUE = re.compile(
    r"cabut|tidak berlaku|ganti|mengubah|merevisi|supersed|replac|revok|repeal|rescind|withdrawn"
    r"|amends|modifies",
    re.I,
)
_NAMES_DOCUMENT = re.compile(
    r"\b(?:sop|prosedur|kebijakan|pedoman|panduan|memo\w*|nota dinas|edaran|peraturan|keputusan"
    r"|versi|revisi|edisi|policy|policies|procedures?|guidelines?|handbook|manual|circular|act"
    r"|code|standard|versions?|revision|edition|rev|v\d)\b",
    re.I,
)
# A regulation that is only mentioned in another's name, or as the parent of implementing rules.
_ONLY_MENTIONED = re.compile(
    r"(?:atas|pelaksanaan?(?: dari)?|berdasarkan|menurut|berlakunya|ditetapkannya|menjadi"
    r"|(?:dimaksud|diatur) (?:dalam|pada)(?: pasal [\w() ]{1,30})?|(?:dicabut|diganti) dengan"
    r"|tentang (?:penetapan|pencabutan))\s*$",
    re.I,
)
_STAYS_IN_FORCE = re.compile(r"(?:masih|tetap) berlaku|remains? in (?:force|effect)", re.I)
_AFTER_NAME = re.compile(
    r",? (?:(?:and|dan) (?:is|takes|applies|mulai|berlaku)|which|yang|with effect|from|as of"
    r"|sejak|mulai|by|as follows|sebagai berikut|sehingga)\b|\.$",
    re.I,
)
_BEFORE_NAME = re.compile(
    r"^.*\b(?:ini|maka|this \w+)(?: (?:mulai )?berlaku)?[,:]? (?:maka )?", re.I
)
_LONGEST_NAME = 200


def find_changes(own: Identity, sections: list[Section]) -> tuple[list[Reference], list[Reference]]:
    """What it amends, and what it revokes."""
    body = [section for section in sections if _is_operative(section)]
    amends = list(_amendment(own, body))
    revokes: list[Reference] = []
    for section in body:
        for text, page in _statements(section.paragraphs):
            place = {"locator": section.locator, "page": page}
            revokes += [found.model_copy(update=place) for found in _revoked(text)]
            if amending := _AMENDS.search(text):
                amends += [found.model_copy(update=place) for found in _named(amending["object"])]
    return _distinct(amends, own), _distinct(revokes, own)


def _is_operative(section: Section) -> bool:
    return section.role == "body" and not (section.locator or "").startswith("Lampiran")


def _amendment(own: Identity, sections: list[Section]) -> Iterator[Reference]:
    """An amendment names its parent in its title, and the provisions in its instructions."""
    titled = _AMENDING_TITLE.search(own.title or "")
    if titled is None:
        return
    instructions = [
        (section, line)
        for section in sections
        for line in section.paragraphs
        if is_instruction(line.text)
    ]
    provisions = [p for _, line in instructions for p in touched_provisions(line.plain)]
    section, line = instructions[0] if instructions else (Section(), Line(""))
    for parent in _named(titled[1])[:1]:
        touched = list(dict.fromkeys(parent.provisions + provisions))
        yield parent.model_copy(
            update={"provisions": touched, "locator": section.locator, "page": line.page}
        )


def _statements(paragraphs: list[Line]) -> Iterator[tuple[str, int | None]]:
    """The sentences that may announce a change. One that runs through a list stays whole."""
    groups: list[list[Line]] = []
    for line in paragraphs:
        last = groups[-1][-1].text if groups else "."
        listed = OPENS_ITEM.match(line.text) or line.text[:1].islower()
        in_list = bool(groups) and len(groups[-1]) > 1
        if sum([bool(listed), in_list, not last.endswith(".")]) >= 2:
            groups[-1].append(line)
        else:
            groups.append([line])
    for group in groups:
        cued = next((line for line in group if _CUE.search(line.text)), None)
        if cued is None:
            continue
        turns = cued.text.count(PAGE_TURN, 0, next(_CUE.finditer(cued.text)).start())
        page = cued.page and cued.page + turns
        whole = "\n".join(line.plain for line in group)
        for sentence in [whole] if len(group) > 1 else split_sentences(whole):
            yield sentence, page


def _revoked(text: str) -> list[Reference]:
    passive = list(_IS_REVOKED.finditer(text))
    if active := _REVOKES.search(text):
        # A list of what is revoked goes on past its semicolons.
        return _named(text[active.start("object") :] if "\n" in text else active["object"])
    if not passive:
        return []
    before = text[: passive[-1].start()]
    kept = [item for item in before.split("\n") if not _STAYS_IN_FORCE.search(item)]
    if find_numbers(before):
        return _named("\n".join(kept))
    # Without a number, "izin dapat dicabut" must not be taken for the end of a document.
    if re.search(r"(?i)\b(?:dapat|akan|may|if|jika|apabila|bertentangan)\b", text):
        return []
    return _named(_BEFORE_NAME.sub("", " ".join(kept)))


def _named(text: str) -> list[Reference]:
    """The documents in `text`, by their numbers if it gives any, else by name."""
    if numbers := find_numbers(text):
        return list(_numbered(text, numbers))
    name = _AFTER_NAME.split(" ".join(text.split()), maxsplit=1)[0].strip(" ,.:)")
    code = CODE.search(name)
    if not (code or _NAMES_DOCUMENT.search(name)) or len(name) > _LONGEST_NAME:
        return []
    provisions = find_provisions(name)
    if provisions:
        name = re.sub(r"^.*[\d)] (?:of|in|dari|dalam|pada)? ?(?=\D{4})", "", name, count=1)
    title = re.sub(r"(?i)^the ", "", name)
    return [Reference(key=code and code_key(code[0]), title=title, provisions=provisions)]


def _numbered(text: str, numbers: list[Number]) -> Iterator[Reference]:
    end = 0
    for number in numbers:
        before = text[end : number.start].rpartition("\n")[2]
        end = number.end
        provisions = find_provisions(before)
        if provisions or not _ONLY_MENTIONED.search(before[-80:]):
            yield Reference(key=number.key, title=number.label, provisions=provisions)


def _distinct(references: list[Reference], own: Identity) -> list[Reference]:
    distinct: dict[tuple[str, ...], Reference] = {}
    for reference in references:
        distinct.setdefault((reference.key or reference.title, *reference.provisions), reference)
    # An internal document keeps its code from one version to the next; a regulation does not.
    versioned = (own.key or "code:").startswith("code:")
    return [r for r in distinct.values() if versioned or r.key != own.key]
