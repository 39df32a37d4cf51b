"""The tools that the main agent may use step by step."""

import re

import pytest

from tests.agents.aggregator.papers import CUTI, OFFICE


def search(talk, query):
    """The id of each passage listed, with its entry."""
    listing = talk.tools.search_documents(talk.begin(query), query, "hybrid", 3)
    return dict(re.findall(r"^\[(\S+)\] (.*\n.*)", listing, re.MULTILINE))


def test_a_search_lists_passages_by_id_and_marks_the_outdated(converse):
    talk = converse(CUTI)
    listed = search(talk, "cuti tahunan")
    assert listed.keys() == talk.turn.passages.keys()
    outdated = {talk.turn.passages[id].source.name for id in listed if "(outdated)" in listed[id]}
    assert outdated == {"lama.md"}


@pytest.mark.parametrize(
    ("claim", "verdict"),
    [("Sick leave is ten days.", "Supported"), ("Sick leave is 20 days.", "Not")],
)
def test_a_claim_is_verified_against_retrieved_passages(converse, claim, verdict):
    talk = converse(OFFICE)
    ids = list(search(talk, "sick leave"))
    assert talk.tools.verify_claim(talk.turn, claim, ids).startswith(verdict)


def test_a_model_cannot_supply_its_own_evidence(converse):
    talk = converse(OFFICE)
    claim = "Sick leave is 99 days."
    assert talk.tools.verify_claim(talk.begin(claim), claim, [claim]).startswith("Not supported")
    reply = talk.tools.synthesize_answer(talk.turn, "How much sick leave is there?", [claim])
    assert "10 days" in reply.text


def test_an_answer_from_an_outdated_passage_still_leads_with_the_current_rule(converse):
    talk = converse(CUTI)
    old = [id for id, entry in search(talk, "cuti tahunan").items() if "(outdated)" in entry]
    reply = talk.tools.synthesize_answer(talk.turn, "Berapa hari cuti tahunan?", old)
    assert [citation.document for citation in reply.citations] == ["baru.md", "lama.md"]


@pytest.mark.parametrize(
    ("prose", "ending", "guardrails"),
    [
        ("You get ten days of sick leave.", "You get ten days of sick leave [1].", []),
        ("You get 15 days of sick leave.", "10 days a year.” [1]", ["unsupported_claim"]),
        ("You get ten days of sick leave [7].", "10 days a year.” [1]", ["unsupported_claim"]),
    ],
)
def test_the_main_agents_own_prose_is_cited_or_replaced(converse, prose, ending, guardrails):
    talk = converse(OFFICE)
    reply = talk.tools.check_free_text(talk.begin("How much sick leave is there?"), prose)
    assert reply.text.endswith(ending)
    assert reply.guardrails == guardrails


def test_a_query_gains_synonyms_and_the_documents_own_abbreviations(converse):
    talk = converse({"lpj.md": "Bendahara menyusun Laporan Pertanggungjawaban (LPJ) bulanan."})
    expanded = talk.tools.expand_query(talk.begin(""), "Kapan LPJ cuti?")
    assert "LPJ: Laporan Pertanggungjawaban" in expanded
    assert "cuti: leave" in expanded


@pytest.mark.parametrize(
    ("query", "parts"),
    [
        ("Berapa cuti dan siapa yang menyetujui?", ["Berapa cuti?", "siapa yang menyetujui?"]),
        ("When and where is the meeting?", ["When and where is the meeting?"]),
        ("Who pays? Who signs? Who files?", ["Who pays?", "Who signs?"]),
    ],
)
def test_a_compound_query_is_split(converse, query, parts):
    talk = converse({})
    assert talk.tools.decompose_query(talk.begin(query), query, 2).split("\n") == parts
