"""The players' links, the switch for their phones, and their pages as the GM sees them."""

from functools import lru_cache

import segno
from markupsafe import Markup
from starlette.responses import HTMLResponse, Response

from cli.web.gm.visit import Visit, redirect
from cli.web.network import networks
from cli.web.player.links import Links, digest, with_page
from cli.web.player.pages import PAGES, Phone
from ledger.base.errors import Missing
from ledger.model.visibility import Viewer
from ledger.read.viewpoint import Viewpoint


@lru_cache(maxsize=64)
def _qr_code(address: str) -> Markup:
    code = segno.make_qr(address)
    return Markup(code.svg_inline(omitsize=True, light="#fff", svgclass="qr", title="QR code of the link"))


def players(visit: Visit) -> Response:
    if visit.screen.trouble():
        return redirect("/start")
    links = [(character, visit.screen.player_url(token)) for character, token in visit.screen.links.issued()]
    return visit.page(
        "players.html", links=links, qr_code=_qr_code, networks=networks() if visit.screen.phones else []
    )


def view_as(visit: Visit) -> Response:
    character = with_page(visit.character())
    viewpoint = Viewpoint(visit.viewpoint.latest, visit.as_of, viewer=Viewer(character.id))
    if (page := PAGES.get(visit.request.path_params.get("page", ""))) is None:
        raise Missing("A player has no such page.")
    links = (digest(token) for each, token in visit.screen.links.issued() if each.id == character.id)
    sent = visit.screen.inbox.sent(next(links, ""))
    return HTMLResponse(page(Phone(viewpoint, f"/players/{character.id}", visit.query, sent, preview=True)))


def switch_phones(visit: Visit) -> Response:
    if "off" in visit.form:
        visit.screen.close_to_phones()
    else:
        visit.screen.open_to(str(visit.form.get("network")))
    return redirect("/players")


def revoke(visit: Visit) -> Response:
    visit.screen.links.revoke(character := visit.character())
    return redirect(f"/players?revoked={character.id}")


def renew(visit: Visit) -> Response:
    if visit.screen.trouble():  # a second click must not revoke the new ones
        Links(visit.workspace.campaign(), afresh=True)
    return redirect("/players")
