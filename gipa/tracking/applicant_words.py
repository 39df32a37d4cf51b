"""What applicants say after lodging, in either language. Dates are already blanked.

The patterns name their object ("it", "the application"), because the same conversation also
holds questions about documents: "I submitted my leave form" is no news for this desk.
"""

import re
from typing import Literal

from gipa.tracking.dated import DATE
from gipa.tracking.events import Kind

Command = Literal[
    "list",
    "close",
    "mute",
    "unmute",
    "undo",
    "dates",
    "follow_up",
    "narrow",
    "review",
    "unsent",
    "informal",
]


def _any(*patterns: str) -> re.Pattern[str]:
    return re.compile(rf"(?<!\w)(?:{'|'.join(patterns)})", re.IGNORECASE)


_CLAUSE = (
    r"(?:^|(?<=[.,;:!\n])|(?<=and )|(?<=but )|(?<=dan )|(?<=tapi )) *"
    r"(?:(?:ok|okay|oke|so|yes|ya|also|then|just|now|actually|fyi|please|tolong|mohon) )*"
)
_ASK = (
    rf"{_CLAUSE}(?:(?:can|could|would) you (?:please )?|i(?:'d| would) like to "
    r"|i (?:want|need) to |(?:saya )?(?:mau|ingin|bisa) )?"
)
_END = (
    r"(?= *(?:$|[.,;!?\n]|please|now|for\b|to\b|with\b|about\b|ke\b|untuk\b|dong|ya\b|saja|aja"
    r"|#?\d))"
)
_KIND = r"(?:(?:foi|gipa|access|formal|open|current|first|second|last|other) ){0,2}"
_IT = (
    rf"(?:it|this|that|(?:(?:the|my|our|this|that) )?{_KIND}(?:application|request|letter|gipa"
    r"|foi)(?: #?\d\b)?)"
)
_NYA = (
    r"(?:(?:surat )?permohonan|surat|gipa|foi)(?:nya)?(?: (?:gipa|foi|saya|kami|itu|ini"
    r"|tersebut)){0,2}"
)
_WE = r"(?:i|we)(?:'ve| have| had)?(?: (?:just|already|finally|actually|also|now))?"
_DONE = r"(?:(?:saya|aku|kami|sudah|udah|sdh|telah|baru|saja|aja|barusan|tadi|pagi) ){0,4}"
_WHEN = rf"(?:(?:on|pada|tanggal|tgl\.?) ){{0,2}}{DATE},? "
_THEN = (
    rf"(?= *(?:$|[.,;!\n{DATE}]|(?:on|by|via|to|with|at|in|off|this|last|and|but|online|already"
    r"|just"
    r"|through|without|pada|tanggal|tgl|lewat|ke|tadi|dan|tapi|kok|ya)\b))"
)
_SENT = (
    r"(?:re-?)?(?:lodged|submitted|sent|posted|e-?mailed|mailed|filed|delivered|handed(?: in)?"
    r"|dropped)"
)
_KIRIM = (
    r"(?:di|ku|ter|meng|me)?(?:ajukan|kirim(?:kan)?|irim(?:kan)?|serahkan|masukkan|submit|lodge"
    r"|poskan)"
)
_FEE = r"(?:(?:the|my) )?(?:\$[\d.]+(?: (?:application )?fee)?|(?:application )?fee)"
_DEPOSIT = r"(?:(?:the|my|a) )?(?:\$[\d.,]+ )?(?:advance |processing |access )?(?:deposit|charges?)"
_BAYAR = r"(?:di|mem)?(?:bayar|transfer|lunasi|bebaskan)"
_REVIEW = (
    r"(?:(?:an?|the|my) )?(?:(?:internal|external|ic|oaic|ipc|ovic|ncat|vcat"
    r"|(?:information )?commissioner) )?(?:review|appeal|complaint)"
)
_TINJAUAN = r"(?:permohonan )?(?:tinjauan|peninjauan|banding|keberatan|pengaduan)"

# The first kind to match a stretch of text keeps it.
NEWS: dict[Kind, re.Pattern[str]] = {
    "review_sought": _any(
        rf"{_WE} (?:applied for|asked for|sought|requested|{_SENT}) {_REVIEW}",
        rf"{_WE} (?:appealed|(?:applied|complained) to (?:the )?(?:ncat|vcat|oaic|ovic|ipc"
        r"|\w* ?commissioner))",
        rf"{_TINJAUAN}\w*(?: internal)? {_DONE}{_KIRIM}"
        rf"|(?:sudah|udah|telah) {_DONE}{_KIRIM} {_TINJAUAN}",
    ),
    "deposit_paid": _any(
        rf"(?:{_WE} |{_CLAUSE})paid {_DEPOSIT}|{_CLAUSE}{_DEPOSIT} (?:was |is |has been )?"
        r"(?:paid|waived)",
        rf"they(?: have)? (?:waived|dropped) {_DEPOSIT}",
        rf"(?:uang muka|deposit)(?:nya)? {_DONE}{_BAYAR}|{_CLAUSE}{_DONE}{_BAYAR} "
        r"(?:uang muka|deposit)",
    ),
    "fee_paid": _any(
        rf"(?:{_WE} |{_CLAUSE})paid(?: {_FEE}| it)?{_THEN}|they(?: have)? (?:waived|received"
        rf"|got) {_FEE}",
        rf"{_CLAUSE}{_FEE} (?:was |is |has been )?(?:paid|received|waived|cleared)",
        rf"biaya(?:nya| permohonan\w*)? {_DONE}(?:{_BAYAR}|diterima)",
        rf"{_CLAUSE}{_DONE}{_BAYAR}(?: biaya(?:nya| permohonan\w*)?)?{_THEN}",
    ),
    "answered": _any(
        rf"{_WE} (?:answered|replied|responded)(?: to)?"
        rf"(?: (?:them|it|(?:the|their) (?:\w+ )?(?:notice|letter|agency)))?{_THEN}",
        rf"{_WE} (?:{_SENT}(?: them)? (?:the|my|a) (?:(?:narrowed|revised|amended) \w+|reply"
        r"|answer|response)"
        rf"|(?:narrowed|revised|amended) (?:{_IT}|the scope)|(?:contested|disputed"
        rf"|agreed to) {_DEPOSIT})",
        rf"(?:sudah|udah|telah) {_DONE}(?:di|men|mem)?(?:jawab|balas|persempit){_THEN}",
    ),
    "lodged": _any(
        rf"{_WE} {_SENT}(?: {_IT})?{_THEN}|{_CLAUSE}(?:{_SENT}|valid)(?: {_IT})?"
        rf"(?= *(?:$|[.!{DATE}]|on\b|and paid))",
        rf"{_CLAUSE}{_IT}(?: was| has been| got| is|'s) (?:{_SENT}|received|valid){_THEN}",
        rf"(?:they|agency|council|department) (?:received|got) {_IT}{_THEN}|{_CLAUSE}received"
        rf"(?= (?:on )?{DATE})",
        rf"{_CLAUSE}(?:{_WHEN})?(?:{_NYA} )?{_DONE}(?:{_KIRIM}|diterima)(?:nya| {_NYA})?{_THEN}",
    ),
}
# Indonesian verbs have no tense: "kirim" alone is a request to send.
PAST = _any(rf"[a-z]+ed\b|sent|paid|got|sought|sudah|udah|sdh|telah|barusan|tadi|terkirim|{DATE}")
NOT_YET = _any(r"(?:if|when|whether|once|jika|kalau|akan|mau|besok|nanti|tomorrow|kapan|apakah)\b")
UNPAID = _any(
    r"(?:haven't|have not|didn't|did not|not) (?:yet )?(?:paid|pay)\b"
    r"(?! (?:the )?(?:deposit|charge))",
    r"without (?:paying|the fee|the \$)|fee is (?:still )?unpaid",
    rf"belum (?:saya )?{_BAYAR}(?! (?:uang muka|deposit))",
)
NAMES_THE_FEE = _any(r"fee\b|\$30\b|biaya")

COMMANDS: dict[Command, re.Pattern[str]] = {
    "list": _any(
        rf"{_ASK}(?:list|show|see|view|what are)(?: me)?(?: all)?(?: of)?(?: my| our)? {_KIND}"
        rf"(?:applications|requests){_END}",
        rf"^(?:all )?my {_KIND}(?:applications|requests)\W*$|^(?:list|/?applications)\W*$",
        rf"(?:what|which|how many) {_KIND}(?:applications|requests) (?:do i have|have i)",
        rf"{_ASK}(?:daftar|lihat|tampilkan|apa saja)(?: daftar| semua)* permohonan(?:ku| gipa| foi"
        rf"| saya| kami)*{_END}",
        r"^permohonan saya(?: apa saja)?\W*$",
    ),
    "mute": _any(
        rf"{_ASK}(?:stop|cancel|disable|mute|pause|turn off|no more) "
        r"(?:(?:the|my|all|these|sending|me) )*remind\w+",
        r"(?:don't|do not) remind me|jangan (?:di)?ingatkan",
        r"(?:hentikan|matikan|stop|setop|nonaktifkan) (?:semua )?(?:pengingat|reminder)",
    ),
    "unmute": _any(
        rf"{_ASK}(?:resume|restart|start|enable|unmute|turn on) (?:(?:the|my|all) )*reminders",
        r"turn (?:the |my )?reminders (?:back )?on|(?:aktifkan|nyalakan|lanjutkan) "
        r"(?:lagi )?pengingat",
    ),
    "close": _any(
        rf"{_ASK}(?:close|archive|stop tracking|i withdrew) (?:{_IT}|(?:number |#)?\d+){_END}",
        rf"{_ASK}(?:tutup|menutup|arsipkan) (?:{_NYA}|nomor|\d+){_END}",
    ),
    "undo": _any(r"^(?:undo|urungkan)(?: that| it| itu)?\W*$"),
    "follow_up": _any(
        r"(?:draft|write|prepare|send|need|want|make)(?: me)? (?:an?|the) (?:follow[- ]?up|chaser)"
        rf"(?: letter| e-?mail)?{_END}",
        rf"{_ASK}(?:follow[- ]?up(?: (?:on|with) (?:{_IT}|them|the agency))?|chase (?:them|it)"
        rf"(?: up)?){_END}",
        rf"(?:buat|bikin|tulis)\w* (?:surat |email )?(?:tindak lanjut|susulan|follow[- ]?up){_END}",
    ),
    "narrow": _any(
        rf"{_ASK}(?:help me )?narrow(?: down)? (?:{_IT}|the scope|to\b)|^narrow\W*$",
        r"(?:draft|write|prepare)(?: me)? (?:an?|the) (?:narrow\w+|revised) (?:request|application"
        r"|scope)",
        rf"{_ASK}(?:mem)?persempit\b",
    ),
    "review": _any(
        rf"{_ASK}(?:(?:can|should|how do) i )?"
        r"(?:draft|write|prepare|apply for|ask for|seek|request|lodge|make|i (?:want|need))"
        rf"(?: me)? {_REVIEW}"
        rf"(?: application| letter| request)?(?:{_END}| (?:by|of (?:the|this|their) "
        r"(?:decision|refusal)))",
        rf"{_ASK}(?:appeal|complain)(?: (?:it|this|(?:the|their) (?:decision|refusal)))?{_END}",
        r"^(?:saya )?(?:mau|ingin) banding\W*$",
        r"^(?:internal|ic|commissioner|oaic|ncat|vcat) review\W*$",
        rf"{_ASK}(?:buat\w*|bikin\w*|(?:meng)?ajukan|minta) (?:surat )?{_TINJAUAN}"
        rf"(?: internal)?{_END}",
    ),
    "dates": _any(
        rf"when (?:is|will|'s) (?:{_IT}|the decision|their (?:decision|answer))(?: be)? "
        r"(?:due|decided)",
        r"when (?:do|will|must|should) (?:they|the agency) (?:have to )?(?:decide|answer|reply"
        rf"|respond){_END}",
        r"^(?:(?:what(?:'s| is| are)|show(?: me)?) )?(?:(?:my|the) )?(?:deadlines?|due dates?)"
        rf"(?: (?:for|of|on) {_IT})?\W*$",
        rf"^is {_IT} (?:overdue|late)|(?:heard nothing|haven't heard (?:back|anything)"
        rf"|no (?:reply|decision|response) (?:yet|from them)){_END}",
        r"^(?:they|the agency) (?:haven't|hasn't|never) (?:replied|answered|responded|decided)",
        rf"^kapan (?:tenggat|batas waktu|jatuh tempo|keputusan)(?:nya| {_NYA})?(?: keluar)?\W*$",
        r"^(?:masih )?belum ada (?:kabar|jawaban|balasan|keputusan)\W*$",
    ),
    "informal": _any(rf"{_WE} (?:asked|requested|{_SENT}).{{0,40}}informal|minta secara informal"),
    "unsent": _any(
        rf"{_CLAUSE}(?:save|keep) (?:it|this|the draft){_END}|{_CLAUSE}simpan(?: dulu| saja| aja"
        r"| drafnya)",
        rf"i(?:'ll| will|'m going to) (?:lodge|send|post|submit|read) {_IT}",
        rf"(?:haven't|have not|not) (?:yet )?{_SENT}(?: {_IT})?(?: yet)?{_END}|did you "
        rf"(?:send|lodge) {_IT}",
        rf"{_CLAUSE}(?:{_NYA} )?(?:saya )?(?:belum|nanti|akan) (?:saya )?{_KIRIM}{_THEN}",
    ),
}

ROUTES = {
    "internal": _any(r"internal"),
    "tribunal": _any(r"ncat|vcat|tribunal"),
    "complaint": _any(r"complain|pengaduan"),
    "commissioner": _any(r"commissioner|external|(?:ic|oaic|ipc|ovic)\b"),
}
PLACES = {
    "act": r"canberra|(?-i:ACT)",
    "nsw": r"sydney|nsw|new south wales",
    "vic": r"melbourne|geelong|victoria",
    "qld": r"brisbane|queensland|qld",
    "sa": r"adelaide|south australia",
    "wa": r"perth|western australia",
    "tas": r"hobart|tasmania",
    "nt": r"darwin|northern territory",
}
OFFICE = _any(r"(?:office|agency) is in|(?:they're|they are) (?:based )?in|kantornya (?:ada )?di")

YES = re.compile(
    r"(?:(?:yes|yep|yeah|y|ok|okay|oke|sure|correct|right|confirm(?:ed)?|ya|iya|betul|benar|setuju"
    r"|that's (?:right|correct)|record(?: it)?|catat|please|thanks|i agreed?|do it|go ahead"
    r"|saja)\W*){1,4}",
    re.IGNORECASE,
)
NO = re.compile(
    r"(?:(?:no|nope|n|wrong|that's wrong|ignore(?: it)?|don't(?: record it)?|tidak|nggak|gak|bukan"
    r"|salah|jangan|abaikan|thanks)\W*){1,3}",
    re.IGNORECASE,
)
# These answer a notice wherever they are said.
ABOUT_THE_NOTICE = _any(r"record it|ignore it|catat|abaikan")
JUST_A_DATE = re.compile(
    r"(?:(?:no|yes|but|it|it's|that|is|was|the|notice|letter|dated|date|on|sent|tidak|bukan"
    r"|surat(?:nya)?"
    rf"|tertanggal|tanggal(?:nya)?|tgl|pada)\W+){{0,6}}{DATE}\W*",
    re.IGNORECASE,
)
NUMBERED = re.compile(
    r"(?:^|#|\b(?:application|request|number|no\.|permohonan|nomor|close|tutup|for) )(\d{1,3})"
    r"(?:\.|\b)(?! ?(?:days|hari))",
    re.IGNORECASE,
)
DROP = _any(r"(?:drop|without|remove|exclude|except|leave out|hapus|tanpa|kecuali)\b")
ONWARDS = _any(
    r"(?:since|from|after|onwards?|sejak|mulai)\b(?! (?:the )?(?-i:[A-Z])[a-z]+\b(?! \d))"
)
LODGING = _any(r"lodged|submitted|paid|(?:posted|mailed) it|(?:di|meng)?ajukan|(?:di)?bayar")
APPLICATION_FEE = _any(r"application fee|\$30\b|biaya permohonan")
FIRST_LODGING = _any(
    r"received|got it|valid|re-?(?:lodged|submitted|sent)|again|actually|diterima|ulang|sebenarnya"
)
