"""`ingest`: keeps the default collection in step with the watched folder."""

import logging
from collections.abc import Callable
from datetime import timedelta
from pathlib import Path

from config.home import make_home
from config.settings import Settings
from jobs.scheduler import Job
from jobs.stopping import Stop
from retrieval.ingestion.parcel import HandOver, Parcel
from retrieval.ingestion.report import IngestReport
from retrieval.library import Library
from storage.collections import DEFAULT_COLLECTION

log = logging.getLogger(__name__)

_PROBLEMS_KEPT = 5


def watched_folder(settings: Settings) -> Path:
    """Only the default one is created: any other that is missing may be an unmounted disk."""
    if settings.watch_folder:
        return settings.watch_folder
    folder = make_home(settings) / "documents"
    folder.mkdir(exist_ok=True)
    return folder


def log_problems(report: IngestReport) -> list[str]:
    problems = [*(failure.reason for failure in report.failures), *report.warnings]
    for problem in problems:
        log.warning("%s", problem)
    return problems


def job(
    settings: Settings, library: Callable[[], Library], new_batch: Callable[[], HandOver] | None
) -> Job:
    """Without `new_batch`, this process indexes every file itself."""

    def run(stop: Stop) -> str:
        hand_over = new_batch() if new_batch else None
        with_workers: list[str] = []

        def offer(parcel: Parcel) -> bool:
            if taken := bool(hand_over and hand_over(parcel)):
                with_workers.append(parcel.origin)
            return taken

        report = library().sync(watched_folder(settings), DEFAULT_COLLECTION, offer, stop)
        problems = log_problems(report)
        counts = f"added: {report.added}, updated: {report.updated}, removed: {report.removed}"
        if with_workers:
            counts += f", left to the workers: {len(with_workers)}"
        return "; ".join([counts, *problems[:_PROBLEMS_KEPT]])

    return Job("ingest", "every minute", {"minute": "*"}, timedelta(minutes=1), run)
