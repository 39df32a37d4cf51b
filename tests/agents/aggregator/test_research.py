"""The web beside the documents, through the real researcher, and turns that run twice."""

import threading

import pytest

from agents.document_tools import DocumentTools
from agents.research import open_researcher
from config.settings import Settings
from storage.work_state import open_work_state
from tests.agents.aggregator.papers import CUTI, OFFICE
from tests.servers.searxng import SearxngServer

SOP = {"sop.md": "# SOP Cuti 2022\n\nCuti tahunan adalah 12 hari kerja."}


@pytest.fixture
def web():
    with SearxngServer() as server:
        yield server


@pytest.fixture
def researcher(web, database, stores):
    return open_researcher(Settings(**web.settings), database, stores[1])


def publish(web, text, day):
    web.add(f"{web.url}/news", "Kabar Contoh", text, day and f"{day}T00:00:00")


@pytest.mark.parametrize("before", [["Berapa hari cuti tahunan?"], []])
def test_a_newer_page_follows_the_sop_with_its_link_and_date(either_way, web, researcher, before):
    publish(web, "Mulai tahun ini cuti tahunan menjadi 15 hari kerja.", "2025-02-03")
    talk = either_way(SOP, researcher)
    for question in before:
        talk.ask(question)
    reply = talk.ask("Apakah aturan ini masih berlaku?")
    assert reply.text.index("SOP Cuti 2022") < reply.text.index("Kabar Contoh (3 Februari 2025)")
    assert [(c.url, c.document_id is None) for c in reply.citations][1] == (f"{web.url}/news", True)
    assert [(c.newer, c.older) for c in reply.conflicts] == [(2, 1)]
    assert "12" not in " ".join(web.queries)


@pytest.mark.parametrize(
    ("text", "day", "conflicts"),
    [
        ("Cuti tahunan adalah 12 hari kerja.", "2025-02-03", 0),
        ("Cuti tahunan adalah 10 hari kerja.", "2015-02-03", 0),
        ("Cuti melahirkan adalah 90 hari.", "2025-02-03", 0),
        ("Cuti tahunan adalah 15 hari kerja.", None, 1),
    ],
)
def test_only_a_page_that_differs_and_may_be_newer_conflicts(
    converse, web, researcher, text, day, conflicts
):
    publish(web, text, day)
    reply = converse(SOP, researcher=researcher).ask("Berapa hari cuti tahunan yang terbaru?")
    assert reply.citations[0].document == "sop.md"
    assert len(reply.conflicts) == conflicts


def test_the_web_is_left_alone_while_the_documents_answer(converse, web, researcher):
    assert converse(SOP, researcher=researcher).ask("Berapa hari cuti tahunan?").citations
    assert web.queries == []


def test_the_web_answers_where_the_documents_are_silent(converse, web, researcher):
    publish(web, "Upah minimum provinsi adalah Rp5.000.000 per bulan.", "2025-02-03")
    reply = converse(SOP, researcher=researcher).ask("Berapa upah minimum provinsi?")
    assert reply.text.startswith("Dokumen tidak memuat hal ini.")
    assert reply.citations[0].quote == "Upah minimum provinsi adalah Rp5.000.000 per bulan."


def test_when_the_web_fails_the_documents_answer_and_say_so(converse, web, researcher):
    web.limited = True
    reply = converse(SOP, researcher=researcher).ask("Apakah cuti tahunan 12 hari masih berlaku?")
    assert reply.citations[0].document == "sop.md"
    assert "Pencarian web sedang tidak dapat dilakukan" in reply.text


def test_news_is_searched_for_while_the_documents_are(converse, researcher, monkeypatch):
    talk = converse(SOP, researcher=researcher)
    together = threading.Barrier(2, timeout=60)

    def meet(*arguments, **options):
        together.wait()
        return []

    monkeypatch.setattr(researcher, "research", meet)
    monkeypatch.setattr(talk.library, "search", meet)
    assert talk.ask("Apa berita terbaru?").outcome == "not_found"
    assert not together.broken


class CrashError(Exception):
    pass


def test_a_turn_that_runs_again_resumes_after_its_last_finished_step(
    converse, gemini, redis_url, monkeypatch
):
    talk = converse(CUTI, gemini)
    work_state = open_work_state(Settings(redis_url=redis_url))
    question = "Berapa hari cuti tahunan?"
    first, again = talk.begin(question), talk.begin(question)
    again.id = first.id

    def crash(*arguments):
        raise CrashError

    with monkeypatch.context() as patched:
        patched.setattr("agents.aggregator.steps.check_draft", crash)
        with pytest.raises(CrashError):
            DocumentTools(talk.library, None, work_state).ask(first, question)
    reply = DocumentTools(talk.library, None, work_state).ask(again, question)

    assert (talk.steps(), len(gemini.calls)) == (["check_answer"], 1)
    assert len(reply.conflicts) == 1
    assert again.passages == first.passages


def test_a_checkpoint_is_not_replayed_to_someone_who_has_lost_the_right(converse):
    talk = converse(OFFICE)
    question = "How much sick leave is there?"
    first = talk.begin(question)
    assert talk.tools.ask(first, question).citations
    talk.collections = ["nothing"]
    again = talk.begin(question)
    again.id = first.id
    assert not talk.tools.ask(again, question).citations
