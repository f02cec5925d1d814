"""What every request passes first. It decides who may reach which pages."""

import secrets

from starlette.datastructures import MutableHeaders
from starlette.requests import Request
from starlette.responses import HTMLResponse, RedirectResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from cli.web.screen import Screen
from cli.web.templating import rendered

PUBLIC = ("/p/", "/static/", "/fonts/")
POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; font-src 'self'; connect-src 'self'; "
    "form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
)
KEPT = {"static": "no-cache", "fonts": "max-age=604800"}  # by a browser, which keeps nothing else
_HEADERS = {
    "content-security-policy": POLICY,
    "x-content-type-options": "nosniff",
    "referrer-policy": "same-origin",  # with none at all, a form's Origin is null
    "cross-origin-resource-policy": "same-origin",
    "cross-origin-opener-policy": "same-origin",
}


def turned_away(status: int, title: str, advice: str) -> Response:
    return HTMLResponse(rendered("closed.html", title=title, advice=advice), status)


class Gate:
    def __init__(self, screen: Screen, gm: ASGIApp, players: ASGIApp) -> None:
        self._screen, self._gm, self._players = screen, gm, players
        self._cookie = f"screen-{screen.own.port}"  # a browser shares cookies among ports

    def _is_token(self, text: str | None) -> bool:
        return secrets.compare_digest((text or "").encode(), self._screen.token.encode())

    def _way(self, request: Request) -> ASGIApp:
        # The socket that it came in by, which no header can change.
        local = request.scope["server"][0] == self._screen.own.host
        address = self._screen.own if local else self._screen.lan
        host = request.headers.get("host", "").lower()
        if address is None or host not in address.names:
            return turned_away(
                400, "That is not this screen's address", "Use the link as it was given to you."
            )
        origin = request.headers.get("origin")
        if origin != f"http://{host}" and (origin or request.method not in ("GET", "HEAD")):
            return turned_away(
                403, "That came from another site", "Nothing was done. Use the screen's own pages."
            )
        if not local or request.scope["path"].startswith(PUBLIC):
            return self._players
        if self._is_token(request.query_params.get("token")):
            welcome = RedirectResponse(self._screen.first_page, 303)
            welcome.set_cookie(self._cookie, self._screen.token, httponly=True, samesite="strict")
            return welcome
        if self._is_token(request.cookies.get(self._cookie)):
            return self._gm
        advice = "Open the address that “campaign screen” printed. It is a new one each time that the screen starts."
        return turned_away(403, "This is the GM's side of the screen", advice)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        kept = KEPT.get(scope["path"][1:].partition("/")[0], "no-store")

        async def with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(_HEADERS | {"cache-control": kept})
            await send(message)

        await self._way(Request(scope))(scope, receive, with_headers)
