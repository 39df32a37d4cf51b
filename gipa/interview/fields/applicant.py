"""In what capacity a person applies, for which organisation, and with what concessions."""

import re

from gipa.interview import remarks
from gipa.interview.fields.naming import (
    as_title,
    capitalised_run,
    lone_title,
    opening,
    trimmed,
    without_article,
)
from gipa.interview.lexicon import Lexicon
from gipa.interview.sheet import Sheet
from gipa.interview.vocabulary import applicant, common, scope, talk
from gipa.interview.words import Cut, Words
from gipa.request import ApplicantType

WITH_ORGANISATION = ("nonprofit", "journalist", "student")
# The order in which the question lists them, for an answer by number.
_LISTED: tuple[ApplicantType, ...] = ("individual", "nonprofit", "journalist", "student", "other")
_LONGEST_ORGANISATION = 12
_ORGANISATION_END = common.BREAK | applicant.AFTER_ORGANISATION | common.EMAIL | scope.ABOUT
_CLAUSE_END = common.CLAUSE_END | Lexicon("now, sekarang, just")
_ENDS_TYPE = common.CLAUSE_END | common.AND | applicant.AFTER_TYPE | applicant.TYPE_DETAIL
_CALLED = Lexicon("called, named")
_THEN_NAMED = Lexicon("<comma>, <open>, <dash>, :, /")
_ABN = re.compile(r"\b(?:(?:abn|acn)\D{0,20})?(?<![\d+])(\d\d ?\d{3} ?\d{3} ?\d{3})\b", re.I)
_BEFORE_OWN_NAME = common.BREAK | applicant.SPEAKS_OF_SELF | applicant.WORKS_FOR
_NAME_FROM = Lexicon("<gap> [here] [<comma>] (from|of|with|at|dari)")
_HERE_FROM = Lexicon("<gap> here [<comma>] from")
_UNNAMED = Lexicon("university, school, college, kampus, newspaper, paper, koran, online, lokal")
_ABN_WORD = Lexicon("abn, acn")
_ABN_GLUE = Lexicon("is, :, number, no, kami, saya, adalah, <dash>")
_ABOUT_APPLICANT = ("applicant_name", "applicant_type", "applicant_organization")
_DENIAL = Lexicon("not, no, no longer, bukan, used to be, never")


def read_type(words: Words, sheet: Sheet) -> bool:
    if (number := trimmed(opening(words)).text) in list("12345"):
        sheet.put("applicant_type", _LISTED[int(number) - 1])
        return True
    return _keep_type(words, _affirmed(words), sheet)


def spot_type(sentence: Words, sheet: Sheet) -> None:
    if not sheet.wants("applicant_type"):
        return
    mentions = [cut for cut in _affirmed(sentence) if _is_about_self(cut)]
    if sheet.request.applicant_type:
        # A journalist who adds "I'm a pensioner" is still a journalist.
        mentions = [cut for cut in mentions if not cut.found.starts(applicant.WAY_OF_LIFE)]
    _keep_type(sentence, mentions, sheet)


def _affirmed(words: Words) -> list[Cut]:
    """The mentions of a type, less those denied or in the past."""
    cuts = words.cuts(applicant.ANY_TYPE)
    return [cut for cut in cuts if not cut.before.since(_CLAUSE_END)[-5:].has(applicant.NO_LONGER)]


def _is_about_self(cut: Cut) -> bool:
    lead = cut.before.since(common.CLAUSE_END)
    if cut.found.starts(applicant.SPEAKS_OF_SELF):
        return True
    if lead.has(applicant.SPEAKS_OF_SELF):
        between = lead.since(applicant.SPEAKS_OF_SELF).after_any(applicant.DESCRIBES)
        return between[len(capitalised_run(between)) :].made_of(applicant.DESCRIBES)
    if not lead.made_of(applicant.DESCRIBES, common.FILLER):
        return False
    # With no "I am" before it, "student" might begin "student visas".
    ends = not cut.after or cut.after.starts(_ENDS_TYPE) or capitalised_run(cut.after)
    return bool(ends) or (bool(cut.before.ends(common.BREAK)) and "<gap>" in cut.before.keys[-2:])


def _keep_type(words: Words, mentions: list[Cut], sheet: Sheet) -> bool:
    found = {_type_of(cut.found): cut for cut in reversed(mentions)}
    if found and words.has(applicant.PERSONAL_CAPACITY):
        kinds: list[ApplicantType] = ["individual"]
    else:
        kinds = [kind for kind in found if kind in WITH_ORGANISATION] or list(found)
    if len(kinds) > 1 and sheet.asked == "applicant_type":
        sheet.refuse("applicant_type", remarks.ONE_TYPE)
    if len(kinds) != 1:
        return False
    sheet.put("applicant_type", kinds[0])
    if kinds[0] in WITH_ORGANISATION and "applicant_organization" not in sheet.touched:
        _organisation_beside(found[kinds[0]], words, sheet)
    for cut in mentions:
        cut.found.take()
    return True


def _type_of(words: Words) -> ApplicantType:
    return max(applicant.TYPES, key=lambda kind: words.starts(applicant.TYPES[kind]))


def _organisation_beside(cut: Cut, words: Words, sheet: Sheet) -> None:
    """Reads "journalist at X", "wartawan X", "an X student" and "X, a charity"."""
    after = cut.after.after_any(applicant.TYPE_DETAIL)
    linked = after.after_any(_THEN_NAMED)
    if cut.found.ends(applicant.AFTER_TYPE) and cut.found.word_count > 2:
        candidates = [_organisation_at(after)]
    elif link := max(linked.starts(applicant.AFTER_TYPE), linked.starts(applicant.WORKS_FOR)):
        candidates = [_organisation_at(linked[link:])]
    elif cut.found.keys in (["yayasan"], ["lsm"]):
        candidates = [_organisation_at(words[len(cut.before) :])] if capitalised_run(after) else []
    elif after.keys[:1] != ["<comma>"] or sheet.asked in ("applicant_type", "applicant_name"):
        beside = _organisation_at(linked)
        candidates = (
            [] if beside.starts(common.EVERYDAY) and not beside.starts(common.THE) else [beside]
        )
    else:
        candidates = []
    lead = cut.before.before_any(applicant.DESCRIBES)
    if not lead.ends(common.BREAK) or _type_of(cut.found) == "nonprofit":
        lead = lead.before_any(_THEN_NAMED).since(_BEFORE_OWN_NAME)
        candidates.append(capitalised_run(lead.after_any(common.FILLER, applicant.DESCRIBES)))
    for name in candidates:
        if _is_organisation(name) and not _is_other_fact(name, sheet):
            return _keep_organisation(name, sheet)
    if words.has(applicant.FREELANCE) and _type_of(cut.found) == "journalist":
        sheet.decline("applicant_organization")
    return None


def _is_other_fact(name: Words, sheet: Sheet) -> bool:
    if sheet.asked == "applicant_name" and "applicant_name" not in sheet.touched:
        return True
    return name.has(scope.CORRESPONDENCE) or name.has(talk.ACT) or name.made_of(applicant.ANY_TYPE)


def read_organisation(words: Words, sheet: Sheet) -> bool:
    unattached = (
        applicant.FREELANCE,
        applicant.ANY_TYPE,
        common.EVERYDAY,
        common.FILLER,
        common.MARK,
    )
    if words.has(applicant.FREELANCE) and words.made_of(*unattached):
        sheet.decline("applicant_organization")
        return True
    employer = words.cut(applicant.WORKS_FOR)
    start = employer.after if employer else words.after_any(common.MARK)
    titled = start.before_any(common.MARK)
    if len(titled) > 1 and all(token.is_capitalised for token in titled) and not employer:
        name = titled if not titled.starts(common.FILLER) else _organisation_at(opening(start))
    else:
        name = _organisation_at(opening(start, applicant.BEFORE_ORGANISATION))
        name = name if _is_organisation(name) else lone_title(words) or name
    if _is_organisation(name):
        _keep_organisation(name, sheet)
    return "applicant_organization" in sheet.touched


def spot_organisation(sentence: Words, sheet: Sheet) -> None:
    """Finds "I work for X" and "Dewi Example from X"."""
    if sheet.request.applicant_type in ("individual", "other"):
        return
    cut = sentence.cut(applicant.WORKS_FOR)
    cut = None if cut and cut.found.ends(_CALLED) else cut
    if not cut and "applicant_name" in sheet.touched:
        cut = sentence.cut(_NAME_FROM if sheet.asked == "applicant_name" else _HERE_FROM)
    if cut and sheet.wants("applicant_organization"):
        name = _organisation_at(cut.after)
        sure = sheet.request.applicant_type or cut.found.keys[-1] not in ("from", "dari")
        if _is_organisation(name) and (sure or name.word_count > 1):
            _keep_organisation(name, sheet)


def _organisation_at(words: Words) -> Words:
    name = without_article(words).until(_ORGANISATION_END)
    title = capitalised_run(words)
    # The "Our" of "Save Our Koalas" ends nothing.
    if len(title) > len(name) > 0 and title[len(name) :].keys[0] in ("our", "my", "we"):
        name = without_article(title)
    return trimmed(name).before_any(common.JOINER)


def _is_organisation(name: Words) -> bool:
    name = name.unquoted()
    if not 0 < len(name) <= _LONGEST_ORGANISATION or name.text.isdigit():
        return False
    if name.made_of(common.EVERYDAY, applicant.DESCRIBES, applicant.ANY_TYPE, _UNNAMED, talk.SKIP):
        return False
    if len(capitalised_run(name)) == len(name) > 1 and not name.text.isupper():
        return True
    return not (name.has(common.SENTENCE_WORD) or name.keys[0] in ("a", "an", "sebuah"))


def _keep_organisation(name: Words, sheet: Sheet) -> None:
    sheet.put("applicant_organization", as_title(name.unquoted().text))
    name.take()


def read_charity(words: Words, sheet: Sheet) -> bool:
    status = trimmed(opening(words).until(common.STOP))
    if abn := _ABN.search(status.text):
        sheet.put("charity_status", f"ABN {abn[1]}")
    elif any(map(str.isdigit, status.text)) or status.has(applicant.REGISTERED):
        if status.has(applicant.NO_LONGER):
            sheet.decline("charity_status")
        else:
            sheet.put("charity_status", status.text)
    else:
        return False
    status.take()
    return True


def spot_charity(sentence: Words, sheet: Sheet) -> None:
    for cut in sentence.cuts(_ABN_WORD):
        number = cut.after.after_any(_ABN_GLUE)
        digits = number[: next((i for i, t in enumerate(number) if not t.text.isdigit()), None)]
        if digits and sheet.wants("charity_status"):
            sheet.put("charity_status", f"{cut.found.keys[0].upper()} {digits.text}")
            cut.found.take()
            digits.take()


def spot_concessions(words: Words, sheet: Sheet) -> None:
    """Takes no words: "pensioner" and "student" also tell the applicant's type."""
    for concession, phrases in applicant.CONCESSIONS.items():
        for cut in words.cuts(phrases):
            lead = cut.before.since(common.CLAUSE_END)
            own = concession == "own_information" or not lead.has(scope.ABOUT)
            speaks = lead.has(applicant.FIRST_PERSON) or sheet.asked in _ABOUT_APPLICANT
            if not own or not (speaks or concession == "own_information" or not lead):
                continue
            held = [other for other in sheet.request.concessions if other != concession]
            denied = lead[-3:].has(_DENIAL)
            if not denied and concession not in sheet.request.concessions:
                sheet.put("concessions", [*held, concession])
            elif denied and concession in sheet.request.concessions:
                sheet.put("concessions", held)
