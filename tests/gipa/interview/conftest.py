import pytest

from gipa.desk import Desk
from gipa.keywords import Definer
from tests.gipa.interview.chat import Chat


@pytest.fixture(scope="session")
def desk(tmp_path_factory):
    return Desk(tmp_path_factory.mktemp("home"), Definer(None))


@pytest.fixture
def chat(desk):
    return Chat(desk)
