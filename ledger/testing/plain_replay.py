"""The index, held against a replay that keeps nothing and compares every sheet after every entry."""

from ledger.index.blocks import Checkpoint, heading_of
from ledger.index.history import History
from ledger.model.paths import Keys
from ledger.model.state import State
from ledger.model.visibility import Viewer, visible_to
from ledger.story.deltas import Delta, net_deltas
from ledger.story.order import StoryOrder
from ledger.story.secrecy import Secrecy


def expect(actual: object, expected: object, what: str) -> None:
    if actual != expected:
        raise AssertionError(f"{what}:\n  expected {expected}\n  but got  {actual}")


def story_of(state: State) -> object:
    """All of the state but the mark of the last entry applied."""
    return state.model_dump(exclude={"entry", "secret"})


def check_index(history: History, start: int = 0) -> None:
    """Entries before `start` are only replayed."""
    plain, entries = Checkpoint(State(), Secrecy()), list(StoryOrder.of(history.store))
    expect(len(history), len(entries), "The length of the story")
    plain.follow(entries[:start], 0)
    for position, entry in enumerate(entries[start:], start):
        what = f"#{entry.number}, {entry.kind}"
        steps = [plain.state.clone()]
        expect(story_of(history.state_at(position)), story_of(steps[0]), f"The state before {what}")
        if entry.pin is not None and not entry.command.moves_time():
            steps.append(steps[0].clone())
            steps[1].pass_time(entry.pin, None, entry.inside)
        (placed,) = plain.follow([entry], position)
        expect(
            history.placed_at(position)._replace(notes=()), placed._replace(notes=()), f"The place of {what}"
        )
        if placed.session is not None:
            heading = heading_of(entry, placed.session, plain.state.calendar)
            expect(history.heading_at(position), heading, f"The title of {what}")
        for viewer in Viewer:
            seen = [visible_to(viewer, each) for each in (*steps, plain.state)]
            lapses = [each._replace(lapsed=True) for each in net_deltas(*seen[:2])] if len(steps) == 2 else []
            expect(
                sorted(history.deltas_at(position, viewer), key=_place),
                sorted(lapses + net_deltas(*seen[-2:]), key=_place),
                f"What {what} changed for the {viewer} (does an event need reaches_others?)",
            )


def _place(delta: Delta) -> tuple[bool, int, Keys]:
    return not delta.lapsed, delta.owner, delta.keys
