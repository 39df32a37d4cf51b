import sys
from collections.abc import Iterator
from contextlib import suppress

import click

from bot.app import App
from bot.clerk.post import collect_for_owner
from bot.cli.output import print_text
from bot.cli.replies import print_reply
from bot.runtime.direct import session_of
from config.text import decode


@click.command()
@click.option("--session", metavar="ID", help="Resume this conversation, or begin it.")
@click.option("--json", "as_json", is_flag=True, help="Print one reply per line, as JSON.")
@click.pass_obj
def command(app: App, session: str | None, as_json: bool) -> None:
    """Talk with kerani, as the owner. From a pipe, each line is one message."""
    session_id = session_of("cli", session)
    at_keyboard = sys.stdin.isatty()
    direct = app.direct
    if at_keyboard:
        resume = f"kerani chat --session {session_id.removeprefix('cli:')}"
        print_text(f"/help lists the commands. Ctrl-D leaves; `{resume}` comes back.", aside=True)
    with app.database.transaction() as tx:
        for reminder in collect_for_owner(tx):
            print_text(f"\n{reminder.text}", aside=True)
    for line in _typed() if at_keyboard else _piped():
        if line.strip():
            print_reply(direct.converse(session_id, line).reply, as_json)


def _typed() -> Iterator[str]:
    with suppress(ImportError):
        import readline  # noqa: F401 (gives `input` editing and history)
    with suppress(EOFError):
        while True:
            yield input("\n> ")


def _piped() -> Iterator[str]:
    return (decode(line, "standard input") for line in sys.stdin.buffer)
