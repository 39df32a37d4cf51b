import pytest

from bot.channels.slack import open_channel
from tests.bot.channels.rig import rigged
from tests.servers.slack import SlackServer


@pytest.fixture
def slack():
    with SlackServer() as server:
        yield server


@pytest.fixture
def idle(slack):
    """The adapter, not yet listening."""
    with rigged(slack, open_channel, slack.environment) as rig:
        yield rig


@pytest.fixture
def bot(idle):
    with idle.listening():
        yield idle
