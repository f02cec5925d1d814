"""The places, factions and things."""

from starlette.responses import Response

from cli.web.gm.visit import Visit
from ledger.base.errors import Missing
from ledger.read.dossier import Dossier


def subject(visit: Visit) -> Response:
    if not visit.state.has(found := visit.number("id")):
        raise Missing("The world has no such thing on this day.")
    return visit.page("subject.html", found=Dossier.of(visit.viewpoint, found))
