"""`kerani search`."""

import json

import pytest
from click.testing import CliRunner

from bot.cli import kerani


@pytest.fixture
def search(tmp_path):
    def run(*arguments):
        return CliRunner().invoke(kerani, ["search", *arguments])

    (tmp_path / "rules.md").write_text("# Rules\n\n## Parking\n\nParking is \x1b[2Jfree.")
    assert CliRunner().invoke(kerani, ["ingest", "rules.md"]).exit_code == 0
    return run


def test_each_query_of_a_file_gets_one_json_line(search, tmp_path):
    (tmp_path / "q.jsonl").write_text('{"_id": "a", "text": "parkir"}\n{"_id": "b", "text": "?"}\n')
    first, second = map(json.loads, search("--queries", "q.jsonl", "--json").stdout.splitlines())
    hit = first["hits"][0]
    assert list(first) == ["_id", "ms", "hits"]
    assert list(hit) == ["source_id", "document", "page", "locator", "score", "text"]
    assert (first["_id"], hit["document"], hit["locator"]) == ("a", "rules.md", "Parking")
    assert (second["_id"], second["hits"]) == ("b", [])


def test_people_get_a_numbered_list_and_a_line_for_each_mistake(search):
    listing = search("parking", "--strategy", "keyword", "--rerank", "none").stdout
    assert listing.startswith("1. rules.md, Parking")
    assert "\x1b" not in listing
    assert search().exit_code == search("x", "--top-k", "0").exit_code == 2
    unknown, missing = search("x", "--collection", "rulez"), search("--queries", "none.jsonl")
    assert unknown.exit_code == missing.exit_code == 1
    assert "compliance_docs" in unknown.stderr
    assert "none.jsonl" in missing.stderr
