"""Answering any command that reads."""

from ledger.base.results import Result
from ledger.base.texts import read_number
from ledger.model import registry
from ledger.model.commands import Query, Typed
from ledger.model.params import values_of
from ledger.model.sheets import require_game
from ledger.model.visibility import GM, PLAYERS, Viewer
from ledger.read.viewpoint import Reading, Viewpoint
from ledger.store.index.open_campaign import Snapshot
from ledger.syntax.line import Line


def viewpoint_of(line: Line, latest: Snapshot) -> Viewpoint:
    recorded = line.text("as_recorded")
    number = None if recorded is None else read_number(recorded, "--as-recorded")
    viewer = PLAYERS if line.switch("player") else GM
    if (name := line.text("seen_by")) is not None:
        viewer = Viewer(latest.state.looking_back().called(name).id)
    return Viewpoint(latest, line.text("as_of"), number, viewer)


def answer(line: Line, viewpoint: Viewpoint) -> Result:
    if issubclass(line.model, Reading):
        reading: Reading = line.build(None)
        return reading.read(viewpoint)
    state = viewpoint.state
    query: Query = line.build(state)
    if game := registry.game_of(query.stored_name):
        require_game(state, game)
    named = values_of(query, Typed.WHO)
    if group := state.timeline.group_of(named):
        state = viewpoint.state_of(group)
    for who in named:
        state.character(who).require_seen()
    return query.answer(state)
