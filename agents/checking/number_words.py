"""Numbers, units and calendar names as Indonesian and English write them."""


def _numbered(*languages: str, start: int = 0, step: int = 1) -> dict[str, int]:
    return {
        word: start + step * place
        for words in languages
        for place, word in enumerate(words.split())
    }


def _by_spelling(spellings: dict[str, str]) -> dict[str, str]:
    return {word: name for name, words in spellings.items() for word in words.split(", ")}


SMALL = (
    _numbered(
        "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen"
        " fifteen sixteen seventeen eighteen nineteen",
        "nol satu dua tiga empat lima enam tujuh delapan sembilan sepuluh sebelas",
    )
    | _numbered("twenty thirty forty fifty sixty seventy eighty ninety", start=20, step=10)
    | {"single": 1, "seratus": 100, "seribu": 1000, "sejuta": 10**6}
)
# These act on the digit before them: "dua puluh", "three hundred".
MULTIPLIERS = {"puluh": 10, "ratus": 100, "hundred": 100, "dozen": 12, "lusin": 12}
SCALES = {
    word: 1000**power
    for power, words in enumerate(
        [
            "thousand ribu rb k",
            "million juta jt",
            "billion miliar milyar bn",
            "trillion triliun trilyun",
        ],
        start=1,
    )
    for word in words.split()
}
# A number and its unit in one word.
FUSED = {
    "sehari": "satu hari",
    "seminggu": "satu minggu",
    "sebulan": "satu bulan",
    "setahun": "satu tahun",
    "sekali": "satu kali",
    "once": "one time",
    "twice": "two times",
    "fortnight": "two weeks",
}

MONTHS = _numbered(
    "January February March April May June July August September October November December",
    "Januari Februari Maret April Mei Juni Juli Agustus September Oktober November Desember",
    start=1,
)
WEEKDAYS = _numbered(
    "Monday Tuesday Wednesday Thursday Friday Saturday Sunday",
    "Mondays Tuesdays Wednesdays Thursdays Fridays Saturdays Sundays",
    "Senin Selasa Rabu Kamis Jumat Sabtu Minggu",
)

UNITS = _by_spelling(
    {
        "working day": "working day, working days, business day, business days, hari kerja",
        "calendar day": "calendar day, calendar days, hari kalender",
        "day": "day, days, hari",
        "week": "week, weeks, minggu, pekan",
        "month": "month, months, bulan",
        "year": "year, years, tahun",
        "hour": "hour, hours, jam",
        "minute": "minute, minutes, menit",
        "second": "seconds, detik",
        "percent": "%, percent, per cent, persen",
        "money": "rupiah, dollar, dollars, dolar, cent, cents, euro, euros, pounds",
        "time": "time, times, kali",
        "clock": "am, pm, wib, wita, wit",
    }
)
CURRENCIES = frozenset({"rp", "idr", "aud", "usd", "$", "€", "£"})
# A number after one of these points at a provision or a document; it measures nothing.
_POINTER_LIST = """
    pasal ayat angka bab nomor no halaman lampiran versi revisi section s clause article part
    chapter paragraph page p schedule table tabel figure gambar version v revision rev
"""
POINTERS = frozenset(_POINTER_LIST.split())
# Unit, then its kind and its size, for lengths of time that convert exactly.
CONVERSIONS = {
    "minute": ("hours", 1),
    "hour": ("hours", 60),
    "day": ("hours", 1440),
    "calendar day": ("hours", 1440),
    "week": ("hours", 10080),
    "month": ("months", 1),
    "year": ("months", 12),
}
DAYS = frozenset({"day", "working day", "calendar day"})
PERIODS = DAYS | CONVERSIONS.keys() | {"second"}
