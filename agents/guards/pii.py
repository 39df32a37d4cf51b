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
_MOST_GROUPS = 4

# What people call each number, and how many digits it then has.
_NAMED = {
    "nik": (r"nik|e?-?ktp|kk|kartu keluarga|induk kependudukan|national id", {16}),
    "npwp": (r"npwp|pokok wajib pajak", {15, 16}),
    "ssn": (r"ssn|social security", {9}),
    "tfn": (r"tfn|tax file", {8, 9}),
    "medicare": (r"medicare", {10, 11}),
    "card": (r"card|kartu|visa|mastercard|amex|cc", {13, 14, 15, 16}),
}
_NAME = re.compile(
    r"\b(?:"
    + "|".join(f"(?P<{kind}>{names})" for kind, (names, _) in _NAMED.items())
    + r")(?:nya|ku|mu)?(?![a-z])",
    re.IGNORECASE,
)
# Directly before a number, these say that it is of another kind. So does the slash of a link.
_OTHER_NAME = re.compile(
    r"\b(?:abn|acn|arbn|isbn|imei|nip|phone|mobile|tel|telp|telepon|hp|wa|whatsapp|fax|ref"
    r"|reference|referensi|invoice|order|ticket|tiket|resi|tracking|account|rekening|billing)"
    r"(?:\W|number|no|is|saya|adalah)*$|\w/$",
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
_NPWP = (2, 3, 3, 1, 3, 3)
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
    """What the words since the previous long number call this one: a kind, "other" or nothing."""
    if _OTHER_NAME.search(before):
        return "other"
    kinds = [name.lastgroup for name in _NAME.finditer(re.split(r"\d{3}", before)[-1])]
    # In "Medicare card", the card is not a bank's.
    specific = [kind for kind in kinds if kind != "card"]
    return (specific or kinds)[-1] if kinds else None


def _within(run: re.Match[str], label: str | None) -> Iterator[tuple[int, int, str]]:
    """A run of digits may be one number, or several with only spaces between them."""
    pieces = [piece.span() for piece in _PIECE.finditer(run.string, *run.span())]
    taken = 0
    for index, (start, _) in enumerate(pieces):
        if start < taken:
            continue
        # Only the start of a run, where a name may stand, can be spelled digit by digit.
        for _, end in reversed(pieces[index : index + (_MOST_GROUPS if index else _LONGEST)]):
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
    if len(groups) > 1 and _DATES.fullmatch(written):
        return None
    # Medicare is also an agency, and ten digits from a zero are a phone number.
    if label == "medicare" and digits.startswith("0"):
        return None
    if label in _NAMED and len(digits) in _NAMED[label][1]:
        return label
    # A NIK with a digit too few or too many is still nearly all of somebody's.
    if label == "nik" and layout in {(15,), (17,)}:
        return label
    if _THOUSANDS.fullmatch(written):
        return None
    if label != "other" and (whole or len(groups) == 1):
        return _certain_kind(digits, layout) or _likely_kind(written, digits, layout)
    # Any row of small numbers holds sixteen digits that pass some check.
    return _certain_kind(digits, layout) if whole or min(layout) >= 4 or layout == _NPWP else None


def _certain_kind(digits: str, layout: tuple[int, ...]) -> str | None:
    from stdnum import luhn

    if layout == _NPWP:
        return "npwp"
    if _NIK.fullmatch(digits) and layout != (4, 4, 4, 4):
        return "nik"
    if _CARD.fullmatch(digits) and luhn.is_valid(digits):
        return "card"
    return "nik" if _NIK.fullmatch(digits) else None


def _likely_kind(written: str, digits: str, layout: tuple[int, ...]) -> str | None:
    from stdnum import luhn
    from stdnum.au import tfn

    # Few numbers but a NIK have 16 digits, unless they are round sums or decimals.
    if len(digits) == 16 and not digits.endswith("000000") and len(layout) != 2:
        return "nik"
    if layout == (15,) and luhn.is_valid(digits[:9]):
        return "npwp"
    if layout == (3, 2, 4) and "." not in written:
        return "ssn"
    if layout == (3, 3, 3) and not digits.endswith("000") and tfn.is_valid(digits):
        return "tfn"
    if layout in {(4, 5, 1), (4, 5, 1, 1)} and _is_medicare(digits):
        return "medicare"
    return None


def _is_medicare(digits: str) -> bool:
    total = sum(
        int(digit) * weight for digit, weight in zip(digits, _MEDICARE_WEIGHTS, strict=False)
    )
    return digits[0] in "23456" and total % 10 == int(digits[8])
