import pytest

from bot.channels.telegram import open_channel
from tests.bot.channels.rig import rigged
from tests.servers.telegram import TelegramServer


@pytest.fixture
def telegram():
    with TelegramServer() as server:
        yield server


@pytest.fixture
def idle(telegram):
    """The adapter, not yet listening."""
    with rigged(telegram, open_channel, telegram.environment) as rig:
        yield rig


@pytest.fixture
def bot(idle):
    with idle.listening():
        yield idle
