"""A file of queries, one JSON object a line."""

from dataclasses import dataclass
from pathlib import Path

from config.errors import InputError
from config.text import read_bytes
from retrieval.reading.beir import read_records


@dataclass(frozen=True)
class Query:
    id: str
    text: str


def read_queries(path: Path) -> list[Query]:
    records = read_records(str(path), read_bytes(path))
    if not records:
        raise InputError(f"{path} holds no queries")
    return [Query(record.id, record.text) for record in records]
