"""The date where kerani runs. Set TZ to choose the place."""

from datetime import date, datetime


def today() -> date:
    return datetime.now().astimezone().date()
