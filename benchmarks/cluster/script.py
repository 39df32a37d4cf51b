"""What people say, and a mark that the right reply to each line bears."""

import random
import re
from dataclasses import dataclass

_THINGS = ("projector", "ladder", "first aid kit", "shredder", "umbrella", "camera", "trolley")
_ROOMS = {thing: f"room {number}" for number, thing in enumerate(_THINGS, 101)}
DOCUMENTS = {
    f"{thing}.md": f"The {thing} is kept in {room}. Sign the register before you take it."
    for thing, room in _ROOMS.items()
}
_QUESTION_EVERY = 20
_MARK = re.compile(r"Noted|T\d+|room \d+")


@dataclass(frozen=True)
class Line:
    chat: int
    text: str
    mark: str


def conversation(chat: int, length: int) -> list[Line]:
    """Gives a new ticket number and asks for it back, so a turn out of order gets the wrong one."""
    lines, ticket = [], None
    for position in range(length):
        if (chat + position) % _QUESTION_EVERY == 0:
            thing = _THINGS[(chat + position) % len(_THINGS)]
            lines.append(Line(chat, f"Where is the {thing} kept?", _ROOMS[thing]))
        elif ticket:
            lines.append(Line(chat, "What is my ticket number?", ticket))
            ticket = None
        else:
            ticket = f"T{1000 + position}"
            lines.append(Line(chat, f"My ticket number is {ticket}.", "Noted"))
    return lines


def interleaved(chats: int, length: int) -> list[Line]:
    """Each conversation keeps its order."""
    scripts = [iter(conversation(chat, length)) for chat in range(1, chats + 1)]
    return [next(script) for script in random.Random(1).sample(scripts * length, chats * length)]


def mark_of(reply: str) -> str:
    found = _MARK.search(reply)
    return found[0] if found else reply
