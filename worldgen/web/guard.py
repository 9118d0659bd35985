"""What every request must pass, and what every answer carries."""

from collections.abc import Collection
from time import monotonic

from starlette.datastructures import MutableHeaders
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

BURST, A_SECOND = 1000, 200
"""Requests, from one machine to the GM's link, and as many again to all others."""

_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; style-src-attr 'unsafe-inline'; "
    "img-src 'self' data:; font-src 'self'; connect-src 'self'; base-uri 'none'; form-action 'none'"
)
_HEADERS = {
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-store",
}


class Guard:
    def __init__(self, app: ASGIApp, hosts: Collection[str], gm_path: str, framed: bool) -> None:
        """`framed` lets another page, such as a notebook, show ours inside it."""
        self._app, self._hosts, self._gm_path = app, hosts, gm_path
        self._headers = _HEADERS | {
            "Content-Security-Policy": _POLICY + "; frame-ancestors 'none'" * (not framed)
        }
        self._allowances: dict[tuple[str, bool], tuple[float, float]] = {}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def sending(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                for name, value in self._headers.items():
                    headers.setdefault(name, value)
            await send(message)

        await (self._refusal(Request(scope)) or self._app)(scope, receive, sending)

    def _refusal(self, request: Request) -> PlainTextResponse | None:
        # A name that some site has pointed at this machine is not one of ours.
        host = request.headers.get("host", "").lower()
        if (host.rpartition(":")[0] or host) not in self._hosts:
            return PlainTextResponse("The screen does not answer to that name. Use the link as given.", 421)
        origin = request.headers.get("origin")
        if (origin is not None or request.method not in ("GET", "HEAD")) and origin != f"http://{host}":
            return PlainTextResponse("Only the screen's own pages may ask that.", 403)
        asker = request.client.host if request.client else "", request.scope["path"].startswith(self._gm_path)
        left, then = self._allowances.get(asker, (BURST, 0.0))
        left = min(BURST, left + (monotonic() - then) * A_SECOND)
        self._allowances[asker] = max(0.0, left - 1), monotonic()
        if left < 1:
            return PlainTextResponse("Too many requests. Wait a moment.", 429, {"Retry-After": "1"})
        return None


async def body_of(request: Request, most: int) -> bytes:
    body = b""
    async for chunk in request.stream():
        if len(body := body + chunk) > most:
            raise HTTPException(413, f"That is too much to send: the limit is {most:,} bytes.")
    return body
