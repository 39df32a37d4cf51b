"""The kinds of internal document, by the words that name them."""

import re

_KINDS = {
    "sop": r"\bsop\b|standard? opera(?:sional|ting)|\bprocedures?\b|\bprosedur\b|instruksi kerja",
    "memo": r"\bmemo(?:randum)?\b|nota dinas|pengumuman|\bnotice\b|\bcircular\b",
    "se": r"surat edaran",
    "policy": r"\bpolicy\b|\bkebijakan\b|peraturan perusahaan|code of conduct|tata tertib",
    "guideline": r"guideline|handbook|\bmanual\b|\bpedoman\b|\bpanduan\b|\bpetunjuk\b",
}
ONLY_A_KIND = re.compile(
    r"(?:sop|standard? (?:opera\w+ pro\w+|prosedur opera\w+)(?: \(s(?:op|po)\))?"
    r"|(?:internal )?memo(?:randum)?(?: internal)?"
    r"|nota dinas|policy|kebijakan|pengumuman|surat edaran)",
    re.I,
)


def kind_of(text: str) -> str | None:
    spaced = text.replace("_", " ")
    return next((kind for kind, names in _KINDS.items() if re.search(names, spaced, re.I)), None)


def is_typed(text: str) -> bool:
    """Whether it says what kind of document it names, as "Leave Policy" does."""
    return " " in text and kind_of(text) is not None
