import logging

import click

from bot.app import App
from bot.checkup import CHECKS, examine
from bot.cli.output import print_text
from config.logs import configure_logging


@click.command()
@click.pass_obj
def command(app: App) -> None:
    """Check each connection, and say how to mend what is wrong."""
    # Each finding says what a warning would.
    configure_logging(app.settings, logging.ERROR)
    faulty = False
    for subject in CHECKS:
        finding = examine(app, subject)
        print_text(f"{finding.state:5}  {subject:14}  {finding.detail}")
        faulty |= finding.state == "FAULT"
    if faulty:
        raise SystemExit(1)
