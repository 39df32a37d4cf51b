from contextlib import ExitStack, closing

import pytest

from config.settings import Settings
from retrieval.library import open_library
from retrieval.models import Models


@pytest.fixture(scope="session")
def models():
    return Models(Settings())


@pytest.fixture
def reopen(settings, database, models):
    """Opens the same library as another process would, perhaps with other settings."""
    with ExitStack() as stack:

        def open_again(models=models, **changes):
            library = open_library(settings.model_copy(update=changes), database, models)
            return stack.enter_context(closing(library))

        yield open_again


@pytest.fixture
def library(reopen):
    return reopen()


@pytest.fixture
def folder(tmp_path):
    path = tmp_path / "documents"
    (path / "hr").mkdir(parents=True)
    (path / "parking.txt").write_text("Staff park in the basement.")
    (path / "hr" / "leave.md").write_text("Annual leave is 12 days.")
    return path
