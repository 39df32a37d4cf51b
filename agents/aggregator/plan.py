"""What the aggregator sets out to do for one message."""

from typing import Literal

from pydantic import BaseModel

Kind = Literal[
    "fact",
    # Why is the last answer so?
    "reason",
    # Does a rule still hold?
    "currency",
    # Is a document still in force?
    "status",
    # The text of one Pasal or section.
    "provision",
    # What a document is about, or one of its sections.
    "overview",
    # Where two documents differ.
    "difference",
]


class Question(BaseModel):
    """One thing to find out, with all it needs from the conversation."""

    kind: Kind = "fact"
    text: str
    # The earlier question that this one builds on.
    subject: str = ""
    # True where `text` points back ("tersebut", "it"), False where it only might.
    needs_subject: bool = False
    # The last reply, so that a follow-up is not given the same sentence again.
    already_said: str = ""
    # Documents that the user singled out: only these are searched.
    documents: list[int] = []
    # Documents under discussion: these are tried first.
    recent: list[int] = []
    year: int | None = None
    # "Pasal 6 ayat (1)" for a provision, "methods" for an overview.
    part: str | None = None


class Plan(BaseModel):
    questions: list[Question]
    # In parallel, the web is searched beside the documents. In sequence, only if they are silent.
    order: Literal["parallel", "sequential"]
    # Only words that the user typed.
    web_query: str
