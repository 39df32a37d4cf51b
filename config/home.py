"""The data folder, and secrets kept in it."""

import os
import tempfile
from pathlib import Path

from config.errors import InputError
from config.settings import Settings


def make_home(settings: Settings) -> Path:
    """The data folder, created for its owner alone: it holds people's conversations."""
    try:
        settings.home.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise InputError(f"cannot use {settings.home} as KERANI_HOME: {error.strerror}") from error
    return settings.home


def write_secret(path: Path, text: str) -> None:
    """Replace `path` in one step with a file that only its owner can read."""
    try:
        descriptor, name = tempfile.mkstemp(dir=path.parent, prefix=f".{path.name}.")
        with os.fdopen(descriptor, "w", encoding="utf-8") as file:
            file.write(text)
        Path(name).replace(path)
    except OSError as error:
        raise InputError(f"cannot write {path}: {error.strerror}") from error
