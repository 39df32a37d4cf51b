"""A document's title, number and kind, from its first lines."""

import re
from dataclasses import dataclass
from pathlib import PurePath

from retrieval.reading.content import PAGE_TITLE, Content, Line
from retrieval.reading.marks import LABEL, OPENS_FIELD, OPENS_ITEM
from retrieval.structure.dates import first_date
from retrieval.structure.headings import USUAL_NAMES
from retrieval.structure.numbers import find_numbers
from retrieval.structure.papers import paper_part
from retrieval.structure.statute import STATUTE_TITLE
from retrieval.structure.titles import YEAR, naming_words, title_case

# "SOP/HR/001/2025", "HR-POL-007", "012/MEMO/III/2024".
CODE = re.compile(
    r"\b(?=[\w./-]*\d)(?=[\w./-]*[A-Z])[A-Z\d][A-Za-z\d.]*(?:[-/][A-Za-z\d.]*\w){1,7}"
)
_NUMBER_FIELD = re.compile(
    r"(?:^|[|\t;,(] ?|\s(?=No\b|Nomor))(?i:(?:document|doc\.?|policy|procedure|sop|memo|kode) ?)?"
    r"(?i:nomor|no\b\.?|number|ref(?:erence)?\b\.?|id\b|code|kode)(?i: dokumen| sop)?[\s:|]*"
)
_TITLE_FIELD = re.compile(
    r"(?:^|[|\t] ?)(?:title|judul(?: sop| dokumen)?|nama (?:sop|dokumen)|(?:policy|document) "
    r"(?:name|title)|subject|perihal|hal|re)\s*[:|\t][\s:|]*+"
    r"(?!\d+ ?(?:dari|of|/))([^|\t]*[^\W\d][^|\t]*)",
    re.I,
)
_KINDS = {
    "sop": r"\bsop\b|standard? opera(?:sional|ting)|\bprocedures?\b|\bprosedur\b|instruksi kerja",
    "memo": r"\bmemo(?:randum)?\b|nota dinas|pengumuman|\bnotice\b|\bcircular\b",
    "se": r"surat edaran",
    "policy": r"\bpolicy\b|\bkebijakan\b|peraturan perusahaan|code of conduct|tata tertib",
    "guideline": r"guideline|handbook|\bmanual\b|\bpedoman\b|\bpanduan\b|\bpetunjuk\b",
}
ONLY_A_KIND = re.compile(
    r"(?:sop|standard? opera\w+ pro\w+(?: \(sop\))?|(?:internal )?memo(?:randum)?(?: internal)?"
    r"|nota dinas|policy|kebijakan|pengumuman|surat edaran)",
    re.I,
)
_LETTERHEAD = re.compile(
    r"(?:PT|CV|Yayasan|Kementerian|Pemerintah|Universitas|Jl|Jalan)\b|.*\b(?:Ltd|Inc|Limited)\.?$"
    r"|(?:draft|confidential|rahasia|salinan|official)$",
    re.I,
)
_RECITALS = re.compile(r"dengan rahmat|menimbang|mengingat|\bbab i\b|\bpasal (?:1|I)\b", re.I)
_LEGAL_BASIS = re.compile(r"(?:dasar|landasan|rujukan|referensi|acuan)(?: hukum)?\s*(?::|$)", re.I)
_OPENS_INTERNAL = re.compile(r"sop|standar|memo|nota dinas", re.I)
_SIGNATORY = re.compile(r".*,$")
_TRAILING_DETAILS = re.compile(
    r" ?(?:[(,;|–—]| -|\. ) ?(?:berlaku|effective|versi|rev)"
    r"| (?:(?:mulai )?berlaku|effective) (?:mulai|sejak|per|from|\d)",
    re.I,
)
_CELLS = r"\t| \| "
_FRONT_PARAGRAPHS = 16
_LONGEST_TITLE = 300


@dataclass(frozen=True)
class Identity:
    title: str | None = None
    number: str | None = None
    key: str | None = None
    kind: str | None = None


def identify(name: str, content: Content, *, paper: bool, regulation: bool) -> Identity:
    front = content.paragraphs[:_FRONT_PARAGRAPHS]
    if paper:
        return Identity(_paper_title(front) or file_title(name), kind="paper")
    if numbered := _regulation(_title_block(front, regulation=regulation)):
        return numbered
    fields = [line.text for line in front if len(line.text) < _LONGEST_TITLE] + content.margins
    title = _title(front, fields) or _boxed_title(front, content.margins) or file_title(name)
    if statute := STATUTE_TITLE.match(title):
        return Identity(title, kind="act" if statute[1] == "Act" else "regulation")
    for number in find_numbers(title)[:1] or find_numbers(PurePath(name).stem)[:1]:
        if number.start == 0:
            return Identity(title, number.label, number.key, number.kind)
    code = _own_code(fields)
    kind = _kind(title) or _kind(" ".join(line.text[:40] for line in front[:2])) or _kind(name)
    return Identity(title, code, code and code_key(code), kind)


def key_of(number: str) -> str | None:
    """The key of a regulation's number or of an internal document's code."""
    numbers = find_numbers(number)
    return numbers[0].key if numbers else code_key(number) if number.strip() else None


def code_key(code: str) -> str:
    return "code:" + re.sub(r"\W", "", code.casefold())[:100]


def file_title(name: str) -> str:
    words = re.sub(r"[-_\s]+", " ", PurePath(name).stem).strip()
    return title_case(words.upper()) if words.islower() else words


def _title_block(front: list[Line], *, regulation: bool) -> list[Line]:
    """The lines before any in which a regulation would be cited, rather than named as this one."""
    for index, line in enumerate(front):
        sentence = line.text.endswith(".") and len(line.text) > 60 and not line.text.isupper()
        internal = _is_typed(line.text) and _OPENS_INTERNAL.match(line.text)
        titled = any("TENTANG" in earlier.text.upper() for earlier in front[: index + 1])
        listing = OPENS_ITEM.match(line.text) or _LEGAL_BASIS.match(line.text)
        if listing or (internal and not titled) or (sentence and not regulation):
            return front[:index]
    return front


def _regulation(front: list[Line]) -> Identity | None:
    """From "PERATURAN … NOMOR 3 TAHUN 2012 TENTANG …", however its lines are broken."""
    text = _RECITALS.split("\n".join(line.plain[:500] for line in front), maxsplit=1)[0]
    for number in find_numbers(text)[:2]:
        opens_line = text[: number.start].rpartition("\n")[2]
        about = re.match(r"\s*T ?E ?N ?T ?A ?N ?G\b:?\s*", text[number.end :], re.I)
        if about and (not opens_line or opens_line.isupper()):
            title = _subject(text[number.end + about.end() :].split("\n"))
            return Identity(title or None, number.label, number.key, number.kind)
    about = re.search(r"^(?:PERATURAN|KEPUTUSAN|SURAT)\b(?s:.{0,250}?)\bTENTANG\s+", text, re.M)
    if about is None:
        return None
    code = _own_code(about[0].replace(" NOMOR", "\nNOMOR").split("\n"))
    kind = "se" if "EDARAN" in about[0] else "keputusan" if "KEPUTUSAN" in about[0] else "peraturan"
    title = _subject(text[about.end() :].split("\n"))
    return Identity(title or None, code, code and code_key(code), kind)


def _subject(lines: list[str]) -> str:
    """A title in capitals may run over several lines, up to whoever signs."""
    more = []
    for line in lines[1:]:
        if not (lines[0].isupper() and line.isupper()) or _SIGNATORY.match(line):
            break
        if OPENS_ITEM.match(line):
            break
        more.append(line)
    return title_case(" ".join([lines[0], *more]).strip(" .,"))[:_LONGEST_TITLE]


def _paper_title(front: list[Line]) -> str | None:
    before_abstract = []
    for line in front:
        if paper_part(line.plain):
            break
        if len(line.text) <= _LONGEST_TITLE and line.text.count(" ") >= 1:
            before_abstract.append(line)
    best = max(before_abstract, key=_prominence, default=None)
    return _whole_title(front, best) if best else None


def _prominence(line: Line) -> tuple[bool, float, bool]:
    return line.level == 1, round(line.size, 1), line.bold or line.text.isupper()


def _title(front: list[Line], fields: list[str]) -> str | None:
    labelled = next((match[1] for text in fields if (match := _TITLE_FIELD.search(text))), None)
    if labelled and not (front[0].level == 1 and not ONLY_A_KIND.fullmatch(front[0].text)):
        return title_case(labelled.strip())
    candidates = []
    for line in front[:6]:
        if LABEL.match(line.text) or OPENS_ITEM.match(line.text) or _is_prose(line):
            break
        if USUAL_NAMES.fullmatch(line.plain) and not _kind(line.plain):
            break
        if _may_be_title(line):
            candidates.append(line)
    # A heading further down names a section, unless it is set larger than the first.
    best = max(candidates, key=lambda c: (*_prominence(c)[:2], _is_typed(c.text)), default=None)
    return _whole_title(front, best) if best else _opening_title(front[0].plain)


def _is_typed(text: str) -> bool:
    """Whether it says what kind of document it names, as "Leave Policy" does."""
    return " " in text and _kind(text) is not None


def _is_prose(line: Line) -> bool:
    return not line.level and (len(line.text) > 160 or line.text.endswith((".", ":")))


def _may_be_title(line: Line) -> bool:
    if line.level == 1:
        return True
    date = first_date(line.text)
    return not (
        _LETTERHEAD.match(line.text)
        or re.search(f"{_CELLS}|; ", line.text)
        or (OPENS_FIELD.match(line.text) and not _kind(line.text.partition(":")[0]))
        or _is_number_field(line.text)
        or (date and date.end - date.start > len(line.text) / 2)
        or not naming_words(line.text)
    )


def _opening_title(text: str) -> str | None:
    """A note may give its name and go straight on: "SOP Cuti 2025. Cuti tahunan adalah…"."""
    name = re.split(r"[.:] |\.$|, (?!\d{4})| (?:berlaku|effective) ", text[:100], maxsplit=1)[0]
    words = [word for word in name.split() if len(word) > 3 and word[0].isalpha()]
    capitalised = all(word[0].isupper() for word in words) and name.count(" ") < 8
    titled = capitalised or (name.count(" ") < 4 and YEAR.fullmatch(name[-4:]))
    return name if titled and _is_typed(name) and not re.search(_CELLS, name) else None


def _whole_title(front: list[Line], line: Line) -> str:
    text = line.plain
    following = front[front.index(line) + 1 :][:1]
    if following and _may_be_title(following[0]) and not _is_prose(following[0]):
        same_style = _prominence(following[0]) == _prominence(line) and not line.level
        runs_on = same_style and not following[0].gap and (line.size > 1.08 or text.isupper())
        if not OPENS_ITEM.match(following[0].text) and (runs_on or ONLY_A_KIND.fullmatch(text)):
            text = f"{title_case(text)} {title_case(following[0].plain)}"
    return title_case(_TRAILING_DETAILS.split(text, maxsplit=1)[0])[:_LONGEST_TITLE]


def _boxed_title(front: list[Line], margins: list[str]) -> str | None:
    """From a cell of the opening table or of a running header, or an HTML page's own title."""
    rows = [line.text for line in front[:2] if re.search(_CELLS, line.text)] + margins
    cells = [cell for row in rows for cell in re.split(_CELLS, row)]
    typed = (cell for cell in cells if _is_typed(cell) and not _is_number_field(cell))
    stated = (cell for cell in cells if cell.startswith(PAGE_TITLE))
    title = next(typed, None) or next(stated, "")
    return title_case(title.removeprefix(PAGE_TITLE)) or None


def _is_number_field(text: str) -> bool:
    """Unlike "Code of Conduct", it goes on with a figure."""
    label = _NUMBER_FIELD.match(text)
    return bool(label and re.match(r"\S*\d", text[label.end() :]))


def _own_code(fields: list[str]) -> str | None:
    for text in fields:
        for label in _NUMBER_FIELD.finditer(text):
            replaced = re.search(r"(?i)supersed|replac|ganti|cabut|ubah", text[: label.start()])
            if not replaced and (code := CODE.match(text, label.end())):
                return code[0]
    return None


def _kind(text: str) -> str | None:
    spaced = text.replace("_", " ")
    return next((kind for kind, names in _KINDS.items() if re.search(names, spaced, re.I)), None)
