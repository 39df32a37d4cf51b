"""A local Gmail API and OAuth token endpoint that refuse what Google's refuse."""

import base64
import hashlib
import json
import random
import re
import time
from dataclasses import dataclass, field
from datetime import UTC, datetime, timedelta
from email import message_from_bytes, policy
from email.message import EmailMessage
from functools import cached_property
from urllib.parse import parse_qsl, urlencode, urlsplit

from tests.servers.http import LocalServer, Response
from tests.servers.mails import OWN_ADDRESS, write_mail

CLIENT = {"client_id": "example.apps.googleusercontent.com", "client_secret": "example-secret"}
MAX_MAIL_BYTES = 35 * 1024 * 1024
_ROUTES = {
    "GET profile": "profile",
    "GET history": "history.list",
    "GET messages": "messages.list",
    "GET messages/ID": "messages.get",
    "POST messages/send": "messages.send",
    "GET threads/ID": "threads.get",
    "GET drafts": "drafts.list",
    "GET drafts/ID": "drafts.get",
    "POST drafts": "drafts.create",
}


@dataclass
class Stored:
    id: str
    thread_id: str
    labels: list[str]
    raw: bytes
    history_id: int
    epoch_ms: int
    at: float = field(default_factory=time.monotonic)

    @cached_property
    def mail(self) -> EmailMessage:
        return message_from_bytes(self.raw, policy=policy.default)

    @cached_property
    def text(self):
        return self.mail.get_body(["plain"]).get_content().replace("\r\n", "\n").strip()

    @cached_property
    def files(self):
        parts = self.mail.iter_attachments()
        return {part.get_filename(): part.get_payload(decode=True) for part in parts}


@dataclass
class Fault:
    """`status` may also be "drop" (the connection closes) or "hang" (no answer comes)."""

    status: int | str
    # The call takes effect, and only its answer is lost.
    after_effect: bool = False
    retry_after: int | None = None


class RefusalError(Exception):
    def __init__(self, status, reason, message, headers=None):
        error = {"code": status, "message": message, "errors": [{"reason": reason}]}
        self.response = Response(status, {"error": error}, headers or {})


class GmailServer(LocalServer):
    def __init__(self):
        super().__init__()
        self.messages: dict[str, Stored] = {}
        self.calls: list[str] = []
        self.page_size = 500
        self.max_mail_bytes = MAX_MAIL_BYTES
        self.refresh_tokens = {"example-refresh-token"}
        self.access_tokens: set[str] = set()
        # Asked about every call, as (method, resource id); may return a Fault.
        self.saboteur = lambda method, resource_id: None
        self._faults: dict[str, list[Fault]] = {}
        self._history: list[Stored] = []
        self._history_id = self._oldest_history_id = 1000
        self._consents: dict[str, dict] = {}
        self._random = random.Random(0)

    # What a test does.

    def environment(self, folder):
        """Writes a token file in `folder`, and returns the settings that point kerani here."""
        token = CLIENT | {"refresh_token": "example-refresh-token", "token_uri": self.token_uri}
        (folder / "gmail-token.json").write_text(json.dumps(token))
        return {
            "KERANI_GMAIL_TOKEN_FILE": str(folder / "gmail-token.json"),
            "KERANI_GMAIL_API_URL": self.url,
            "KERANI_GMAIL_POLL_SECONDS": "0.1",
        }

    @property
    def token_uri(self):
        return f"{self.url}/token"

    def receive(self, text="", *, answering=None, labels=("INBOX",), age_seconds=0, **mail):
        """A mail arrives: raw bytes, or the arguments of `write_mail`."""
        parent = answering and answering.mail
        raw = text if isinstance(text, bytes) else write_mail(text, answering=parent, **mail)
        with self.changed:
            return self._store(raw, labels, answering and answering.thread_id, age_seconds)

    def labelled(self, label):
        with self.changed:
            return [stored for stored in self.messages.values() if label in stored.labels]

    @property
    def sent(self):
        return self.labelled("SENT")

    @property
    def drafts(self):
        return self.labelled("DRAFT")

    def reply_to(self, received):
        """Waits for the mail that answers `received`."""
        asked = received.mail["Message-ID"]
        return self.wait_for(lambda: [m for m in self.sent if m.mail["In-Reply-To"] == asked])[0]

    def fail(self, method, status, times=1, **fault):
        self._faults.setdefault(method, []).extend([Fault(status, **fault)] * times)

    def expire_history(self):
        self._history_id += 1
        self._oldest_history_id = self._history_id

    def consent(self, url, withheld_scopes=0):
        """A person agrees at `url`. Returns the address that their browser is sent to."""
        asked = dict(parse_qsl(urlsplit(url).query))
        code = f"4/{self._new_id()}"
        scopes = " ".join(asked["scope"].split()[withheld_scopes:])
        self._consents[code] = asked | {"scope": scopes}
        answer = {"state": asked["state"], "code": code, "scope": scopes}
        return f"{asked['redirect_uri']}?{urlencode(answer)}"

    # What the client sees.

    def answer(self, request):
        method, resource_id = _route(request)
        with self.changed:
            self.calls.append(method)
            queued = self._faults.get(method)
            fault = queued.pop(0) if queued else self.saboteur(method, resource_id)
            if fault is None or fault.after_effect:
                try:
                    response = self._perform(method, resource_id, request)
                except RefusalError as refusal:
                    response = refusal.response
                self.changed.notify_all()
        if fault is None:
            return response
        if fault.status == "hang":
            self.closing.wait()
        return None if fault.status in {"drop", "hang"} else _failure(fault)

    def _perform(self, method, resource_id, request):
        if method == "token":
            return self._token(dict(parse_qsl(request.body.decode())))
        if request.headers.get("Authorization", "")[len("Bearer ") :] not in self.access_tokens:
            raise RefusalError(401, "authError", "Invalid Credentials")
        if method is None:
            raise _not_found()
        arguments = json.loads(request.body) if request.body else dict(request.query)
        handler = getattr(self, "_" + method.replace(".", "_"))
        return Response(body=handler(arguments | {"id": resource_id}))

    def _token(self, form):
        granted = {"access_token": self._new_id(), "expires_in": 3599, "token_type": "Bearer"}
        if form["grant_type"] == "authorization_code":
            asked = self._consents.pop(form["code"], None)
            digest = hashlib.sha256(form.get("code_verifier", "").encode()).digest()
            valid = asked and asked["code_challenge"] == _encode(digest).rstrip("=")
            valid = valid and asked["redirect_uri"] == form["redirect_uri"]
            if valid and (asked["access_type"], asked.get("prompt")) == ("offline", "consent"):
                granted |= {"refresh_token": self._new_id(), "scope": asked["scope"]}
                self.refresh_tokens.add(granted["refresh_token"])
        else:
            valid = form["refresh_token"] in self.refresh_tokens and CLIENT.items() <= form.items()
        if not valid:
            return Response(400, {"error": "invalid_grant", "error_description": "Bad Request"})
        self.access_tokens.add(granted["access_token"])
        return Response(body=granted)

    def _profile(self, _):
        return {"emailAddress": OWN_ADDRESS, "historyId": str(self._history_id)}

    def _history_list(self, query):
        if "startHistoryId" not in query:
            raise RefusalError(400, "invalidArgument", "Missing startHistoryId")
        start = int(query["startHistoryId"])
        if start < self._oldest_history_id:
            raise _not_found()
        records = [
            {"id": str(added.history_id), "messagesAdded": [{"message": _stub(added, True)}]}
            for added in self._history
            if added.history_id > start
        ]
        return self._page("history", records, query) | {"historyId": str(self._history_id)}

    def _messages_list(self, query):
        after = int(query.get("q", "after:0").removeprefix("after:"))
        found = [m for m in self.labelled(query["labelIds"]) if m.epoch_ms // 1000 > after]
        return self._page("messages", [_stub(stored) for stored in reversed(found)], query)

    def _messages_get(self, query):
        if query["id"] not in self.messages:
            raise _not_found()
        return _resource(self.messages[query["id"]], query)

    def _threads_get(self, query):
        if query.get("format") == "raw":
            raise RefusalError(400, "invalidArgument", "Invalid value for format")
        return {"messages": [_resource(stored, query) for stored in self._thread(query["id"])]}

    def _drafts_list(self, query):
        drafts = [{"id": f"r{d.id}", "message": _stub(d)} for d in reversed(self.drafts)]
        return self._page("drafts", drafts, query)

    def _drafts_get(self, query):
        return {"id": query["id"], "message": self._messages_get(query | {"id": query["id"][1:]})}

    def _drafts_create(self, body):
        stored = self._submit(body.get("message", {}), "DRAFT")
        return {"id": f"r{stored.id}", "message": _stub(stored, True)}

    def _messages_send(self, body):
        return _stub(self._submit(body, "SENT"), True)

    def _submit(self, message, label):
        if not re.fullmatch(r"[\w=-]+", message.get("raw", "")):
            raise RefusalError(400, "invalidArgument", "'raw' must be a base64url RFC 822 message")
        raw = base64.urlsafe_b64decode(message["raw"])
        if len(raw) > self.max_mail_bytes:
            raise RefusalError(413, "uploadTooLarge", "Request Entity Too Large")
        if max(map(len, raw.splitlines())) > 998:
            raise RefusalError(400, "invalidArgument", "A line is longer than RFC 2822 allows")
        mail = message_from_bytes(raw, policy=policy.default)
        if label == "SENT" and not mail["To"]:
            raise RefusalError(400, "invalidArgument", "Recipient address required")
        if mail["To"] and not all(address.domain for address in mail["To"].addresses):
            raise RefusalError(400, "invalidArgument", "Invalid To header")
        thread_id = message.get("threadId")
        if thread_id and not _belongs(mail, self._thread(thread_id)):
            thread_id = None
        # Gmail puts its own Message-ID in place of the client's.
        own_id = f"Message-ID: <{self._new_id()}@mail.gmail.com>\r\n".encode()
        raw = own_id + re.sub(rb"(?im)^Message-ID:.*\n", b"", raw, count=1)
        return self._store(raw, [label], thread_id)

    def _thread(self, thread_id):
        if thread := [m for m in self.messages.values() if m.thread_id == thread_id]:
            return thread
        raise _not_found()

    def _store(self, raw, labels, thread_id, age_seconds=0):
        self._history_id += self._random.randint(1, 40)
        new_id, epoch_ms = self._new_id(), int((time.time() - age_seconds) * 1000)
        stored = Stored(new_id, thread_id or new_id, [*labels], raw, self._history_id, epoch_ms)
        self.messages[new_id] = stored
        self._history.append(stored)
        return stored

    def _page(self, name, items, query):
        start = int(query.get("pageToken", 0))
        end = start + min(int(query.get("maxResults", 100)), self.page_size)
        page = {name: items[start:end]} if items else {}
        return page | ({"nextPageToken": str(end)} if end < len(items) else {})

    def _new_id(self):
        return f"{self._random.getrandbits(64):016x}"


def _route(request):
    if request.path == "/token":
        return "token", None
    kind, _, rest = request.path.removeprefix("/gmail/v1/users/me/").partition("/")
    shape = f"{kind}/ID" if rest and request.method == "GET" else f"{kind}/{rest}".rstrip("/")
    return _ROUTES.get(f"{request.method} {shape}"), rest


def _belongs(mail, thread):
    """Threading needs In-Reply-To and References that name a mail in it, and its subject."""
    parent = dict(mail.raw_items()).get("In-Reply-To", "").strip()
    return parent in dict(mail.raw_items()).get("References", "").split() and any(
        str(stored.mail["Message-ID"]).strip() == parent and _topic(stored.mail) == _topic(mail)
        for stored in thread
    )


def _topic(mail):
    return re.sub(r"(?i)^(?:re:\s*)*", "", " ".join(mail.get("Subject", "").split()))


def _stub(stored, with_labels=False):
    labels = {"labelIds": stored.labels} if with_labels else {}
    return {"id": stored.id, "threadId": stored.thread_id} | labels


def _resource(stored, query):
    resource = _stub(stored, True) | {"internalDate": str(stored.epoch_ms)}
    if query.get("format") == "raw":
        return resource | {"raw": _encode(stored.raw)}
    headers = [{"name": name, "value": value} for name, value in stored.mail.raw_items()]
    return resource | {"payload": {"headers": headers}}


def _encode(data):
    return base64.urlsafe_b64encode(data).decode()


def _not_found():
    return RefusalError(404, "notFound", "Requested entity was not found.")


def _failure(fault):
    if fault.status == 403:
        reopens = datetime.now(UTC) + timedelta(seconds=fault.retry_after or 0)
        message = f"User-rate limit exceeded.  Retry after {reopens:%Y-%m-%dT%H:%M:%S.%fZ}"
        return RefusalError(403, "userRateLimitExceeded", message).response
    reason = "rateLimitExceeded" if fault.status == 429 else "backendError"
    headers = {"Retry-After": str(fault.retry_after)} if fault.retry_after else {}
    return RefusalError(fault.status, reason, "The call failed.", headers).response
