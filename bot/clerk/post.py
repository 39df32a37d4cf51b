"""Puts messages in the outbox, inside the caller's transaction."""

import uuid
from typing import Any

from pydantic import BaseModel

from bot.messages import Address, Outgoing, Place
from config.language import Language
from gipa.visit import DeskReply
from storage.database import Transaction

# The terminal and the web UI cannot be written to; they collect this lane when the owner comes by.
OWNER_LANE = "owner"
_OWNER_CHANNELS = ("cli", "web")


class Envelope(BaseModel):
    address: Address
    message: Outgoing


def post(tx: Transaction, place: Place, person: str, message: Outgoing) -> dict[str, str]:
    """Returns the lane that it waits in, with its channel."""
    lane, channel = place.session_id, place.session_id.partition(":")[0]
    if channel in _OWNER_CHANNELS:
        lane = channel = OWNER_LANE
    envelope = Envelope(address=place.address, message=message)
    tx.outbox.add(uuid.uuid4().hex, channel, lane, person, envelope.model_dump_json())
    return {lane: channel}


def post_reminder(
    tx: Transaction, reply_to: dict[str, Any], person: str, reply: DeskReply, language: Language
) -> None:
    message = Outgoing(
        text=reply.text, language=language, choices=list(reply.choices), files=list(reply.files)
    )
    post(tx, Place.model_validate(reply_to), person, message)


def collect_for_owner(tx: Transaction) -> list[Outgoing]:
    """Take the reminders that wait for the owner."""
    messages = []
    while item := tx.outbox.head(OWNER_LANE):
        messages.append(Envelope.model_validate_json(item.payload).message)
        tx.outbox.finish(item)
    return messages
