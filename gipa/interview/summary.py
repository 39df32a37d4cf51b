"""The request in words, for the person to check."""

from collections.abc import Collection
from datetime import date

from config.language import Language, Phrase
from gipa.application import Application
from gipa.dates import spell_date
from gipa.interview import breadth
from gipa.interview.questions import QUESTIONS
from gipa.interview.tokens import fold
from gipa.interview.vocabulary import scope
from gipa.interview.words import Words
from gipa.law.acts import act_for
from gipa.request import Request, Target

_LABELS = {field: question.label for field, question in QUESTIONS.items()} | {
    "records": Phrase("Records", "Dokumen"),
    "concessions": Phrase("Concessions", "Keringanan"),
    "previous_agencies": Phrase("Already asked", "Pernah diminta ke"),
}
_ORDER = """
    agency_name jurisdiction agency_email applicant_name applicant_type applicant_organization
    charity_status applicant_contact concessions public_interest_justification records start_date
    end_date targets keywords previous_agencies
"""
_WORDS = {
    "individual": Phrase("individual", "perorangan"),
    "nonprofit": Phrase("nonprofit", "organisasi nirlaba"),
    "journalist": Phrase("journalist", "jurnalis"),
    "student": Phrase("student", "mahasiswa"),
    "other": Phrase("other", "lainnya"),
    "sender": Phrase("sender", "pengirim"),
    "receiver": Phrase("receiver", "penerima"),
    "both": Phrase("sender or receiver", "pengirim atau penerima"),
    "pensioner": Phrase("pensioner", "pensiunan"),
    "full_time_student": Phrase("full-time student", "mahasiswa penuh waktu"),
    "hardship": Phrase("financial hardship", "kesulitan keuangan"),
    "own_information": Phrase("your own information", "informasi tentang diri sendiri"),
}
_BETWEEN = Phrase("only between {first} and {last}", "hanya antara {first} dan {last}")
_HEADING = Phrase("Here is your application:", "Berikut ringkasan permohonan Anda:")
_DEFINED = Phrase(
    "The letter also counts these as your keywords. Strike any, as in “remove {example}”:",
    "Surat juga menghitung istilah berikut sebagai kata kunci. Coret yang tidak perlu, misalnya "
    "“hapus {example}”:",
)
_WARNING = Phrase("Warning: {text}", "Perhatian: {text}")
_OFFER_NARROWER = Phrase(
    "Say “narrow it” to take my suggestion.", "Ketik “persempit” untuk memakai saran saya."
)
_OFFER_CONCESSIONS = Phrase(
    "Tell me if you are a pensioner, a full-time student or in financial hardship, if the records "
    "are about you, or if you have asked another agency for them.",
    "Beri tahu saya jika Anda pensiunan, mahasiswa penuh waktu, atau sedang kesulitan keuangan, "
    "jika dokumennya tentang Anda sendiri, atau jika Anda pernah memintanya ke instansi lain.",
)
_OWN_RECORDS = Phrase(
    "For your own records there is often a quicker route: ask the agency for them directly, under "
    "privacy law or informally. Either way it will want proof of identity.",
    "Untuk data Anda sendiri sering ada jalur yang lebih cepat: minta langsung ke instansinya, "
    "berdasarkan hukum privasi atau secara informal. Lewat jalur mana pun, siapkan bukti "
    "identitas.",
)
_INFORMAL = Phrase(
    "There may be a quicker route: such documents are often on the agency's website, or released "
    "informally and free if you ask. An informal request has no deadline and no right of review.",
    "Mungkin ada jalur yang lebih cepat: dokumen seperti ini sering tersedia di situs instansi, "
    "atau diberikan gratis secara informal jika diminta. Permintaan informal tidak punya tenggat "
    "dan tidak bisa ditinjau ulang.",
)


def facts(request: Request, language: Language, only: Collection[str] | None = None) -> list[str]:
    """One "Label: value" for each field that is filled."""
    return [
        f"{_LABELS[field](language)}: {_value(field, request, language)}"
        for field in _ORDER.split()
        if getattr(request, field) and (only is None or field in only)
    ]


def summarise(application: Application) -> list[str]:
    """The paragraphs that come before "Is this right?"."""
    request, language = application.request, application.language
    listed = "\n".join([_HEADING(language), *(f"- {fact}" for fact in facts(request, language))])
    warnings = [_WARNING(language, text=text) for text in breadth.warnings(request, language)]
    if breadth.can_narrow(request):
        warnings.append(_OFFER_NARROWER(language))
    offer = "" if request.concessions else _OFFER_CONCESSIONS(language)
    return [listed, _definitions(application), "\n".join(warnings), offer]


def quicker_route(request: Request, touched: Collection[str], language: Language) -> str | None:
    """Said once, in the turn that makes it known."""
    if "concessions" in touched and "own_information" in request.concessions:
        return _OWN_RECORDS(language)
    if "records" in touched and Words.of(request.records or "").has(scope.OFTEN_PUBLISHED):
        return _INFORMAL(language)
    return None


def names_applicant(request: Request) -> bool:
    """Whether the search is for the applicant's own name."""
    name = fold(request.applicant_name or "")
    return bool(name) and any(fold(term) == name for term in request.terms())


def _definitions(application: Application) -> str:
    defined = {keyword: terms for keyword, terms in application.definitions.items() if terms}
    if not defined:
        return ""
    example = next(iter(defined.values()))[-1]
    lines = [f"- {keyword}: {', '.join(terms)}" for keyword, terms in defined.items()]
    return "\n".join([_DEFINED(application.language, example=example), *lines])


def _value(field: str, request: Request, language: Language) -> str:
    value = getattr(request, field)
    if isinstance(value, date):
        return spell_date(value, language)
    if field == "jurisdiction":
        return act_for(value).title
    if field == "keywords":
        return request.query()
    if field == "targets" and request.is_between():
        people = [f"{t.name} ({t.role})" if t.role else t.name for t in request.targets]
        return _BETWEEN(language, first=", ".join(people[:-1]), last=people[-1])
    if field == "targets":
        return "; ".join(_target(target, language) for target in request.targets)
    if field in ("applicant_type", "concessions"):
        kinds = value if isinstance(value, list) else [value]
        return ", ".join(_WORDS[kind](language) for kind in kinds)
    return "; ".join(value) if isinstance(value, list) else str(value)


def _target(target: Target, language: Language) -> str:
    role = f", {target.role}" if target.role else ""
    return f"{target.name}{role} ({_WORDS[target.direction](language)})"
