"""A letter as Markdown, and as the plain text of a mail or a web form."""

import re
from collections.abc import Callable, Iterable

from gipa.letter.blocks import Block, Line

# Only what could act as markup, so that the source stays readable: first_last@example.org is safe.
_MARKUP = re.compile(r"[\\`*\[\]<>~|]|(?<![^\W_])_|_(?![^\W_])|&(?=#?\w+;)|^[#+=-]|#$")
_NUMBERED = re.compile(r"^(\d+)([.)])(?= |$)")
_MARKDOWN_MARKS = {"title": "# ", "heading": "## ", "bullets": "- "}
_TEXT_MARKS = {"bullets": "- "}


def to_markdown(blocks: Iterable[Block]) -> str:
    # Two spaces end a line without ending its paragraph.
    return _render(blocks, _MARKDOWN_MARKS, _markdown_line, line_break="  \n")


def to_text(blocks: Iterable[Block]) -> str:
    return _render(blocks, _TEXT_MARKS, lambda line: f"{line.label} {line.text}".strip(), "\n")


def _render(
    blocks: Iterable[Block], marks: dict[str, str], write: Callable[[Line], str], line_break: str
) -> str:
    parts = []
    for block in blocks:
        between = "\n" if block.kind == "bullets" else line_break
        parts.append(between.join(marks.get(block.kind, "") + write(line) for line in block.lines))
    return "\n\n".join(parts) + "\n"


def _markdown_line(line: Line) -> str:
    text = _escape(line.text)
    return f"**{_escape(line.label)}** {text}" if line.label else text


def _escape(text: str) -> str:
    return _NUMBERED.sub(r"\1\\\2", _MARKUP.sub(r"\\\g<0>", text))
