"""Celery on Redis tells workers of work. Only a hint travels: the database stays the truth."""

import logging
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, Literal

from celery import Celery
from celery.bootsteps import CLOSE
from kombu.exceptions import OperationalError
from redis import RedisError

log = logging.getLogger(__name__)

# Each is a queue with one task of the same name, so that files never stand before turns.
Topic = Literal["turns", "files"]

_REST_SECONDS = 5


class Broker:
    def __init__(self, url: str) -> None:
        self._url = url
        self._sender = self._celery()
        self._resting_until = 0.0
        # It reports each reconnection at length; `send` says the same in a line.
        logging.getLogger("celery").setLevel(logging.CRITICAL)
        logging.getLogger("kombu").setLevel(logging.CRITICAL)

    def send(self, topic: Topic, *arguments: str, expires: float) -> bool:
        """False while Redis is away. A task that waits `expires` seconds is dropped."""
        if time.monotonic() < self._resting_until:
            return False
        try:
            self._sender.send_task(topic, arguments, queue=topic, expires=expires, argsrepr="")
        except (OperationalError, RedisError) as error:
            log.warning("cannot reach Redis, so workers will find their work later: %s", error)
            self._resting_until = time.monotonic() + _REST_SECONDS
            return False
        return True

    @contextmanager
    def consuming(self, topic: Topic, handle: Callable[..., None]) -> Iterator[None]:
        """Takes the next task only once `handle` has returned, so a busy worker takes fewer."""
        celery = self._celery()

        def task(*arguments: str) -> None:
            try:
                handle(*arguments)
            except Exception:
                log.exception("a task for %s failed", topic)

        celery.task(task, name=topic, shared=False)
        worker = celery.WorkController(
            queues=[topic],
            pool="solo",
            concurrency=1,
            use_eventloop=False,
            without_heartbeat=True,
            without_mingle=True,
            without_gossip=True,
        )
        thread = threading.Thread(target=worker.start, name=topic, daemon=True)
        thread.start()
        try:
            yield
        finally:
            # Its own `stop` would close the connection under the thread that is reading it.
            worker.consumer.blueprint.state = CLOSE

    def close(self) -> None:
        self._sender.close()

    def _celery(self) -> Any:
        celery = Celery("kerani", broker=self._url, set_as_current=False)
        celery.conf.update(
            task_ignore_result=True,
            task_publish_retry=False,
            worker_prefetch_multiplier=1,
            worker_enable_remote_control=False,
            broker_connection_retry_on_startup=True,
            broker_connection_max_retries=None,
            broker_transport_options={
                "global_keyprefix": "kerani:",
                "socket_timeout": 5,
                "socket_connect_timeout": 1,
                "max_retries": 0,
            },
        )
        return celery
