"""Servers that nobody else uses, and an installation on them that talks to a local Telegram."""

import os
import re
import signal
import subprocess
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, chdir, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from redis import Redis

from benchmarks.cluster.script import DOCUMENTS
from bot.app import App
from config.settings import Settings, variable_name
from tests.conftest import scratch_database
from tests.installation import Installation, Server
from tests.servers.telegram import TelegramServer
from tests.support import closed_port

_CHECKOUT = Path(__file__).parents[2]
_MEMBERS = 1000
# A wait ends when this long has passed without a reply.
_SILENCE_SECONDS = 120


class Services:
    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._variables = {
            "KERANI_SERVICES_PROGRAMS": str(_CHECKOUT / ".services" / "programs"),
            **os.environ,
            "KERANI_SERVICES": str(folder),
            **{f"KERANI_{s}_PORT": str(closed_port()) for s in ("MYSQL", "POSTGRES", "REDIS")},
        }
        self.urls = dict(line.split("=", 1) for line in self.run("env").splitlines())

    def run(self, *arguments: str) -> str:
        command = [_CHECKOUT / "scripts" / "services", *arguments]
        return subprocess.check_output(command, env=self._variables, text=True)

    def restart(self, name: str) -> None:
        self.run("stop", name)
        time.sleep(3)
        self.run("start", name)

    def crash_mysql(self) -> None:
        os.kill(int((self._folder / "mysql.pid").read_text()), signal.SIGKILL)
        time.sleep(3)
        self.run("start", "mysql")

    def flush_redis(self) -> None:
        with Redis.from_url(self.urls["KERANI_REDIS_URL"]) as redis:
            redis.flushall()


@contextmanager
def own_services() -> Iterator[Services]:
    # The settings of whoever runs this must not lead it to their real database or bots.
    for field in Settings.model_fields:
        os.environ.pop(variable_name(field), None)
    with TemporaryDirectory() as name, chdir(name):
        # PostgreSQL may run as another user.
        Path(name).chmod(0o755)
        services = Services(Path(name))
        try:
            services.run("start")
            yield services
        finally:
            services.run("stop")


class Rig(ExitStack):
    """New databases that hold the script's documents. Leaving it ends its processes."""

    def __init__(self, services: Services, **variables: object) -> None:
        super().__init__()
        enter, urls = self.enter_context, services.urls
        home = Path(enter(TemporaryDirectory()))
        records = enter(scratch_database(urls["KERANI_DATABASE_URL"], "mysql"))
        chunks = enter(scratch_database(urls["KERANI_VECTOR_URL"], "postgresql"))
        self.telegram = enter(TelegramServer())
        self.kerani = Installation(
            home,
            **urls | {"KERANI_DATABASE_URL": records, "KERANI_VECTOR_URL": chunks},
            KERANI_MEMBERS=",".join(f"telegram:{user}" for user in range(1, _MEMBERS + 1)),
            KERANI_MEMBER_MESSAGES_PER_MINUTE=10**6,
            **self.telegram.environment | variables,
        )
        app = enter(App(Settings(home=home, database_url=records, vector_url=chunks)))
        self.database = app.database
        for name, text in DOCUMENTS.items():
            app.library.add(name, text.encode())

    def start(self, *roles: str) -> list[Server]:
        def start(role: str) -> Server:
            server = self.kerani.start("--role", role)
            self.callback(server.kill)
            return server

        with ThreadPoolExecutor() as pool:
            return list(pool.map(start, roles))

    def wait_until(self, condition: Callable[[], object], seconds: float = 0.1) -> None:
        """Or until kerani has fallen silent: what is missing then is lost."""
        count, changed_at = len(self.telegram.sent), time.monotonic()
        while not condition() and time.monotonic() < changed_at + _SILENCE_SECONDS:
            time.sleep(seconds)
            if len(self.telegram.sent) != count:
                count, changed_at = len(self.telegram.sent), time.monotonic()

    def wait_for_replies(self, count: int) -> None:
        self.wait_until(lambda: len(self.telegram.sent) >= count)

    def is_idle(self) -> bool:
        if self.telegram.pending:
            return False
        with self.database.reading() as tx:
            return not (tx.inbox.backlog().waiting or tx.outbox.backlog().waiting)


def _metric(server: Server, name: str) -> float:
    with server.client() as client:
        return float(re.findall(rf"^{name} (\S+)", client.get("/metrics").text, re.MULTILINE)[0])


def cpu_seconds(*servers: Server) -> float:
    return sum(_metric(server, "process_cpu_seconds_total") for server in servers)


def megabytes(server: Server) -> float:
    return _metric(server, "process_resident_memory_bytes") / 2**20


def row(*cells: object) -> None:
    print("|", " | ".join(map(str, cells)), "|", flush=True)


def header(*cells: str) -> None:
    row(*cells)
    print("|---" * len(cells) + "|")
