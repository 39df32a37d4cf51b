"""One person's applications, and which of them a conversation is working on."""

from gipa.agencies import Directory
from gipa.application import Application
from gipa.interview.vocabulary import talk
from gipa.interview.words import Words
from gipa.request import Request
from gipa.tracking.choosing import best_named
from gipa.visit import Visit


def unfinished(visit: Visit) -> list[Application]:
    return [each for each in _open(visit) if each.status != "generated"]


def interview_here(visit: Visit) -> Application | None:
    application = here(visit)
    return application if application and application.status != "generated" else None


def here(visit: Visit) -> Application | None:
    """The one in hand in this conversation. Only it can take a message as an answer."""
    mine = [a for a in _open(visit) if a.session_id == visit.session_id and not a.progress.parked]
    return max(reversed(mine), key=lambda each: each.status != "generated", default=None)


def meant(visit: Visit, directory: Directory) -> Application | None:
    """The one that "my application" means: named, else in hand, else the latest."""
    words, current = Words.of(visit.message), here(visit)
    candidates = _named(words, visit, directory) or _open(visit)
    others = [each for each in candidates if each is not current]
    if words.has(talk.EARLIER) and others:
        candidates = others
    elif words.has(talk.RESUME):
        candidates = [each for each in candidates if each.status != "generated"] or candidates
    if any(each is current for each in candidates):
        return current
    return max(reversed(candidates), key=lambda each: each.status != "generated", default=None)


def begin(visit: Visit) -> Application:
    application = Application(
        session_id=visit.session_id,
        language=visit.language,
        request=Request(applicant_contact=visit.contact),
    )
    visit.applications.append(application)
    bring_here(application, visit)
    return application


def bring_here(application: Application, visit: Visit) -> None:
    for other in visit.applications:
        if other.session_id == visit.session_id and not other.closed:
            other.progress.parked = True
    application.session_id, application.progress.parked = visit.session_id, False


def _open(visit: Visit) -> list[Application]:
    return [application for application in visit.applications if not application.closed]


def _named(words: Words, visit: Visit, directory: Directory) -> list[Application]:
    bodies = (directory.identify(words[at : at + 1]) for at in range(min(len(words), 30)))
    full_names = " ".join(body.name for body in bodies if body and body.name)
    return best_named(f"{visit.message} {full_names}", _open(visit))
