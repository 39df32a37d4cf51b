"""What `/metrics` reports. Queues are read from the database; the rest is this process's."""

from collections.abc import Iterable, Iterator

from prometheus_client import (
    CollectorRegistry,
    Counter,
    Histogram,
    ProcessCollector,
    generate_latest,
)
from prometheus_client.core import GaugeMetricFamily
from prometheus_client.registry import Collector

from config.errors import UnavailableError
from config.trace import Step
from storage.columns import now
from storage.database import Database

_TURN_SECONDS = (0.01, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 5, 10, 30, 60)


class Metrics(Collector):
    def __init__(self, database: Database) -> None:
        self._database = database
        self._registry = registry = CollectorRegistry()
        registry.register(self)
        ProcessCollector(registry=registry)
        self._turns = Histogram(
            "kerani_turn_seconds",
            "Time from claiming a message to committing its turn.",
            ["channel", "outcome"],
            buckets=_TURN_SECONDS,
            registry=registry,
        )
        self._tokens = Counter("kerani_tokens", "Model tokens.", ["kind"], registry=registry)
        self._failures = Counter(
            "kerani_failures", "Attempts that failed.", ["queue", "channel"], registry=registry
        )
        self._tasks = Counter(
            "kerani_tasks", "Tasks taken from Celery.", ["topic"], registry=registry
        )

    def count_turn(self, channel: str, outcome: str, seconds: float, steps: Iterable[Step]) -> None:
        self._turns.labels(channel, outcome).observe(seconds)
        for step in steps:
            self._tokens.labels("input").inc(step.input_tokens)
            self._tokens.labels("output").inc(step.output_tokens)

    def count_failure(self, queue: str, channel: str) -> None:
        self._failures.labels(queue, channel).inc()

    def count_task(self, topic: str) -> None:
        self._tasks.labels(topic).inc()

    def render(self) -> bytes:
        return generate_latest(self._registry)

    def collect(self) -> Iterator[GaugeMetricFamily]:
        try:
            with self._database.reading() as tx:
                backlogs = {"inbox": tx.inbox.backlog(), "outbox": tx.outbox.backlog()}
        except UnavailableError:
            backlogs = {}
        yield GaugeMetricFamily("kerani_database_up", "1 if it answers.", int(bool(backlogs)))
        depth = GaugeMetricFamily("kerani_queue_depth", "Messages waiting.", labels=["queue"])
        age = GaugeMetricFamily("kerani_queue_age_seconds", "The longest wait.", labels=["queue"])
        failed = GaugeMetricFamily("kerani_queue_failed", "Messages given up.", labels=["queue"])
        for queue, backlog in backlogs.items():
            depth.add_metric([queue], backlog.waiting)
            age.add_metric([queue], (now() - (backlog.oldest or now())).total_seconds())
            failed.add_metric([queue], backlog.failed)
        yield from (depth, age, failed)
