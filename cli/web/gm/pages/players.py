"""The players' links, and their pages as the GM sees them."""

from functools import lru_cache

import segno
from markupsafe import Markup
from starlette.responses import HTMLResponse, Response

from cli.web.gm.visit import Page, Visit, redirect
from cli.web.player.links import Links
from cli.web.player.side import player_page
from ledger.base.errors import Missing
from ledger.model.state import Character
from ledger.model.visibility import Viewer
from ledger.read.viewpoint import Viewpoint


@lru_cache(maxsize=64)
def _qr_code(address: str) -> Markup:
    return Markup(
        segno.make_qr(address).svg_inline(
            omitsize=True, light="#fff", svgclass="qr", title="QR code of the link"
        )
    )


def players(visit: Visit) -> Response:
    if visit.screen.trouble():
        return redirect("/start")
    addresses = [
        (character, visit.screen.player_url(token)) for character, token in visit.screen.links.issued()
    ]
    return visit.page(
        "players.html", links=[(character, each, _qr_code(each)) for character, each in addresses]
    )


def _player(visit: Visit) -> Character:
    if (character := visit.character()).npc:
        raise Missing(f"{character.name} is an NPC, and has no player's page.")
    return character


def view_as(visit: Visit) -> Response:
    character = _player(visit)
    viewpoint = Viewpoint(visit.viewpoint.latest, visit.as_of, viewer=Viewer(character.id))
    return HTMLResponse(player_page(viewpoint, visit.query.get("upto"), preview=visit))


def revoke(visit: Visit) -> Response:
    visit.screen.links.revoke(character := visit.character())
    return redirect(f"/players?revoked={character.id}")


def renew(visit: Visit) -> Response:
    if visit.screen.trouble():  # a second click must not revoke the new ones
        Links(visit.workspace.campaign(), afresh=True)
    return redirect("/players")


PAGES = [
    Page("/players/renew", renew, "POST"),
    Page("/players", players),
    Page("/players/{who}", view_as),
    Page("/players/{who}/revoke", revoke, "POST"),
]
