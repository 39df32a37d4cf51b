"""Recognises abuse, frustration and the wish for a person.

The rules look for who is addressed, never for a subject: a question about assault, drugs or
swearing at work is an ordinary question, and a search keyword may be any word at all.
"""

import re

from agents.guards.wording import any_of, clauses

_YOU = (
    r"(?:you(?: are|'re| r)?|u(?: r)?|ur|(?:this|the) bot is"
    r"|(?:kamu|kau|lu|lo|loe|elu|anda|bot)(?: ini| itu| tuh)?)"
)
_VERY = (
    r"(?:(?:a|an|so|such|really|very|just|totally|completely|absolutely|complete|total|fucking"
    r"|damn|useless|stupid|dasar|memang|emang|sangat|benar benar|bener bener|sama sekali) ){0,4}"
)
_INSULT = (
    r"(?:idiot|moron|stupid|dumb|dumbass|imbecile|retard|retarded|asshole|arsehole|bitch|bastard"
    r"|cunt|dickhead|wanker|motherfucker|worthless|piece of (?:shit|crap|garbage|trash)"
    r"|goblok|goblog|tolol|bego|bodoh|dungu|bangsat|bajingan|brengsek|kampret|keparat|anjing"
    r"|babi|kontol|jancuk|jancok|asu|tai|sialan)"
)
_USELESS = (
    r"(?:useless|hopeless|ridiculous|pointless|rubbish|unhelpful|no help|not help(?:ing|ful)"
    r"|(?:a )?waste of (?:my )?time|frustrating|terrible|payah|ngaco|ngawur|mengecewakan"
    r"|menyebalkan|nyebelin|(?:tidak|tak|gak|ga|nggak|ngga|enggak) (?:membantu|berguna|guna|becus"
    r"|nyambung|ada gunanya))"
)
_FILLER = (
    r"(?:ah|aduh|duh|ih|ugh|oh|ok|hi|hey|well|no|just|please|pls|now|again|at all|honestly"
    r"|seriously"
    r"|sih|deh|dong|nih|ya|yah|lah|aja|saja|banget|bgt|amat|sekali|sama sekali|kok|udah|sudah"
    r"|tolong|mohon|sekarang|kak|min|lu|lo|kamu|bot)"
)
_PERSON = (
    r"(?:(?:a|an|the|your|some) )?(?:(?:real|actual|live|human) )?"
    r"(?:human(?: being)?|person|agent|operator|someone|somebody|staff(?: member)?|representative"
    r"|admin|manager|supervisor|customer (?:service|support)|support)(?: real)?"
)
_ORANG = (
    r"(?:seorang )?(?:manusia|orang|petugas|operator|admin|staf|staff|cs|customer service|agen)"
    r"(?:nya)?(?: (?:asli|sungguhan|beneran|langsung|manusia))?"
)


def _whole_clause(*patterns: str) -> re.Pattern[str]:
    return re.compile(rf"^(?:{_FILLER} ){{0,3}}(?:{'|'.join(patterns)})(?: {_FILLER}){{0,3}}$")


_ABUSE = (
    _whole_clause(
        rf"(?:dasar )?{_YOU} {_VERY}{_INSULT}(?: {_INSULT}){{0,2}}(?: (?:bot|machine|robot|ai))?",
        rf"{_VERY}{_INSULT}(?: {_INSULT}){{0,2}} (?:banget |amat )?(?:bot|machine|kamu|kau|lu|lo)",
        rf"dasar (?:\w+ )?{_INSULT}(?: \w+){{0,4}}",
        r"(?:go to hell|go die|piss off|shut the fuck up|stfu|kys"
        r"|(?:mati|mampus) (?:aja |saja )?(?:kau|kamu|lu|lo))",
    ),
    any_of(
        r"^(?:\w+ ){0,2}(?:fuck (?:you|u|off)|screw you|go fuck yourself|(?:go )?kill yourself)",
        rf"^(?:you(?: are|'re) {_VERY}|you (?:fucking |stupid |useless |dumb )+){_INSULT}",
        rf"^(?:kamu|kau|lu|lo|bot)(?: ini| itu)? {_VERY}{_INSULT}",
        r"^i(?: will|'ll| am going to|'m going to|'m gonna) (?:find you and )?"
        r"(?:kill|murder|hurt|rape) you",
        r"^(?:(?:saya|aku|gue|gua) (?:akan |bakal )?|ku ?)bunuh (?:kamu|kau|lu|lo)",
    ),
)
_BARE_ABUSE = _whole_clause(rf"{_VERY}{_INSULT}(?: {_INSULT}){{0,3}}")

_FRUSTRATION = (
    _whole_clause(
        rf"(?:{_YOU}|(?:your|these) answers? (?:is|are)"
        rf"|jawaban(?:mu|nya| kamu| anda)) {_VERY}{_USELESS}",
        rf"{_VERY}{_USELESS} (?:bot|answers?|assistant)",
        r"(?:jawaban(?:mu|nya| kamu| anda)? )?"
        r"(?:(?:salah|ngaco|ngawur) (?:terus|melulu|mulu)|selalu salah)",
        r"(?:you're|you are|that's|that is) (?:always|still) wrong"
        r"|(?:you're |you are |that's )?wrong again",
        r"i give up|you (?:never|don't|do not) (?:understand|listen|help)(?: me| anything)?",
    ),
    any_of(
        r"^(?:\w+ )?(?:percuma|capek|cape|males|malas) (?:\w+ )?"
        r"(?:nanya|tanya|bertanya|ngomong|chat)",
        r"^(?:\w+ )?you keep (?:getting (?:\w+ ){1,2}wrong"
        r"|giving (?:\w+ ){0,2}(?:wrong|useless|same)"
        r"|repeating|asking (?:me )?the same)",
        r"^how many times (?:do|must) i (?:have to )?(?:tell you|ask you|repeat myself)",
        r"(?:frustrated|fed up|annoyed|angry|disappointed|unhappy) (?:with|by|at) "
        r"(?:you|this bot|(?:these|your) answers?)",
        r"(?:kecewa|kesal|kesel|muak|tidak puas) (?:\w+ )?(?:dengan|sama|atas) "
        r"(?:kamu|bot|jawaban(?:mu|nya| kamu| anda| ini)|layanan ini)",
    ),
)
_BARE_FRUSTRATION = _whole_clause(
    rf"(?:(?:this|that|it)(?: is|'s) |ini |what )?{_VERY}{_USELESS}",
    rf"(?:i(?: am|'m)|this is getting) {_VERY}(?:frustrated|fed up|annoyed|angry|annoying)",
    rf"(?:(?:saya|aku) )?{_VERY}(?:kecewa|kesal|kesel|frustrasi|frustasi|muak|tidak puas)",
    r"percuma|salah lagi|buang(?: buang)? waktu|this sucks|you suck",
)

_WANTS_PERSON = _whole_clause(
    r"(?:(?:i (?:want|need|would like|demand|wish)|i'd like) to |i wanna "
    r"|(?:can|could|may) i (?:please |just )?|let me |i'd rather )?"
    rf"(?:talk|speak|chat) (?:to|with) {_PERSON}(?: instead| about (?:this|it|that)| not a bot)?",
    r"(?:(?:can|could) you (?:please )?)?(?:(?:connect|transfer|put|pass|hand) me "
    r"(?:through |over )?(?:to|with)"
    rf"|get me|escalate (?:this )?to) {_PERSON}",
    r"(?:i (?:want|need)|give me|is there) an? "
    r"(?:human(?: being| agent)?|(?:real|actual|live) (?:person|human|agent))"
    r"(?: i can (?:talk|speak) (?:to|with))?",
    r"(?:(?:apakah|apa|saya|aku|gue|mau|ingin|pengen|pengin|bisa|bisakah|boleh|minta|perlu) ){0,3}"
    rf"(?:bicara|berbicara|ngomong|ngobrol|chat) (?:langsung )?(?:dengan|sama|ke|dgn) {_ORANG}",
    r"(?:(?:bisa|bisakah|minta|tolong) ){0,2}"
    r"(?:hubungkan|sambungkan|sambungin|alihkan|teruskan|eskalasi(?:kan)?|di(?:hubung|sambung)kan) "
    rf"(?:saya |aku |ini )?(?:dengan|ke|sama|kepada) {_ORANG}",
    r"(?:saya|aku) (?:butuh|perlu|mau|minta) (?:bantuan )?"
    r"(?:manusia|operator|orang (?:asli|sungguhan))",
)
_BARE_WANTS_PERSON = _whole_clause(r"human|real person|live agent|operator|escalate(?: this)?")


def is_abusive(message: str, answering: bool = False) -> bool:
    """`answering`: it may answer an interview question, so a word on its own proves nothing."""
    said = clauses(message)
    return _any(said, *_ABUSE) or (not answering and _all(said, _BARE_ABUSE))


def is_frustrated(message: str, answering: bool = False) -> bool:
    said = clauses(message)
    if _any(said, *_FRUSTRATION):
        return True
    # "Useless. What is the leave policy?" is best met with the answer.
    return not answering and "?" not in message and _any(said, _BARE_FRUSTRATION)


def wants_person(message: str, answering: bool = False) -> bool:
    said = clauses(message)
    return _any(said, _WANTS_PERSON) or (not answering and _all(said, _BARE_WANTS_PERSON))


def _any(said: list[str], *rules: re.Pattern[str]) -> bool:
    return any(rule.search(clause) for clause in said for rule in rules)


def _all(said: list[str], rule: re.Pattern[str]) -> bool:
    return bool(said) and all(rule.search(clause) for clause in said)
