"""Keeps a conversation small. The model is called outside any transaction."""

from agents.memory.entries import Entry, history_of
from agents.memory.summary import summarise
from agents.models import ChatModel
from config.trace import Trace
from storage.contexts import Context
from storage.database import Database
from storage.memory import Memory

HISTORY_LIMIT = 10


def compact(database: Database, session_id: str, model: ChatModel | None) -> bool:
    """Folds the oldest ten turns into the summary while there are more. True if it did."""
    writer = model.for_trace(Trace()) if model else None
    compacted = False
    while True:
        with database.reading() as tx:
            seen = tx.contexts.get(session_id)
            if seen is None or len(seen.memory.history) <= HISTORY_LIMIT:
                return compacted
            oldest = history_of(tx, seen)[:HISTORY_LIMIT]
        summary = summarise(seen.memory.summary, oldest, writer)
        if not _store(database, seen, summary, oldest):
            return compacted
        compacted = True


def rebuild(database: Database, session_id: str, model: ChatModel | None) -> None:
    """Makes the context again from the raw turns that are left, after some were erased."""
    with database.transaction() as tx:
        context = tx.contexts.lock(session_id)
        if context is None:
            return
        summarised = [Entry.of(turn) for turn in tx.turns.of_session(session_id, "summary")]
        history = [turn.exchange for turn in tx.turns.of_session(session_id, "history")]
        if not (summarised or history):
            tx.contexts.remove(session_id)
            return
        # By rules and at once, so that the erased words do not wait on a model.
        memory = Memory(summary=_extract(summarised), history=history)
        tx.contexts.replace(context, memory, _collections([], summarised))
        seen = tx.contexts.get(session_id)
    if model and summarised and seen:
        earlier, latest = _extract(summarised[:-HISTORY_LIMIT]), summarised[-HISTORY_LIMIT:]
        _store(database, seen, summarise(earlier, latest, model.for_trace(Trace())), [])


def _extract(entries: list[Entry]) -> str:
    summary = ""
    for start in range(0, len(entries), HISTORY_LIMIT):
        summary = summarise(summary, entries[start : start + HISTORY_LIMIT], None)
    return summary


def _store(database: Database, seen: Context, summary: str, folded: list[Entry]) -> bool:
    """Keeps turns that arrived since `seen`. False if anything else has changed the context."""
    with database.transaction() as tx:
        current = tx.contexts.lock(seen.session_id)
        if current is None or not _only_grew(seen.memory, current.memory):
            return False
        memory = Memory(summary=summary, history=current.memory.history[len(folded) :])
        tx.contexts.replace(current, memory, _collections(current.summary_collections, folded))
        tx.turns.mark_summarised([entry.turn.id for entry in folded if entry.turn])
    return True


def _only_grew(before: Memory, after: Memory) -> bool:
    return (
        before.summary == after.summary and before.history == after.history[: len(before.history)]
    )


def _collections(earlier: list[str], entries: list[Entry]) -> list[str]:
    return sorted(set(earlier).union(*(entry.collections for entry in entries)))
