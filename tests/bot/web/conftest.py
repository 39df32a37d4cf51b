"""The site in this process, on a real socket."""

from contextlib import ExitStack

import httpx
import pytest

from bot.app import App
from bot.runtime.service import Service
from bot.web.server import address_of, bind, serving
from bot.web.site import build_site
from bot.web.tokens import AdminToken
from config.settings import Settings


class Site:
    def __init__(self, app, url, token):
        self.app, self.url, self.token = app, url, token
        self.api = httpx.Client(
            base_url=url, headers={"Authorization": f"Bearer {token}"}, timeout=120
        )
        self.stranger = httpx.Client(base_url=url, timeout=120)


@pytest.fixture
def site(tmp_path):
    with ExitStack() as opened:
        app = opened.enter_context(App(Settings(home=tmp_path / "home")))
        token, listener = AdminToken(app.settings), bind("127.0.0.1", 0)
        opened.enter_context(serving(build_site(Service(app, "gateway"), token, "x"), listener))
        site = Site(app, address_of(listener), token.value)
        opened.callback(site.api.close)
        opened.callback(site.stranger.close)
        yield site
