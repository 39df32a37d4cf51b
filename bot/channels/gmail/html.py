"""An HTML mail as the plain text its sender's client would have written: quotes get "> "."""

import re
from collections.abc import Mapping
from dataclasses import dataclass

from lxml import etree

_UNSEEN = {"head", "script", "style", "template", "title"}
_HIDDEN = re.compile(r"display:none|visibility:hidden")
_PARAGRAPHS = {"blockquote", "h1", "h2", "h3", "h4", "h5", "h6", "hr", "ol", "p", "table", "ul"}
_LINES = {"dd", "div", "dt", "li", "pre", "section", "tr"}
_SIGNATURE_CLASSES = {"gmail_signature", "moz-signature"}


def html_to_text(html: str) -> str:
    parser = etree.HTMLParser(target=_Writer(), encoding="utf-8")
    parser.feed(html.encode())
    return str(parser.close())


@dataclass
class _Context:
    """What an element inherits from those around it."""

    hidden: bool = False
    quoted: bool = False
    preformatted: bool = False
    # In an <ol>, the number of its next item.
    number: int | None = None


class _Writer:
    """Takes lxml's parsing events."""

    def __init__(self) -> None:
        self._lines: list[str] = []
        self._pieces: list[str] = []
        self._contexts = [_Context()]

    def start(self, tag: str, attributes: Mapping[str, str]) -> None:
        outer = self._contexts[-1]
        style = attributes.get("style", "").replace(" ", "").lower()
        if not outer.hidden:
            self._break_at(tag)
            self._begin(tag, attributes)
        first = attributes.get("start", "")[:4]
        self._contexts.append(
            _Context(
                hidden=outer.hidden or tag in _UNSEEN or bool(_HIDDEN.search(style)),
                # Gmail's indent button makes a blockquote without a border.
                quoted=outer.quoted or (tag == "blockquote" and "border:none" not in style),
                preformatted=outer.preformatted or tag == "pre",
                number=(int(first) if first.isdecimal() else 1) if tag == "ol" else None,
            )
        )

    def end(self, tag: str) -> None:
        if not self._contexts[-1].hidden:
            self._break_at(tag)
        if len(self._contexts) > 1:
            self._contexts.pop()

    def data(self, text: str) -> None:
        context = self._contexts[-1]
        if context.hidden:
            return
        *whole_lines, rest = text.split("\n") if context.preformatted else [text]
        for line in whole_lines:
            self._pieces.append(line)
            self._end_line(keep_blank=True)
        self._pieces.append(rest)

    def close(self) -> str:
        self._end_line()
        return "\n".join(self._lines).strip()

    def _begin(self, tag: str, attributes: Mapping[str, str]) -> None:
        outer = self._contexts[-1]
        if _SIGNATURE_CLASSES.intersection(attributes.get("class", "").split()):
            self._pieces.append("--")
            self._end_line()
        elif tag == "br":
            self._end_line(keep_blank=True)
        elif tag in {"td", "th"}:
            self._pieces.append(" ")
        elif tag == "li" and outer.number is not None:
            self._pieces.append(f"{outer.number}. ")
            outer.number += 1
        elif tag == "li":
            self._pieces.append("- ")

    def _break_at(self, tag: str) -> None:
        if tag not in _LINES and tag not in _PARAGRAPHS:
            return
        # A list item's text often sits in a paragraph of its own, after the number.
        if len(self._pieces) == 1 and re.fullmatch(r"(?:\d+\.|-) ", self._pieces[0]):
            return
        self._end_line()
        if tag in _PARAGRAPHS and self._lines and self._lines[-1].strip(">"):
            self._end_line(keep_blank=True)

    def _end_line(self, keep_blank: bool = False) -> None:
        line = " ".join("".join(self._pieces).split())
        self._pieces.clear()
        if line or keep_blank:
            self._lines.append(f"> {line}".rstrip() if self._contexts[-1].quoted else line)
