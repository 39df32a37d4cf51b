import json
import threading

import pytest

from bot.channels.base import Delivery
from bot.channels.gmail.channel import GmailChannel
from bot.channels.gmail.mailbox import Mailbox
from bot.messages import Incoming
from tests.servers.gmail import GmailServer


class Core:
    """Drives the channel as the core does, one poll at a time, and keeps what it is handed."""

    def __init__(self, gmail, token_file):
        self.gmail, self.token_file = gmail, token_file
        self.accepted, self.values = [], {}
        self.restart()

    def accept(self, message):
        self.accepted.append(Incoming.model_validate_json(message.model_dump_json()))

    def recall(self, key):
        return self.values.get(key)

    def remember(self, key, value):
        self.values[key] = value

    def restart(self, timeout_seconds=60):
        mailbox = Mailbox(self.token_file, self.gmail.url, timeout_seconds)
        self.channel = GmailChannel(mailbox, poll_seconds=0)

    def poll(self):
        """The messages that one poll hands over."""
        before, stop = len(self.accepted), threading.Event()
        stop.wait = lambda seconds: stop.set()
        self.channel.listen(self, stop)
        return self.accepted[before:]

    def texts(self):
        return [message.text for message in self.poll()]

    def read(self, *arguments, **mail):
        """The message that one arriving mail becomes."""
        self.gmail.receive(*arguments, **mail)
        [message] = self.poll()
        return message

    def send(self, outgoing, to=None, key="outbox-1", maybe_sent=False):
        [part] = json.loads(json.dumps(self.channel.render(outgoing)))
        self.channel.send(Delivery(key, to.place.address if to else {}, part, maybe_sent))


@pytest.fixture
def gmail():
    with GmailServer() as server:
        yield server


@pytest.fixture
def unconnected(gmail, tmp_path):
    gmail.environment(tmp_path)
    core = Core(gmail, tmp_path / "gmail-token.json")
    yield core
    core.channel.close()


@pytest.fixture
def core(unconnected):
    unconnected.poll()
    return unconnected
