"""The commands that every channel shares. Buttons arrive as commands too."""

import re
from collections.abc import Callable

from agents.gipa_tools import ApplicationTools
from retrieval.library import Library

from agents.memory import rebuild
from agents.reply import Reply
from bot.clerk import phrases
from bot.clerk.case import Case
from bot.clerk.uploads import Uploads
from config.errors import InputError
from storage.collections import DEFAULT_COLLECTION, UPLOAD_PREFIX
from storage.database import Database, Transaction

_COMMAND = re.compile(r"/([a-zA-Z]+)(?:\s+(.*))?", re.DOTALL)
_PAGE = re.compile(r"(\d{1,15}) (\d{1,6})")
_FEEDBACK = re.compile(r"(up|down) (\w{1,64})")
_LISTED_DOCUMENTS = 40


def is_command(text: str) -> bool:
    return bool(_COMMAND.fullmatch(text))


class Commands:
    def __init__(
        self, database: Database, library: Library, applications: ApplicationTools, uploads: Uploads
    ) -> None:
        self._database = database
        self._library = library
        self._applications = applications
        self._uploads = uploads
        self._by_name: dict[str, Callable[[Case, str], Reply]] = {
            "start": self._start,
            "help": self._help,
            "new": self._new,
            "status": self._status,
            "cancel": self._cancel,
            "documents": self._documents,
            "forget": self._forget,
            "pair": self._pair,
            "add": self._add,
            "page": self._page,
            "feedback": self._feedback,
        }

    def run(self, case: Case) -> Reply | None:
        """None if the message is not a command."""
        match = _COMMAND.fullmatch(case.message.text)
        if match is None:
            return None
        command = self._by_name.get(match[1].lower())
        return command(case, match[2] or "") if command else case.say(phrases.UNKNOWN_COMMAND)

    def _start(self, case: Case, code: str) -> Reply:
        """Telegram's links to a bot carry one word, which may be a pairing code."""
        reply = self._help(case, "")
        if code:
            reply.text = f"{self._pair(case, code).text}\n\n{phrases.HELP(reply.language)}"
        return reply

    def _help(self, case: Case, _: str) -> Reply:
        return self._with_limits(case, case.say(phrases.HELP))

    def _new(self, case: Case, _: str) -> Reply:
        session_id = case.turn.session_id
        case.writes.append(lambda tx: tx.contexts.remove(session_id))
        case.writes.append(lambda tx: tx.turns.close_session(session_id))
        return case.say(phrases.NEW)

    def _status(self, case: Case, _: str) -> Reply:
        with case.turn.trace.step("gipa_check_status"):
            return self._applications.check_status(case.turn)

    def _cancel(self, case: Case, _: str) -> Reply:
        with case.turn.trace.step("gipa_cancel"):
            return self._applications.cancel(case.turn)

    def _documents(self, case: Case, _: str) -> Reply:
        names = sorted({source.name for source in self._library.sources(case.turn.scope)})
        reply = case.say(phrases.DOCUMENTS if names else phrases.NO_DOCUMENTS)
        lines = [reply.text, *(f"• {name}" for name in names[:_LISTED_DOCUMENTS])]
        if unlisted := names[_LISTED_DOCUMENTS:]:
            lines.append(phrases.MORE_DOCUMENTS(reply.language, count=len(unlisted)))
        reply.text = "\n".join(lines)
        return self._with_limits(case, reply)

    def _forget(self, case: Case, _: str) -> Reply:
        message = case.message

        def erase(tx: Transaction) -> None:
            for session_id in {message.place.session_id, *tx.turns.forget(message.sender.id)}:
                rebuild(tx, session_id)
            for records in (tx.applications, tx.escalations, tx.inbox, tx.outbox):
                records.forget(message.sender.id)

        self._uploads.forget(message.sender.id)
        case.casebook.applications.clear()
        case.writes.append(erase)
        return case.say(phrases.FORGOTTEN)

    def _pair(self, case: Case, code: str) -> Reply:
        sender = case.message.sender
        if case.rights.member:
            return case.say(phrases.PAIRED)
        if sender.id not in sender.identities:
            return case.say(phrases.CANNOT_PAIR, "refused")
        # At once rather than with the turn: if the turn runs again, the sender is a member.
        with self._database.transaction() as tx:
            if not tx.pairing_codes.redeem(code.strip().upper()):
                return case.say(phrases.WRONG_CODE, "refused")
            tx.members.add(sender.id)
        return case.say(phrases.PAIRED)

    def _add(self, case: Case, name: str) -> Reply:
        if not case.rights.member:
            return case.say(phrases.FILES_ARE_FOR_MEMBERS, "refused")
        collection = name.strip() or DEFAULT_COLLECTION
        readable = {each for each in case.rights.collections if not each.startswith(UPLOAD_PREFIX)}
        choices = sorted(readable | {DEFAULT_COLLECTION})
        if collection not in choices:
            return case.say(phrases.NO_SUCH_COLLECTION, names=", ".join(choices))
        names = ", ".join(source.name for source in self._uploads.share(case.message, collection))
        if not names:
            return case.say(phrases.NOTHING_TO_SHARE)
        return case.say(phrases.SHARED, collection=collection, names=names)

    def _page(self, case: Case, arguments: str) -> Reply:
        match = _PAGE.fullmatch(arguments)
        source = match and self._library.source(int(match[1]))
        # The same words whether it is missing or private, so that nobody learns which.
        if not (match and source and source.collection in case.rights.collections):
            return case.say(phrases.NO_SUCH_PAGE, "refused")
        try:
            file = self._library.page_file(source.id, int(match[2]))
        except InputError:
            return case.say(phrases.NO_SUCH_PAGE, "refused")
        return Reply(text=file.name, outcome="chat", language=case.turn.language, files=[file])

    def _feedback(self, case: Case, arguments: str) -> Reply:
        match = _FEEDBACK.fullmatch(arguments)
        if match is None:
            return case.say(phrases.UNKNOWN_COMMAND)
        case.writes.append(lambda tx: tx.turns.rate(match[2], 1 if match[1] == "up" else -1))
        return case.say(phrases.THANKS_FOR_FEEDBACK)

    def _with_limits(self, case: Case, reply: Reply) -> Reply:
        """Say why less may be readable than the sender expects, with the id the owner needs."""
        message = case.message
        if not case.rights.member:
            reply.text += "\n\n" + phrases.YOU_ARE_A_GUEST(reply.language, sender=message.sender.id)
        elif case.rights.held_back:
            reply.text += "\n\n" + phrases.CHAT_NOT_ALLOWED(
                reply.language, chat=message.shared_chat
            )
        return reply
