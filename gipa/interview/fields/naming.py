"""What the readers of names, organisations and agencies share."""

from gipa.interview.lexicon import Lexicon
from gipa.interview.vocabulary.applicant import PARTICLES
from gipa.interview.vocabulary.common import FILLER, JOINER, MARK, TAIL
from gipa.interview.words import Words

_ABBREVIATIONS = {"nsw", "unsw", "uts", "anu", "rmit", "abc", "sbs", "epa"}


def opening(words: Words, *lead_ins: Lexicon) -> Words:
    """The words from where the answer itself begins."""
    return words.after_any(FILLER, MARK, *lead_ins)


def trimmed(words: Words) -> Words:
    return words.before_any(TAIL, MARK)


def without_article(words: Words) -> Words:
    """Drops "the", unless its capital makes it part of the name."""
    return words[1:] if words and words.tokens[0].text == "the" else words


def capitalised_run(words: Words) -> Words:
    """The first words, for as long as they read like a title."""
    size = 0
    for index, token in enumerate(words):
        if token.is_capitalised and token.key not in {"i", "im", "id", "saya", "<gap>"}:
            size = index + 1
        elif not JOINER.match(words.tokens, index) or index == 0:
            break
    return words[:size]


def as_title(text: str) -> str:
    """A name typed all in lower case, as a letter should show it. Any other is left alone."""
    if not text.islower():
        return text
    first, *rest = text.split()
    small = PARTICLES | {"of", "for", "and", "the", "dan"}
    return " ".join(
        [_capital(first), *(word if word in small else _capital(word) for word in rest)]
    )


def _capital(word: str) -> str:
    if word in _ABBREVIATIONS:
        return word.upper()
    return word.title().replace("'S", "'s") if word.endswith("'s") else word.title()
