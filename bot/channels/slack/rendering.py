"""A reply as Slack's blocks. Rich text is used because Slack parses nothing inside it."""

from typing import Any

from bot.channels.autolinks import runs
from bot.channels.base import Part
from bot.channels.layout import (
    Button,
    Paragraph,
    choice_buttons,
    page_buttons,
    paginate,
    plain_text,
    thumb_buttons,
)
from bot.channels.slack.wording import escape, with_typable_commands
from bot.channels.splitting import utf16_length
from bot.messages import Outgoing

Block = dict[str, Any]

CHOICES_BLOCK = "choices"
_MESSAGE_UNITS = 3000
# Slack also caps the blocks as a whole, at about 13,000 characters. Each element pays towards it.
_ELEMENT_UNITS = 40
_LABEL_CHARACTERS = 75
_VALUE_CHARACTERS = 2000
_MOST_BUTTONS = 25


def render(message: Outgoing) -> list[Part]:
    if not message.citations:
        message = message.model_copy(update={"text": with_typable_commands(message.text)})
    parts: list[Part] = [
        {
            "text": escape(plain_text(page)),
            "blocks": [{"type": "rich_text", "elements": [_element(p) for p in page]}],
        }
        for page in paginate(message, _MESSAGE_UNITS, _measure)
    ]
    if parts:
        parts[-1]["blocks"] += _actions(CHOICES_BLOCK, choice_buttons(message))
        parts[-1]["blocks"] += _actions("extras", page_buttons(message) + thumb_buttons(message))
    return parts + [{"file": file.model_dump_json()} for file in message.files]


def with_choice_made(blocks: list[Block], choice: str) -> list[Block]:
    ticked = {"type": "context", "elements": [_label(f"✓ {choice}")]}
    return [ticked if block.get("block_id") == CHOICES_BLOCK else block for block in blocks]


def _measure(text: str) -> int:
    elements = 1 + sum(linked for _, linked in runs(text, commands=False))
    return utf16_length(escape(text)) + _ELEMENT_UNITS * elements


def _element(paragraph: Paragraph) -> Block:
    # Slack's apps link a bare address even in plain text, so it is set as code.
    spans: list[Block] = [
        {"type": "text", "text": words} | ({"style": {"code": True}} if linked else {})
        for words, linked in runs(paragraph.text, commands=False)
    ]
    match paragraph.kind:
        case "heading":
            spans = [{"type": "text", "text": f"\n{paragraph.text}", "style": {"bold": True}}]
        case "link":
            spans = [{"type": "link", "url": paragraph.url, "text": paragraph.text}]
    kind = "rich_text_quote" if paragraph.kind == "quote" else "rich_text_section"
    return {"type": kind, "elements": spans}


def _actions(name: str, buttons: list[Button]) -> list[Block]:
    elements = [
        {
            "type": "button",
            "action_id": f"{name}-{number}",
            "text": _label(button.label),
            "value": button.sends[:_VALUE_CHARACTERS],
        }
        for number, button in enumerate(buttons[:_MOST_BUTTONS])
    ]
    return [{"type": "actions", "block_id": name, "elements": elements}] if elements else []


def _label(text: str) -> Block:
    if len(text) > _LABEL_CHARACTERS:
        text = text[: _LABEL_CHARACTERS - 1] + "…"
    return {"type": "plain_text", "text": text, "emoji": False}
