"""The index, held against a replay that keeps nothing and compares every sheet after every entry."""

from pydantic_core import to_json

from ledger.index.blocks import Checkpoint, heading_of
from ledger.index.history import History
from ledger.model.paths import Keys
from ledger.model.state import State
from ledger.model.visibility import GM, PLAYERS, Viewer, visible_to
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
    for position, entry in enumerate(entries[start:], start):
        what = f"#{entry.number}, {entry.kind}"
        steps = [plain.state.clone()]
        expect(story_of(history.state_at(position)), story_of(steps[0]), f"The state before {what}")
        steps.append(steps[0].clone())
        steps[1].enter(entry.group)
        if entry.pin is not None and not entry.command.moves_time():
            steps[1].pass_time(entry.pin, None, entry.inside)
        (placed,) = plain.follow([entry], position)
        expect(to_json(history.placed_at(position)), to_json(placed), f"The place of {what}")
        if placed.session is not None:
            heading = heading_of(entry, placed.session, plain.state.calendar)
            expect(history.heading_at(position), heading, f"The title of {what}")
        for viewer in (GM, PLAYERS, *map(Viewer, list(plain.state.timeline.members)[:1])):
            seen = [visible_to(viewer, each) for each in (*steps, plain.state)]
            lapses = [each._replace(lapsed=True) for each in net_deltas(*seen[:2])]
            expect(
                sorted(history.deltas_at(position, viewer), key=_place),
                sorted(lapses + net_deltas(*seen[-2:]), key=_place),
                f"What {what} changed for the viewer {viewer.key} (does an event need reaches_others?)",
            )


def _place(delta: Delta) -> tuple[bool, int, Keys]:
    return not delta.lapsed, delta.owner, delta.keys
