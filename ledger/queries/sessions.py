"""The sessions played, and what each one came to."""

from collections.abc import Iterable, Iterator
from dataclasses import astuple, dataclass
from itertools import groupby
from typing import Any

from ledger.base.errors import BadInput
from ledger.base.progress import tracked
from ledger.base.results import Result
from ledger.index.blocks import PlacedEntry
from ledger.model.commands import argument
from ledger.model.due import all_due
from ledger.model.visibility import visible_to
from ledger.queries.changes import Change, changes
from ledger.queries.due import DueView, due_views
from ledger.queries.viewpoint import Reading, Viewpoint
from ledger.story.deltas import Delta, net_deltas


@dataclass(frozen=True)
class NoteView(Result):
    entry: int
    date: str
    text: str


@dataclass(frozen=True)
class SessionView(Result):
    session: int
    played: str | None
    start: str
    end: str
    open: bool
    first_entry: int
    last_entry: int
    entries: int
    notes: list[NoteView]


@dataclass(frozen=True)
class Recap(SessionView):
    changes: list[Change]
    due: list[DueView]


@dataclass(frozen=True)
class Sessions(Result):
    sessions: list[SessionView]

    def data(self) -> object:
        return self.sessions


def _sessions(viewpoint: Viewpoint, positions: range) -> Iterator[tuple[SessionView, range]]:
    history, state = viewpoint.history, viewpoint.true_state
    for number, members in groupby(history.placed_over(positions), lambda each: each.session):
        if number is None:
            continue
        placed: list[PlacedEntry] = list(members)
        first, last, seen = placed[0], placed[-1], list(filter(viewpoint.sees, placed))
        (start,) = history.order.numbered([first.number])
        view = SessionView(
            session=number,
            played=start.request.fields.get(start.traits.played_field),
            start=state.calendar.date(first.moment),
            end=state.calendar.date(last.moment),
            open=state.timeline.under_way == number,
            first_entry=first.number,
            last_entry=(seen or [first])[-1].number,
            entries=len(seen),
            notes=[
                NoteView(each.number, state.calendar.date(each.moment), text)
                for each in seen
                for text in each.notes
            ],
        )
        yield view, range(first.position, last.position + 1)


def recaps(viewpoint: Viewpoint, positions: range) -> Iterable[Recap]:
    """Each session's net changes, its notes, and what was due when it ended."""
    found = tracked(list(_sessions(viewpoint, positions)), "Summing up sessions")
    return [_recap(viewpoint, session, span) for session, span in found]


def _recap(viewpoint: Viewpoint, session: SessionView, span: range) -> Recap:
    history, viewer = viewpoint.history, viewpoint.viewer

    def work_out() -> object:
        before, after = (visible_to(viewer, history.state_at(each)) for each in (span.start, span.stop))
        return net_deltas(before, after), [astuple(each) for each in due_views(all_due(after), after)]

    def decode(parts: Any) -> tuple[list[Delta], list[DueView]]:
        return [Delta.read(each) for each in parts[0]], [DueView(*each) for each in parts[1]]

    name = f"recap {viewer} {span.start} {span.stop}"
    deltas, due = history.piece(history.block_at(span[-1]), name, work_out, decode)
    return Recap(**vars(session), changes=changes(deltas, viewpoint.state), due=due)


class ListSessions(Reading, name="session list"):
    """List the sessions, with their real and in-world dates."""

    example = "session list"

    def read(self, viewpoint: Viewpoint) -> Result:
        return Sessions([session for session, _ in _sessions(viewpoint, viewpoint.positions)])


class RecapSession(Reading, name="recap"):
    """Sum up a session: net changes, notes, and what was due next."""

    example = "recap 3 --player"
    session: int | None = argument("Otherwise the latest.", None)

    def read(self, viewpoint: Viewpoint) -> Result:
        span = viewpoint.session_span(viewpoint.true_state.session if self.session is None else self.session)
        for found in recaps(viewpoint, range(span.start, min(span.stop, viewpoint.positions.stop))):
            return found
        missing = (
            "No session has been played yet"
            if self.session is None
            else f"There is no session {self.session}"
        )
        raise BadInput(f"{missing}. session list shows those there are.")
