"""The characters, their sheets, the history of any number, and the grid of readings."""

from starlette.responses import Response

from cli.web.gm.visit import Visit
from ledger.app.exports.page.charts import Chart, Point, step_chart
from ledger.base.texts import read_number
from ledger.model.commands import CAMPAIGN
from ledger.model.paths import follow
from ledger.model.state import Character
from ledger.model.views import own_view
from ledger.read.changes import label
from ledger.read.readings import reading_grids
from ledger.read.sheets import secrets_of
from ledger.read.why import Reasons

MOST_REASONS = 40


def characters(visit: Visit) -> Response:
    return visit.page("characters.html")


def _owner(visit: Visit) -> Character | None:
    """Character 0 is the table."""
    return visit.character() if visit.number("who") else None


def sheet(visit: Visit) -> Response:
    character, state = _owner(visit), visit.state
    return visit.page(
        "sheet.html",
        character=character,
        notes=visit.read("show", name=character.name).notes if character else [],
        due=visit.read("due", character=character.name).due if character else [],
        secrets=secrets_of(state, [character]),
    )


def _chart(found: Reasons, name: str) -> Chart | None:
    """A tally by name, such as Obligation, is drawn as its sum."""
    values = [each.after for each in found.reasons]
    totals = [
        sum(each.values()) if isinstance(each, dict) and {*map(type, each.values())} <= {int} else each or 0
        for each in values
    ]
    if not totals or not all(type(each) in (int, float) for each in totals):
        return None
    points = [Point(*each) for each in enumerate(totals)]
    return step_chart(
        found.owner, name, points, totals[-1], len(points), (each.view for each in found.reasons)
    )


def history(visit: Visit) -> Response:
    character = _owner(visit)
    most = read_number(visit.query.get("last", str(MOST_REASONS)), "last")
    found: Reasons = visit.read(
        "why", name=character.name if character else CAMPAIGN, path=visit.query.get("path") or "?", last=most
    )
    keys, left, _ = follow(own_view(visit.state, character), found.path)
    name = label((*keys, *left))
    return visit.page(
        "history.html", character=character, found=found, name=name, chart=_chart(found, name), most=most
    )


def readings(visit: Visit) -> Response:
    state = visit.state.entered(visit.query.get("group", ""))
    return visit.page("readings.html", grids=reading_grids(state), theirs=state)
