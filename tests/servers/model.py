"""What the Gemini and OpenAI servers share: a script of replies, and good sense without one.

with GeminiServer() as server:
    server.script(Use("search_documents", query="cuti"), "Plain text.", Fault.RATE_LIMIT)
    ...Settings(**server.settings)...
    assert len(server.calls) == 3 and not server.violations
"""

import json
import re
from collections import deque
from dataclasses import dataclass, field
from enum import Enum, auto

from tests.servers.http import LocalServer, Response


class Fault(Enum):
    RATE_LIMIT = auto()
    SERVER_ERROR = auto()
    HANG = auto()
    DISCONNECT = auto()
    NOT_JSON = auto()
    EMPTY = auto()
    BLOCKED_PROMPT = auto()
    SAFETY = auto()
    CUT_SHORT = auto()
    MALFORMED_CALL = auto()


class Use:
    """A call of the tool `name`. A list of them is one step of parallel calls."""

    def __init__(self, name, /, **arguments):
        self.name, self.arguments = name, arguments


@dataclass
class Call:
    """A request that kept to the rules, in neither provider's dialect."""

    body: dict
    system: str = ""
    # The last thing the user said, or the material of a `complete` call.
    message: str = ""
    tools: list[str] = field(default_factory=list)
    # The tools' results in the last step, by tool name.
    results: dict[str, str] = field(default_factory=dict)

    @property
    def text(self):
        """Everything the model was sent."""
        return json.dumps(self.body, ensure_ascii=False)

    @property
    def tokens(self):
        return len(self.text) // 4


class RuleBrokenError(Exception):
    def __init__(self, status, message):
        super().__init__(message)
        self.status = status


class ModelServer(LocalServer):
    """A step of a script is text, a `Use`, a list of them, a `Fault`, or a function of the call."""

    OUTPUT_TOKENS = 12

    def __init__(self):
        super().__init__()
        self.calls: list[Call] = []
        # Why each refused request was refused.
        self.violations: list[str] = []
        # The step taken once the script has run out.
        self.default = sensible
        self._script = deque()

    def script(self, *steps):
        self._script.extend(steps)

    def answer(self, request):
        try:
            call = self.read(request)
        except RuleBrokenError as broken:
            self.violations.append(str(broken))
            return self.error(broken.status, str(broken))
        with self.changed:
            self.calls.append(call)
            step = self._script.popleft() if self._script else self.default
            self.changed.notify_all()
        return self._play(call, step(call) if callable(step) else step)

    def _play(self, call, step):
        match step:
            case Fault.RATE_LIMIT:
                return self.error(429, "You exceeded your current quota.")
            case Fault.SERVER_ERROR:
                return self.error(503, "The model is overloaded.")
            case Fault.HANG:
                self.closing.wait()
                return None
            case Fault.DISCONNECT:
                return None
            case Fault.NOT_JSON:
                return Response(200, b"<html>Sign in to the Wi-Fi</html>")
        return Response(200, self.write(call, [step] if isinstance(step, Use) else step))

    def read(self, request) -> Call:
        """Raises `RuleBrokenError` where the real service would refuse."""
        raise NotImplementedError

    def write(self, call, step) -> dict:
        raise NotImplementedError

    def error(self, status, message) -> Response:
        raise NotImplementedError


_WANTS_APPLICATION = re.compile(
    r"\b(want|like|make|start|new|ingin|mau|buat|membuat|ajukan)\b.*\b(gipa|foi)\b|^gipa request",
    re.IGNORECASE | re.DOTALL,
)
_PASSAGE = re.compile(r"^\[([^\]\s]+)\](.*?)(?=^\[[^\]\s]+\]|\Z)", re.MULTILINE | re.DOTALL)


def sensible(call):
    """What an obedient model without imagination does."""
    return _choose_tool(call) if call.tools else _copy_out(call.message)


def _choose_tool(call):
    if ids := [match[1] for match in _PASSAGE.finditer(call.results.get("search_documents", ""))]:
        return Use("synthesize_answer", question=call.message, sources=ids)
    if not call.results and _WANTS_APPLICATION.search(call.message):
        return Use("gipa_start_request")
    return Use("ask_aggregator", question=call.message)


def _copy_out(material):
    """The first numbered passage's sentence that is most like the rest, cited; else the start."""
    passage = _PASSAGE.search(material)
    if not passage:
        return " ".join(material.split()[:60])
    label, _, text = passage[2].strip().split("\n\n")[0].partition("\n")
    asked = set(re.findall(r"\w+", " ".join(re.findall(r"[^\n]*\?", material)).lower()))
    sentences = re.split(r"(?<=[.!?])\s+", text or label.split(": ", 1)[-1])
    best = max(sentences, key=lambda s: len(asked & set(re.findall(r"\w+", s.lower()))))
    return f"{' '.join(best.split()).rstrip('.')} [{passage[1]}]."
