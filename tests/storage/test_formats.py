"""Data that each release wrote, as scripts/freeze-format stored it, still opens and works."""

import sqlite3
from contextlib import closing
from datetime import date
from pathlib import Path

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from sqlmodel import SQLModel

from bot.app import App
from bot.clerk.post import post_reminder
from bot.runtime.service import Service
from bot.searching import owner_scope
from config.settings import Settings
from jobs.remind import remind
from storage.migrate import revisions
from tests.servers.telegram import TOKEN, TelegramServer

FORMATS = Path(__file__).parent / "formats"


@pytest.fixture
def telegram():
    with TelegramServer() as server:
        yield server


@pytest.fixture(params=sorted(folder.name for folder in FORMATS.iterdir()))
def app(request, tmp_path, telegram):
    for script in (FORMATS / request.param).glob("*.sql"):
        with closing(sqlite3.connect(tmp_path / f"{script.stem}.sqlite")) as database:
            database.executescript(f"BEGIN; {script.read_text(encoding='utf-8')} COMMIT;")
    settings = Settings(home=tmp_path, telegram_bot_token=TOKEN, telegram_api_url=telegram.url)
    with App(settings) as app:
        yield app


def test_todays_format_is_among_them():
    folder = FORMATS / f"{revisions('records')[-1]}-{revisions('chunks')[-1]}"

    assert folder.is_dir(), "run scripts/freeze-format"


def test_its_tables_become_those_that_the_code_declares(app):
    with app.database.engine.connect() as connection:
        options = {"version_table": "records_version", "compare_type": False}
        context = MigrationContext.configure(connection, opts=options)

        assert compare_metadata(context, SQLModel.metadata) == []


def test_its_documents_conversations_and_waiting_work_carry_on(app, telegram):
    scope = owner_scope(app.database, None)
    for strategy in ("keyword", "vector"):
        [hit] = app.library.search("basement", scope, strategy=strategy, rerank="none")
        assert app.library.original(hit.source.id).name == "parking 🐨.md"

    def say(session, text):
        return app.direct.converse(f"cli:{session}", text).reply

    assert "Where do visitors park?" in say("short", "What did I ask first?").text
    assert "T1234" in say("long", "What is my ticket number?").text
    assert say("interview", "Transport for NSW").gipa.data["agency_name"] == "Transport for NSW"
    with app.database.reading() as tx:
        shapes = [type(tx.contexts.get(f"cli:{name}").data) for name in ("short", "long")]
    assert shapes == [list, dict]

    assert remind(app.database, post_reminder, date(2027, 3, 4)) == 1
    with Service(app, "worker").running():
        assert "3 March 2027" in telegram.replies(7)[0].text
        assert telegram.replies(8)[0].text == "A reply that waited."
        assert "basement" in telegram.replies(9)[0].text
