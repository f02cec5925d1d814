"""Answering any command that reads."""

from collections.abc import Iterator
from functools import partial
from itertools import islice

from ledger.base.errors import Missing
from ledger.base.results import Result
from ledger.base.texts import read_number
from ledger.index.open_campaign import Snapshot
from ledger.model import registry
from ledger.model.commands import Query, Typed
from ledger.model.params import values_of
from ledger.model.sheets import require_game
from ledger.model.visibility import GM, PLAYERS, Viewer, visible_to
from ledger.queries.changes import by_owner, changes
from ledger.queries.viewpoint import Reading, Viewpoint
from ledger.story.deltas import Delta
from ledger.syntax.line import Line

MOST_WARNINGS = 10


def viewpoint_of(line: Line, latest: Snapshot) -> Viewpoint:
    recorded = line.text("as_recorded")
    number = None if recorded is None else read_number(recorded, "--as-recorded")
    viewer = PLAYERS if line.switch("player") else GM
    if (name := line.text("seen_by")) is not None:
        viewer = Viewer(latest.state.called(name).id)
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
        state = visible_to(viewpoint.viewer, viewpoint.true_state.entered(group))
    for character in map(state.character, named):
        if character.unseen:
            raise Missing(
                f"This viewer cannot see {character.name}'s sheet. Leave out --player or --seen-by."
            )
    return query.answer(state)


def secret_moves(viewpoint: Viewpoint, character: str | None = None) -> list[str]:
    """For the GM: the latest places where a secret entry moved a total that players can see."""
    found = list(
        islice(_moves(viewpoint, viewpoint.character(character).id if character else None), MOST_WARNINGS + 1)
    )
    return ["Earlier secrets moved totals too."] * (len(found) > MOST_WARNINGS) + found[:MOST_WARNINGS][::-1]


def _moves(viewpoint: Viewpoint, who: int | None) -> Iterator[str]:
    history = viewpoint.history

    def work_out(index: int) -> object:
        deltas = history.deltas(index, viewpoint.viewer)
        secret = [each for each in history.placed(index) if each.secret and each.position in deltas]
        return [(each.position, deltas[each.position]) for each in secret]

    for index in history.blocks_over(viewpoint.positions, backward=True):
        if history.blocks[index].secrets:
            moves = history.piece(
                index, f"secret moves {viewpoint.viewer.key}", partial(work_out, index), list
            )
            for position, rows in reversed(moves):
                if position not in viewpoint.positions or viewpoint.sees(
                    placed := history.placed_at(position)
                ):
                    continue
                deltas = [delta for delta in map(Delta.read, rows) if who in (None, delta.owner)]
                for line in by_owner(changes(deltas, viewpoint.state))[::-1]:
                    yield f"#{placed.number} is secret, but players can see what it did. {line}"
