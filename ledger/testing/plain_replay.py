"""The index, held against a replay that keeps nothing and compares every sheet after every entry."""

from pydantic_core import to_json

from ledger.model.paths import Keys
from ledger.model.state import State
from ledger.model.visibility import PLAYERS, Viewer, screened
from ledger.store.index.blocks import Checkpoint, heading_of
from ledger.store.index.books import Books
from ledger.store.index.history import History
from ledger.store.index.pieces import Pieces
from ledger.story.deltas import Delta, net_deltas
from ledger.story.order import StoryOrder
from ledger.story.secrecy import NamedSecrets


def expect(actual: object, expected: object, what: str) -> None:
    if actual != expected:
        raise AssertionError(f"{what}:\n  expected {expected}\n  but got  {actual}")


def story_of(state: State) -> object:
    """All of the state but the mark of the last entry applied."""
    return state.model_dump(exclude={"entry", "secret"})


def check_index(history: History, start: int = 0) -> None:
    """Entries before `start` are only replayed."""
    plain, entries = Checkpoint(State(), NamedSecrets()), list(StoryOrder.of(history.store))
    expect(len(history), len(entries), "The length of the story")
    plain.follow(entries[:start], 0)
    books = Books(history)
    for position, entry in enumerate(entries[start:], start):
        what = f"#{entry.number}, {entry.kind}"
        steps = [plain.state.clone()]
        expect(story_of(history.state_at(position)), story_of(steps[0]), f"The state before {what}")
        steps[0].enter(entry.group)
        steps.append(steps[0].clone())
        if entry.pin is not None and not entry.command.moves_time():
            steps[1].pass_time(entry.pin, None, entry.inside)
        (placed,) = plain.follow([entry], position)
        expect(to_json(history.placed_at(position)), to_json(placed), f"The place of {what}")
        if placed.session is not None:
            heading = heading_of(entry, placed.session, plain.state.calendar)
            expect(history.heading_at(position), heading, f"The title of {what}")
        lapses = [each._replace(lapsed=True) for each in net_deltas(*steps)]
        expect(
            sorted(books.deltas_at(position), key=_place),
            sorted(lapses + net_deltas(steps[1], plain.state.entered(entry.group)), key=_place),
            f"What {what} changed (does an event need reaches_others?)",
        )
    afresh = History(history.store, Pieces()).at(history.store, history.outline.head)
    for viewer in (PLAYERS, *map(Viewer, plain.state.timeline.members)):
        kept, folded = (Books(each, viewer, plain.state).state_at(len(each)) for each in (history, afresh))
        expect(story_of(kept), story_of(folded), f"The books of the viewer {viewer.key}")
        net_deltas(State(), screened(viewer, kept))  # no view may stand on what they do not know


def _place(delta: Delta) -> tuple[bool, int, Keys]:
    return not delta.lapsed, delta.owner, delta.keys
