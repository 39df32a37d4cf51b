import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.channels.autolinks import runs
from bot.channels.layout import page_buttons, paginate
from bot.channels.splitting import split_text, utf16_length
from bot.messages import Outgoing
from tests.bot.channels.rig import CITATION

FAMILY = "👨‍👩‍👧"
UNITS = ["cuti", " ", "\n", "\n\n", ". ", "[12]", " [3]", FAMILY, "🇮🇩", "👍🏽", "e\u0301", "字"]


@given(st.lists(st.sampled_from(UNITS), max_size=120).map("".join), st.integers(24, 60))
def test_pieces_fit_and_keep_every_character_and_mark_whole(text, limit):
    pieces = list(split_text(text, limit))
    assert all(0 < utf16_length(piece) <= limit for piece in pieces)
    assert re.sub(r"\s", "", "".join(pieces)) == re.sub(r"\s", "", text)
    for unit in ("[12]", "[3]", FAMILY, "🇮🇩", "👍🏽", "e\u0301"):
        assert sum(piece.count(unit) for piece in pieces) == text.count(unit)


def test_a_cut_prefers_the_end_of_a_sentence_with_its_mark():
    text = "Leave is fourteen days. [1] It may be carried over once."
    assert next(split_text(text, 40)) == "Leave is fourteen days. [1]"


def test_a_mark_does_not_open_a_piece():
    assert list(split_text("one two three four [1] five", 20)) == ["one two three", "four [1] five"]


def test_a_source_moves_to_the_next_message_together_with_its_quote():
    pages = paginate(Outgoing(text="word " * 12, citations=[CITATION]), 110, len)
    assert [[p.kind for p in page] for page in pages] == [["text"], ["heading", "source", "quote"]]


def test_a_quote_that_the_answer_already_gives_is_not_repeated():
    [page] = paginate(Outgoing(text=f"“{CITATION.quote}” [1]", citations=[CITATION]), 500, len)
    assert [paragraph.kind for paragraph in page] == ["text", "heading", "source"]


@pytest.mark.parametrize("url", ["javascript:alert(1)", "tg://user?id=1", "https://a@b.org", "x"])
def test_only_a_plain_web_address_is_linked(url):
    cited = CITATION.model_copy(update={"url": url})
    [page] = paginate(Outgoing(text="A [1]", citations=[cited]), 500, len)
    assert "link" not in [paragraph.kind for paragraph in page]


def test_a_page_cited_twice_has_one_button_and_a_text_file_has_none():
    others = [CITATION.model_copy(update=change) for change in ({"n": 2}, {"n": 3, "page": None})]
    buttons = page_buttons(Outgoing(citations=[CITATION, *others]))
    assert [button.sends for button in buttons] == ["/page 12 2"]


@pytest.mark.parametrize(
    "word",
    ["@admin", "a@b.org", "t.me/x", "www.ipc.nsw.gov.au", "пример.рф", "notes.md", "#tag", "/new"],
)
def test_what_a_service_would_link_is_found_without_its_punctuation(word):
    assert list(runs(f"See ({word}).")) == [("See (", False), (word, True), (").", False)]


@pytest.mark.parametrize(
    "text", ["Rp1.000.000.000", "dan/atau", "30/2019", "S.H., e.g. No.3", "sop.pdf", "$30", "#1"]
)
def test_ordinary_writing_is_left_alone(text):
    assert list(runs(text)) == [(text, False)]


def test_a_run_of_signs_is_read_in_one_pass():
    assert list(runs("#" * 500_000)) == [("#" * 500_000, False)]
