"""Masks identity, tax and card numbers, and leaves every other number alone.

A number is judged by the words before it ("NIK", "ABN", "Rp"), and otherwise by its layout
and check digit.
"""

import re
import unicodedata
from collections.abc import Iterator

_DASHES = "\u2010-\u2015\u2212-"
_RUN = re.compile(rf"\d+(?:(?:[^\S\n]{{1,2}}|[.\u200b{_DASHES}]| [{_DASHES}] )\d+)*")
_PIECE = re.compile(r"\d(?:\S*\d)?")
_SEPARATOR = re.compile(r"\D+")
_SHORTEST, _LONGEST = 8, 19

# What people call each number, and how many digits it then has.
_NAMED = {
    "nik": (r"nik|e?-?ktp|kk|kartu keluarga|induk kependudukan|national id", range(15, 18)),
    "npwp": (r"npwp|pokok wajib pajak", range(15, 17)),
    "ssn": (r"ssn|social security", range(9, 10)),
    "tfn": (r"tfn|tax file", range(8, 10)),
    "medicare": (r"medicare", range(10, 12)),
    "card": (r"card|kartu|visa|mastercard|amex|cc", range(13, 20)),
}
_HARMLESS = (
    r"abn|acn|arbn|isbn|imei|nip|phone|mobile|tel|telp|telepon|hp|wa|whatsapp|fax|call"
    r"|ref|reference|referensi|invoice|order|ticket|tiket|resi|tracking"
)
_LABEL = re.compile(
    r"\b(?:"
    + "".join(f"(?P<{kind}>{names})|" for kind, (names, _) in _NAMED.items())
    + rf"(?P<harmless>{_HARMLESS}))(?:nya|ku|mu)?(?![a-z])",
    re.IGNORECASE,
)
_LABEL_REACH = 40
_MONEY_OR_DIAL_CODE = re.compile(r"(?:\b(?:rp|idr|aud|usd)\.?|[$€£+]) ?$", re.IGNORECASE)
_MONEY_AFTER = re.compile(r" ?(?:rupiah|dollars?|dolar)\b|,(?:-|00\b)", re.IGNORECASE)
_THOUSANDS = re.compile(r"\d{1,3}(?:\.\d{3})+")
_DATES = re.compile(r"(?:(?:(?:19|20)\d\d(?:\D\d\d\D\d\d)?|\d\d\D\d\d\D(?:19|20)\d\d)(?:\D+|$))+")
# Province, regency and district, then the birthday (a woman's day plus 40) and a serial.
_NIK = re.compile(r"[1-9]\d{5}(?:[04][1-9]|[1256]\d|[37][01])(?:0[1-9]|1[0-2])\d{6}")
_CARD = re.compile(r"[2-6]\d{15}|3[47]\d{13}|3[068]\d{12}|[46]\d{18}")
_MEDICARE_WEIGHTS = (1, 3, 7, 9, 1, 3, 7, 9)


def mask(text: str) -> tuple[str, list[str]]:
    """`text` with "[NIK]" and the like in place of personal numbers, and their "pii:KIND"s."""
    parts, kinds, position = [], [], 0
    for start, end, kind in _personal_numbers(text):
        parts += [text[position:start], f"[{kind.upper()}]"]
        kinds.append(f"pii:{kind}")
        position = end
    return "".join([*parts, text[position:]]), list(dict.fromkeys(kinds))


def _personal_numbers(text: str) -> Iterator[tuple[int, int, str]]:
    for run in _RUN.finditer(text):
        if len(run[0]) < _SHORTEST:
            continue
        before = text[max(0, run.start() - _LABEL_REACH) : run.start()]
        if not (_MONEY_OR_DIAL_CODE.search(before) or _MONEY_AFTER.match(text, run.end())):
            yield from _within(run, _label(before))


def _label(before: str) -> str | None:
    """The last name for a number since the previous long number."""
    names = [match.lastgroup for match in _LABEL.finditer(re.split(r"\d{3}", before)[-1])]
    # In "Medicare card" and "kartu NPWP", the card is not a bank's.
    return next((name for name in reversed(names) if name != "card"), names[0] if names else None)


def _within(run: re.Match[str], label: str | None) -> Iterator[tuple[int, int, str]]:
    """A run of digits may be one number, or several with only spaces between them."""
    pieces = [piece.span() for piece in _PIECE.finditer(run.string, *run.span())]
    taken = 0
    for index, (start, _) in enumerate(pieces):
        if start < taken:
            continue
        for _, end in reversed(pieces[index : index + _LONGEST]):
            whole = (start, end) == run.span()
            if kind := _kind(run.string[start:end], label if index == 0 else None, whole):
                yield start, end, kind
                taken = end
                break


def _kind(written: str, label: str | None, whole: bool) -> str | None:
    groups = _SEPARATOR.split(unicodedata.normalize("NFKC", written))
    digits, layout = "".join(groups), tuple(map(len, groups))
    if not _SHORTEST <= len(digits) <= _LONGEST or not digits.isascii():
        return None
    if _THOUSANDS.fullmatch(written) or (len(groups) > 1 and _DATES.fullmatch(written)):
        return None
    if label in _NAMED and len(digits) in _NAMED[label][1]:
        # A neighbouring number, such as a card's expiry, must not pass for its last digits.
        return label if whole or len(digits) <= 16 else None
    if whole and label != "harmless":
        return _certain_kind(digits, layout) or _likely_kind(written, digits, layout)
    return _certain_kind(digits, layout) if min(layout) >= 4 or layout[-1] == 3 else None


def _certain_kind(digits: str, layout: tuple[int, ...]) -> str | None:
    from stdnum import luhn

    if layout == (2, 3, 3, 1, 3, 3):
        return "npwp"
    if _NIK.fullmatch(digits) and layout != (4, 4, 4, 4):
        return "nik"
    if _CARD.fullmatch(digits) and luhn.is_valid(digits):
        return "card"
    return "nik" if _NIK.fullmatch(digits) else None


def _likely_kind(written: str, digits: str, layout: tuple[int, ...]) -> str | None:
    from stdnum import luhn
    from stdnum.au import tfn

    # A mistyped NIK is still somebody's, and few other numbers have 16 digits.
    if len(digits) == 16 and not digits.endswith("000000") and len(layout) != 2:
        return "nik"
    if layout == (15,) and luhn.is_valid(digits[:9]):
        return "npwp"
    if layout == (3, 2, 4) and "." not in written:
        return "ssn"
    if layout == (3, 3, 3) and tfn.is_valid(digits):
        return "tfn"
    if layout in {(4, 5, 1), (4, 5, 1, 1), (10,)} and _is_medicare(digits):
        return "medicare"
    return None


def _is_medicare(digits: str) -> bool:
    total = sum(
        int(digit) * weight for digit, weight in zip(digits, _MEDICARE_WEIGHTS, strict=False)
    )
    return digits[0] in "23456" and total % 10 == int(digits[8])
