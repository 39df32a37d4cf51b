"""The words that the chunks use, each with its vector."""

from collections import Counter
from collections.abc import Collection, Iterable, Mapping

from sqlalchemy import Connection, bindparam, select
from sqlalchemy.dialects import postgresql, sqlite

from storage.chunks.tables import vocabulary

# A word and its language.
Word = tuple[str, str]

_VALUES_PER_QUERY = 5000
_THIS_WORD = (vocabulary.c.word == bindparam("this")) & (vocabulary.c.language == bindparam("its"))


def count_uses(chunks: Iterable[tuple[str, str]]) -> Counter[Word]:
    """How many of these chunks, given as their words and language, hold each word."""
    return Counter((word, language) for words, language in chunks for word in set(words.split()))


def embedded(connection: Connection, words: Collection[Word], embedder: str) -> set[Word]:
    """Those of `words` that have a vector from `embedder`."""
    spellings = sorted({word for word, _ in words})
    query = select(vocabulary.c.word, vocabulary.c.language).where(
        vocabulary.c.embedder == embedder
    )
    return {
        (word, language)
        for start in range(0, len(spellings), _VALUES_PER_QUERY)
        for word, language in connection.execute(
            query.where(vocabulary.c.word.in_(spellings[start : start + _VALUES_PER_QUERY]))
        )
    }


def add(connection: Connection, uses: Counter[Word], last_id: int) -> None:
    if not uses:
        return
    insert = (sqlite if connection.dialect.name == "sqlite" else postgresql).insert(vocabulary)
    connection.execute(
        insert.on_conflict_do_update(
            index_elements=["word", "language"],
            set_={"uses": vocabulary.c.uses + insert.excluded.uses},
        ),
        [
            {"word": word, "language": language, "uses": count, "added": last_id, "embedder": ""}
            for (word, language), count in uses.items()
        ],
    )


def set_vectors(
    connection: Connection, vectors: Mapping[Word, bytes], embedder: str, last_id: int
) -> None:
    if not vectors:
        return
    connection.execute(
        vocabulary.update()
        .where(_THIS_WORD)
        .values(embedder=embedder, embedding=bindparam("vector"), added=last_id),
        [
            {"this": word, "its": language, "vector": vector}
            for (word, language), vector in vectors.items()
        ],
    )


def release(connection: Connection, uses: Counter[Word]) -> None:
    if not uses:
        return
    rows = [{"this": word, "its": language, "n": count} for (word, language), count in uses.items()]
    connection.execute(
        vocabulary.delete().where(_THIS_WORD, vocabulary.c.uses <= bindparam("n")), rows
    )
    connection.execute(
        vocabulary.update().where(_THIS_WORD).values(uses=vocabulary.c.uses - bindparam("n")), rows
    )
