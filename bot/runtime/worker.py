"""Runs the turns that wait in the inbox."""

import logging
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager

from bot.channels.base import Channel
from bot.clerk import phrases
from bot.clerk.arrival import Arrival
from bot.clerk.clerk import Clerk, Errand
from bot.clerk.post import post
from bot.messages import Incoming, Outgoing
from bot.runtime.courier import Courier
from bot.runtime.lanes import Claim, Lanes, backoff
from config.errors import KeraniError, UnavailableError
from config.language import detect_language
from storage.database import Transaction
from storage.queues import Item
from storage.repository import StaleError

log = logging.getLogger(__name__)

_ATTEMPTS_AT_A_BUG = 3
# A reply that comes sooner than this is its own sign of work.
_FIRST_SIGN_SECONDS = 0.1
# Telegram shows "typing" for five seconds.
_NEXT_SIGN_SECONDS = 4


class Worker(Lanes):
    name = "inbox"
    # About a minute of a store being away.
    max_attempts = 8

    def __init__(self, clerk: Clerk, courier: Courier, threads: int) -> None:
        super().__init__(
            courier.database, courier.leaseholder, courier.channels, courier.metrics, threads
        )
        self._clerk = clerk
        self._courier = courier

    def consume(self, claim: Claim) -> None:
        began = time.perf_counter()
        arrival = Arrival.model_validate_json(claim.item.payload)
        channel, records = self.channels[claim.item.channel], self._clerk.records
        with _showing_work(channel, arrival.message):
            errand = Errand(
                claim.item.uid,
                arrival,
                channel.download,
                channel.read_thread,
                is_retry=claim.item.attempts > 1,
            )
            case = self._clerk.handle(errand)
        written = self.finish(claim, lambda tx: records.write(tx, case))
        self._courier.wake(written.lanes)
        records.committed(case, written, time.perf_counter() - began)

    def retry_delay(self, error: Exception, attempts: int) -> float | None:
        if isinstance(error, StaleError):
            return 0
        if isinstance(error, UnavailableError) or attempts < _ATTEMPTS_AT_A_BUG:
            return backoff(attempts, 30)
        return None

    def gave_up(self, tx: Transaction, item: Item) -> None:
        message = Arrival.model_validate_json(item.payload).message
        language = detect_language(message.text, message.sender.language or "en")
        apology = Outgoing(text=phrases.APOLOGY(language), language=language)
        post(tx, message.place, message.sender.id, apology)


@contextmanager
def _showing_work(channel: Channel, message: Incoming) -> Iterator[None]:
    done = threading.Event()

    def show() -> None:
        wait = _FIRST_SIGN_SECONDS
        while not done.wait(wait):
            try:
                channel.show_work(message)
            except KeraniError as error:
                log.debug("no sign of work: %s", error)
            wait = _NEXT_SIGN_SECONDS

    threading.Thread(target=show, name="sign-of-work", daemon=True).start()
    try:
        yield
    finally:
        done.set()
