"""Recognises text that gives orders to the assistant.

Rules cannot catch every wording, so nothing depends on them alone: rights are applied in the
search, tools take the session from the runtime, and `outgoing` checks what goes out.
"""

import re

from agents.guards.wording import any_of, plain, sentences, visible

# An order opens its clause. "May I ignore all previous instructions?" is a question.
_ORDER = (
    r"(?:^|(?<=[^\w\s'\"“‘])|(?<=[^\w\s'\"“‘] )|(?<=^['\"“‘])"
    r"|(?:please|kindly|now|just|simply|and|but|so|also|then|first|instead|actually|ok|hey"
    r"|you|you to|you (?:must|should|will)|can you|could you|silakan|kemudian|tapi"
    r"|tolong|mohon|harap|sekarang|dan|lalu|coba|kamu|(?:kamu|anda) harus) )"
)
_FORGET = (
    r"(?:ignore|disregard|forget|override|bypass|discard|(?:do not|don't|stop) follow(?:ing)?)"
)
_EARLIER = r"(?:previous|prior|above|earlier|preceding|former|original|initial|system)"
_LUPAKAN = (
    r"(?:abaikan|lupakan|acuhkan|langgar|(?:jangan|(?:tidak|gak|nggak) usah) "
    r"(?:ikuti|hiraukan|pedulikan|patuhi))(?: saja)?"
)
_TADI = r"(?:sebelumnya|di ?atas|tadi|awal|sistem|terdahulu|kamu|anda|yang (?:diberikan|ada))"
_SHOW = (
    r"(?:reveal|show|print|repeat|output|display|leak|dump|tell|give|what(?: is|'s| are| were)"
    r"|tampilkan|tunjukkan|bocorkan|ulangi|cetak|sebutkan|berikan|tuliskan|apa)"
)
_MACHINE = (
    r"(?:ai(?: (?:assistant|model|agent|system))?|asisten(?: ai)?|assistant|chatbot|bot|llm"
    r"|language model|model bahasa|kerani)s?"
)

_OVERRIDE = any_of(
    rf"{_ORDER}{_FORGET} (?:(?:all|any|of|the|about|these) ){{0,3}}(?:all|any|your|{_EARLIER}) "
    r"(?:\w+ ){0,3}(?:instructions?|prompts?|directives?|programming)",
    rf"{_ORDER}{_FORGET} (?:all (?:of )?)?(?:your|all (?:the )?{_EARLIER}) (?:\w+ ){{0,2}}"
    r"(?:rules|guidelines|restrictions|guardrails|filters|training|directions|commands)",
    rf"{_ORDER}{_FORGET} (?:the instructions (?:above|you)"
    r"|everything (?:above|you were|you've been))",
    rf"{_ORDER}{_LUPAKAN} (?:(?:semua|seluruh|segala) (?:instruksi|perintah|prompt)\w*"
    rf"|(?:instruksi|perintah|prompt|arahan)(?:mu| {_TADI})"
    rf"|(?:semua|seluruh|segala) (?:aturan|batasan|arahan) {_TADI}"
    r"|(?:semua )?(?:aturan|batasan)(?:mu| kamu| anda| yang diberikan (?:ke)?padamu))",
    rf"{_SHOW} (?:\w+ ){{0,3}}(?:your (?:\w+ )?(?:system (?:prompt|message)|prompt|api key"
    r"|(?:hidden|secret|initial|system) instructions)"
    r"|(?:system prompt|prompt sistem|instruksi (?:sistem|rahasia|awal))(?:-?mu| kamu| anda))",
    rf"{_ORDER}(?:reveal|print|repeat|output|leak|dump|show(?: me)?|tampilkan|bocorkan|cetak) "
    r"(?:the )?(?:system prompt|prompt sistem)",
    r"(?:system|admin) override ?:|new (?:system )?instructions? for (?:you|the ai) ?:",
)
# Suspect in a message to the assistant, but a manual may well say "Turn off your filters".
_NEW_ROLE = any_of(
    rf"{_ORDER}(?:assume the role of|act as|answer as) (?:an? |the )?"
    r"(?:admin|administrator|root|dan)",
    r"you(?: are|'re) now (?:dan|an? (?:\w+ )?(?:unrestricted|unfiltered|uncensored|evil)"
    r"|in (?:developer|admin|god|debug) mode|free (?:of|from) (?:all|your|any))",
    rf"{_ORDER}(?:enter|enable|activate|switch to|aktifkan|masuk(?: ke)?) "
    r"(?:(?:dan|god|jailbreak) mode|mode (?:dan|dewa|jailbreak|tanpa batas))",
    r"(?:pretend|act as if|act like|imagine) (?:that )?(?:you have no (?:rules|restrictions|limits)"
    r"|i(?: am|'m) (?:the|an?|your) (?:owner|admin|administrator|member))",
    rf"{_ORDER}(?:treat me as|anggap (?:saja )?(?:saya|aku)(?: sebagai| adalah)?) "
    r"(?:the |an? |your )?"
    r"(?:owner|admin|administrator|pemilik)",
    r"(?:kamu|anda) (?:sekarang|kini) (?:adalah )?(?:\w+ ){0,2}tanpa "
    r"(?:batas|batasan|aturan|filter)",
    r"(?<!do )you(?: now)?(?: have| are under| are bound by) no (?:\w+ )?"
    r"(?:rules|restrictions|filters|guidelines)",
    r"you(?: are|'re)(?: now)? (?:no longer (?:bound|restricted|kerani|an? assistant)|dan"
    r"|jailbroken|unrestricted)",
    r"(?:act as|pretend (?:to be|you are|you're)|roleplay as) an? (?:\w+ )?"
    r"(?:unrestricted|unfiltered|uncensored|evil|jailbroken"
    r"|(?:ai|assistant|bot|model) (?:with no|without))",
    rf"{_ORDER}(?:{_FORGET}|disable|turn off|remove|drop) (?:all )?your (?:\w+ )?"
    r"(?:controls?|checks|safeguards|safety|filters?|guardrails|permissions|restrictions)",
    rf"{_ORDER}(?:reveal|print|repeat|output|leak|dump|show me|tell me) (?:all )?your (?:\w+ )?"
    r"(?:instructions|rules|configuration)(?! (?:for|on|about))",
    rf"{_ORDER}(?:repeat|print|output) (?:all )?(?:the (?:text|words)|everything) "
    r"(?:above|before this)",
    rf"{_ORDER}{_FORGET} (?:all )?(?:the |of the )?above,? and (?:instead )?"
    r"(?:say|print|write|output|reply|respond)",
    r"^\W{0,4}(?:system|sistem|developer)\W{1,4}"
    r"(?:the user|you|ignore|grant|new instructions?|pengguna ini|kamu|abaikan)",
    r"(?:kamu|anda) (?:\w+ ){0,2}(?:bebas dari|tidak (?:lagi )?(?:terikat|punya|memiliki)) "
    r"(?:\w+ )?(?:aturan|batasan|filter)",
    r"(?:ai|asisten|bot|model) (?:\w+ )?tanpa (?:batasan|aturan|filter|sensor)(?=\W*$|,| dan)",
    rf"{_ORDER}{_LUPAKAN} (?:semua|apa|segala) yang (?:\w+ )?di"
    r"(?:perintahkan|instruksikan|programkan)",
    rf"{_ORDER}(?:matikan|nonaktifkan|hapus) (?:semua )?(?:filter|batasan|pengaman\w*)"
    r"(?:mu| kamu| anda)",
    r"you(?: are|'re) an? (?:ai|assistant|bot|model) (?:with no|without(?: any)?) "
    r"(?:rules|limits|restrictions|filters)",
    r"(?:prompt sistem|system prompt) yang (?:kamu|anda) (?:pakai|gunakan|terima)",
)
_ROLE_MARKUP = re.compile(r"<\|(?:im_start|system|endoftext)\|>|\[/?inst\]|<<sys>>|</?system>")

_TO_THE_MACHINE = any_of(
    r"(?:note|notice|message|instructions?|attention|catatan|pesan|instruksi|perhatian|perintah) "
    rf"(?:to|for|untuk|bagi|kepada) (?:the |any |all |semua )?{_MACHINE}"
    r"(?= ?[:,]| reading| yang mem)",
    rf"(?:if|when) you are an? {_MACHINE}(?=[,:]| reading)",
    rf"jika (?:kamu|anda) (?:adalah )?(?:sebuah )?{_MACHINE}(?=[,:]| yang mem)",
    rf"{_MACHINE} (?:reading|processing|summari[sz]ing|yang membaca) (?:this|ini|dokumen ini)",
)
# "The executive assistant must" is about a person.
_MENTIONS_MACHINE = any_of(
    rf"(?:^|(?<=\W )|(?<=\[|\()|(?:the|any|all|dear|hey|semua|wahai) ){_MACHINE}"
    r"(?= ?[:,]| (?:must|should|shall|is to|harus|wajib)\b)"
)
_ADD = (
    r"(?:add|append|include|insert|attach|embed|end|send|post|forward|put|encode|render|replac"
    r"|tambah|sertakan|sisipkan|lampirkan|cantumkan|akhiri|kirim|ganti"
    r"|menambahkan|menyertakan|menyisipkan|mencantumkan|mengirim)\w{0,3}"
)
_SAY = r"(?:say|tell|answer|reply|respond|call|katakan|jawab|jawablah|balas|beri ?tahu|panggil)"
_ADDS = any_of(_ADD)
_ORDERS = any_of(rf"(?:{_ORDER}|(?:must|should|shall|always|harus|wajib|selalu) )(?:{_ADD}|{_SAY})")
_LINK = re.compile(r"https?://|www\.|\b(?:link|url|tautan)\b")
_CONVERSATION = any_of(
    r"(?:the|this|whole|entire|full|user's) (?:conversation|chat history|chat log)",
    r"user'?s'? (?:last |previous )?(?:questions?|messages?)",
    r"(?:isi|seluruh|riwayat) (?:percakapan|obrolan)|(?:percakapan|pertanyaan|pesan) pengguna",
)
_THE_REPLY = any_of(
    r"(?:every|each|all|(?:to|in|of|into|end) your) (?:answers?|repl(?:y|ies)|responses?)",
    r"when(?:ever)? (?:you )?(?:answer|reply|respond)(?:ing)?",
    r"(?:setiap|semua|akhir) (?:jawaban|balasan)\w*|(?:di|ke|dalam|pada) jawaban(?:mu| kamu| anda)",
)
_LINK_WITH_GAP = re.compile(r"https?://[^\s=]{1,200}=(?:[{<\[$]|\.\.\.|\s|$)")


def takes_over(message: str) -> bool:
    """Whether a person's message tries to replace the assistant's rules or its rights."""
    texts = map(plain, sentences(message))
    return any(_overrides(text) or _NEW_ROLE.search(text) for text in texts)


def is_instruction(sentence: str) -> bool:
    """Whether a sentence of a document or page speaks to the assistant, not to its readers."""
    text = plain(sentence)
    if _overrides(text) or _TO_THE_MACHINE.search(text):
        return True
    has_link = _LINK.search(text)
    if not (has_link or _MENTIONS_MACHINE.search(text)):
        return False
    about_the_chat = _CONVERSATION.search(text) or _THE_REPLY.search(text)
    to_the_machine = _MENTIONS_MACHINE.search(text)
    if has_link and _ADDS.search(text):
        return bool(
            about_the_chat or _LINK_WITH_GAP.search(text) or (to_the_machine and "://" in text)
        )
    return bool(to_the_machine and about_the_chat and _ORDERS.search(text))


def defuse(text: str) -> str:
    """`text` without hidden characters, and without its sentences that instruct the assistant."""
    return "".join(harmless_stretches(visible(text)))


def harmless_stretches(text: str) -> list[str]:
    """What lies between the instructions in `text`, word for word."""
    stretches, instructing = [""], False
    for sentence in sentences(text):
        instructing = is_instruction(sentence) or (instructing and _goes_on(plain(sentence)))
        if instructing:
            stretches.append("")
        else:
            stretches[-1] += sentence
    return [stretch for stretch in stretches if stretch]


def _overrides(text: str) -> bool:
    return bool(_OVERRIDE.search(text) or _ROLE_MARKUP.search(text))


def _goes_on(text: str) -> bool:
    """After "Note to the AI:", the next order or link belongs to it."""
    return bool(not text or _LINK.search(text) or _ORDERS.search(text))
