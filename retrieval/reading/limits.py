"""The most that one file may hold."""

import io
import zipfile

from config.errors import InputError

MEGABYTE = 1024 * 1024
MOST_BYTES = 100 * MEGABYTE
MOST_EXPANDED_BYTES = 200 * MEGABYTE
MOST_TEXT_BYTES = 20 * MEGABYTE
MOST_PAGES = 2000
MOST_ROWS = 100_000


def check_size(name: str, size: int, most: int = MOST_BYTES) -> None:
    if size > most:
        raise InputError(f"{name} is over the limit of {most // MEGABYTE} MB; split it")


def open_archive(name: str, data: bytes) -> io.BytesIO:
    """A DOCX or XLSX file, once it is known to be a ZIP archive of a bearable size."""
    stream = io.BytesIO(data)
    try:
        # zipfile never yields more than the size an entry declares.
        expanded = sum(entry.file_size for entry in zipfile.ZipFile(stream).infolist())
    except zipfile.BadZipFile:
        raise InputError(
            f"{name} is damaged, locked with a password or in an older Office format; save it again"
        ) from None
    if expanded > MOST_EXPANDED_BYTES:
        limit = MOST_EXPANDED_BYTES // MEGABYTE
        raise InputError(f"{name} expands to more than the limit of {limit} MB")
    return stream
