"""How a route gets at the application's objects."""

from typing import Annotated

from fastapi import Depends, Request

from bot.app import App


def _app(request: Request) -> App:
    app: App = request.app.state.kerani
    return app


Kerani = Annotated[App, Depends(_app)]
