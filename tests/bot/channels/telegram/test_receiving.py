import json

import pytest

from bot.channels.base import RejectedError
from bot.channels.telegram import open_channel
from config.errors import UnavailableError
from tests.bot.channels.rig import rigged
from tests.support import eventually


def test_it_is_off_without_a_token(settings):
    assert open_channel(settings) is None


def test_a_wrong_token_is_named_but_not_shown(telegram):
    wrong = telegram.environment | {"TELEGRAM_BOT_TOKEN": "1:wrong"}
    with rigged(telegram, open_channel, wrong) as bot, pytest.raises(RejectedError) as refusal:
        bot.channel.check()
    assert "TELEGRAM_BOT_TOKEN" in str(refusal.value)
    assert "1:wrong" not in str(refusal.value)


def test_check_names_the_bot(idle):
    assert idle.channel.check() == "@kerani_bot"


def test_an_update_is_confirmed_only_once_it_is_stored(telegram, bot):
    bot.inbox.down = True
    telegram.say("Halo")
    eventually(lambda: bot.inbox.refusals >= 3)
    assert len(telegram.pending) == 1
    bot.inbox.down = False
    assert bot.texts() == ["Halo"]


def test_a_backlog_arrives_whole_and_in_order(telegram, idle):
    for number in range(230):
        telegram.say(str(number))
    with idle.listening():
        assert idle.texts() == [str(number) for number in range(230)]


@pytest.mark.parametrize(
    "update",
    [{"message": {"text": "no chat"}}, {"message": 3}, {"callback_query": {}}, {"novelty": {}}],
)
def test_an_unreadable_update_does_not_block_the_next(telegram, bot, update):
    telegram.push(**update)
    telegram.say("Halo")
    assert bot.texts() == ["Halo"]


def test_a_message_survives_a_field_that_the_sdk_cannot_parse(telegram, bot):
    telegram.say("Halo", story={"new": "shape"})
    assert bot.texts() == ["Halo"]


def test_half_an_emoji_is_replaced(telegram, bot):
    telegram.say("Halo \ud83d")
    assert bot.texts() == ["Halo \ufffd"]


def test_a_message_that_the_core_cannot_take_is_kept_as_unsupported(telegram, bot):
    accept = bot.inbox.accept
    bot.inbox.accept = lambda message: int("x") if message.text == "poison" else accept(message)
    telegram.say("poison")
    telegram.say("Halo")
    assert [(m.text, m.unsupported) for m in bot.received()] == [("", True), ("Halo", False)]


def test_lower_update_ids_after_a_quiet_spell_are_received(telegram, idle):
    telegram.longest_poll = 0.01
    telegram.say("before")
    with idle.listening():
        telegram.settle()
        eventually(lambda: "offset" not in telegram.called("getUpdates")[-1])
        telegram.next_update_id = 5
        telegram.say("after")
        assert idle.texts() == ["before", "after"]


@pytest.mark.parametrize("fault", [429, 500, "lost", "Conflict: terminated by other getUpdates"])
@pytest.mark.filterwarnings("ignore:.*retry_after")
def test_a_failed_poll_reaches_the_core_and_loses_nothing(telegram, idle, fault):
    telegram.fail("getUpdates", fault)
    telegram.say("Halo")
    with idle.listening():
        assert idle.texts() == ["Halo"]
    assert len(idle.errors) == 1


def test_an_old_webhook_is_removed_and_its_updates_kept(telegram, idle):
    telegram.webhook = {"url": "https://old.example"}
    telegram.say("Halo")
    with idle.listening():
        assert idle.texts() == ["Halo"]


@pytest.mark.parametrize("fault", ["missing", "hang", 500])
def test_nothing_optional_holds_up_a_reply(telegram, idle, fault):
    needed = {"getMe", "getUpdates", "sendMessage"}
    telegram.chaos = lambda method: None if method in needed else fault
    telegram.say("Halo")
    with idle.listening():
        [asked] = idle.received()
        idle.channel.show_work(asked)
        [question] = idle.reply(asked.place.address, choices=["Ya"])
        telegram.press(question, "Ya")
        assert idle.texts() == ["Halo", "Ya"]
    assert not idle.errors


def test_the_menu_is_published_in_both_languages(telegram, bot):
    telegram.wait_for(lambda: len(telegram.called("setMyCommands")) == 2)
    assert [menu.get("language_code") for menu in telegram.called("setMyCommands")] == [None, "id"]


class TestWebhook:
    @pytest.fixture
    def hooked(self, telegram):
        hook = {"KERANI_TELEGRAM_WEBHOOK_URL": "https://kerani.example/"}
        with rigged(telegram, open_channel, telegram.environment | hook) as rig, rig.listening():
            telegram.wait_for(lambda: telegram.webhook)
            telegram.say("Halo")
            yield rig

    def post(self, bot, secret=None, body=None):
        secret = bot.server.webhook["secret_token"] if secret is None else secret
        body = body or json.dumps(bot.server.pending[0]).encode()
        headers = {"X-Telegram-Bot-Api-Secret-Token": secret}
        return bot.channel.receive_hook(bot.inbox, headers, body)[0]

    def test_it_is_registered_and_takes_updates(self, telegram, hooked):
        assert telegram.webhook["url"] == "https://kerani.example/telegram/webhook"
        assert self.post(hooked) == 200
        assert [message.text for message in hooked.inbox.messages] == ["Halo"]
        assert not telegram.called("getUpdates")

    @pytest.mark.parametrize("secret", ["", "guess", "é"])
    def test_a_wrong_secret_is_refused(self, hooked, secret):
        assert self.post(hooked, secret) == 403
        assert not hooked.inbox.messages

    def test_nothing_is_acknowledged_while_the_store_is_down(self, hooked):
        hooked.inbox.down = True
        with pytest.raises(UnavailableError):
            self.post(hooked)

    @pytest.mark.parametrize(("body", "status"), [(b"{", 400), (b"[]", 200), (b"null", 200)])
    def test_junk_is_not_stored(self, hooked, body, status):
        assert self.post(hooked, body=body) == status
        assert not hooked.inbox.messages

    def test_the_route_is_closed_while_polling(self, idle):
        assert idle.channel.receive_hook(idle.inbox, {}, b"{}")[0] == 404
