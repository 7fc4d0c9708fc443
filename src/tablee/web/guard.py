"""What every request goes through: its language, the Host and Origin checks, the size limit and the content policy."""

import ipaddress
from urllib.parse import urlsplit

from starlette.datastructures import MutableHeaders
from starlette.requests import HTTPConnection
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from tablee.i18n import LANGUAGES, language
from tablee.web.access import is_host
from tablee.web.errors import Denied, HttpRefusal
from tablee.web.rates import PER_SECOND, Rates
from tablee.web.refusing import refusal_response

MAX_BODY_MB = 30

_HEADERS = {
    "content-security-policy": "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data: blob:; "
    "connect-src 'self'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'",
    "referrer-policy": "same-origin",
    "x-content-type-options": "nosniff",
    "cross-origin-resource-policy": "same-origin",
}


def language_of(connection: HTTPConnection) -> str:
    accepted = [part.strip()[:2].lower() for part in connection.headers.get("accept-language", "").split(",")]
    return next((code for code in (connection.cookies.get("lang"), *accepted) if code in LANGUAGES), LANGUAGES[0])


class Guard:
    def __init__(self, app: ASGIApp) -> None:
        self._app = app
        self._rates = Rates()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            await self._app(scope, receive, send)
            return

        async def send_with_policy(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                headers.update(_HEADERS)
                headers.setdefault("cache-control", "no-cache" if scope["path"].startswith("/static/") else "no-store")
            await send(message)

        connection = HTTPConnection(scope)
        with language(language_of(connection)):
            if (refusal := _objection(connection) or self._too_fast(connection)) is None:
                await self._app(scope, receive, send_with_policy)
            elif scope["type"] == "websocket":
                await send({"type": "websocket.close"})
            else:
                await refusal_response(connection, refusal)(scope, receive, send_with_policy)

    def _too_fast(self, connection: HTTPConnection) -> HttpRefusal | None:
        if is_host(connection) or self._rates.allows(connection.client.host if connection.client else ""):
            return None
        return HttpRefusal(429, Denied.TOO_FAST(limit=PER_SECOND))


def _objection(connection: HTTPConnection) -> HttpRefusal | None:
    host, origin = connection.headers.get("host", ""), connection.headers.get("origin")
    public = connection.app.state.services.network.public_url
    if not (public and host == urlsplit(public).netloc) and not _is_our_name(host):
        return HttpRefusal(400, Denied.FOREIGN_HOST())
    if origin is not None and origin != public and origin.partition("://")[2] != host:
        return HttpRefusal(403, Denied.FOREIGN_ORIGIN())
    length = connection.headers.get("content-length", "0")
    if "transfer-encoding" in connection.headers or not length.isdecimal() or int(length) > MAX_BODY_MB * 10**6:
        return HttpRefusal(413, Denied.TOO_LARGE(limit=MAX_BODY_MB))
    return None


def _is_our_name(host: str) -> bool:
    """Another site can point its own name at this server, but not an address or a name of the home network."""
    try:
        name = urlsplit(f"//{host}").hostname or ""
        return name == "localhost" or name.endswith(".local") or ipaddress.ip_address(name) is not None
    except ValueError:
        return False
