import json

import pytest

from bot.channels.base import Delivery, RejectedError, RetryLaterError, former_id_key
from bot.messages import Outgoing
from config.errors import InputError
from config.files import File
from tests.bot.channels.rig import CITATION, HOSTILE
from tests.servers.slack import MENTION

DIRECT = {"channel": "DU7"}
LETTER = File(name="letter.pdf", media_type="application/pdf", content=b"%PDF\xff")


def test_an_answer_has_its_sources_beneath_it_and_buttons(idle):
    [sent] = idle.reply(DIRECT, "14 days [1].", citations=[CITATION], turn_id="t1")
    assert sent.text == (
        "14 days [1].\n\nSources\n[1] sop-cuti.pdf, Pasal 4, p. 2\nCuti tahunan 14 hari kerja."
    )
    assert sent.quotes == [CITATION.quote]
    assert list(sent.buttons.values()) == ["/page 12 2", "/feedback up t1", "/feedback down t1"]


def test_a_documents_text_stays_text_and_notifies_nobody(idle):
    cited = CITATION.model_copy(update={"quote": f"{HOSTILE}!", "document": HOSTILE})
    [sent] = idle.reply(DIRECT, HOSTILE, citations=[cited])
    assert (sent.text.count(HOSTILE), sent.live) == (3, [])
    assert "<!channel>" not in json.dumps(sent.params)


def test_a_web_source_is_linked(idle):
    cited = CITATION.model_copy(update={"url": "https://news.example.org/a"})
    assert idle.reply(DIRECT, "News [1]", citations=[cited])[0].live == [cited.url]


def test_commands_are_named_as_they_can_be_typed(idle):
    [sent] = idle.reply(DIRECT, "Send /new or (/pair CODE), and/or see /srv/data and /other.")
    assert sent.text == "Send !new or (!pair CODE), and/or see /srv/data and /other."


@pytest.mark.parametrize(
    "text", ["word " * 700, "😀" * 4500, "<&>" * 4000, "a.org " * 900, 'a"\n' * 5001], ids=len
)
def test_a_long_reply_is_split_and_never_refused(slack, idle, text):
    pieces = idle.reply(DIRECT, text, choices=["Yes"])
    assert "".join("".join(piece.text for piece in pieces).split()) == "".join(text.split())
    assert [bool(piece.buttons) for piece in pieces][-2:] == [False, True]
    assert slack.refused == []


def test_refused_blocks_are_not_sent_again(slack, idle):
    slack.fail("chat.postMessage", "invalid_blocks")
    [sent] = idle.reply(DIRECT, HOSTILE)
    assert (sent.text, sent.live) == (HOSTILE, [])
    assert "blocks" not in sent.params


@pytest.mark.parametrize("choice", ["Yes", "Department of Example Industries " * 4])
def test_a_choice_comes_back_once_and_replaces_the_buttons(slack, bot, choice):
    [question] = bot.reply(DIRECT, choices=[choice, "No"])
    for _ in range(2):
        slack.press(question, next(iter(question.buttons)))
    assert bot.texts() == [choice]
    blocks = str(json.loads(bot.wait_for_call("chat.update")["blocks"]))
    assert "✓" in blocks
    assert "button" not in blocks


def test_a_person_in_a_channel_can_be_reached_alone(slack, bot):
    slack.say(f"{MENTION} hi", channel="C1")
    alone = bot.received()[0].private_place
    text, file = bot.reply(alone.address, files=[LETTER])
    assert alone.session_id == "slack:T1:DU7"
    assert (text.chat, text.thread, file.chat) == ("DU7", None, "DU7")
    assert file.file == (LETTER.name, LETTER.content)


def test_text_reaches_a_person_even_when_no_conversation_can_be_opened(slack, idle):
    slack.scopes.remove("im:write")
    assert idle.reply({"channel": "U7"})[0].chat == "DU7"


@pytest.mark.parametrize(
    ("fault", "seconds"), [(429, 17), (500, None), ("lost", None), ("internal_error", None)]
)
def test_a_passing_failure_is_left_to_the_outbox(slack, idle, fault, seconds):
    slack.retry_after = 17
    slack.fail("chat.postMessage", fault)
    with pytest.raises(RetryLaterError) as failure:
        idle.reply(DIRECT)
    assert (failure.value.seconds, len(slack.called("chat.postMessage"))) == (seconds, 1)


def test_a_permanent_failure_names_its_cause(slack, idle):
    slack.fail("chat.postMessage", "is_archived")
    slack.scopes.remove("files:write")
    with pytest.raises(RejectedError, match="is_archived"):
        idle.reply(DIRECT)
    with pytest.raises(RejectedError, match="files:write"):
        idle.reply(DIRECT, files=[LETTER])


def test_one_chat_being_rate_limited_leaves_the_others_free(slack, idle):
    slack.pace = 3600
    idle.reply(DIRECT)
    with pytest.raises(RetryLaterError):
        idle.reply(DIRECT)
    assert idle.reply({"channel": "DU8"})


def test_the_owner_can_name_a_channel(idle):
    assert idle.reply(idle.channel.address_for("slack:T1:C1"))[0].chat == "C1"
    with pytest.raises(InputError, match="CHANNEL_ID"):
        idle.channel.address_for("slack:#general")


class TestRetry:
    def fail_then_retry(self, bot, method, fault, message, channel="C1"):
        bot.server.say(f"{MENTION} hi", channel=channel)
        address = bot.received()[0].place.address
        [earlier] = bot.reply(address, "Hello.")
        [part] = bot.channel.render(message)
        bot.server.fail(method, fault)
        with pytest.raises(RetryLaterError):
            bot.channel.send(Delivery("key", address, part))
        bot.channel.send(Delivery("key", address, part, maybe_sent=True))
        return [sent for sent in bot.server.sent if sent is not earlier]

    @pytest.mark.parametrize("channel", ["C1", "DU7"])
    @pytest.mark.parametrize("fault", ["lost", 500])
    @pytest.mark.parametrize(
        ("method", "message"),
        [
            ("chat.postMessage", Outgoing(text="Hello.")),
            ("files.completeUploadExternal", Outgoing(files=[LETTER])),
        ],
    )
    def test_a_send_arrives_exactly_once(self, bot, method, fault, message, channel):
        assert len(self.fail_then_retry(bot, method, fault, message, channel)) == 1

    def test_the_search_goes_past_the_first_page(self, slack, bot):
        asked = slack.say(f"{MENTION} hi", channel="C1")
        for _ in range(210):
            slack.say("beep", channel="C1", thread=asked["ts"], bot_id="B9")
        assert len(self.fail_then_retry(bot, "chat.postMessage", "lost", Outgoing(text="A"))) == 1

    def test_where_slack_will_not_tell_the_reply_is_sent(self, slack, bot):
        slack.fail("conversations.replies", "missing")
        assert len(self.fail_then_retry(bot, "chat.postMessage", 500, Outgoing(text="A"))) == 1


def test_a_direct_chat_is_linked_to_the_id_that_stood_in_for_it(slack, idle):
    slack.scopes.remove("im:write")
    with idle.listening():
        slack.say(f"{MENTION} I want to make a GIPA request", channel="C1")
        slack.say("Transport for NSW")
        begun, answered = idle.received()

    assert begun.private_place.session_id != answered.place.session_id
    former = idle.inbox.recall(former_id_key(answered.place.session_id))
    assert former == begun.private_place.session_id
