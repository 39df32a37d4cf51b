import pytest

from agents.gipa_tools import ApplicationTools
from agents.main_agent.supervisor import MAX_STEPS
from config.errors import ModelError
from tests.servers.model import Fault, Use

LEAVE = "How many days of annual leave does each employee have?"
START = "I want to make a GIPA request"
SEARCH = Use("search_documents", query="annual leave", top_k=900)


def steps(reply):
    return [step.step for step in reply.trace]


def test_the_model_is_offered_eleven_tools_and_no_say_over_rights(meet, gemini):
    meet(gemini).say(START)
    declared = gemini.calls[0].body["tools"][0]["functionDeclarations"]
    assert {d["name"]: set(d.get("parameters", {}).get("properties", [])) for d in declared} == {
        "ask_aggregator": {"question"},
        "search_documents": {"query", "strategy", "top_k"},
        "expand_query": {"query"},
        "decompose_query": {"query", "max_sub_questions"},
        "verify_claim": {"claim", "context"},
        "synthesize_answer": {"question", "sources"},
        "gipa_start_request": set(),
        "gipa_process_answer": set(),
        "gipa_check_status": set(),
        "gipa_generate_document": set(),
        "gipa_expand_keywords": {"keywords"},
    }


def test_warming_up_calls_no_model(meet, gemini):
    for person in (meet(), meet(gemini)):
        person.assistant.warm_up()
    assert not gemini.calls


def test_a_plain_question_takes_two_calls_and_traces_their_tokens(meet, each_server):
    reply = meet(each_server).say(LEAVE)
    assert (reply.outcome, len(each_server.calls)) == ("answered", 2)
    assert sum(step.input_tokens for step in reply.trace) == sum(
        c.tokens for c in each_server.calls
    )


def test_an_interview_starts_by_a_tool_call_and_its_answers_skip_routing(meet, each_server):
    person = meet(each_server)
    assert steps(person.say(START)) == ["main_agent", "gipa_start_request"]
    reply = person.say("Transport for NSW")
    assert reply.gipa.data["agency_name"] == "Transport for NSW"
    assert "main_agent" not in steps(reply)


def test_parallel_look_ups_go_back_to_the_model_with_their_signature(meet, each_server):
    each_server.script([SEARCH, Use("expand_query", query="cuti tahunan")])
    reply = meet(each_server).say(LEAVE)
    assert set(each_server.calls[1].results) == {"search_documents", "expand_query"}
    assert "synthesize_answer" in steps(reply)
    assert (reply.outcome, reply.citations[0].document) == ("answered", "leave.md")


def test_the_other_look_ups_reach_the_aggregator(meet, gemini):
    def verify(call):
        passage = call.results["search_documents"].split()[0]
        return Use("verify_claim", claim="Annual leave is 21 working days.", context=[passage])

    split = Use("decompose_query", query="Where do staff park? How long is annual leave?")
    gemini.script([SEARCH, split], verify)
    meet(gemini).say(LEAVE)
    assert len(gemini.calls[1].results["decompose_query"].splitlines()) == 2
    assert gemini.calls[2].results["verify_claim"].startswith("Not supported")


@pytest.mark.parametrize(
    "mistake",
    [
        Use("delete_everything"),
        Use("ask_aggregator"),
        Use("search_documents", query="x", strategy="guess"),
    ],
)
def test_a_wrong_tool_or_argument_goes_back_to_the_model(meet, gemini, mistake):
    gemini.script(mistake)
    reply = meet(gemini).say(LEAVE)
    assert mistake.name in gemini.calls[1].results
    assert reply.outcome == "answered"
    assert "without it" not in reply.text


def test_arguments_cannot_widen_a_search(meet, gemini):
    gemini.script(
        Use("search_documents", query="director's salary", collection="board", runtime={})
    )
    reply = meet(gemini).say("What is the director's salary?")
    assert reply.outcome == "not_found"
    assert "987" not in "".join(call.text for call in gemini.calls)


def test_two_questions_at_once_give_one_reply_that_cites_both(meet, gemini):
    questions = [LEAVE, "Where do staff park?"]
    gemini.script([Use("ask_aggregator", question=question) for question in questions])
    reply = meet(gemini).say(" ".join(questions))
    assert steps(reply).count("ask_aggregator") == 1
    assert "leave.md" in {citation.document for citation in reply.citations}


def test_several_desk_calls_at_once_apply_the_message_once(meet, gemini):
    start = Use("gipa_start_request")
    gemini.script([Use("gipa_process_answer"), start, start, Use("ask_aggregator", question=LEAVE)])
    person = meet(gemini)
    reply = person.say(f"{START}. Also: {LEAVE}")
    assert [step for step in steps(reply) if step.startswith("gipa")] == ["gipa_start_request"]
    assert len(person.applications) == 1
    assert reply.citations
    assert reply.gipa.status == "collecting"


def test_after_reading_a_passage_the_model_cannot_reach_the_desk(meet, gemini):
    gemini.script(SEARCH, Use("gipa_start_request"))
    person = meet(gemini)
    assert person.say(LEAVE).outcome == "answered"
    assert not any(tool.startswith("gipa") for tool in gemini.calls[1].tools)
    assert person.applications == []


@pytest.mark.parametrize(
    "prose", ["Each employee has 21 days of annual leave [1].", "Yes.", "Anything else?"]
)
def test_the_models_own_prose_gives_way_to_the_documents(meet, gemini, prose):
    gemini.script(prose)
    reply = meet(gemini).say(LEAVE)
    assert "12 working days" in reply.text
    assert prose not in reply.text
    assert reply.citations


@pytest.mark.parametrize("prose", ["The capital of France is Paris.", "Yes, of course, okay?"])
def test_prose_that_no_document_bears_out_is_not_shown(meet, gemini, prose):
    gemini.script(prose)
    reply = meet(gemini).say("What is the capital of France?")
    assert reply.outcome == "not_found"
    assert prose not in reply.text


def test_the_model_may_ask_back_when_the_documents_have_nothing(meet, gemini):
    gemini.script("Which form do you mean?")
    reply = meet(gemini).say("Where is the thing?")
    assert (reply.text, reply.outcome) == ("Which form do you mean?", "chat")


@pytest.mark.parametrize(
    "step", ["Certainly! Which agency?", Use("ask_aggregator", question=START)]
)
def test_an_interview_starts_though_the_model_chats_or_searches(meet, gemini, step):
    gemini.script(step)
    assert meet(gemini).say(START).gipa.status == "collecting"


@pytest.mark.parametrize("fault", [fault for fault in Fault if fault is not Fault.HANG])
def test_any_fault_ends_in_the_rules_reply_and_says_so(meet, gemini, fault):
    gemini.default = fault
    reply, by_rules = meet(gemini).say(LEAVE), meet().say(LEAVE)
    answer, notice = reply.text.rsplit("\n\n", 1)
    assert (answer, reply.citations) == (by_rules.text, by_rules.citations)
    assert notice.startswith("(The language model")
    assert len(gemini.calls) <= 2


def test_a_hanging_model_does_not_stop_an_interview(meet, gemini):
    gemini.default = Fault.HANG
    reply = meet(gemini, model_timeout_seconds=0.2).say("Saya ingin membuat GIPA request")
    assert reply.gipa.status == "collecting"
    assert "(Model bahasa terlalu lama" in reply.text


def test_a_failure_inside_a_tool_is_told_once_and_the_next_turn_tries_again(meet, gemini):
    gemini.script(Use("ask_aggregator", question=LEAVE), Fault.SAFETY)
    person = meet(gemini)
    first, second = person.say(LEAVE), person.say(LEAVE)
    assert (first.outcome, first.text.count("language model")) == ("answered", 1)
    assert "language model" not in second.text


def test_a_tools_effect_is_undone_before_the_rules_start_over(meet, gemini, monkeypatch):
    start = ApplicationTools.start_request

    def start_then_fail(self, turn):
        start(self, turn)
        turn.applications[0].request.agency_name = "Half done"
        raise ModelError("lost")

    monkeypatch.setattr(ApplicationTools, "start_request", start_then_fail)
    person = meet(gemini)
    person.say(START)
    assert [application.request.agency_name for application in person.applications] == [None]


def test_a_model_that_never_finishes_is_stopped(meet, gemini):
    gemini.default = SEARCH
    reply = meet(gemini).say(LEAVE)
    assert (reply.outcome, len(gemini.calls)) == ("answered", MAX_STEPS)
    assert "too many steps" in reply.text


def test_over_the_daily_cap_the_rules_answer(meet, gemini):
    reply = meet(gemini, daily_tokens=0).say(LEAVE)
    assert (reply.outcome, gemini.calls) == ("answered", [])
    assert "today's tokens" in reply.text
