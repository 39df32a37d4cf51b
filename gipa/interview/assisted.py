"""Asks a model about an answer that the rules could not read.

The model only points: it copies the person's words for each field, and the field's own reader then
judges those words. So a value that the person did not type cannot be stored.
"""

import json
import re
from dataclasses import replace

from config.errors import ModelError
from config.model import TextModel
from gipa.interview.fields.keywords import keep_keywords
from gipa.interview.fields.naming import as_title
from gipa.interview.fields.readers import READERS
from gipa.interview.sheet import Sheet
from gipa.interview.vocabulary import applicant, common
from gipa.interview.words import Words
from gipa.request import Target

_INSTRUCTIONS = """\
A person is being interviewed for an Australian freedom-of-information application. The material \
is their latest message, in English, Indonesian or both. They were last asked for: {asked}.
Reply with one JSON object that holds only the facts that the message clearly states. Each value \
must be the person's own words, copied exactly, without the words around them. Never translate, \
complete, correct or guess. A refusal, a question or small talk states nothing: reply {{}}.
The keys are:
- agency_name, agency_email, jurisdiction, applicant_name, applicant_organization, charity_status
- applicant_contact, public_interest_justification, start_date, end_date
- records: what is sought, when it is not correspondence
- applicant_type: {{"value": individual|nonprofit|journalist|student|other, "words": their words}}
- targets: a list of {{"name": ..., "role": ... or null, "direction": sender|receiver|both}}
- keywords: a list whose items must all match; an item is a term, or a list of alternatives"""
_DIRECTIONS = ("sender", "receiver", "both")


def read_with_model(message: str, sheet: Sheet, model: TextModel) -> None:
    """One call. If it fails or says nothing usable, what the rules found stands."""
    instructions = _INSTRUCTIONS.format(asked=sheet.asked or "any of these")
    try:
        reply = model.complete("read_answer", instructions, message)
        facts = json.loads(reply[reply.index("{") : reply.rindex("}") + 1])
    except (ModelError, ValueError):
        return
    for field in READERS:
        if field in facts and field != "period" and sheet.wants(field):
            _keep(field, facts[field], message, sheet)


def _keep(field: str, value: object, message: str, sheet: Sheet) -> None:
    if field == "applicant_type":
        _keep_type(value, message, sheet)
    elif field == "targets":
        _keep_targets(value, message, sheet)
    elif field == "keywords":
        _keep_keywords(value, message, sheet)
    elif quote := _as_typed(value, message):
        READERS[field](Words.of(quote), replace(sheet, asked=field))


def _as_typed(value: object, message: str) -> str | None:
    """The stretch of the message that `value` copies, in the person's own spelling."""
    if not isinstance(value, str) or not value.strip():
        return None
    pattern = r"\s+".join(map(re.escape, value.split()))
    match = re.search(rf"(?<![\w@])(?<!\w\.){pattern}(?![\w@]|\.\w)", message, re.IGNORECASE)
    return " ".join(match[0].split()) if match else None


def _term(value: object, message: str) -> str | None:
    quote = _as_typed(value, message)
    return None if not quote or Words.of(quote).made_of(common.EVERYDAY, common.MARK) else quote


def _keep_type(value: object, message: str, sheet: Sheet) -> None:
    """The one value that is not a copy, so it is taken only in answer to its own question."""
    if (
        sheet.asked == "applicant_type"
        and isinstance(value, dict)
        and _term(value.get("words"), message)
    ):
        kind = value.get("value")
        if isinstance(kind, str) and kind in applicant.TYPES:
            sheet.put("applicant_type", kind)


def _keep_targets(value: object, message: str, sheet: Sheet) -> None:
    targets = [
        Target(
            name=as_title(name),
            role=_term(item.get("role"), message),
            direction=item["direction"] if item.get("direction") in _DIRECTIONS else "both",
        )
        for item in (value if isinstance(value, list) else [])
        if isinstance(item, dict) and (name := _term(item.get("name"), message))
    ]
    if targets:
        sheet.put("targets", targets)


def _keep_keywords(value: object, message: str, sheet: Sheet) -> None:
    items = value if isinstance(value, list) else []
    groups = [item if isinstance(item, list) else [item] for item in items]
    typed = [[term for one in group if (term := _term(one, message))] for group in groups]
    if any(typed):
        keep_keywords(typed, sheet)
