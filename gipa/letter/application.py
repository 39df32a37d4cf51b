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
# Who the applicant is, and how an organisation is joined to that.
_STANDINGS = {
    "journalist": (
        "I am a journalist{}, and seek access for reporting that serves government transparency.",
        " with ",
    ),
    "student": ("I am a student{}, and seek access for research.", " at "),
    "nonprofit": ("I apply on behalf of a non-profit organisation{}.", ", "),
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
    reason = request.public_interest_justification
    gaps = prices(act, today) | {
        "reason": f"My reason is this: {sentence(reason)}" if reason else ""
    }
    waiver_asked = any(ground.waives_application_fee for ground in grounds)
    return paragraphs(
        None if waiver_asked else act.wording.fee.format(**gaps),
        _standing(request),
        *(ground.text.format(**gaps) for ground in grounds),
        act.wording.cap if sum(ground.capped for ground in grounds) > 1 else None,
        act.wording.estimate,
    )


def _standing(request: Request) -> str | None:
    if request.applicant_type not in _STANDINGS:
        return None
    statement, link = _STANDINGS[request.applicant_type]
    organisation = link + request.applicant_organization if request.applicant_organization else ""
    registration = f" ({request.charity_status})" if request.charity_status else ""
    return statement.format(organisation + registration)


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
