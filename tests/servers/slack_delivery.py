"""How Slack's events reach an app: over a WebSocket or as signed posts, until acknowledged."""

import hmac
import itertools
import json
import logging
import threading
import time
from contextlib import suppress
from urllib.parse import urlencode

from websockets.exceptions import ConnectionClosed
from websockets.sync.server import serve

SIGNING_SECRET = "example-signing-secret"


def signed(payload, secret=SIGNING_SECRET, age=0):
    """The headers and body of the post that carries `payload`."""
    body, kind = json.dumps(payload), "application/json"
    if payload.get("type") == "block_actions":
        body, kind = urlencode({"payload": body}), "application/x-www-form-urlencoded"
    moment = str(int(time.time()) - age)
    digest = hmac.new(secret.encode(), f"v0:{moment}:{body}".encode(), "sha256").hexdigest()
    headers = {"X-Slack-Request-Timestamp": moment, "X-Slack-Signature": f"v0={digest}"}
    return headers | {"Content-Type": kind}, body.encode()


class SocketHub:
    """Sends each envelope to the newest connection, and again to a new one if unacknowledged."""

    def __init__(self, changed):
        self.unacknowledged = {}
        self.connections = 0
        self.connection = None
        self._changed = changed
        self._ids = itertools.count(1)
        # A killed client is routine here.
        quiet = logging.Logger("slack-socket", logging.CRITICAL)
        self._server = serve(
            self._attend, "127.0.0.1", 0, ping_interval=None, close_timeout=0.1, logger=quiet
        )
        self.url = f"ws://127.0.0.1:{self._server.socket.getsockname()[1]}/link?ticket=1"
        threading.Thread(target=self._server.serve_forever, daemon=True).start()

    def push(self, payload):
        kind = "interactive" if payload.get("type") == "block_actions" else "events_api"
        with self._changed:
            name = f"envelope-{next(self._ids)}"
            envelope = {"envelope_id": name, "type": kind, "payload": payload, "retry_attempt": 0}
            self.unacknowledged[name] = envelope
            self._send(envelope)

    def retry(self):
        with self._changed:
            for envelope in self.unacknowledged.values():
                envelope["retry_attempt"] += 1
                self._send(envelope)

    def ask_to_reconnect(self):
        self._send({"type": "disconnect", "reason": "refresh_requested"})

    def close(self):
        self._server.shutdown()

    def _send(self, frame):
        if self.connection:
            with suppress(ConnectionClosed):
                self.connection.send(json.dumps(frame))

    def _attend(self, connection):
        with self._changed:
            self.connection = connection
            self.connections += 1
            self._send({"type": "hello", "num_connections": 1})
            self.retry()
            self._changed.notify_all()
        with suppress(ConnectionClosed):
            for frame in connection:
                with self._changed:
                    self.unacknowledged.pop(json.loads(frame)["envelope_id"], None)
                    self._changed.notify_all()
