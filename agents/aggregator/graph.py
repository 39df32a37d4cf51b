"""The aggregator as a LangGraph graph, which a turn that runs again resumes where it stopped."""

import contextvars
import hashlib
from collections.abc import Callable
from typing import Any

from langchain_core.runnables import RunnableConfig
from langgraph.graph import END, START, StateGraph
from langgraph.runtime import Runtime

from agents.aggregator.checkpoints import LatestCheckpoint
from agents.aggregator.evidence import Answer
from agents.aggregator.follow_ups import Topic
from agents.aggregator.plan import Plan
from agents.aggregator.steps import Steps, Work
from agents.reply import Reply
from agents.research.findings import Finding
from agents.turn import Turn
from retrieval.documents import DocumentFacts
from retrieval.results import Hit, Source
from storage.work_state import WorkState

_STORED = (Answer, DocumentFacts, Finding, Hit, Plan, Reply, Source, Topic)


class Aggregator:
    def __init__(self, work_state: WorkState) -> None:
        graph = StateGraph(Work, context_schema=Steps)
        for step in (
            Steps.context,
            Steps.plan,
            Steps.documents,
            Steps.research,
            Steps.synthesise,
            Steps.check,
            Steps.correct,
            Steps.reply,
        ):
            graph.add_node(step.__name__, _bound(step))
        graph.add_edge(START, "context")
        graph.add_edge("context", "plan")
        graph.add_conditional_edges("plan", _bound(Steps.after_plan))
        graph.add_conditional_edges("documents", _bound(Steps.after_documents))
        graph.add_edge("research", "synthesise")
        graph.add_edge("synthesise", "check")
        graph.add_conditional_edges("check", _bound(Steps.after_check))
        graph.add_edge("correct", "check")
        graph.add_edge("reply", END)
        self._graph = graph.compile(checkpointer=LatestCheckpoint(work_state, _STORED))

    def run(self, steps: Steps, start: Work) -> Reply:
        """`start` has the message, and may have sources or a draft from the main agent."""
        # Called from the main agent's graph, it would otherwise take on that graph's checkpoints.
        return contextvars.Context().run(self._run, steps, start)

    def _run(self, steps: Steps, start: Work) -> Reply:
        config: RunnableConfig = {"configurable": {"thread_id": _thread(steps.turn, start)}}
        resumes = bool(self._graph.get_state(config).values)
        work = self._graph.invoke(
            None if resumes else start, config, context=steps, durability="sync"
        )
        steps.turn.passages.update({hit.id: hit for hit in work["passages"]})
        reply: Reply = work["reply"]
        return reply


def _bound(step: Callable[[Steps, Work], Any]) -> Any:
    def node(state: Work, runtime: Runtime[Steps]) -> Any:
        return step(runtime.context, state)

    return node


def _thread(turn: Turn, start: Work) -> str:
    """A turn may ask several things, and its sender's rights may change before it runs again."""
    asked = repr((turn.session_id, start, sorted(turn.scope.collections), turn.scope.documents))
    return f"{turn.id}:{hashlib.sha256(asked.encode()).hexdigest()[:16]}"
