"""What a conversation remembers: who may see it, how it is kept small, and what it recalls."""

from agents.memory.compaction import HISTORY_LIMIT, compact, rebuild
from agents.memory.view import remember_for

__all__ = ["HISTORY_LIMIT", "compact", "rebuild", "remember_for"]
