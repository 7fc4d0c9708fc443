"""uvicorn's quick HTTP parser, with two things that its slow one does by itself."""

import re

from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol

MAX_HEAD_KB = 64

_OTHER_UPGRADE = re.compile(rb"\r\nupgrade:(?![ \t]*websocket)[^\r\n]*(?=\r\n)", re.IGNORECASE)


class Protocol(HttpToolsProtocol):
    """It limits a request's head, and keeps the body of one that offers HTTP/2, as Java's client and curl do."""

    _gathered = 0
    _between_requests = True

    def data_received(self, data: bytes) -> None:
        if self._between_requests and (offer := _OTHER_UPGRADE.search(data, 0, data.find(b"\r\n\r\n") + 2)):
            data = data[: offer.start()] + data[offer.end() :]
        self._gathered += len(data)
        self._between_requests = False
        super().data_received(data)
        if self._gathered > MAX_HEAD_KB * 1000 and not self.transport.is_closing():
            # No language is known yet, and uvicorn sends ASCII only.
            self.send_400_response(f"Headers / En-tetes > {MAX_HEAD_KB} KB")

    def on_headers_complete(self) -> None:
        self._gathered, self._between_requests = 0, False
        super().on_headers_complete()

    def on_body(self, body: bytes) -> None:
        self._gathered = 0
        super().on_body(body)

    def on_message_complete(self) -> None:
        self._between_requests = True
        super().on_message_complete()
