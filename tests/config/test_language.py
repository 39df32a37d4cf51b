import pytest

from config.language import detect_language


@pytest.mark.parametrize(
    ("text", "language"),
    [
        ("Saya ingin membuat GIPA request", "id"),
        ("makasih ya", "id"),
        ("tunjangan perjalanan dinasnya", "id"),
        ("What does Pasal 5 say?", "en"),
        ("When is the quarterly PNBP realisation report due?", "en"),
    ],
)
def test_the_language_is_told_from_common_words(text, language):
    assert detect_language(text, "en") == detect_language(text, "id") == language


def test_a_name_leaves_the_language_as_it_was():
    assert [detect_language("Dewi Example", default) for default in ("id", "en")] == ["id", "en"]
