"""The campaign as one page that needs no network."""

import base64
import hashlib
from collections.abc import Iterator, Mapping
from functools import partial
from importlib.resources import files
from itertools import groupby
from typing import NamedTuple

from markupsafe import Markup

from ledger.app import drawing
from ledger.app.drawing.notes import Pages
from ledger.app.exports.chronicle import Chronicle
from ledger.app.exports.page.charts import charts, session_bands
from ledger.app.exports.page.strip import strip
from ledger.base.names import fold
from ledger.base.progress import tracked
from ledger.core.party import ListParty
from ledger.model import registry
from ledger.model.state import Character, State
from ledger.model.subjects import CHARACTER
from ledger.model.world import FACTION, ITEM, PLACE
from ledger.read.dossier import Dossier
from ledger.read.entries import EntryView
from ledger.read.panels import SheetView, sheet_views

_HUES = 7
_SHELVES = {CHARACTER: "Who’s who", PLACE: "Places", FACTION: "Factions", ITEM: "Things"}


class Chapter(NamedTuple):
    """A stretch of the log: a session, or the time between two."""

    title: str
    session: int | None
    date: str
    length: int
    entries: Iterator[EntryView]


def _chapters(chronicle: Chronicle) -> list[Chapter]:
    found: list[Chapter] = []
    for session, members in groupby(chronicle.placed, lambda each: each.session):
        placed = list(members)
        between = f"After session {found[-1].session}" if found else "The beginning"
        title = between if session is None else f"Session {session}"
        date = chronicle.state.calendar.date(placed[0].moment)
        found.append(Chapter(title, session, date, len(placed), chronicle.views(placed)))
    return found


def _seats_of(seats: Mapping[str, int], view: EntryView) -> str:
    """Whom the page's filter finds an entry under."""
    named = dict.fromkeys((*view.characters, *(change.character for change in view.changes)))
    return "".join(f"{seats[name]} " for name in named if name and name in seats)


def _filled_sheets(state: State, character: Character | None) -> list[SheetView]:
    return [sheet for sheet in sheet_views(state, character) if any(panel.parts for panel in sheet.panels)]


def _shelves(dossiers: list[Dossier]) -> dict[str, list[Dossier]]:
    """By kind, and then by name."""
    found: dict[str, list[Dossier]] = {title: [] for title in (*_SHELVES.values(), "Other lore")}
    for each in sorted(dossiers, key=lambda each: fold(each.subject.name)):
        found[_SHELVES.get(each.subject.kind, "Other lore")].append(each)
    return {title: shelf for title, shelf in found.items() if shelf}


def _asset(package: str, *places: str) -> Markup:
    """Our own style sheets or script, which alone go into the page unescaped."""
    return Markup("".join(files(package).joinpath(place).read_text("utf-8") for place in places))


def export_page(chronicle: Chronicle) -> Iterator[str]:
    state, script = chronicle.state, _asset(__name__, "templates/log.js")
    shared_style = _asset(drawing.__name__, "static/theme.css", "static/parts.css")
    cast = sorted(chronicle.cast, key=lambda each: (each.retired, each.npc))
    # Characters are known on the page by their place in this order, so no name is ever an id or a class.
    seats = {each.name: seat for seat, each in enumerate(cast)}
    names = [None, *(each.name for each in state.characters.values())]
    hues = {name: f"hue{seats[name] % _HUES}" if name in seats else "table" for name in names}
    party = [
        each for each in cast if each is chronicle.reader or chronicle.only or not (each.retired or each.npc)
    ]
    calendar, now = state.calendar, state.now
    anchors = {each.id: f"#w{place}" for place, each in enumerate(chronicle.dossiers)}
    page = drawing.templates_of(__name__).get_template("page.html")
    return page.generate(
        state=state,
        player=chronicle.player,
        only=chronicle.only,
        reader=chronicle.reader,
        groups=ListParty().answer(state).data() if state.timeline.others else (),
        parted=len({recap.group for recap in chronicle.sessions}) > 1,
        today=calendar.when(now),
        sky=list(filter(None, (calendar.weekday(now), calendar.season(now), calendar.moon_in_words(now)))),
        games=[registry.game(name).title for name in state.games],
        party=party,
        others=cast[len(party) :],
        sheets={each.id if each else 0: _filled_sheets(state, each) for each in (*cast, None)},
        pages=Pages(state, anchors.get),
        anchors=anchors,
        shelves=_shelves(chronicle.dossiers),
        where=chronicle.where,
        items=chronicle.items(),
        threads=chronicle.threads,
        hues=hues,
        seats=seats,
        seats_of=partial(_seats_of, seats),
        charts=charts(chronicle, cast),
        bands=session_bands(chronicle.placed),
        strip=strip(chronicle.due, state),
        recaps=chronicle.sessions,
        told=chronicle.told,
        since=chronicle.since_last,
        chapters=tracked(_chapters(chronicle), "Exporting"),
        kinds=sorted({each.kind for each in chronicle.placed}),
        style=shared_style + _asset(__name__, "templates/page.css"),
        script=script,
        script_hash=base64.b64encode(hashlib.sha256(script.encode()).digest()).decode(),
    )
