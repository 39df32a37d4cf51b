"""`ingest`: keeps the default collection in step with the watched folder."""

import logging
from collections.abc import Callable
from datetime import timedelta
from pathlib import Path

from config.home import make_home
from config.settings import Settings
from jobs.scheduler import Job
from retrieval.ingestion.parcel import HandOver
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


def job(settings: Settings, library: Callable[[], Library], hand_over: HandOver | None) -> Job:
    def run() -> str:
        report = library().sync(watched_folder(settings), DEFAULT_COLLECTION, hand_over)
        problems = log_problems(report)
        counts = f"added: {report.added}, updated: {report.updated}, removed: {report.removed}"
        return "; ".join([counts, *problems[:_PROBLEMS_KEPT]])

    return Job("ingest", "every minute", {"minute": "*"}, timedelta(minutes=1), run)
