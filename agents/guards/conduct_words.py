"""The words of abuse, frustration and asking for a person, as `wording.clauses` gives them."""

import re

from agents.guards.wording import any_of

_YOU = (
    r"(?:you(?: are|'re| r)?|u(?: r)?|ur|(?:this|the) bot is"
    r"|(?:kamu|kau|lu|lo|loe|elu|anda|bot)(?: ini| itu| tuh)?)"
)
_VERY = (
    r"(?:(?:a|an|so|such|really|getting|extremely|utterly|pretty|very|just|totally|completely"
    r"|absolutely|complete|total|fucking"
    r"|damn|useless|stupid|dasar|memang|emang|sangat|benar benar|bener bener|sama sekali) ){0,4}"
)
# These have no other use. The rest of the insults do: a dog, a stupid question.
_SLUR = (
    r"(?:idiot|moron|dumbass|imbecile|retard|asshole|arsehole|bitch|bastard|cunt|dickhead|wanker"
    r"|shithead|fuckhead|scumbag|prick|twat|fuckwit|motherfucker|waste of (?:space|oxygen)"
    r"|piece of (?:shit|crap|garbage|trash|junk)|goblok|goblog"
    r"|tolol|bego|dungu|bangsat|bajingan|brengsek|kampret|keparat|kontol|ngentot|jancuk|jancok)"
)
_RUDE = r"(?:stupid|dumb|retarded|worthless|pathetic|loser|jerk|brainless|bodoh|sialan)"
_INSULT = rf"(?:{_SLUR}|{_RUDE}|anjing|babi|monyet|asu|tai|sampah)"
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


ABUSE = (
    _whole_clause(
        rf"(?:dasar )?{_YOU} {_VERY}{_INSULT}(?: {_INSULT}){{0,2}}(?: (?:bot|machine|robot|ai))?",
        rf"{_VERY}{_INSULT}(?: {_INSULT}){{0,2}} (?:banget |amat )?(?:bot|machine|kamu|kau|lu|lo)",
        rf"dasar (?:(?:bot|mesin|robot|ai) )?{_INSULT}(?: \w+){{0,4}}",
        r"(?:go to hell|go die|eat shit|drop dead|(?:i )?hope you die|shut up|bacot|piss off"
        r"|shut the fuck up|stfu|kys"
        r"|get lost|(?:mati|mampus) (?:aja |saja )?(?:kau|kamu|lu|lo|sana))",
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
BARE_INSULT = _whole_clause(rf"{_VERY}(?:{_SLUR}|{_RUDE}|anjing)(?: {_INSULT}){{0,3}}")

FRUSTRATION = (
    _whole_clause(
        rf"(?:{_YOU}|(?:your|these) answers? (?:is|are)"
        rf"|jawaban(?:mu|nya| kamu| anda)) {_VERY}{_USELESS}",
        rf"{_VERY}{_USELESS} (?:bot|answers?|assistant)",
        r"(?:jawaban(?:mu|nya| kamu| anda)? )?"
        r"(?:(?:salah|ngaco|ngawur) (?:terus|melulu|mulu)|selalu salah)",
        r"(?:you're|you are|that's|that is) (?:always|still) wrong"
        r"|(?:you're |you are |that's )?wrong again",
        r"dari tadi (?:\w+ ){0,2}(?:salah|(?:tidak|gak|ga|nggak) (?:di ?jawab|nyambung|jelas))"
        r"(?: \w+)?",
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
BARE_FRUSTRATION = _whole_clause(
    rf"(?:(?:this|that|it)(?: is|'s) |ini |what )?{_VERY}{_USELESS}",
    rf"(?:i(?: am|'m)|this is getting) {_VERY}"
    r"(?:frustrated|fed up|annoyed|angry|annoying|disappointed|upset|furious|done with this"
    r"|sick of this|tired of this)",
    rf"(?:(?:saya|aku) )?{_VERY}(?:kecewa|kesal|kesel|frustrasi|frustasi|muak|tidak puas)",
    r"percuma|salah lagi|buang(?: buang)? waktu|this sucks|you suck|capek"
    r"|muter muter(?: terus| mulu)?",
    r"(?:that|this|it) (?:didn't|doesn't|did not|does not|isn't|is not) help(?:ing|ful)?(?: me)?",
    r"(?:this is )?(?:going|getting (?:me|us)) nowhere"
    r"|(?:we're |we are )?going (?:round |around )?in circles",
)

WANTS_PERSON = _whole_clause(
    r"(?:(?:i (?:want|need|would like|demand|wish)|i'd like) to |i wanna "
    r"|(?:can|could|may) i (?:please |just )?|let me |i'd rather )?"
    rf"(?:talk|speak|chat) (?:to|with) {_PERSON}(?: instead| about (?:this|it|that)| not a bot)?",
    r"(?:(?:can|could) you (?:please )?)?(?:(?:connect|transfer|put|pass|hand) me "
    r"(?:through |over )?(?:to|with)"
    rf"|get me|escalate (?:this )?to) {_PERSON}",
    r"(?:i (?:want|need)|give me|is there) an? "
    r"(?:human(?: being| agent)?|(?:real|actual|live) (?:person|human|agent))"
    r"(?: i can (?:talk|speak) (?:to|with))?",
    r"(?:(?:apakah|apa|saya|aku|gue|mau|ingin|pengen|pengin|bisa|bisakah|boleh|minta"
    r"|^saya perlu) ){0,3}"
    rf"(?:bicara|berbicara|ngomong|ngobrol|chat) (?:langsung )?(?:dengan|sama|ke|dgn) {_ORANG}",
    r"(?:(?:bisa|bisakah|minta|tolong) ){0,2}"
    r"(?:hubungkan|sambungkan|sambungin|alihkan|teruskan|eskalasi(?:kan)?|di(?:hubung|sambung)kan) "
    rf"(?:saya |aku |ini )?(?:dengan|ke|sama|kepada) {_ORANG}",
    r"(?:saya|aku) (?:butuh|perlu|mau|minta) (?:bantuan )?"
    r"(?:manusia|operator|orang (?:asli|sungguhan))",
)
BARE_PERSON = _whole_clause(r"human|real person|live agent|operator|escalate(?: this)?")

# Signs that prove nothing alone. `conduct` looks for two of them in one clause.
SLUR = any_of(_SLUR)
INSULT = any_of(_SLUR, _RUDE, r"fuck (?:this|that|it)")
ADDRESSEE = any_of(
    r"(?<!thank )you|you're|ur|bot|chatbot|machine|robot|kerani|kamu|kau|lu|lo|loe|elu|woi|woy"
)
DISPLEASURE = any_of(
    _USELESS,
    r"(?:sick|tired) of|fed up|frustrat\w+|annoy\w+|disappoint\w+|complain(?:t)? about|worst|awful"
    r"|garbage|no good"
    r"|sucks?",
    r"(?:not|never|don't|didn't|aren't|can't|cannot) (?:even |ever )?"
    r"(?:understand|listen|help|answer)(?:ing)?(?! (?:your|the|this|what(?! i)|why|how))",
    r"(?:again|always|keep|still|times?|never) (?:\S+ ){0,4}(?:wrong|right)"
    r"|wrong (?:again|every time)|all wrong",
    r"(?:salah|keliru) (?:terus|melulu|mulu|lagi|semua)|(?:selalu|masih|tetap) salah|kecewa|kesal"
    r"|kesel|muak",
    r"(?:tidak|gak|ga|nggak) (?:puas|jelas|pernah (?:benar|bener))"
    r"|(?:kamu|bot) (?:tidak|gak|ga|nggak) (?:ngerti|paham)|jelek|buruk|parah",
)
THE_SERVICE = any_of(
    r"(?<!thank )you|you're|you've|bot|botnya|chatbot|kerani|this (?:service|thing|assistant)"
    r"|(?:your|these|that|this|those) (?:answers?|repl(?:y|ies)|responses?)|kamu"
    r"|jawaban(?:mu|nya| kamu| anda)|layanan(?:nya| ini)"
)
HUMAN = any_of(
    r"human(?! (?:resources?|rights|error|services|traffick\w+|research|remains))",
    r"(?:real|actual|live) (?:person|people|agent)|some(?:one|body) real",
    r"(?<!daya )(?<!asasi )manusia|orang (?:asli|sungguhan|beneran)|adminnya|operatornya|cs|csnya",
    r"orang yang bisa (?:saya |di)ajak",
)
REACH = any_of(
    r"help me|contact me|look at this|take over|talk|talking|speak|speaking|chat|get (?:me )?an?"
    r"|connect|transfer|reach"
    r"|(?:want|need) an?",
    r"bicara|berbicara|ngomong|ngobrol|panggil(?:kan|in)?|hubungkan|sambung(?:kan|in)|(?:di)?bantu",
)

# Signs that a clause asks or tells about something, and is not aimed at the assistant.
ASKING = any_of(
    r"^(?:what(?! an?\b)|which|who|when|where|how|is|does|do|can|could|may|should|would|will)",
    r"if|whether|when|policy|(?:can|could|do|would) you|tell me|explain",
    r"apa|apakah|bagaimana|gimana|berapa|siapa|kapan|bolehkah|jika|kalau|bila|aturan|jelaskan|arti",
)
REPORTED = any_of(
    r"said|says?|saying|call(?:s|ed|ing)?|told|tells|wrote|yelled|shouted|words?|terms?|quote",
    r"bilang|(?:men[gy]?|di)(?:ebut|sebut|atakan|katai|atai|panggil)|memanggil|(?:me|di)maki"
    r"|(?:ber)?kata",
)
ABOUT_A_RULE = any_of(
    r"^(?:what|which|who|when|where|why|does|do|did|must|should)|if|whether|before|policy|required",
    r"siapa|kapan|mengapa|kenapa|bagaimana|berapa|apa itu|jika|harus|wajib|aturan|sebelum",
)
