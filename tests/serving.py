"""The real `kerani` command as a subprocess, with a data folder of its own."""

import os
import subprocess
import sys
from pathlib import Path
from urllib.request import urlopen

from config.settings import Settings, variable_name
from tests.support import closed_port, eventually

_COMMAND = [sys.executable, "-m", "bot"]
_PATIENCE_SECONDS = 300


class Kerani:
    """`with Kerani(folder, variables) as kerani` serves; `run` works at any time."""

    def __init__(self, folder, variables):
        settings = {variable_name(field) for field in Settings.model_fields}
        inherited = {name: value for name, value in os.environ.items() if name not in settings}
        own = {"KERANI_HOME": str(folder / "home"), "PYTHONPATH": str(Path(__file__).parents[1])}
        self._where = {"cwd": folder, "env": inherited | own | variables}
        self.log = folder / "serve.log"
        self.url = None
        self._process = None

    def run(self, *arguments):
        done = subprocess.run(
            [*_COMMAND, *map(str, arguments)], capture_output=True, text=True, **self._where
        )
        assert done.returncode == 0, done.stderr
        return done.stdout

    def launch(self):
        """Starts `kerani serve` without waiting for it."""
        port = closed_port()
        self.url = f"http://127.0.0.1:{port}"
        with self.log.open("a") as log:
            self._process = subprocess.Popen(
                [*_COMMAND, "serve", "--port", str(port)], stdout=log, stderr=log, **self._where
            )

    def start(self):
        self.launch()
        try:
            eventually(self._is_ready, _PATIENCE_SECONDS)
        except BaseException:
            self.kill()
            raise

    def kill(self):
        """kill -9."""
        self._process.kill()
        self._process.wait()

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *_):
        self.kill()

    def _is_ready(self):
        assert self._process.poll() is None, self.log.read_text()
        try:
            urlopen(f"{self.url}/healthz", timeout=_PATIENCE_SECONDS).close()
        except OSError:
            return False
        return True
