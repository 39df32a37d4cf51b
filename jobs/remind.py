"""`remind`: tells applicants of their dates. It writes to the outbox, and calls no channel."""

from collections.abc import Callable
from contextlib import suppress
from datetime import date, timedelta
from typing import Any

from config.clock import today
from config.language import Language
from gipa.casebook import Casebook
from gipa.tracking.reminders import due_reminders
from gipa.visit import DeskReply
from jobs.scheduler import Job
from jobs.stopping import Stop
from storage.database import Database, Transaction
from storage.repository import StaleError

# Takes the stored reply address and the applicant.
Post = Callable[[Transaction, dict[str, Any], str, DeskReply, Language], None]


def remind(database: Database, post: Post, day: date) -> int:
    """Each reminder is posted in the transaction that marks it as told, so it goes once."""
    with database.reading() as tx:
        rows = tx.applications.due(day)
    posted = 0
    for row in rows:
        casebook = Casebook(row.owner, [row])
        (application,) = casebook.applications
        reminders = due_reminders(application, day)
        # If the applicant has just changed it, the next run looks again.
        with suppress(StaleError), database.transaction() as tx:
            casebook.save(tx, row.reply_to)
            for reminder in reminders:
                post(tx, row.reply_to, row.owner, reminder, application.language)
            posted += len(reminders)
    return posted


def job(database: Database, post: Post) -> Job:
    def run(_stop: Stop) -> str:
        return f"reminders sent: {remind(database, post, today())}"

    return Job("remind", "hourly, 08:00 to 20:00", {"hour": "8-20"}, timedelta(hours=1), run)
