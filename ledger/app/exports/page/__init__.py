"""The campaign as one page that needs no network."""

import base64
import hashlib
from collections.abc import Iterator, Mapping
from functools import partial
from importlib.resources import files
from itertools import groupby
from typing import NamedTuple

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from ledger.app.exports.chronicle import Chronicle, dice, grouped
from ledger.app.exports.page.charts import charts, session_bands
from ledger.app.exports.page.strip import strip
from ledger.base.progress import tracked
from ledger.base.wording import counted
from ledger.core.party import ListParty
from ledger.model import registry
from ledger.model.views import roles, sections
from ledger.read.entries import EntryView

_HUES = 8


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
        title, date = (
            between if session is None else f"Session {session}",
            chronicle.state.calendar.date(placed[0].moment),
        )
        found.append(Chapter(title, session, date, len(placed), chronicle.views(placed)))
    return found


def _seats_of(seats: Mapping[str, int], view: EntryView) -> str:
    """Whom the page's filter finds an entry under."""
    named = dict.fromkeys((*view.characters, *(change.character for change in view.changes)))
    return "".join(f"{seats[name]} " for name in named if name and name in seats)


def _asset(name: str) -> Markup:
    """Our own style sheet or script, which alone go into the page unescaped."""
    return Markup((files(__name__) / "templates" / name).read_text(encoding="utf-8"))


def export_page(chronicle: Chronicle) -> Iterator[str]:
    environment = Environment(
        loader=PackageLoader(__name__),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    environment.filters |= {"dice": dice, "roles": roles}
    environment.filters |= {"grouped": grouped, "counted": counted}
    state, script = chronicle.state, _asset("log.js")
    cast = sorted(chronicle.cast, key=lambda each: (each.retired, each.npc))
    # Characters are known on the page by their place in this order, so no name is ever an id or a class.
    seats = {each.name: seat for seat, each in enumerate(cast)}
    names = [None, *(each.name for each in state.characters.values())]
    hues = {name: Markup(f"hue{seats[name] % _HUES}" if name in seats else "table") for name in names}
    owners = {
        name: Markup('<b class="owner {}">{}</b>').format(hues[name], name or "The table") for name in names
    }
    environment.globals |= {"seats": seats, "hues": hues, "owners": owners}
    environment.filters["seats_of"] = partial(_seats_of, seats)
    party = [
        each for each in cast if each is chronicle.reader or chronicle.only or not (each.retired or each.npc)
    ]
    sheets = {each.id: list(sections(state, each)) for each in cast}
    calendar, now = state.calendar, state.now
    return environment.get_template("page.html").generate(
        state=state,
        player=chronicle.player,
        only=chronicle.only,
        reader=chronicle.reader,
        groups=ListParty().answer(state).data() if state.timeline.others else (),
        parted=len({recap.group for recap in chronicle.sessions}) > 1,
        today=calendar.when(now),
        sky=list(filter(None, (calendar.weekday(now), calendar.season(now), calendar.moon_in_words(now)))),
        games=[registry.game(name).title for name in state.games],
        party=[(each, sheets[each.id]) for each in party],
        others=[(each, sheets[each.id]) for each in cast[len(party) :] if sheets[each.id]],
        extras=[each for each in cast[len(party) :] if not sheets[each.id]],
        table=[] if chronicle.only else list(sections(state, None)),
        charts=charts(chronicle, cast),
        bands=session_bands(chronicle.placed),
        strip=strip(chronicle.due, state),
        recaps=chronicle.sessions,
        chapters=tracked(_chapters(chronicle), "Exporting"),
        kinds=sorted({each.kind for each in chronicle.placed}),
        style=_asset("page.css"),
        script=script,
        script_hash=base64.b64encode(hashlib.sha256(script.encode()).digest()).decode(),
    )
