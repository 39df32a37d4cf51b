import logging
import signal
import sys
import threading
from contextlib import ExitStack
from typing import get_args
from urllib.parse import urlencode

import click

from bot.app import App
from bot.cli.output import print_text
from bot.runtime.service import Role, Service
from bot.web.server import address_of, bind, serving
from bot.web.site import build_site
from bot.web.tokens import AdminToken
from config.logs import configure_logging

_DEFAULT_PORT = 8000


@click.command()
@click.option("--role", type=click.Choice(get_args(Role)), default="all", show_default=True)
@click.option("--host", default="127.0.0.1", show_default=True)
@click.option(
    "--port",
    type=click.IntRange(0, 65535),
    help=f"Default: {_DEFAULT_PORT}. A worker or a scheduler listens only if it is given one.",
)
@click.option("--login-link", is_flag=True, help="Print a link that logs in, even into a log.")
@click.pass_obj
def command(app: App, role: Role, host: str, port: int | None, login_link: bool) -> None:
    """Run the configured channels, the workers, the scheduler and the web UI."""
    configure_logging(app.settings, logging.INFO)
    service = Service(app, role)
    if port is None and service.is_gateway:
        port = _DEFAULT_PORT
    listener = None if port is None else bind(host, port)
    service.prepare()
    stop = _stop_on_signal()
    with ExitStack() as started:
        started.enter_context(service.running())
        if listener:
            token = AdminToken(app.settings)
            started.enter_context(serving(build_site(service, token, host), listener))
        if listener and service.is_gateway:
            # The link holds the token, which belongs on a screen and not in a log.
            shown = token if login_link or sys.stderr.isatty() else None
            print_text(_welcome(app, address_of(listener), shown), aside=True)
        else:
            where = f" Its health is at {address_of(listener)}/healthz" if listener else ""
            print_text(f"kerani's {role} is running.{where}", aside=True)
        stop.wait()


def _welcome(app: App, address: str, token: AdminToken | None) -> str:
    if token:
        return f"kerani is ready. Chat at {address}/?{urlencode({'token': token.value})}"
    place = "KERANI_ADMIN_TOKEN" if app.settings.admin_token else app.settings.home / "admin-token"
    return f"kerani is ready. Chat at {address}/ and log in with the token in {place}"


def _stop_on_signal() -> threading.Event:
    """The first SIGTERM or Ctrl-C lets the turns in hand finish. A second does not wait."""
    stop = threading.Event()
    signals = (signal.SIGTERM, signal.SIGINT)

    def drain(_number: int, _frame: object) -> None:
        for number in signals:
            signal.signal(number, signal.SIG_DFL)
        stop.set()

    for number in signals:
        signal.signal(number, drain)
    return stop
