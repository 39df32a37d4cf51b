"""Finds the few sentences that a claim rests on."""

import re
from collections import Counter

from agents.checking.meaning import Meaning
from agents.checking.quantities import find_quantities
from agents.checking.statements import LEANS_BACK, Statement
from agents.checking.vocabulary import concept_list, concepts, name_runs, share
from config.language import Language

_MOST_SENTENCES = 3
_MOST_ITEMS = 12
_ENUMERATES = re.compile(r",\s|\s(?:and|or|dan|atau|serta)\s")


def find_support(
    claim: str, language: Language, offered: list[Statement], meaning: Meaning
) -> list[Statement]:
    """Best first. Numbers and names only break ties: a wrong one must not pick its own sentence."""
    named = concepts(" ".join(name_runs(claim)), language)
    terms = [term for term in concept_list(claim, language) if term not in named]
    wanted = set(terms)
    said = [concepts(statement.text, statement.language) for statement in offered]
    ties = [_amounts_shared(claim, s) + share(named, t) for s, t in zip(offered, said, strict=True)]
    spread = Counter(term for each in said for term in each)
    fits = [sum(spread[term] ** -0.5 for term in wanted & each) for each in said]
    places = range(len(offered))
    if any(statement.language != language for statement in offered):
        senses = meaning.likeness(claim, [statement.in_context for statement in offered])
        fits = [fit / 2 + 4 * sense for fit, sense in zip(fits, senses, strict=True)]
    first = max(places, key=lambda at: (fits[at] + 0.7 * ties[at], -len(said[at])))

    chosen, wanted = [first], wanted - said[first]
    lists = offered[first].block != offered[first].span and bool(_ENUMERATES.search(claim))
    # A sentence that opens with "It" has its subject already.
    subject = set() if LEANS_BACK.match(offered[first].text) else set(terms[:1])
    while len(chosen) < (_MOST_ITEMS if lists else _MOST_SENTENCES):
        best = max(places, key=lambda at: (len(wanted & said[at]), ties[at], -abs(at - first)))
        added = wanted & said[best]
        # One more word is enough if it is the claim's subject.
        if len(added) < (1 if ties[best] or lists or added & subject else 2):
            break
        chosen.append(best)
        wanted -= added
    if lists:
        # Its items may be nothing but names.
        items = [at for at in places if offered[at].block == offered[first].block]
        chosen += [at for at in items if at not in chosen and (named - said[first]) & said[at]]
    return [offered[at] for at in chosen]


def _amounts_shared(claim: str, statement: Statement) -> int:
    theirs = find_quantities(statement.text)
    return sum(any(ours.equals(each) for each in theirs) for ours in find_quantities(claim))
