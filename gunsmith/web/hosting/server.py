"""Waitress, set up for this site."""

import socket
import time
from contextlib import suppress
from typing import Any

from django.conf import settings
from django.core.handlers.wsgi import WSGIHandler
from waitress import wasyncore
from waitress.channel import HTTPChannel
from waitress.parser import HTTPRequestParser
from waitress.server import BaseWSGIServer, create_server
from waitress.utilities import RequestEntityTooLarge

from gunsmith.web.hosting.gate import LARGEST_BODY

# Requests that wait for a PDF hold a thread each, and previews need some left over.
THREADS = 16
# A browser keeps up to six open, and waitress's default is 100. select() on Windows takes 512.
CONNECTIONS = 500
_TOO_LARGE = LARGEST_BODY + 1
_SECONDS_TO_DISCARD = 20


class _Parser(HTTPRequestParser):
    """Hands an oversized request to the site without its body, to be refused in our own words."""

    def received(self, data: bytes) -> int:
        consumed = super().received(data)
        if isinstance(self.error, RequestEntityTooLarge):
            self.close()
            self.error = self.body_rcv = None
            self.headers = {
                **self.headers,
                "CONTENT_LENGTH": str(_TOO_LARGE),
                "CONNECTION": "close",
            }
            self.connection_close = True
        return consumed


class _Discard(wasyncore.dispatcher):
    """Reads what a client is still sending. Closing on it would lose the answer in a reset."""

    def __init__(self, connection: socket.socket, channels: Any) -> None:
        connection.shutdown(socket.SHUT_WR)
        super().__init__(connection.dup(), channels)
        self._deadline = time.monotonic() + _SECONDS_TO_DISCARD

    def writable(self) -> bool:
        return time.monotonic() > self._deadline

    def handle_read(self) -> None:
        self.recv(2**20)

    def handle_close(self) -> None:
        self.close()

    handle_write = handle_close


class _Channel(HTTPChannel):
    parser_class = _Parser
    _left_body_unread = False
    _map: Any

    def service(self) -> None:
        self._left_body_unread = self.requests[0].headers.get("CONTENT_LENGTH") == str(_TOO_LARGE)
        super().service()

    def handle_close(self) -> None:
        if self._left_body_unread and self.socket:
            with suppress(OSError):
                _Discard(self.socket, self._map)
        super().handle_close()


def site_server(listener: socket.socket) -> BaseWSGIServer:
    proxy: dict[str, Any] = {}
    if settings.TRUSTED_PROXY:
        proxy["trusted_proxy"] = settings.TRUSTED_PROXY
        proxy["trusted_proxy_headers"] = {"x-forwarded-for", "x-forwarded-proto"}
    server = create_server(
        WSGIHandler(),
        sockets=[listener],
        threads=THREADS,
        connection_limit=CONNECTIONS,
        asyncore_use_poll=True,
        max_request_body_size=_TOO_LARGE,
        # Taken on the operator's word, so that a proxy that sends no header cannot cause a loop.
        url_scheme="https" if settings.BEHIND_TLS else "http",
        url_prefix=settings.FORCE_SCRIPT_NAME or "",
        ident="Gunsmith",
        **proxy,
    )
    assert isinstance(server, BaseWSGIServer)
    server.channel_class = _Channel
    return server
