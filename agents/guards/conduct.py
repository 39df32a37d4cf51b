"""Recognises abuse, frustration and the wish for a person.

The rules look for who is addressed, never for a subject: a question about assault, drugs or
swearing at work is an ordinary question. `answering` means that an interview question is open.
"""

import re

from agents.guards import conduct_words as words
from agents.guards.wording import clauses

# A longer clause is an account of something, not an outburst.
_OUTBURST_WORDS = 12
_OUTBURST_CHARACTERS = 300
_QUOTED = re.compile(r'^>.*|["“][^"“”]{0,300}["”]', re.MULTILINE)
_STARRED = re.compile(r"\bf[*u]{1,3}c?k|\bf\*{3}", re.IGNORECASE)


def is_abusive(message: str, answering: bool = False) -> bool:
    said = _own_words(_STARRED.sub("fuck", message))
    if _any(said, *words.ABUSE):
        return True
    if _needs_set_phrase(message, answering) or not said or words.REPORTED.search(" ".join(said)):
        return False
    if all(words.BARE_INSULT.search(clause) for clause in said):
        return True
    remarks = _short(said, unless=words.ASKING)
    return any(_has(clause, words.INSULT, words.ADDRESSEE) for clause in remarks) or (
        "?" not in message and remarks == said and _any(said, words.SLUR)
    )


def is_frustrated(message: str, answering: bool = False) -> bool:
    said = _own_words(message)
    if _any(said, *words.FRUSTRATION):
        return True
    # "Useless. What is the leave policy?" is best met with the answer.
    if _needs_set_phrase(message, answering) or "?" in message:
        return False
    remarks = _short(said, unless=words.ASKING)
    if any(_has(clause, words.DISPLEASURE, words.THE_SERVICE) for clause in remarks):
        return not words.INSULT.search(" ".join(said))
    return _any(said, words.BARE_FRUSTRATION)


def wants_person(message: str, answering: bool = False) -> bool:
    said = _own_words(message)
    if _any(said, words.WANTS_PERSON):
        return True
    if _needs_set_phrase(message, answering) or not said:
        return False
    requests = _short(said, unless=words.ABOUT_A_RULE)
    return all(words.BARE_PERSON.search(clause) for clause in said) or any(
        _has(clause, words.HUMAN, words.REACH) for clause in requests
    )


def _needs_set_phrase(message: str, answering: bool) -> bool:
    """An answer may be any word, or call a detail wrong. A long text may be a pasted letter."""
    return answering or len(message) > _OUTBURST_CHARACTERS


def _own_words(message: str) -> list[str]:
    """The clauses of `message`, without what it quotes."""
    return clauses(_QUOTED.sub(" quote ", message))


def _short(said: list[str], unless: re.Pattern[str]) -> list[str]:
    return [c for c in said if len(c.split()) <= _OUTBURST_WORDS and not unless.search(c)]


def _any(said: list[str], *rules: re.Pattern[str]) -> bool:
    return any(rule.search(clause) for clause in said for rule in rules)


def _has(clause: str, *rules: re.Pattern[str]) -> bool:
    return all(rule.search(clause) for rule in rules)
