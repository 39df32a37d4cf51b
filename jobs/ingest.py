"""`ingest`: keeps the default collection in step with the watched folder."""

from collections.abc import Callable
from datetime import timedelta
from pathlib import Path

from config.home import make_home
from config.settings import Settings
from jobs.scheduler import Job
from retrieval.library import Library
from storage.collections import DEFAULT_COLLECTION


def watched_folder(settings: Settings) -> Path:
    """Only the default one is created: any other that is missing may be an unmounted disk."""
    if settings.watch_folder:
        return settings.watch_folder
    folder = make_home(settings) / "documents"
    folder.mkdir(exist_ok=True)
    return folder


def job(settings: Settings, library: Callable[[], Library]) -> Job:
    def run() -> str:
        return library().sync(watched_folder(settings), DEFAULT_COLLECTION).summary()

    return Job("ingest", "every minute", {"minute": "*"}, timedelta(minutes=1), run)
