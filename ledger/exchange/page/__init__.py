"""The campaign as one page that needs no network."""

import base64
import hashlib
from importlib.resources import files
from itertools import groupby
from typing import NamedTuple

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from ledger import games
from ledger.exchange.chronicle import Chronicle, dice, grouped, roles
from ledger.exchange.page.charts import charts, session_bands
from ledger.exchange.page.strip import strip
from ledger.views.entries import EntryView, outcome, when
from ledger.views.sheets import sections
from ledger.wording import counted


class Chapter(NamedTuple):
    """A stretch of the log: a session, or the time between two."""

    title: str
    session: int | None
    entries: list[EntryView]


def _chapters(chronicle: Chronicle) -> list[Chapter]:
    found: list[Chapter] = []
    for session, views in groupby((view for _, view in chronicle.log), lambda view: view["session"]):
        between = f"After session {found[-1].session}" if found else "The beginning"
        found.append(Chapter(between if session is None else f"Session {session}", session, list(views)))
    return found


def _asset(name: str) -> Markup:
    """Our own style sheet or script, which alone go into the page unescaped."""
    return Markup((files(__name__) / "templates" / name).read_text(encoding="utf-8"))


def export_page(chronicle: Chronicle) -> str:
    environment = Environment(
        loader=PackageLoader(__name__),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    environment.filters |= {"when": when, "outcome": outcome, "dice": dice, "roles": roles}
    environment.filters |= {"grouped": grouped, "counted": counted}
    state, script = chronicle.state, _asset("log.js")
    cast = sorted(chronicle.cast, key=lambda each: (each.retired, each.npc))
    # Characters are known on the page by their place in this order, so no name is ever an id or a class.
    environment.globals["seats"] = {each.name: seat for seat, each in enumerate(cast)}
    party = [each for each in cast if chronicle.only or not (each.retired or each.npc)]
    sheets = {each.id: list(sections(state, each)) for each in cast}
    calendar, now = state.calendar, state.now
    moon = calendar.moon(now)
    return environment.get_template("page.html").render(
        state=state,
        player=chronicle.player,
        only=chronicle.only,
        today=calendar.when(now),
        sky=list(filter(None, (calendar.weekday(now), calendar.season(now), moon and f"{moon} moon"))),
        games=[games.load(name).title for name in state.games],
        party=[(each, sheets[each.id]) for each in party],
        others=[(each, sheets[each.id]) for each in cast[len(party) :] if sheets[each.id]],
        extras=[each for each in cast[len(party) :] if not sheets[each.id]],
        table=[] if chronicle.only else list(sections(state, None)),
        charts=charts(chronicle, cast),
        bands=session_bands(chronicle.log),
        strip=strip(chronicle.due, state),
        recaps=chronicle.sessions,
        chapters=_chapters(chronicle),
        kinds=sorted({view["kind"] for _, view in chronicle.log}),
        style=_asset("page.css"),
        script=script,
        script_hash=base64.b64encode(hashlib.sha256(script.encode()).digest()).decode(),
    )
