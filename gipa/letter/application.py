"""The application itself: sections A to D and the closing, in the act's own wording."""

from datetime import date

from config.errors import InputError
from gipa.law.acts import Act, act_for
from gipa.law.fees import prices
from gipa.letter.blocks import Block, block, paragraphs, sentence
from gipa.letter.checklist import problems
from gipa.letter.document import Letter
from gipa.letter.frame import routing, signed
from gipa.letter.scope import Definitions, scope, search_terms
from gipa.request import Request, find_email, join_words

_FORM_OF_ACCESS = "I would like access by electronic copy."
# What the applicant is, how an organisation is joined to that, and what access is for.
_PURPOSES = {
    "journalist": ("am a journalist", " with", "for reporting that serves government transparency"),
    "student": ("am a student", " at", "for research"),
    "nonprofit": ("act for a non-profit organisation", ",", "for its work, not for gain"),
}


def write_letter(request: Request, definitions: Definitions, today: date) -> Letter:
    """Raises `InputError`, naming each field at fault, if the application would be invalid."""
    if faults := problems(request, today):
        raise InputError(
            "; ".join(f"{fault.field}: {fault.reason('en')} ({fault.section})" for fault in faults)
        )
    act = act_for(request.jurisdiction)
    heading = act.wording.heading.format(act=act.title)
    subject = f"{heading}: {request.applicant_name}"
    body = [
        block("title", heading),
        block("heading", "A. Header and routing"),
        routing(request, today, subject),
        *_introduction(request, act),
        block("heading", "B. Fee reduction" if request.asks_for_reduction() else "B. Fees"),
        *_fees(request, act, today),
        block("heading", "C. Search terms"),
        *search_terms(request, act, today),
        block("heading", "D. Scope and definitions"),
        *scope(request, definitions, act),
        block("heading", "Closing"),
        *_closing(request, act),
    ]
    return signed(request, act.application, subject, request.agency_email, body)


def _introduction(request: Request, act: Act) -> list[Block]:
    wording = act.wording
    previous = wording.no_previous_agencies
    if request.previous_agencies:
        previous = wording.previous_agencies.format(agencies=join_words(request.previous_agencies))
    by_email = find_email(request.applicant_contact or "")
    return paragraphs(
        f"Dear {wording.officer},",
        f"{wording.opening.format(act=act.title)} {request.summary()}",
        by_email and wording.notices.format(email=by_email),
        previous,
    )


def _fees(request: Request, act: Act, today: date) -> list[Block]:
    grounds = act.grounds_for(request.circumstances())
    gaps = prices(act, today) | {
        "organisation": request.applicant_organization or "my organisation",
        "registration": _registration(request),
        "purpose": _purpose(request),
    }
    waiver_asked = any(ground.waives_application_fee for ground in grounds)
    return paragraphs(
        None if waiver_asked else act.wording.fee.format(**gaps),
        *(ground.text.format(**gaps) for ground in grounds),
        act.wording.cap if sum(ground.capped for ground in grounds) > 1 else None,
        act.wording.estimate,
    )


def _purpose(request: Request) -> str:
    """Who wants the information and why, from nothing but the applicant's own facts."""
    organisation, reason = request.applicant_organization, request.public_interest_justification
    role, link, use = _PURPOSES.get(request.applicant_type or "", _PURPOSES["nonprofit"])
    who = f"I {role}{f'{link} {organisation}' if organisation else ''}"
    if request.applicant_type == "nonprofit":
        who += _registration(request)
    why = f" My reason is this: {sentence(reason)}" if reason else ""
    return f"{who}, and seek access {use}.{why}"


def _registration(request: Request) -> str:
    return f" ({request.charity_status})" if request.charity_status else ""


def _closing(request: Request, act: Act) -> list[Block]:
    wording, reason = act.wording, request.public_interest_justification
    argued_already = "public_purpose" in request.circumstances()
    return paragraphs(
        wording.reason.format(reason=sentence(reason)) if reason and not argued_already else None,
        f"{_FORM_OF_ACCESS} {wording.partial_access}",
        wording.consultation,
        wording.closing.format(
            acknowledgement=act.acknowledgement.days, decision=act.decision.days
        ),
    )
