"""Play, and the choice of a campaign."""

from datetime import date
from itertools import islice

from starlette.responses import PlainTextResponse, Response

from cli.web.gm.visit import Visit, local_path, redirect
from ledger.model.fights import Rounds
from ledger.model.loot import inventory
from ledger.model.state import Character, State
from ledger.model.subjects import names_to_pick
from ledger.read.entries import entry_views
from ledger.read.recounting import recounted
from ledger.read.tonight import Briefing, in_brief
from ledger.read.world import item_views

MOST_LATEST, MOST_NPCS = 6, 4


def _others(briefing: Briefing, state: State) -> list[Character]:
    """The NPCs who are here or in a fight, and have a sheet to play from. With no place, the newest are here."""
    names = {each.name for each in briefing.here} | {
        each.name for fight in briefing.fights for each in fight.foes
    }
    npcs = [each for each in state.active() if each.npc and each.sheets]
    names |= set() if briefing.where else {each.name for each in npcs[-MOST_NPCS:]}
    return [each for each in npcs if each.name in names]


def play(visit: Visit) -> Response:
    viewpoint = visit.viewpoint
    timeline = visit.state.timeline
    ours = (each for each in viewpoint.seen(backward=True) if each.group not in timeline.others)
    latest = list(entry_views(viewpoint, islice(ours, MOST_LATEST)))
    briefing: Briefing = visit.read("tonight")
    session, beats = briefing.last_session, briefing.last_time
    if visit.state.in_session:  # and then the briefing tells of this one
        recap = recounted(viewpoint, session := visit.state.session - 1)
        beats = in_brief(recap.story) if recap else []
    state = visit.state
    fighting = (each for each in state.games.values() if isinstance(each, Rounds))
    return visit.page(
        "play.html",
        briefing=briefing,
        in_fights={line.label for each in fighting for line in each.fight_lines(state)},
        names=[name for name in names_to_pick(state) if name != "party"],
        others=_others(briefing, state),
        loot=item_views((each for each in inventory(state) if not (each.game and each.holder)), state),
        latest=latest,
        last=session,
        last_time=beats,
        today=date.today(),
    )


def head(visit: Visit) -> Response:
    """Open pages ask for this, to learn that the journal has moved, and how far any long work is."""
    return PlainTextResponse(visit.head, headers={"progress": visit.screen.aside.progress})


def start(visit: Visit) -> Response:
    return visit.page("start.html", journals=visit.workspace.journals(), trouble=visit.screen.trouble())


def open_campaign(visit: Visit) -> Response:
    if "demo" in visit.form:
        visit.workspace.open_demo(afresh=visit.form["demo"] == "afresh")
    elif "_reopen" not in visit.form:
        visit.workspace.choose_listed(str(visit.form.get("journal")))
    return redirect(local_path(visit.form.get("_back")))
