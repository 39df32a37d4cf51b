"""Do two sentences from two documents speak of the same thing, and if so, do they agree?"""

import re
from collections import Counter
from typing import Literal

from agents.aggregator import cues
from agents.aggregator.evidence import Evidence
from agents.aggregator.subjects import narrowed_apart, specifics
from agents.checking import polarity
from agents.checking.meaning import Meaning
from agents.checking.quantities import Quantity, find_quantities
from agents.checking.vocabulary import concept_list, concepts, denied_terms, names, share
from config.language import detect_language

Relation = Literal["unrelated", "agree", "disagree"]

# The least likeness, half words and half sense, at which two sentences have one subject: where
# one document follows from the other, and where nothing says so.
_ALIKE_IN_KIN = 0.4
_ALIKE_IN_STRANGERS = 0.55
# Where a sentence brings in something of its own, it must be this alike, and answer as well.
_ALIKE_DESPITE_EXTRAS = 0.75
_ANSWERS_AS_WELL = 2.0
_SAME_ANSWER = 0.7
_SHORT_SENTENCE = 8
_CLAUSE_END = re.compile(r"[,;]\s")
_AT_LEAST = re.compile(r"(?i)at least|minimum|minimal|paling (?:sedikit|singkat)|sekurang")
_AT_MOST = re.compile(r"(?i)at most|maximum|maksim|paling (?:banyak|lama|lambat)|selambat")
_SINCE = re.compile(
    r"(?i)\b(?:effective(?: from)?|from|as of|since|starting|per|sejak"
    r"|(?:berlaku |terhitung )?mulai)"
    r" (?:tanggal |tahun )?(?:\d{1,2} )?(?:[a-z]{3,9} )?(?:19|20)\d\d\b"
)
_FORMER_AMOUNT = re.compile(
    r"(?i)\b(?:dari|semula) (?:rp\.? ?)?\d[^;]{0,80}?(?= menjadi\b)"
    r"|(?:(?<=ed )|(?<=rises )|(?<=ases ))from \$?\d[^;]{0,40}?(?= to\b)"
    r"|\b(?:sebelumnya|previously|formerly|instead of|(?:up|down) from) (?:rp\.? ?|\$)?\d[\d.,]*"
)
_EXCLUSIVE = re.compile(r"(?i)\b(?:only|hanya)\b")
_FIGURES = {"", "money", "percent"}
_NEGATIVE = {"forbids", "exempts", "denies"}


def likeness(one: Evidence, others: list[Evidence], meaning: Meaning) -> list[float]:
    """How nearly each of `others` has the subject of `one`, whatever it rules about it."""
    senses = meaning.likeness(_subject(one), [_subject(other) for other in others])
    return [(sense + _overlap(one, other)) / 2 for sense, other in zip(senses, others, strict=True)]


def relate(query: str, one: Evidence, other: Evidence, meaning: Meaning, *, kin: bool) -> Relation:
    """`kin` is whether one document is known to follow from the other."""
    kin = kin or any(cues.ANNOUNCES_CHANGE.search(each.gist) for each in (one, other))
    alike = likeness(one, [other], meaning)[0]
    is_alike = alike >= (_ALIKE_IN_KIN if kin else _ALIKE_IN_STRANGERS)
    if not (is_alike or _both_answer(query, one, other, kin=kin)) or _are_of_two_years(one, other):
        return "unrelated"
    if _rules_out(one, other, kin=kin) or _rules_out(other, one, kin=kin):
        return "disagree"
    # Two long sentences always narrow some noun differently.
    is_long = kin and min(len(_terms(one)), len(_terms(other))) > _SHORT_SENTENCE
    if not is_long and _only_one_was_asked(query, one, other):
        return "unrelated"
    amounts_differ = _amounts_differ(one, other)
    if not (amounts_differ or _stances_differ(one, other)):
        return "disagree" if _answers_differ(query, one, other, meaning, kin=kin) else "agree"
    # An edition rewords freely, so there it takes a sentence that is otherwise the same.
    if _narrowed(one, other) and (not kin or _one_word_apart(one, other)):
        return "unrelated"
    extras = amounts_differ and not kin and _extras(one, other) | _extras(other, one)
    as_good = alike >= _ALIKE_DESPITE_EXTRAS and _answers_as_well(one, other)
    return "unrelated" if extras and not as_good else "disagree"


def _both_answer(query: str, one: Evidence, other: Evidence, *, kin: bool) -> bool:
    """Two versions may share little but the words of the question."""
    asked = concepts(query, detect_language(query))
    least = min(share(asked, concepts(each.gist, each.language)) for each in (one, other))
    if kin and other.score > 0 and _answers_as_well(one, other):
        return bool(_terms(one) & _terms(other))
    return least > (0.6 if kin else 0.9)


def _one_word_apart(one: Evidence, other: Evidence) -> bool:
    ours, theirs = (Counter(concept_list(_subject(e), e.language)) for e in (one, other))
    return (ours - theirs).total() <= 1 and (theirs - ours).total() <= 1


def _answers_as_well(one: Evidence, other: Evidence) -> bool:
    return other.score >= one.score - _ANSWERS_AS_WELL


def _are_of_two_years(one: Evidence, other: Evidence) -> bool:
    """ "120 staff in 2021" and "165 staff in 2023" are both true."""
    ours, theirs = ({q.written for q in _amounts(e) if q.unit == "date"} for e in (one, other))
    has_figures = all(any(q.unit in _FIGURES for q in _amounts(e)) for e in (one, other))
    return bool(ours and theirs) and not ours & theirs and has_figures


def _rules_out(demand: Evidence, leave: Evidence, *, kin: bool) -> bool:
    """ "Only company devices" rules out "personal devices may be used"."""
    exclusive = _EXCLUSIVE.search(demand.gist) or (
        kin and polarity.stance(demand.gist) == "requires"
    )
    return (
        bool(exclusive)
        and polarity.stance(leave.gist) == "allows"
        and polarity.stance(demand.gist) not in _NEGATIVE
        and not _amounts(demand)
        and bool(_narrowed(leave, demand))
    )


def _only_one_was_asked(query: str, one: Evidence, other: Evidence) -> bool:
    """The question says "sick", and `other` says "study" in its place."""
    language = detect_language(query)
    apart = _narrowed(one, other) | _titles_apart(one, other)
    instead = narrowed_apart(query, language, other.gist, other.language)
    return bool(apart & concepts(query, language) or instead & _terms(one))


def keeps_within(lower: Evidence, higher: Evidence) -> bool:
    """Whether an SOP's "14 days" meets a statute's "at least 12 days"."""
    pairs = [
        (min(ours.readings), min(theirs.readings))
        for ours in _amounts(lower)
        for theirs in _amounts(higher)
        if ours.unit.split()[-1:] == theirs.unit.split()[-1:]
    ]
    if _AT_LEAST.search(higher.gist):
        return any(ours >= theirs for ours, theirs in pairs)
    return bool(_AT_MOST.search(higher.gist)) and any(ours <= theirs for ours, theirs in pairs)


def _rule(evidence: Evidence) -> str:
    """Its words without when they took effect, and without the amount that they replace."""
    return _FORMER_AMOUNT.sub(" ", _SINCE.sub(" ", evidence.gist))


def _subject(evidence: Evidence) -> str:
    text = _rule(evidence)
    for quantity in reversed(find_quantities(text)):
        text = text[: quantity.start] + text[quantity.end :]
    return " ".join(polarity.without_stance(text).split())


def _terms(evidence: Evidence) -> set[str]:
    return specifics(_subject(evidence), evidence.language)


def _overlap(one: Evidence, other: Evidence) -> float:
    ours, theirs = _terms(one), _terms(other)
    shared = len(ours & theirs)
    if not shared:
        return 0.0
    # Halfway between Dice and containment: a later text often says more.
    return shared / (len(ours) + len(theirs)) + shared / min(len(ours), len(theirs)) / 2


def _titles_apart(one: Evidence, other: Evidence) -> set[str]:
    """As with the same sentence under "Sydney office" and under "Perth office"."""
    ours, theirs = (
        f"{e.source.facts.title or ''}. {e.passage.locator or ''}" for e in (one, other)
    )
    apart = narrowed_apart(ours, one.language, theirs, other.language)
    return apart - concepts(other.passage.text, other.language)


def _extras(one: Evidence, other: Evidence) -> set[str]:
    """What the clause of `one` with its amount speaks of, and `other` nowhere does."""
    clauses = _CLAUSE_END.split(one.gist)
    with_amounts = [clause for clause in clauses if find_quantities(clause)]
    around = f"{other.source.facts.title or ''}. {other.passage.locator or ''}. {other.gist}"
    ours = specifics(" ".join(with_amounts), one.language)
    return (ours & _terms(one)) - concepts(around, other.language)


def _amounts(evidence: Evidence) -> list[Quantity]:
    found = find_quantities(_rule(evidence))
    return [quantity for quantity in found if quantity.unit != "reference"]


def _amounts_differ(one: Evidence, other: Evidence) -> bool:
    ours, theirs = _amounts(one), _amounts(other)
    only_ours = [a for a in ours if not any(a.equals(b) for b in theirs)]
    only_theirs = [b for b in theirs if not any(b.equals(a) for a in ours)]
    return any(
        a.kind == b.kind and not (a.incidental and b.incidental)
        for a in only_ours
        for b in only_theirs
    )


def _stances_differ(one: Evidence, other: Evidence) -> bool:
    ours, theirs = polarity.stance(one.gist), polarity.stance(other.gist)
    if (ours in _NEGATIVE) == (theirs in _NEGATIVE):
        opposed = polarity.opposed_word(one.gist, other.gist)
        same_words = _terms(one) == _terms(other)
        return bool(opposed) or (same_words and {ours, theirs} == {"allows", "requires"})
    negative, positive = (one, other) if ours in _NEGATIVE else (other, one)
    # "Not without approval" is "with approval", and "approval is required".
    insists = polarity.has_condition(positive.gist) or polarity.stance(positive.gist) == "requires"
    if polarity.has_exception(negative.gist) and insists:
        return False
    affirmed = concepts(positive.gist, positive.language)
    allows = polarity.stance(positive.gist) == "allows"
    return allows or any(
        denied & affirmed for denied in denied_terms(negative.gist, negative.language)
    )


def _answers_differ(
    query: str, one: Evidence, other: Evidence, meaning: Meaning, *, kin: bool
) -> bool:
    """Who, where or how: each names something that the other does not, and unlike it."""
    asks_for_name = cues.ASKS_WHO_OR_WHERE.search(query)
    if cues.ASKS_AMOUNT.search(query) and _amounts(one) and _amounts(other):
        return False
    if cues.ASKS_PERMISSION.search(query) or not (kin or asks_for_name):
        return False
    asked = concepts(query, detect_language(query))
    ours, theirs = _new_words(one, other, asked), _new_words(other, one, asked)
    is_short = max(len(ours), len(theirs)) <= (8 if kin else 3)
    if not (ours and theirs and is_short):
        return False
    # "The line manager" and "your supervisor" are one person, whatever else is reworded.
    shared = (_terms(one) & _terms(other)) - asked
    has_names = names(one.gist) or names(other.gist)
    if len(shared) >= (1 if asks_for_name else 2) and not (has_names or _narrowed(one, other)):
        return False
    return meaning.likeness(" ".join(ours), [" ".join(theirs)])[0] < _SAME_ANSWER


def _narrowed(one: Evidence, other: Evidence) -> set[str]:
    return narrowed_apart(one.gist, one.language, other.gist, other.language)


def _new_words(one: Evidence, other: Evidence, asked: set[str]) -> list[str]:
    new = _terms(one) - asked - concepts(other.gist, other.language)
    words = _subject(one).split()
    return [word for word in words if concepts(word, one.language) & new]
