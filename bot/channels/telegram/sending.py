"""Sends one part, and mends the refusals that a changed request can pass."""

from typing import Any

from telegram import (
    Bot,
    InlineKeyboardMarkup,
    InputFile,
    LinkPreviewOptions,
    MessageEntity,
    ReplyParameters,
)
from telegram.constants import ParseMode
from telegram.error import BadRequest, ChatMigrated

from bot.channels.base import Part
from bot.channels.telegram.rendering import code_spans
from bot.messages import Address
from config.files import File


async def send_part(bot: Bot, address: Address, part: Part) -> None:
    try:
        await _send(bot, address, part)
    except ChatMigrated as moved:
        await _send(bot, {"chat": moved.new_chat_id}, part)
    except BadRequest as refusal:
        reason = refusal.message.lower()
        if "entit" in reason and part.get("html"):
            await send_part(bot, address, part | {"html": None})
        elif "thread not found" in reason and address.get("topic"):
            await send_part(bot, {"chat": address["chat"]}, part)
        else:
            raise


async def _send(bot: Bot, address: Address, part: Part) -> None:
    target: dict[str, Any] = {"chat_id": address["chat"], "message_thread_id": address.get("topic")}
    if asked := address.get("reply_to"):
        target["reply_parameters"] = ReplyParameters(asked, allow_sending_without_reply=True)
    if "file" in part:
        file = File.model_validate_json(part["file"])
        await bot.send_document(document=InputFile(file.content, filename=file.name), **target)
        return
    if keyboard := part.get("keyboard"):
        target["reply_markup"] = InlineKeyboardMarkup.de_json({"inline_keyboard": keyboard})
    target["link_preview_options"] = LinkPreviewOptions(is_disabled=True)
    if part["html"]:
        await bot.send_message(text=part["html"], parse_mode=ParseMode.HTML, **target)
    else:
        entities = [MessageEntity(MessageEntity.CODE, *span) for span in code_spans(part["plain"])]
        await bot.send_message(text=part["plain"], entities=entities or None, **target)
