"""The sessions played, and what each one came to."""

from collections.abc import Iterator

from typing_extensions import TypedDict

from ledger.errors import BadInput
from ledger.kernel.state import State
from ledger.story.replay import apply
from ledger.views.changes import Change, Snapshot, changes, snapshot
from ledger.views.due import DueView, all_due, due_view
from ledger.views.screen import screened
from ledger.views.steps import walk
from ledger.views.vantage import Vantage


class NoteView(TypedDict):
    entry: int
    date: str
    text: str


class SessionView(TypedDict):
    session: int
    played: str | None
    start: str
    end: str
    open: bool
    first_entry: int
    last_entry: int
    entries: int
    notes: list[NoteView]


class Recap(SessionView):
    changes: list[Change]
    due: list[DueView]


def _sessions(vantage: Vantage) -> Iterator[tuple[SessionView, State, bool]]:
    """Each session twice: just before its start (True), and at its end or the story's (False)."""
    current: SessionView | None = None
    state = State()
    for coming, state in walk(vantage):
        entry, date = coming.entry, state.calendar.date(coming.moment) if coming.session is not None else ""
        if entry.kind == "session start":
            if current:  # its end was voided
                current["open"] = False
                yield current, state, False
            current = SessionView(
                session=coming.session or 0,
                played=entry.order["fields"].get("played"),
                start=date,
                end=date,
                open=True,
                first_entry=entry.number,
                last_entry=entry.number,
                entries=0,
                notes=[],
            )
            yield current, state, True
        if current is None:
            continue
        current["end"] = date
        if not coming.private:
            current["last_entry"] = entry.number
            current["entries"] += 1
            order = entry.order
            for text in (order["fields"].get("text") if entry.kind == "note" else None, order.get("note")):
                current["notes"] += [NoteView(entry=entry.number, date=date, text=text)] if text else []
        if entry.kind == "session end":
            apply(state, entry)
            current["open"] = False
            yield current, state, False
            current = None
    if current:
        yield current, state, False


def sessions(vantage: Vantage) -> list[SessionView]:
    return [session for session, _, starting in _sessions(vantage) if not starting]


def recaps(vantage: Vantage, only: int | None = None) -> Iterator[Recap]:
    """Each session's net changes, its notes, and what was due when it ended."""
    names = {who: each.name for who, each in vantage.state.characters.items()}
    before: Snapshot = {}
    for session, true_state, starting in _sessions(vantage):
        if only not in (None, session["session"]):
            continue
        state = screened(true_state) if vantage.player else true_state
        if starting:
            before = snapshot(state)
        else:
            due = [due_view(each, state) for each in all_due(state)]
            yield Recap(**session, changes=changes(before, snapshot(state), names), due=due)


def recap(vantage: Vantage, number: int | None) -> Recap:
    found = next(recaps(vantage, vantage.true_state.session if number is None else number), None)
    if found is None:
        missing = "No session has been played yet" if number is None else f"There is no session {number}"
        raise BadInput(f"{missing}. session list shows those there are.")
    return found
