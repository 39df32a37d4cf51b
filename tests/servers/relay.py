"""Stands between kerani and a real server that tests share, and so must never stop."""

import socket
import threading
from contextlib import contextmanager, suppress
from urllib.parse import urlsplit


class Relay:
    """`url` leads to the same server as the URL it was given, except during an `outage`."""

    def __init__(self, url):
        parts = urlsplit(url)
        self._server = (parts.hostname, parts.port)
        self._listener = socket.create_server(("127.0.0.1", 0))
        login, at, _ = parts.netloc.rpartition("@")
        port = self._listener.getsockname()[1]
        self.url = parts._replace(netloc=f"{login}{at}127.0.0.1:{port}").geturl()
        self._open = set()
        self._lock = threading.Lock()
        self._is_down = False

    def __enter__(self):
        threading.Thread(target=self._accept, daemon=True).start()
        return self

    def __exit__(self, *_):
        _hang_up(self._listener)
        self._listener.close()

    @contextmanager
    def outage(self):
        with self._lock:
            self._is_down = True
            for connection in self._open:
                _hang_up(connection)
        try:
            yield
        finally:
            self._is_down = False

    def _accept(self):
        with suppress(OSError):
            while True:
                client, _ = self._listener.accept()
                with self._lock:
                    if self._is_down:
                        client.close()
                        continue
                    server = socket.create_connection(self._server)
                    self._open |= {client, server}
                for ends in ((client, server), (server, client)):
                    threading.Thread(target=self._carry, args=ends, daemon=True).start()

    def _carry(self, source, target):
        with suppress(OSError):
            target.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            while data := source.recv(65536):
                target.sendall(data)
        with self._lock:
            _hang_up(target)
            self._open.discard(source)
            source.close()


def _hang_up(connection):
    with suppress(OSError):
        connection.shutdown(socket.SHUT_RDWR)
