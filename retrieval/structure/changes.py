"""What a document amends or revokes."""

import re
from collections.abc import Iterator

from retrieval.documents import Reference
from retrieval.reading.content import PAGE_TURN, Line
from retrieval.reading.marks import OPENS_ITEM
from retrieval.sentences import split_sentences
from retrieval.structure.articles import is_instruction, touched_provisions
from retrieval.structure.identity import CODE, Identity, code_key
from retrieval.structure.numbers import Number, find_numbers, with_issuer_of
from retrieval.structure.provisions import find_provisions
from retrieval.structure.sections import Section

_AMENDING_TITLE = re.compile(r"(?:Perubahan|Amendment)\b(?: \S+){0,3}? (?:atas|to) (.*)", re.I)
_CHANGES_SECTION = re.compile(
    r"(?:\S+ )?(?:Section|Clause) \d.{0,100}? is (?:amended|replaced|deleted|repealed)"
)
_IS_REVOKED = re.compile(
    r"\b(?:dicabut|dinyatakan tidak berlaku|tidak berlaku lagi"
    r"|(?:is|are) (?:hereby )?(?:repealed|revoked|rescinded|superseded|withdrawn))\b",
    re.I,
)
_IS_AMENDED = re.compile(
    r"(?<!telah )(?<!kali )\bdiubah\b|\b(?:is|are) (?:hereby )?amended\b", re.I
)
_BY_ANOTHER = re.compile(r" (?:dengan|oleh|by) (?!this\b|.{0,60}\bini\b)", re.I)
_CONDITIONAL = re.compile(
    r"\b(?:dapat|akan|jika|apabila|bertentangan|may|if|when|unless)\b|\btidak\s*$", re.I
)
# The document itself does it: "This policy supersedes…", "…; menggantikan…", "Supersedes: …".
_SUBJECT = (
    r"(?:\b(?:this|these|ini)\b[\w ,]{0,60}?|\b(?:and|dan|serta) |^\W*(?:(?-i:It) )?|[;,|(–—\t] ?)"
    r"(?<!not )(?<!tidak )(?<!yang )\b"
)
_REVOKES = re.compile(
    _SUBJECT + r"(?:supersedes?|replaces?|revokes|repeals|rescinds|menggantikan|mencabut"
    r"|pengganti)\b(?: (?:and|dan) (?:replaces?|supersedes?|menggantikan|mencabut"
    r"|menyatakan tidak berlaku))?[:| ]*(?P<object>[^;]*)",
    re.I,
)
_AMENDS = re.compile(
    _SUBJECT + r"(?:amends|modifies|mengubah|merevisi)\b[:| ]*(?P<object>[^;]*)", re.I
)
_CUE = re.compile(
    r"cabut|tidak berlaku|ganti|mengubah|merevisi|supersed|replac|revok|repeal|rescind|withdrawn"
    r"|amend|modifies|diubah",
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
    r"|sejak|mulai|by|as follows|sebagai berikut|sehingga)\b|\.$"
)
_BEFORE_NAME = re.compile(
    r"^.*\b(?:ini|maka|this \w+)(?: (?:mulai )?berlaku)?[,:]? (?:maka )?", re.I
)
# A document's name has capitals or figures past its first letter; an ordinary subject has none.
_OPENS_NAME = re.compile(r"(?:\S+ ){0,3}\S*?(?<=.)[A-Z\d]")
_LONGEST_NAME = 200
_SHORTEST_WRAPPED = 60


def find_changes(own: Identity, sections: list[Section]) -> tuple[list[Reference], list[Reference]]:
    """What it amends, and what it revokes."""
    body = [section for section in sections if _is_operative(section)]
    amends: list[Reference] = []
    revokes: list[Reference] = []
    for section in body:
        for text, page in _statements(section.paragraphs):
            place = {"locator": section.locator, "page": page}
            amends += [r.model_copy(update=place) for r in _changed(text, _AMENDS, _IS_AMENDED)]
            revokes += [r.model_copy(update=place) for r in _changed(text, _REVOKES, _IS_REVOKED)]
    return _distinct(_with_instructions(own, amends, body), own), _distinct(revokes, own)


def _is_operative(section: Section) -> bool:
    if section.locator is None:
        return section.role != "contents"
    return section.role == "body" and not section.locator.startswith("Lampiran")


def _with_instructions(
    own: Identity, amends: list[Reference], sections: list[Section]
) -> list[Reference]:
    """An amendment names its parent once, and the provisions in one instruction after another."""
    titled = _AMENDING_TITLE.search(own.title or "")
    parents = _named(titled[1])[:1] if titled else amends
    if len({parent.key or parent.title for parent in parents}) != 1:
        return amends
    instructions = [
        (section, line)
        for section in sections
        for line in section.paragraphs
        if is_instruction(line.text) or _CHANGES_SECTION.match(line.text)
    ]
    provisions = [p for _, line in instructions for p in touched_provisions(line.plain)]
    stated = [provision for reference in parents + amends for provision in reference.provisions]
    update: dict[str, object] = {"provisions": list(dict.fromkeys(provisions or stated))}
    if instructions:
        update |= {"locator": instructions[0][0].locator, "page": instructions[0][1].page}
    return [parents[0].model_copy(update=update)]


def _statements(paragraphs: list[Line]) -> Iterator[tuple[str, int | None]]:
    """The sentences that may announce a change. One that runs through a list stays whole."""
    groups: list[list[Line]] = []
    for line in paragraphs:
        last = groups[-1][-1].text if groups else "."
        listed = OPENS_ITEM.match(line.text) or line.text[:1].islower()
        in_list = bool(groups) and len(groups[-1]) > 1
        wrapped = line.height is not None and not line.gap and len(last) > _SHORTEST_WRAPPED
        unfinished = not last.endswith(".")
        if (in_list and listed) or (unfinished and (in_list or listed or wrapped)):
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


def _changed(text: str, active: re.Pattern[str], passive: re.Pattern[str]) -> list[Reference]:
    if doing := active.search(text):
        # A list goes on past its semicolons.
        return _named(text[doing.start("object") :] if "\n" in text else doing["object"])
    done = next(reversed(list(passive.finditer(text))), None)
    if done is None or _BY_ANOTHER.match(text, done.end()):
        return []
    items = [item for item in text[: done.start()].split("\n") if not _STAYS_IN_FORCE.search(item)]
    if find_numbers("\n".join(items)):
        return _named("\n".join(items))
    # Without a number, "izin dapat dicabut" must not be taken for the end of a document.
    name = _BEFORE_NAME.sub("", " ".join(items))
    return [] if _CONDITIONAL.search(text) or not _OPENS_NAME.match(name) else _named(name)


def _named(text: str) -> list[Reference]:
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
        reference.key = reference.key and with_issuer_of(own.key, reference.key)
        distinct.setdefault((reference.key or reference.title, *reference.provisions), reference)
    # An internal document keeps its code from one version to the next; a regulation does not.
    versioned = (own.key or "code:").startswith("code:")
    return [r for r in distinct.values() if versioned or r.key != own.key]
