"""The answer benchmarks must be able to fail."""

import pytest

from benchmarks.answers.bench import holds
from benchmarks.answers.quotes import stands_in


@pytest.mark.parametrize(
    ("quote", "laid_out", "stands"),
    [
        ("is 12\ndays", False, True),
        ("is 21 days", True, False),
        ("working days", False, False),
        ("12 days of working", True, True),
    ],
)
def test_a_quote_stands_only_if_its_words_are_there(quote, laid_out, stands):
    assert stands_in(quote, "Leave is 12 days of work-\ning time.", laid_out=laid_out) == stands


def test_a_gold_answer_is_held_only_as_whole_words():
    assert holds("It opened in 1912.", ["1912"])
    assert not holds("It opened in 1912.", ["12"])
