"""Signed posts and the socket. Nothing is acknowledged before the handler has returned."""

import logging
import socket
import threading
from collections.abc import Callable, Mapping
from contextlib import suppress

from slack_bolt import App, BoltRequest, BoltResponse
from slack_bolt.authorization import AuthorizeResult
from slack_sdk.socket_mode import SocketModeClient
from slack_sdk.socket_mode.client import BaseSocketModeClient
from slack_sdk.socket_mode.request import SocketModeRequest
from slack_sdk.socket_mode.response import SocketModeResponse

from bot.channels.base import Intake, RetryLaterError
from bot.channels.handover import MALFORMED
from bot.channels.slack.api import Api, own_errors, sdk_logger
from bot.channels.slack.events import Payload
from config.errors import KeraniError

log = logging.getLogger(__name__)

_WATCH_SECONDS = 0.25


class Receiver:
    def __init__(
        self, api: Api, signing_secret: str, handle: Callable[[Intake, Payload], None]
    ) -> None:
        self._api = api
        self._handle = handle
        self._app = App(
            name="kerani",
            logger=sdk_logger(),
            client=api.client,
            signing_secret=signing_secret,
            authorize=lambda: AuthorizeResult(
                enterprise_id=None, team_id=api.me.team, bot_user_id=api.me.user
            ),
        )
        # Middleware runs before the acknowledgement; a listener would run after it.
        self._app.use(self._receive_verified)

    def receive_http(
        self, intake: Intake, headers: Mapping[str, str], body: bytes
    ) -> tuple[int, str]:
        try:
            request = BoltRequest(
                body=body.decode(), headers=dict(headers), context={"intake": intake}
            )
        except MALFORMED:
            return 400, "not a Slack event"
        response = self._app.dispatch(request)
        return response.status, response.body

    def hold_socket(self, intake: Intake, app_token: str, stop: threading.Event) -> None:
        client = SocketModeClient(
            app_token,
            logger=sdk_logger(),
            web_client=self._api.client,
            # Reconnecting is done below, where a failure reaches the core.
            auto_reconnect_enabled=False,
            # One at a time keeps a conversation's messages in order.
            concurrency=1,
            receive_buffer_size=65536,
        )
        client.socket_mode_request_listeners.append(
            lambda client, envelope: self._receive_envelope(intake, client, envelope)
        )
        try:
            while not stop.is_set():
                _keep_connected(client)
                stop.wait(_WATCH_SECONDS)
        finally:
            _hang_up(client)

    def _receive_envelope(
        self, intake: Intake, client: BaseSocketModeClient, envelope: SocketModeRequest
    ) -> None:
        if self._stored(intake, envelope.payload):
            client.send_socket_mode_response(SocketModeResponse(envelope.envelope_id))

    def _receive_verified(self, request: BoltRequest) -> BoltResponse:
        stored = self._stored(request.context["intake"], request.body)
        return BoltResponse(status=200 if stored else 503)

    def _stored(self, intake: Intake, payload: Payload) -> bool:
        try:
            self._handle(intake, payload)
        except Exception as error:
            # Another exception's text may quote the message.
            cause = error if isinstance(error, KeraniError) else type(error).__name__
            log.error("Slack: an event was not stored, so Slack will resend it: %s", cause)
            return False
        return True


def _keep_connected(client: SocketModeClient) -> None:
    if client.is_connected():
        return
    with own_errors():
        client.connect_to_new_endpoint()
    if not client.is_connected():
        raise RetryLaterError("Slack: the Socket Mode connection could not be opened")


def _hang_up(client: SocketModeClient) -> None:
    """Wakes the SDK's two threads, which would each sit out a time-out first."""
    client.closed = True
    client.enqueue_message("{}")
    if client.current_session and (connection := client.current_session.sock):
        with suppress(OSError):
            connection.shutdown(socket.SHUT_RD)
    client.close()
