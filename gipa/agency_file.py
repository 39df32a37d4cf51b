"""Reads a list of agencies from a CSV file: the built-in one, or the owner's."""

import csv
import io
import re
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from config.errors import InputError
from config.text import read_text
from gipa.interview.vocabulary.bodies import ELSEWHERE, JURISDICTIONS
from gipa.interview.words import Words
from gipa.request import Jurisdiction, is_email

Government = Jurisdiction | Literal["other"]

_REQUIRED = {"name", "jurisdiction"}


@dataclass(frozen=True)
class Agency:
    name: str
    government: Government
    aliases: tuple[str, ...] = ()
    email: str | None = None


def read_agencies(path: Path) -> list[Agency]:
    rows = _rows(read_text(path), path)
    return [_agency(row, f"{path}, line {line}") for line, row in rows if any(row.values())]


def _rows(text: str, path: Path) -> list[tuple[int, dict[str, str]]]:
    """The rows under the header, wherever a spreadsheet put it and whatever parts its cells."""
    for delimiter in ",;\t|":
        reader = csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True)
        try:
            rows = [(reader.line_num, [" ".join(cell.split()) for cell in row]) for row in reader]
        except csv.Error as error:
            raise InputError(f"{path}, line {reader.line_num}: {error}") from error
        for index, (_, cells) in enumerate(rows):
            header = [cell.lower() for cell in cells]
            if set(header) >= _REQUIRED:
                below = [(n, row) for n, row in rows[index + 1 :] if row != cells]
                return [(n, dict(zip(header, row, strict=False))) for n, row in below]
    if text.strip():
        raise InputError(f"{path} needs a header row: name,jurisdiction,aliases,email")
    return []


def _agency(row: dict[str, str], place: str) -> Agency:
    if not row.get("name"):
        raise InputError(f"{place}: the agency has no name")
    government = _government(row.get("jurisdiction", ""), place)
    email = row.get("email") or None
    if email and not is_email(email):
        raise InputError(f"{place}: {email!r} is not an email address")
    aliases = (alias.strip() for alias in re.split("[|;]", row.get("aliases", "")))
    return Agency(row["name"], government, tuple(filter(None, aliases)), email)


def _government(text: str, place: str) -> Government:
    words = Words.of(text)
    for jurisdiction, names in JURISDICTIONS.items():
        if words.has(names):
            return jurisdiction
    if words.has(ELSEWHERE) or words.keys in (["other"], ["act"]):
        return "other"
    raise InputError(f"{place}: jurisdiction {text!r} is not nsw, federal, vic or other")
