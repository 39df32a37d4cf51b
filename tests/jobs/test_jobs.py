from datetime import date, timedelta

from bot.clerk.post import Envelope, collect_for_owner, post_reminder
from gipa.casebook import Casebook
from jobs.prune import prune
from jobs.remind import remind
from storage.columns import now
from storage.turns import StoredTurn
from tests.gipa.samples import lodged


def store_lodged(database, owner, session_id):
    casebook = Casebook(owner)
    casebook.applications.append(lodged("federal", on="2027-02-01").application)
    with database.transaction() as tx:
        casebook.save(tx, {"session_id": session_id, "address": {"chat": 7}})


def test_each_reminder_goes_once_to_where_the_applicant_wrote_from(each_database):
    store_lodged(each_database, "telegram:7", "telegram:7")
    overdue = date(2027, 3, 4)

    sent = [remind(each_database, post_reminder, day) for day in (date(2027, 2, 2), *[overdue] * 2)]

    assert sent == [0, 1, 0]
    with each_database.reading() as tx:
        envelope = Envelope.model_validate_json(tx.outbox.head("telegram:7").payload)
    assert envelope.address == {"chat": 7}
    assert "3 March 2027" in envelope.message.text
    assert [file.media_type for file in envelope.message.files] == ["text/calendar"]


def test_the_owners_reminders_wait_to_be_collected(database):
    store_lodged(database, "owner", "cli:notes")
    remind(database, post_reminder, date(2027, 3, 4))

    with database.transaction() as tx:
        assert [len(collect_for_owner(tx)) for _ in range(2)] == [1, 0]


def test_pruning_takes_old_turns_but_not_those_in_a_history_nor_any_application(each_database):
    store_lodged(each_database, "owner", "cli:notes")
    turn = {"session_id": "s", "sender": "owner", "query": "q", "response": "r"}
    old = turn | {"created_at": now() - timedelta(days=400)}
    with each_database.transaction() as tx:
        tx.turns.add(StoredTurn(uid="old", standing="summary", **old))
        tx.turns.add(StoredTurn(uid="in history", **old))
        tx.turns.add(StoredTurn(uid="recent", standing="summary", **turn))

    assert prune(each_database, timedelta(days=365)) == 1

    with each_database.reading() as tx:
        assert tx.turns.get("old") is None
        assert len(tx.applications.of_owner("owner")) == 1
