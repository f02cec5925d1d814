"""The routes of both sides, put together."""

import asyncio
import mimetypes
from collections.abc import Callable
from functools import partial

from starlette.applications import Starlette
from starlette.datastructures import FormData
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import BaseRoute, Mount, Route
from starlette.staticfiles import StaticFiles
from starlette.types import ASGIApp

from cli.web.gate import Gate, turned_away
from cli.web.gm.pages import PAGES
from cli.web.gm.visit import Page, Visit
from cli.web.player.side import PlayerSide
from cli.web.screen import Screen
from ledger.base import limits

MOST_BYTES = limits.JOURNAL_FILE_BYTES + 1_000_000  # the readers of files hold each kind to its own limit
MOST_FIELDS = 100_000  # a long session's table
MOST_PROPOSED_BYTES, MOST_PROPOSED_FIELDS = 32_000, 200
_FONTS = [(f"fontpkg_{name}", "files") for name in ("alegreya_sans", "vollkorn")]
_TROUBLES = {
    404: ("There is no such page", "Check the link, or ask the GM for yours."),
    405: ("This page cannot do that", "Go back, and use its own buttons."),
    413: (
        "That is too large to send",
        f"Go back, and send it in parts. No file may be over {limits.JOURNAL_FILE_BYTES // 10**6} MB.",
    ),
    500: ("The screen has a fault", "Its terminal says more. What it had confirmed is safe."),
}


async def _at_desk(screen: Screen, work: Callable[[], Response]) -> Response:
    return await asyncio.wrap_future(screen.desk.submit(work))


async def _trouble(_: Request, error: Exception) -> Response:
    status = error.status_code if isinstance(error, HTTPException) else 500
    title, advice = _TROUBLES.get(status, ("That form could not be read", "Go back and send it again."))
    return turned_away(status, title, advice)


def _site(routes: list[BaseRoute], most_bytes: int) -> Starlette:
    return Starlette(
        routes=routes, exception_handlers={HTTPException: _trouble, 500: _trouble}, max_body_size=most_bytes
    )


def _gm(screen: Screen) -> Starlette:
    async def visited(page: Page, request: Request) -> Response:
        form = await request.form(max_fields=MOST_FIELDS) if page.method == "POST" else FormData()
        try:
            visit = Visit(screen, request, form)
            answer = await asyncio.wrap_future(screen.desk.submit(visit.taken, page))
            return answer if isinstance(answer, Response) else await asyncio.wrap_future(answer)
        finally:
            await form.close()

    return _site(
        [Route(page.path, partial(visited, page), methods=[page.method]) for page in PAGES], MOST_BYTES
    )


def _players(screen: Screen) -> Starlette:
    side, turn = PlayerSide(screen), asyncio.Lock()

    async def visited(request: Request) -> Response:
        async with request.form(max_files=0, max_fields=MOST_PROPOSED_FIELDS) as form:
            posted = [(name, text) for name, text in form.multi_items() if isinstance(text, str)]
        # One at a time, so that the GM never waits behind a whole table of phones.
        async with turn:
            return await _at_desk(screen, partial(side.answer, request, posted))

    routes: list[BaseRoute] = [
        Route("/p/{token}", visited),
        Route("/p/{token}/{page}", visited, methods=["GET", "POST"]),
        Mount("/static", StaticFiles(packages=[("cli.web", "static"), ("ledger.app.drawing", "static")])),
        Mount("/fonts", StaticFiles(packages=list(_FONTS))),
    ]
    return _site(routes, MOST_PROPOSED_BYTES)


def application(screen: Screen) -> ASGIApp:
    # Windows' registry may call these plain text, which a browser then refuses.
    for suffix, kind in ((".js", "text/javascript"), (".css", "text/css"), (".svg", "image/svg+xml")):
        mimetypes.add_type(kind, suffix)
    return Gate(screen, _gm(screen), _players(screen))
