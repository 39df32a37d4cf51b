"""The pages. Each is a shell that its script fills from the API."""

from pathlib import Path

from fastapi import FastAPI
from fastapi.responses import FileResponse
from fastapi.staticfiles import StaticFiles

_STATIC = Path(__file__).parent / "static"


def add_to(site: FastAPI) -> None:
    site.mount("/static", StaticFiles(directory=_STATIC))

    @site.get("/", include_in_schema=False)
    def chat_page() -> FileResponse:
        return FileResponse(_STATIC / "chat.html")
