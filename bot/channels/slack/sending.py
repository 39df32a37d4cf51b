"""Posts one part, unless an earlier attempt turns out to have arrived."""

from collections.abc import Iterator
from functools import partial
from typing import Any

from slack_sdk import WebClient
from slack_sdk.web import SlackResponse

from bot.channels.base import Delivery
from bot.channels.slack.api import Api, SlackRefusedError, own_errors
from bot.messages import Address
from config.files import File

# Whatever stands in the notification text is neither markup, nor a link, nor a mention.
LITERALLY: dict[str, Any] = {"parse": "none", "link_names": False}
_REFUSED_BLOCKS = {"invalid_blocks", "invalid_blocks_format", "msg_blocks_too_long"}
_MOST_PAGES = 5


class Poster:
    def __init__(self, api: Api) -> None:
        self._api = api
        self._direct_channels: dict[str, str] = {}

    def send(self, delivery: Delivery) -> None:
        address = delivery.address
        if "user" in address:
            address = address | {"channel": self._direct_channel(address["user"])}
        if "file" in delivery.part:
            self._upload(delivery, address)
        else:
            self._post(delivery, address)

    def _post(self, delivery: Delivery, address: Address) -> None:
        mark = {"event_type": "kerani_reply", "event_payload": {"key": delivery.key}}
        if delivery.maybe_sent and any(m.get("metadata") == mark for m in self._since(address)):
            return
        post = partial(
            self._api.client.chat_postMessage,
            channel=address["channel"],
            thread_ts=address.get("thread"),
            text=delivery.part["text"],
            metadata=mark,
            mrkdwn=False,
            unfurl_links=False,
            unfurl_media=False,
            **LITERALLY,
        )
        try:
            with own_errors():
                post(blocks=delivery.part["blocks"])
        except SlackRefusedError as refusal:
            if refusal.code not in _REFUSED_BLOCKS:
                raise
            with own_errors():
                post()

    def _upload(self, delivery: Delivery, address: Address) -> None:
        file = File.model_validate_json(delivery.part["file"])
        if delivery.maybe_sent and any(self._shares(m, file) for m in self._since(address)):
            return
        with own_errors():
            self._api.client.files_upload_v2(
                channel=address["channel"],
                thread_ts=address.get("thread"),
                filename=file.name,
                content=file.content,
            )

    def _shares(self, message: dict[str, Any], file: File) -> bool:
        """An upload takes no metadata, so it is known by its title and size."""
        return message.get("user") == self._api.me.user and any(
            (shared.get("title"), shared.get("size")) == (file.name, len(file.content))
            for shared in message.get("files") or []
        )

    def _since(self, address: Address) -> Iterator[dict[str, Any]]:
        """What followed the message being answered, as far as Slack will tell."""
        cursor = None
        for _ in range(_MOST_PAGES):
            page = self._api.attempt(partial(_page, address=address, cursor=cursor))
            if page is None:
                return
            yield from page["messages"] or []
            if not (cursor := (page["response_metadata"] or {}).get("next_cursor")):
                return

    def _direct_channel(self, user: str) -> str:
        if user not in self._direct_channels:
            opened = self._api.attempt(lambda web: web.conversations_open(users=user))
            if opened is None or not opened["channel"]:
                # Text can also be posted to a user's id.
                return user
            self._direct_channels[user] = opened["channel"]["id"]
        return self._direct_channels[user]


def _page(web: WebClient, address: Address, cursor: str | None) -> SlackResponse:
    query = {
        "channel": address["channel"],
        "oldest": address.get("ts"),
        "cursor": cursor,
        "limit": 200,
    }
    if thread := address.get("thread"):
        return web.conversations_replies(ts=thread, include_all_metadata=True, **query)
    return web.conversations_history(include_all_metadata=True, **query)
