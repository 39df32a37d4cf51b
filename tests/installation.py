"""Runs the real `kerani` command in its own process, as a user does."""

import json
import os
import re
import subprocess
import sys
import tempfile
from contextlib import contextmanager
from pathlib import Path

import httpx

from tests.support import eventually

TOKEN = "admin-token-for-tests"
_ROOT = Path(__file__).parent.parent
_READY = re.compile(r"(?:Chat|Its health is) at (http://[\d.:]+)/")


class Installation:
    """A data folder and its settings, given as environment variables."""

    def __init__(self, home, **variables):
        self.home = Path(home)
        self.variables = {"KERANI_HOME": str(home), "KERANI_ADMIN_TOKEN": TOKEN, **variables}

    def run(self, *arguments, stdin="", expect=0):
        done = subprocess.run(
            **self.command(arguments), input=stdin, capture_output=True, timeout=600, check=False
        )
        assert done.returncode == expect, done.stderr
        assert "Traceback" not in done.stderr
        return done

    def json(self, *arguments, stdin=""):
        """The JSON lines that a command prints."""
        lines = self.run(*arguments, "--json", stdin=stdin).stdout.splitlines()
        return [json.loads(line) for line in lines]

    def start(self, *arguments):
        """`kerani serve` on a free port, once it is ready. The caller stops or kills it."""
        return Server(self.command(["serve", "--port", "0", *arguments]))

    @contextmanager
    def serving(self, *arguments):
        server = self.start(*arguments)
        try:
            yield server
        finally:
            server.stop()

    def command(self, arguments):
        """What `subprocess` needs to run it."""
        variables = {name: str(value) for name, value in self.variables.items() if value}
        return {
            "args": [sys.executable, "-m", "bot", *map(str, arguments)],
            "env": {**os.environ, "PYTHONPATH": str(_ROOT), **variables},
            "encoding": "utf-8",
        }


class Server:
    def __init__(self, command):
        descriptor, name = tempfile.mkstemp(prefix="kerani-serve-", suffix=".log")
        self._log = Path(name)
        self._last_words = None
        self.process = subprocess.Popen(
            **command, stdin=subprocess.DEVNULL, stdout=descriptor, stderr=descriptor
        )
        os.close(descriptor)
        try:
            eventually(lambda: _READY.search(self.log) or self.process.poll() is not None, 600)
            assert self.process.poll() is None, self.log
        except BaseException:
            self.kill()
            raise
        self.url = _READY.search(self.log)[1]

    @property
    def log(self):
        return self._log.read_text() if self._last_words is None else self._last_words

    def client(self):
        headers = {"Authorization": f"Bearer {TOKEN}"}
        return httpx.Client(base_url=self.url, headers=headers, timeout=300)

    def stop(self):
        """SIGTERM, and its exit status."""
        self.process.terminate()
        try:
            return self.process.wait(timeout=90)
        finally:
            self.kill()

    def kill(self):
        self.process.kill()
        self.process.wait()
        self._last_words = self.log
        self._log.unlink(missing_ok=True)
