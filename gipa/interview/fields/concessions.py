"""The circumstances that lower a charge. Taken when mentioned, and never asked."""

from gipa.interview.lexicon import Lexicon
from gipa.interview.sheet import Sheet
from gipa.interview.vocabulary import applicant, common, scope
from gipa.interview.words import Words
from gipa.request import Concession

_ABOUT_APPLICANT = ("applicant_name", "applicant_type", "applicant_organization")
_WORK = Lexicon("work, working, job, employed, kerja, bekerja, part time, parttime, paruh waktu")
_DENIAL = Lexicon("not, no, no longer, bukan, used to be, never")


def spot_concessions(words: Words, sheet: Sheet) -> None:
    """Takes no words: "pensioner" and "student" also tell the applicant's type."""
    for concession, phrases in _cues(words, sheet).items():
        for cut in words.cuts(phrases):
            lead = cut.before.since(common.CLAUSE_END)
            is_apposed = bool(lead) and lead.made_of(common.ARTICLE)
            own = concession == "own_information" or not lead.since(applicant.FIRST_PERSON).has(
                scope.ABOUT
            )
            speaks = (
                is_apposed or lead.has(applicant.FIRST_PERSON) or sheet.asked in _ABOUT_APPLICANT
            )
            if not own or not (speaks or concession == "own_information" or not lead):
                continue
            held = [other for other in sheet.request.concessions if other != concession]
            denied = lead[-3:].has(_DENIAL)
            if not denied and concession not in sheet.request.concessions:
                sheet.put("concessions", [*held, concession])
            elif denied and concession in sheet.request.concessions:
                sheet.put("concessions", held)


def _cues(words: Words, sheet: Sheet) -> dict[Concession, Lexicon]:
    """From a student, "full time" alone is enough, unless they also speak of a job."""
    is_student = sheet.request.applicant_type == "student" or words.has(applicant.TYPES["student"])
    if not is_student or words.has(_WORK) or sheet.asked in ("targets", "keywords"):
        return applicant.CONCESSIONS
    either = applicant.CONCESSIONS["full_time_student"] | applicant.FULL_TIME
    return applicant.CONCESSIONS | {"full_time_student": either}
