"""`prune`: deletes what has outlived its use. Applications and documents are never pruned."""

from collections.abc import Callable
from datetime import timedelta

from config.settings import Settings
from jobs.scheduler import Job
from retrieval.library import Library
from storage.columns import now
from storage.database import Database

# Well past the last moment at which a service might deliver a message again.
_BOOKKEEPING = timedelta(days=30)


def prune(database: Database, keep: timedelta) -> int:
    old, settled = now() - keep, now() - _BOOKKEEPING
    with database.transaction() as tx:
        people = (tx.turns, tx.escalations, tx.search_history)
        bookkeeping = (tx.inbox, tx.outbox, tx.leases, tx.job_runs)
        return (
            sum(records.prune(old) for records in people)
            + sum(records.prune(settled) for records in bookkeeping)
            + tx.pairing_codes.prune()
        )


def job(settings: Settings, database: Database, library: Callable[[], Library]) -> Job:
    def run() -> str:
        rows = prune(database, timedelta(days=settings.keep_days)) + library().prune()
        return f"rows deleted: {rows}"

    return Job("prune", "daily at 03:00", {"hour": "3"}, timedelta(days=1), run)
