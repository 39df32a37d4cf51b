import click

from bot.app import App
from bot.cli.output import print_json
from config.errors import InputError


@click.group()
def command() -> None:
    """What conversations remember."""


@command.command()
@click.argument("session_id")
@click.pass_obj
def show(app: App, session_id: str) -> None:
    """Print a conversation's summary and history. SESSION_ID is whole, as in cli:notes."""
    with app.database.reading() as tx:
        context = tx.contexts.get(session_id)
    if context is None:
        hint = "" if ":" in session_id else f"; give the whole id, as in cli:{session_id}"
        raise InputError(f"there is no conversation {session_id!r}{hint}")
    print_json(context.data, indent=2)
