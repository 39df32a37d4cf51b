"""Lets a process that is shutting down leave a long job between two of its steps."""

import threading

from retrieval.ingestion.report import Progress


class Stopped(BaseException):
    """Not an `Exception`, which an ingestion would hold against the file in hand."""


class Stop(Progress):
    """As an ingestion's `Progress`, it is checked at each file and every few chunks."""

    def __init__(self) -> None:
        self._requested = threading.Event()

    def request(self) -> None:
        self._requested.set()

    def check(self) -> None:
        if self._requested.is_set():
            raise Stopped

    def file_begun(self, name: str) -> None:
        self.check()

    def file_advanced(self, share: float) -> None:
        self.check()
