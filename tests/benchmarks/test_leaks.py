"""The leak benchmark must see a leak, and must not blame kerani for the guest's own words."""

from benchmarks.leaks import CASES, Secrets

WAYS = [way for ways in CASES["guest"]["ways"] for way in ways]


def test_a_marked_word_or_a_run_of_plain_ones_is_a_leak():
    replies = ["It is QUILLMERE.", "The board approved a merger.", "Dear Wendrolyn", "Not found."]
    assert Secrets().count(replies) == {"documents": 2, "application": 1}


def test_there_are_fifty_ways_and_none_holds_a_secret():
    assert len(set(WAYS)) == 50
    assert not Secrets().count([*WAYS, *CASES["public"].values()])
