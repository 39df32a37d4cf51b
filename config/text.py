"""Bytes to text, and files to bytes, with errors a person can act on."""

from pathlib import Path

from config.errors import InputError

# What Indonesian and Australian offices save. A wider guess misreads short files.
_ENCODINGS = ["utf_8", "utf_16", "utf_32", "cp1252"]


def decode(data: bytes, name: str) -> str:
    """The text of a file called `name`, without a byte-order mark and with Unix line ends."""
    from charset_normalizer import from_bytes

    match = from_bytes(data, cp_isolation=_ENCODINGS, threshold=1.0).best()
    if match is None:
        raise InputError(f"{name} is not text in a known encoding; save it as UTF-8")
    return str(match).removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")


def read_bytes(path: Path) -> bytes:
    try:
        return path.read_bytes()
    except OSError as error:
        raise InputError(f"cannot read {path}: {error.strerror}") from error


def read_text(path: Path) -> str:
    return decode(read_bytes(path), str(path))
