"""The sessions played, and what each one came to."""

from collections.abc import Iterable, Iterator
from dataclasses import astuple, dataclass, replace
from functools import cache
from itertools import groupby
from typing import Any, NamedTuple

from ledger.base.calendars import DAY
from ledger.base.files import fingerprint
from ledger.base.progress import tracked
from ledger.base.results import Listing, Result
from ledger.base.wording import listed
from ledger.core.sessions import EndSession, StartSession
from ledger.model.due import due_here
from ledger.model.state import State
from ledger.model.views import with_mark
from ledger.model.visibility import GM, PLAYERS, Viewer, screened
from ledger.read.changes import ValueChange, changes
from ledger.read.due import DueView, due_views
from ledger.read.entries import Teller
from ledger.read.viewpoint import Reading, Viewpoint
from ledger.store.index.blocks import PlacedEntry
from ledger.story.deltas import Delta, net_deltas

_EDGES = (StartSession.stored_name, EndSession.stored_name)


@dataclass(frozen=True)
class NoteView(Result):
    entry: int
    date: str
    text: str
    known_to: list[str] | None = None  # of a secret

    @property
    def marked(self) -> str:
        return with_mark(self.text, self.known_to)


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
    title: str | None
    title_known_to: list[str] | None  # of one that names a secret
    absent: list[str]
    missed_by: str | None  # the character for whom it is told, if their player was away

    @property
    def heading(self) -> str:
        return f"Session {self.session}" + (f": {self.title}" if self.title else "")

    @property
    def marked_title(self) -> str | None:
        return self.title and with_mark(self.title, self.title_known_to)


@dataclass(frozen=True)
class Recap(SessionView):
    present: list[str]  # the PCs who played, and then the NPCs whom they met
    changes: list[ValueChange]
    due: list[DueView]

    @property
    def company(self) -> str:
        away = f"{listed(self.absent)} {'was' if len(self.absent) == 1 else 'were'} absent"
        said = "; ".join([f"With {listed(self.present)}"] * bool(self.present) + [away] * bool(self.absent))
        return said and f"{said}."


class _Net(NamedTuple):
    deltas: list[Delta]
    due: list[DueView]
    party: list[int]  # the group's PCs who were in play at either end


@dataclass(frozen=True)
class Sessions(Listing):
    sessions: list[SessionView]


def notes_of(placed: PlacedEntry, teller: Teller) -> Iterator[NoteView]:
    date = teller.day(placed.moment // DAY)
    if placed.text:
        yield NoteView(placed.number, date, placed.text, teller.audience(placed))
    if placed.note:
        yield NoteView(placed.number, date, placed.note, teller.note_audience(placed))
    if placed.gm_note and not teller.player:
        yield NoteView(placed.number, date, placed.gm_note, [])


def absentees(viewpoint: Viewpoint, seen: Iterable[PlacedEntry]) -> set[int]:
    edges = [each.number for each in seen if each.kind in _EDGES and each.involved]
    return {who for edge in viewpoint.history.order.numbered(edges) for who in edge.cast}


def _names(viewpoint: Viewpoint, wanted: set[int]) -> list[str]:
    found = (each for each in viewpoint.state.characters.values() if each.id in wanted)
    return [each.name + " (secret)" * each.secret for each in sorted(found, key=lambda each: each.npc)]


def _sessions(viewpoint: Viewpoint, positions: range) -> Iterator[tuple[SessionView, range]]:
    history, state = viewpoint.history, viewpoint.true_state
    teller = Teller(viewpoint.state, viewpoint.player)
    for number, members in groupby(history.placed_over(positions), lambda each: each.session):
        if number is None:
            continue
        placed: list[PlacedEntry] = list(members)
        if not (seen := list(viewpoint.among(placed))):
            continue
        first, last = seen[0], seen[-1]
        (start,) = history.order.numbered([first.number])
        titled = next((each for each in (last, first) if each.caption), None)
        absent, reader = absentees(viewpoint, seen), viewpoint.viewer.who
        view = SessionView(
            session=number,
            group=first.group,
            played=start.request.fields.get(start.traits.played_field),
            start=state.calendar.date(first.moment),
            end=state.calendar.date(
                max(each.moment for each in seen if each.group in (first.group, last.group))
            ),
            open=state.timeline.under_way == number,
            first_entry=first.number,
            last_entry=last.number,
            entries=len(seen),
            notes=[note for each in seen if each.notes or each.gm_note for note in notes_of(each, teller)],
            title=titled.caption if titled else None,
            title_known_to=teller.note_audience(titled) if titled else None,
            absent=_names(viewpoint, absent),
            missed_by=viewpoint.state.name(reader) if reader and reader in absent else None,
        )
        yield view, range(placed[0].position, placed[-1].position + 1)


def session_views(viewpoint: Viewpoint, positions: range) -> list[SessionView]:
    return [session for session, _ in _sessions(viewpoint, positions)]


def recaps(viewpoint: Viewpoint, positions: range) -> Iterable[Recap]:
    """Each session's net changes, its notes, and what was due when it ended."""
    found = tracked(list(_sessions(viewpoint, positions)), "Summing up sessions")
    return [_recap(viewpoint, session, span) for session, span in found]


def _net(viewpoint: Viewpoint, viewer: Viewer, span: range, group: str) -> _Net:
    """The changes over a span and what was then due, with the names and the secrets of the viewpoint."""
    books, characters = viewpoint.books_of(viewer), viewpoint.last_state(viewpoint.viewer).characters
    names = {who: each.name for who, each in characters.items() if len(each.names) > 1}

    def renamed(state: State) -> State:
        state = state.clone() if names else state.model_copy()
        for who in names.keys() & state.characters.keys():
            state.characters[who].name = names[who]
        return state.entered(group)

    @cache
    def books_of(who: int) -> State:
        return renamed(viewpoint.books_of(Viewer(who)).state_at(span.stop))

    def work_out() -> object:
        before, after = books.state_at(span.start), books.state_at(span.stop)
        renames = [
            Delta(who, ("name",), each.name, after.name(who))
            for who, each in before.characters.items()
            if each.name != after.name(who) and viewer.sees_sheet_of(each, after)
        ]
        before, after = screened(viewer, renamed(before)), screened(viewer, renamed(after))
        after.books_of = books_of if viewer == GM else None
        party = {each.id for state in (before, after) for each in state.active() if not each.npc}
        due = [astuple(each) for each in due_views(due_here(after), after)]
        return renames + net_deltas(before, after), sorted(party), due

    def decode(parts: Any) -> _Net:
        deltas, party, due = parts
        return _Net([Delta.read(each) for each in deltas], [DueView(*each) for each in due], party)

    index = viewpoint.history.block_at(span[-1])
    name = f"recap {books.key(index)} {span.start} {span.stop} {group} {fingerprint('', str(names))}"
    return viewpoint.history.piece(index, name, work_out, decode)


def _recap(viewpoint: Viewpoint, session: SessionView, span: range) -> Recap:
    changed = changes_over(viewpoint, span, session.group)
    net, seen = _net(viewpoint, viewpoint.viewer, span, session.group), list(viewpoint.seen(span))
    met = {*net.party, *(who for each in seen for who in each.involved)}
    present = _names(viewpoint, met - absentees(viewpoint, seen))
    return Recap(**vars(session), present=present, changes=changed, due=net.due)


def changes_over(viewpoint: Viewpoint, span: range, group: str) -> list[ValueChange]:
    """For the GM, those that players do not see are marked."""
    history, names = viewpoint.history, viewpoint.state
    marks = not viewpoint.player and any(each.secret for each in history.placed_over(span))
    # The players' come first: the GM's asks for their books at the span's end, and books are quickest read forward.
    public = changes(_net(viewpoint, PLAYERS, span, group).deltas, names) if marks else []
    found = changes(_net(viewpoint, viewpoint.viewer, span, group).deltas, names)
    if marks:
        backstage = {each.id for each in names.characters.values() if each.npc and not each.secret}
        found = [replace(each, secret=each.owner not in backstage and each not in public) for each in found]
    return found


class ListSessions(Reading, name="session list"):
    """List the sessions, with their titles, their real and in-world dates, and who was absent."""

    example = "session list"

    def read(self, viewpoint: Viewpoint) -> Result:
        return Sessions(session_views(viewpoint, viewpoint.positions))
