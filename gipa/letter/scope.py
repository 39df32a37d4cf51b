"""Sections C and D: what to search for, and what the words mean."""

from collections.abc import Mapping
from datetime import date

from gipa.keywords import MAX_TERMS
from gipa.law.acts import Act
from gipa.letter.blocks import Block, Line, block, labelled, paragraphs, sentence
from gipa.request import DIRECTIONS, Direction, Request, Target, join_words, unquoted

Definitions = Mapping[str, list[str]]

_LABELS: dict[Direction, str] = {"sender": "Sender", "receiver": "Receiver", "both": "Party"}
_CORRESPONDENCE = (
    "means letters, email and its attachments, SMS, and messages on WhatsApp, Signal, WeChat, "
    "Wickr, Teams and Slack, so far as the Act reaches them."
)
_EXCLUDED_MAIL = (
    "Automatic media alerts and news digests.",
    "Duplicates, including earlier messages that appear in full in a later one in the same chain.",
    "Out-of-office replies, delivery and read receipts, and calendar responses.",
)
_EXCLUDED_OTHERWISE = ("Duplicates.", "Material that is already published, if you tell me where.")
_EXCLUDED_DETAILS = "The direct telephone numbers and signatures of staff."


def search_terms(request: Request, act: Act, today: date) -> list[Block]:
    """The criteria, one a line, and how they combine."""
    criteria = block(
        "bullets",
        labelled(
            f"{act.record.capitalize()}s sought", request.records and sentence(request.records)
        ),
        labelled("Date range", _date_range(request, act, today)),
        *(_target(target, request) for target in request.targets),
        labelled("Keywords", request.query()),
    )
    sought = f"{act.record}s" if request.records else "correspondence"
    lead = f"Please search for {sought} as follows."
    return [*paragraphs(lead), criteria, *paragraphs(_how_they_combine(request))]


def scope(request: Request, definitions: Definitions, act: Act) -> list[Block]:
    is_mail = bool(request.targets) or not request.records
    meanings = block(
        "bullets",
        Line(act.wording.definition, f"“{act.record.capitalize()}”"),
        Line(_CORRESPONDENCE, "“Correspondence”") if is_mail else None,
        *(_keyword(term, definitions.get(term, [])) for term in request.terms()),
    )
    excluded = _EXCLUDED_MAIL if is_mail else _EXCLUDED_OTHERWISE
    return [
        *paragraphs(f"In this {act.application}:"),
        meanings,
        *paragraphs("To keep the search small, please exclude:"),
        block("bullets", *excluded, _EXCLUDED_DETAILS),
        *paragraphs("Please include:"),
        block("bullets", act.wording.contractors),
    ]


def _date_range(request: Request, act: Act, today: date) -> str | None:
    period = request.period()
    if request.end_date and request.end_date > today:
        return f"{period}, or to the day you receive this {act.application} if that is earlier"
    return period if request.start_date == request.end_date else f"{period}, inclusive"


def _target(target: Target, request: Request) -> Line | None:
    label, verb = _LABELS[target.direction], DIRECTIONS[target.direction]
    role = f" ({target.role})" if target.role and target.role != target.name else ""
    what = "Items" if request.records else "Correspondence"
    if request.is_between():
        other = "the other" if len(request.targets) == 2 else "another"
        return labelled(label, f"{what} between {target.in_prose()}{role} and {other} listed party")
    return labelled(label, f"{what} {verb} {target.in_prose()}{role}")


def _how_they_combine(request: Request) -> str:
    directions = {target.direction for target in request.targets}
    rules = []
    if request.is_between():
        rules.append("An item must have passed between listed parties, in either direction.")
    elif request.is_exchange():
        either = ", or involve a listed party" if "both" in directions else ""
        rules.append(f"An item must have passed from a listed sender to a listed receiver{either}.")
    elif len(request.targets) > 1:
        rules.append("An item need involve only one of those listed, in the way stated.")
    if request.groups():
        subject = "It must also" if rules else "An item must"
        rules.append(f"{subject} match the keywords, anywhere in its text.")
    if '"' in request.query():
        rules.append("Words in quotation marks are a phrase.")
    return " ".join(rules)


def _keyword(term: str, others: list[str]) -> Line:
    label = f"“{unquoted(term)}”"
    if not others:
        return Line("means that term, singular or plural, in upper or lower case.", label)
    return Line(f"includes {join_words([f'“{other}”' for other in others[:MAX_TERMS]])}.", label)
