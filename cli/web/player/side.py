"""A phone's requests. The link alone decides whose they are."""

import secrets
from collections.abc import Sequence
from hashlib import sha256

from starlette.requests import Request
from starlette.responses import HTMLResponse, RedirectResponse, Response

from cli.web.gate import turned_away
from cli.web.player.links import digest
from cli.web.player.pages import PAGES, Phone, propose
from cli.web.player.proposing import Draft
from cli.web.screen import Screen
from ledger.base.errors import BadInput, LedgerError
from ledger.model.visibility import Viewer
from ledger.read.viewpoint import Viewpoint
from ledger.story.chain import Head

_MOST_KEPT = 64
Posted = Sequence[tuple[str, str]]


class PlayerSide:
    """Phones ask again and again, so each page is kept until the journal or the player's proposals move."""

    def __init__(self, screen: Screen) -> None:
        self._screen, self._head = screen, Head()
        self._pages: dict[object, tuple[str, str]] = {}

    def answer(self, request: Request, posted: Posted) -> Response:
        screen, token = self._screen, request.path_params["token"]
        page = request.path_params.get("page", "")
        try:
            if not (screen.workspace.has_journal and (character := screen.links.holder(token))):
                return turned_away(404, "This link opens nothing", "Ask the GM for a new one.")
            viewpoint = Viewpoint(screen.workspace.campaign().latest, viewer=Viewer(character.id))
            phone = Phone(viewpoint, f"/p/{token}", request.query_params, screen.inbox.sent(digest(token)))
            if request.method != "POST" and page in PAGES:
                return self._drawn(phone, page, request)
            if request.method == "POST" and page == "propose":
                return self._take(phone, digest(token), posted)
            if request.method == "POST" and page == "withdraw":
                return self._withdraw(phone, dict(posted).get("id"))
        except LedgerError:  # its words are for the GM
            return turned_away(
                503, "The ledger cannot be reached just now", "Try again in a moment, or tell the GM."
            )
        return turned_away(404, "There is no such page", "Go back, or open your link again.")

    def _drawn(self, phone: Phone, page: str, request: Request) -> Response:
        if phone.viewpoint.latest.head != self._head or len(self._pages) > _MOST_KEPT:
            self._head, self._pages = phone.viewpoint.latest.head, {}
        key = (phone.home, page, request.url.query, *((each.proposal.id, each.status) for each in phone.sent))
        if key not in self._pages:
            html = PAGES[page](phone)
            # The tag is of the page and not of the journal, so a secret entry does not even stir it.
            self._pages[key] = html, f'"{sha256(html.encode()).hexdigest()[:32]}"'
        html, tag = self._pages[key]
        if request.headers.get("if-none-match") == tag:
            return Response(status_code=304, headers={"etag": tag})
        return HTMLResponse(html, headers={"etag": tag})

    def _take(self, phone: Phone, link: str, posted: Posted) -> Response:
        if (offer := phone.offers.get(phone.query.get("what", ""))) is None:
            return HTMLResponse(propose(phone), 409)
        key = digest(link + (dict(posted).get("_key") or secrets.token_hex()))
        try:
            self._screen.inbox.add(Draft(offer, phone.viewpoint, posted).proposal(link, key))
        except BadInput as error:
            return HTMLResponse(propose(phone, posted, error.message), 400)
        return RedirectResponse(phone.home, 303)

    def _withdraw(self, phone: Phone, key: str | None) -> Response:
        for each in phone.sent:
            if each.proposal.id == key and each.status == "waiting":
                self._screen.inbox.update(each.proposal, unaccepted="withdrawn")
        return RedirectResponse(phone.home, 303)
