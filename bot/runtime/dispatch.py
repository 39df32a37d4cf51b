"""Spreads turns, and the watched folder's files, over the workers."""

import time
from collections.abc import Iterator, Mapping
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

from bot.runtime.broker import Broker
from bot.runtime.worker import Worker
from jobs.ingest import log_problems
from retrieval.ingestion.parcel import Parcel
from retrieval.library import Library
from storage.queues import uid_of
from storage.work_state import WorkState

# By then a sweep has found the turn.
_TURN_SECONDS = 30
# What no worker has indexed by then, the scheduler indexes itself.
_FILE_SECONDS = 600
_DAY = 24 * 3600
# Redis holds a waiting file in memory, so only so much is handed over at a time.
_BYTES_A_MINUTE = 50 * 2**20


class Dispatch:
    def __init__(self, broker: Broker, work_state: WorkState) -> None:
        self._broker = broker
        self._work_state = work_state
        # A slow Redis must not hold up the acknowledgement of a message.
        self._background = ThreadPoolExecutor(1, "announce")
        self._minute = self._room = 0

    def announce(self, lanes: Mapping[str, str]) -> None:
        for lane, channel in lanes.items():
            self._background.submit(
                self._broker.send, "turns", lane, channel, expires=_TURN_SECONDS
            )

    def hand_over(self, parcel: Parcel) -> bool:
        """False if the caller must index it. Until it is indexed, each run offers it again."""
        # Kept in Redis beside the task, so that losing the one loses the other too.
        if sent_at := self._work_state.get(_mark(parcel)):
            return time.time() - float(sent_at) < _FILE_SECONDS
        if len(parcel.data) > _BYTES_A_MINUTE:
            return False
        if not self._has_room_for(len(parcel.data)):
            return True
        self._work_state.set(_mark(parcel), b"%f" % time.time(), _DAY)
        return self._broker.send("files", parcel.model_dump_json(), expires=_FILE_SECONDS)

    @contextmanager
    def working(self, worker: Worker, library: Library) -> Iterator[None]:
        def take_turns(lane: str, channel: str) -> None:
            worker.wake({lane: channel})
            worker.wait_for_room(channel)

        def take_file(packed: str) -> None:
            parcel = Parcel.model_validate_json(packed)
            log_problems(library.take(parcel))
            self._work_state.delete(_mark(parcel))

        with (
            self._broker.consuming("turns", take_turns),
            self._broker.consuming("files", take_file),
        ):
            yield

    def close(self) -> None:
        self._background.shutdown(cancel_futures=True)
        self._broker.close()

    def _has_room_for(self, size: int) -> bool:
        if (minute := int(time.monotonic() // 60)) != self._minute:
            self._minute, self._room = minute, _BYTES_A_MINUTE
        if size > self._room:
            return False
        self._room -= size
        return True


def _mark(parcel: Parcel) -> str:
    return f"parcel:{uid_of(parcel.collection, parcel.origin, parcel.stamp)}"
