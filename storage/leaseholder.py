"""Keeps this process's leases alive for as long as it works under them."""

import logging
import os
import socket
import threading
import time
import uuid
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from config.errors import UnavailableError
from storage.database import Database
from storage.leases import LEASE, Lease
from storage.repository import StaleError

log = logging.getLogger(__name__)

_RENEW_SECONDS = LEASE.total_seconds() / 5
_POLL_SECONDS = 0.05


class Leaseholder:
    def __init__(self, database: Database) -> None:
        self.name = f"{socket.gethostname()} {os.getpid()} {uuid.uuid4().hex[:8]}"
        self._database = database
        self._kept: dict[Lease, threading.Event] = {}
        self._closed = threading.Event()
        threading.Thread(target=self._renew_until_closed, name="leases", daemon=True).start()

    @contextmanager
    def keeping(self, lease: Lease) -> Iterator[threading.Event]:
        """Renew `lease` during the block. The event is set if another takes it over."""
        self._kept[lease] = lost = threading.Event()
        try:
            yield lost
        finally:
            del self._kept[lease]

    def take(self, name: str, wait_seconds: float = 0) -> Lease | None:
        deadline = time.monotonic() + wait_seconds
        while True:
            with self._database.transaction() as tx:
                lease = tx.leases.take(name, self.name)
            if lease or time.monotonic() >= deadline:
                return lease
            self.free_the_dead()
            time.sleep(_POLL_SECONDS)

    def give_up(self, lease: Lease) -> None:
        """Release it if it is still ours. If that fails, it lapses by itself."""
        with suppress(StaleError, UnavailableError), self._database.transaction() as tx:
            tx.leases.release(lease)

    def free_the_dead(self) -> None:
        """Release what ended processes on this machine held, so that a restart need not wait."""
        with self._database.reading() as tx:
            dead = [name for name in tx.leases.holders() if _has_ended(name)]
        for name in dead:
            with self._database.transaction() as tx:
                tx.leases.release_all(name)

    def close(self) -> None:
        self._closed.set()

    def _renew_until_closed(self) -> None:
        while not self._closed.wait(_RENEW_SECONDS):
            for lease, lost in list(self._kept.items()):
                try:
                    with self._database.transaction() as tx:
                        tx.leases.renew(lease)
                except StaleError:
                    lost.set()
                except UnavailableError as error:
                    log.warning("%s", error)
                    break


def _has_ended(holder: str) -> bool:
    """A wrong yes is safe: it is a takeover, after which the old holder cannot commit."""
    host, pid, _ = holder.rsplit(" ", 2)
    if os.name != "posix" or host != socket.gethostname():
        return False
    try:
        os.kill(int(pid), 0)
    except ProcessLookupError:
        return True
    except PermissionError:
        pass
    return False
