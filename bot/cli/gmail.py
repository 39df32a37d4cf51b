"""`kerani gmail connect`."""

from pathlib import Path

import click

from bot.app import App
from bot.channels.gmail import token_path
from config.home import make_home


@click.group("gmail")
def command() -> None:
    """Connect a Gmail mailbox."""


@command.command()
@click.argument("client_file", type=click.Path(path_type=Path))
@click.pass_obj
def connect(app: App, client_file: Path) -> None:
    """Let kerani read, draft and send in a mailbox. No browser is needed on this machine.

    CLIENT_FILE is the JSON file of a "Desktop app" OAuth client from the Google Cloud console.
    """
    from bot.channels.gmail.mailbox import Mailbox
    from bot.channels.gmail.oauth import Consent

    make_home(app.settings)
    consent = Consent(client_file)
    click.echo(
        f"1. Open this address on any device, and sign in as the mailbox:\n\n{consent.url}\n\n"
        "2. Allow both permissions. The browser then fails to open a page on localhost.",
        err=True,
    )
    path = token_path(app.settings)
    consent.finish(click.prompt("3. Paste that page's whole address", err=True), path)
    address = Mailbox(path, app.settings.gmail_api_url).profile()["emailAddress"]
    click.echo(f"Connected {address}. The token is in {path}.")
