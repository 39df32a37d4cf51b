import json

import pytest

from config.errors import ModelError
from tests.gipa.interview.chat import people

RAMBLING = "honestly whoever signed it off, which was presumably the chief engineer I guess"


class Scripted:
    def __init__(self, reply):
        self.reply, self.steps = reply, []

    def complete(self, step, instructions, material):
        self.steps.append(step)
        if isinstance(self.reply, Exception):
            raise self.reply
        return self.reply if isinstance(self.reply, str) else f"```{json.dumps(self.reply)}```"


def with_model(chat, reply):
    chat.setting["model"] = model = Scripted(reply)
    return model


def test_an_answer_that_the_rules_read_costs_no_call(chat):
    model = with_model(chat.at("applicant_name"), {})
    chat.say("Dewi Example, saya journalist dari Harian Contoh")
    assert model.steps == []


def test_the_model_points_at_words_that_the_rules_could_not_place(chat):
    target = {"name": "chief engineer", "role": "Director", "direction": "sender"}
    model = with_model(chat.at("targets"), {"targets": [target]})
    assert chat.changes(RAMBLING) == {"targets": people("Chief Engineer:sender")}
    assert model.steps == ["read_answer"]


@pytest.mark.parametrize(
    "reply",
    [
        {"targets": [{"name": "Minister"}], "keywords": ["bridge"]},
        {"agency_email": "gipa@agency.example", "applicant_contact": "engineer"},
        {"applicant_name": "Somebody Else", "agency_name": "chief engineer"},
        {"targets": "engineer", "keywords": [7, {}], "applicant_type": ["student"]},
        "Sorry, I cannot help.",
        "{not json}",
        ModelError("the model is down"),
    ],
)
def test_nothing_is_stored_that_the_person_did_not_say(chat, reply):
    with_model(chat.at("targets"), reply)
    assert chat.changes(RAMBLING) == {}
    assert chat.application.asking == "targets"


def test_a_model_cannot_make_a_name_of_a_refusal(chat):
    with_model(chat.at("applicant_name"), {"applicant_name": "mind your own business"})
    assert chat.changes("mind your own business, nosy parker") == {}


def test_a_failed_model_leaves_what_the_rules_found(chat):
    with_model(chat.at("applicant_name"), ModelError("the model is down"))
    message = "Jo Example. Lovely sunny weather down near the harbour beaches"
    assert chat.changes(message) == {"applicant_name": "Jo Example"}


def test_an_answer_costs_one_call_even_when_definitions_are_due(chat):
    model = with_model(chat.at("confirm", targets=[]), {"targets": [{"name": "chief engineer"}]})
    assert chat.say(RAMBLING).application.asking == "confirm"
    assert model.steps == ["read_answer"]


def test_definitions_come_from_the_model_when_the_call_is_free(chat):
    model = with_model(chat.at("applicant_contact"), {"koala": ["drop bear"], "habitat": []})
    assert "koala: drop bear" in chat.say("dewi@example.org").text
    assert model.steps == ["define_keywords"]
