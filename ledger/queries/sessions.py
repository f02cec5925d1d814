"""The sessions played, and what each one came to."""

from collections.abc import Iterable, Iterator
from dataclasses import astuple, dataclass, replace
from itertools import groupby
from operator import eq
from typing import Any

from ledger.base.progress import tracked
from ledger.base.results import Result
from ledger.calendars import DAY
from ledger.index.blocks import PlacedEntry
from ledger.index.history import History
from ledger.model.audience import EVERYONE
from ledger.model.due import due_here
from ledger.model.paths import Keys
from ledger.model.views import secrecy_mark
from ledger.model.visibility import PLAYERS, Viewer, visible_to
from ledger.queries.changes import Change, changes
from ledger.queries.due import DueView, due_views
from ledger.queries.entries import Teller
from ledger.queries.viewpoint import Reading, Viewpoint, knows_entry
from ledger.story.deltas import Delta, net_deltas


@dataclass(frozen=True)
class NoteView(Result):
    entry: int
    date: str
    text: str
    known_to: list[str] | None = None  # of a secret

    @property
    def marked(self) -> str:
        return self.text if self.known_to is None else f"{self.text} ({secrecy_mark(self.known_to)})"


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
    group: str


@dataclass(frozen=True)
class Recap(SessionView):
    changes: list[Change]
    due: list[DueView]


@dataclass(frozen=True)
class Sessions(Result):
    sessions: list[SessionView]

    def data(self) -> object:
        return self.sessions


def notes_of(placed: PlacedEntry, teller: Teller) -> Iterator[NoteView]:
    date = teller.day(placed.moment // DAY)
    yield from (NoteView(placed.number, date, text, teller.audience(placed)) for text in placed.notes)
    if placed.gm_note and not teller.player:
        yield NoteView(placed.number, date, placed.gm_note, [])


def _sessions(viewpoint: Viewpoint, positions: range) -> Iterator[tuple[SessionView, range]]:
    history, state = viewpoint.history, viewpoint.true_state
    teller = Teller(viewpoint.state, viewpoint.player)
    for number, members in groupby(history.placed_over(positions), lambda each: each.session):
        if number is None:
            continue
        placed: list[PlacedEntry] = list(members)
        first, last, seen = placed[0], placed[-1], list(filter(viewpoint.sees, placed))
        if not seen:
            continue
        known = seen if first.chapter or last.chapter else filter(viewpoint.reached, placed)
        (start,) = history.order.numbered([first.number])
        view = SessionView(
            session=number,
            group=first.group,
            played=start.request.fields.get(start.traits.played_field),
            start=state.calendar.date(first.moment),
            end=state.calendar.date(
                max(each.moment for each in (first, *known) if each.group in (first.group, last.group))
            ),
            open=state.timeline.under_way == number,
            first_entry=first.number,
            last_entry=seen[-1].number,
            entries=len(seen),
            notes=[note for each in seen if each.notes or each.gm_note for note in notes_of(each, teller)],
        )
        yield view, range(first.position, last.position + 1)


def session_views(viewpoint: Viewpoint, positions: range) -> list[SessionView]:
    return [session for session, _ in _sessions(viewpoint, positions)]


def recaps(viewpoint: Viewpoint, positions: range) -> Iterable[Recap]:
    """Each session's net changes, its notes, and what was due when it ended."""
    found = tracked(list(_sessions(viewpoint, positions)), "Summing up sessions")
    return [_recap(viewpoint, session, span) for session, span in found]


def _net(history: History, viewer: Viewer, span: range, group: str) -> tuple[list[Delta], list[DueView]]:
    def work_out() -> object:
        states = (history.state_at(each).entered(group) for each in (span.start, span.stop))
        before, after = (visible_to(viewer, each) for each in states)
        return net_deltas(before, after), [astuple(each) for each in due_views(due_here(after), after)]

    def decode(parts: Any) -> tuple[list[Delta], list[DueView]]:
        return [Delta.read(each) for each in parts[0]], [DueView(*each) for each in parts[1]]

    return history.piece(
        history.block_at(span[-1]), f"recap {viewer.key} {span.start} {span.stop}", work_out, decode
    )


def _told(viewpoint: Viewpoint, viewer: Viewer, span: range, group: str) -> list[Delta]:
    """The net changes, without those that only entries hidden from the viewer made."""
    history, state, who = viewpoint.history, viewpoint.true_state, viewer.who or EVERYONE
    moved: dict[bool, set[tuple[int, Keys]]] = {True: set(), False: set()}
    known = {
        each.position: knows_entry(who, each, state, viewer.unheard(state))
        for each in history.placed_over(span)
    }
    for position, knows in known.items() if not all(known.values()) else ():
        for delta in history.deltas_at(position, viewer):
            moved[knows or delta.lapsed].add((delta.owner, delta.keys))

    def made_by(delta: Delta, knows: bool) -> bool:
        return any(owner == delta.owner and all(map(eq, keys, delta.keys)) for owner, keys in moved[knows])

    return [
        each
        for each in _net(history, viewer, span, group)[0]
        if made_by(each, True) or not made_by(each, False)
    ]


def _recap(viewpoint: Viewpoint, session: SessionView, span: range) -> Recap:
    _, due = _net(viewpoint.history, viewpoint.viewer, span, session.group)
    return Recap(**vars(session), changes=changes_over(viewpoint, span, session.group), due=due)


def changes_over(viewpoint: Viewpoint, span: range, group: str) -> list[Change]:
    """For the GM, those that players do not see are marked."""
    history, names, viewer = viewpoint.history, viewpoint.state, viewpoint.viewer
    found = changes(
        _told(viewpoint, viewer, span, group) if viewpoint.player else _net(history, viewer, span, group)[0],
        names,
    )
    if not viewpoint.player and any(each.secret for each in history.placed_over(span)):
        public = changes(_told(viewpoint, PLAYERS, span, group), names)
        backstage = {each.name for each in names.characters.values() if each.npc and not each.secret}
        found = [
            replace(each, secret=each.character not in backstage and each not in public) for each in found
        ]
    return found


class ListSessions(Reading, name="session list"):
    """List the sessions, with their real and in-world dates."""

    example = "session list"

    def read(self, viewpoint: Viewpoint) -> Result:
        return Sessions(session_views(viewpoint, viewpoint.positions))
