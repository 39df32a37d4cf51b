"""An amendment's instructions, and the provisions that each touches."""

import re

from retrieval.structure.provisions import find_provisions

NUMBERED_ITEM = re.compile(r"(\d{1,3}[a-z]?)[.)]\s*(?=[A-Z])")
_INSTRUCTS = re.compile(
    r"(?:Beberapa\s+k|K)etentuan\b.{0,400}?\b(?:diubah|dihapus|ditambah|dicabut|disisipkan)"
    r"|(?:Di\s?antara|Setelah|Sesudah|Sebelum)\s+(?:ketentuan\s+)?(?:Pasal|ayat|angka|huruf|BAB|Bab)\b"
    r".{0,400}?\b(?:disisipkan|ditambah)"
    r"|(?:Pasal|Judul|Penjelasan|Lampiran|BAB|Bab)\b.{0,200}?\b(?:diubah|dihapus|ditambah)"
    r"|(?:Mengubah|Menghapus|Menambah)(?:kan)?\s+(?:ketentuan|Pasal)",
    re.S,
)
RESTATES = re.compile(r"\b(?:berikut|berbunyi|menjadi)\s*(?::\s*|$)")
_MISREAD_ZERO = re.compile(r"(?<=\d)O\b")
_NAMELY = re.compile(r"\b(?:yakni|yaitu)\s+")


def is_instruction(text: str) -> bool:
    """Whether it tells how another regulation changes: "2. Ketentuan Pasal 6 diubah…"."""
    item = NUMBERED_ITEM.match(text)
    return bool(_INSTRUCTS.match(text, item.end() if item else 0))


def touched_provisions(instruction: str) -> list[str]:
    instruction = _MISREAD_ZERO.sub("0", RESTATES.split(instruction, maxsplit=1)[0])
    subject, *inserted = _NAMELY.split(instruction, maxsplit=1)
    named = find_provisions(subject)
    if re.search(r"(?i)\bpenjelasan\s+pasal", subject) and "Ketentuan" not in subject:
        return [f"Penjelasan {provision}" for provision in named[:1]]
    if inserted:
        # "Di antara Pasal 5 dan Pasal 6 disisipkan … yakni Pasal 5A" leaves 5 and 6 as they were.
        article = named[0].split(" ayat")[0] if named and inserted[0].startswith("ayat") else ""
        kept = find_provisions(subject.split("diubah")[0]) if "diubah" in subject else []
        named = kept + find_provisions(f"{article} {inserted[0]}") or named
    # "Ketentuan ayat (2) Pasal 5 diubah sehingga Pasal 5 berbunyi" touches only the ayat.
    narrowed = {provision.split(" ayat")[0] for provision in named if " ayat" in provision}
    provisions = [provision for provision in dict.fromkeys(named) if provision not in narrowed]
    return provisions or re.findall(r"\bLampiran(?: [IVX]+\b)?", instruction)[:1]
