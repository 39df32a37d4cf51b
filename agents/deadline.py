"""A limit on the whole of a call. HTTP time-outs only limit the wait for the next byte."""

import threading
from collections.abc import Callable
from concurrent.futures import Future
from typing import TypeVar

T = TypeVar("T")


def begin(work: Callable[[], T]) -> Future[T]:
    """Runs `work` on a thread of its own, which neither a caller nor an exit has to wait for."""
    outcome: Future[T] = Future()

    def run() -> None:
        try:
            outcome.set_result(work())
        except Exception as error:
            outcome.set_exception(error)

    threading.Thread(target=run, name="kerani-call", daemon=True).start()
    return outcome
