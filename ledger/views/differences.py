"""Telling the GM what a correction does to the entries after it."""

from itertools import groupby
from typing import TYPE_CHECKING

from typing_extensions import TypedDict

from ledger.calendars.spans import long_span
from ledger.errors import Missing, Refused
from ledger.kernel.events import Answer
from ledger.kernel.state import State
from ledger.kernel.supply import NeedsAnswer
from ledger.story.correction import Correction
from ledger.story.deciding import Outcome
from ledger.story.entry import Entry
from ledger.story.recheck import Difference
from ledger.story.replay import replay
from ledger.syntax.writing import title_of
from ledger.views.changes import by_owner, changes, snapshot
from ledger.wording import counted

if TYPE_CHECKING:
    from ledger.story.batch import Recorded


class DifferenceView(TypedDict):
    entries: list[int]
    title: str
    standing: str
    played: list[str]
    now: list[str]


class NeedsDecision(Refused):
    """A correction changes later entries, and the GM has not said what to do about them."""

    def __init__(self, recorded: "Recorded", state: State, rolled: list[Answer]) -> None:
        assert recorded.correction is not None
        count = counted(len(recorded.correction.differences), "later entry", "later entries")
        super().__init__(
            f"This changes {count}, so nothing was recorded. Add --keep to let results stand as played, "
            "or --recompute to take the new ones.",
            "core.correction",
        )
        self.recorded, self.state, self.rolled = recorded, state, rolled


def heading(entry: Entry, session: int, *states: State) -> str:
    """An entry's title, with the names of the first state that knows its characters."""
    spellings = [
        value for _, _, fields in entry.consequences for value in fields.values() if isinstance(value, str)
    ]
    for state in states:
        try:
            return title_of(entry.command, state, spellings, session=session)
        except Missing:
            continue
    return entry.kind


def contrast(entry: Entry, outcome: Outcome, before: State | None) -> tuple[list[str], list[str]]:
    """The lines of the working as played and as it now comes out, without those that they share."""
    played = _lines(entry)
    if isinstance(outcome, NeedsAnswer):
        return played[-2:], [f"The rules call for a roll that was not made: {outcome.question}."]
    if not isinstance(outcome, Entry):
        return [], [outcome.message]
    now = _lines(outcome)
    if played == now and before:
        played, now = _effects(entry, before), _effects(outcome, before)
    return [line for line in played if line not in now], [line for line in now if line not in played]


def _lines(entry: Entry) -> list[str]:
    working = entry.working
    return [*working.get("lines", ()), *working.get("warnings", ())]


def _effects(entry: Entry, before: State) -> list[str]:
    """Where the working reads the same, the changes tell the difference."""
    try:
        after = replay([entry], before.clone())
    except Missing:
        return []
    return by_owner(changes(snapshot(before), snapshot(after))) or ["No sheet changes."]


def difference_views(correction: Correction, before: State) -> list[DifferenceView]:
    """Neighbours that only move, and by the same span, are told as one."""
    views = []

    def motion(each: Difference) -> tuple[int, int]:
        return (0 if each.standing == "moved" else each.entry.number), each.now_at - each.was_at

    for (_, gap), run in groupby(correction.differences, motion):
        first, *others = run
        played, now = (
            ([], []) if first.standing == "moved" else contrast(first.entry, first.outcome, first.before)
        )
        title = heading(first.entry, first.session, correction.state, before)
        if others:
            title = (
                f"{len(others) + 1} entries move {long_span(abs(gap))} {'later' if gap > 0 else 'earlier'}"
            )
        elif gap and first.standing != "orphaned":
            played, now = (
                [before.calendar.when(first.was_at), *played],
                [before.calendar.when(first.now_at), *now],
            )
        numbers = [each.entry.number for each in (first, *others)]
        views.append(
            DifferenceView(entries=numbers, title=title, standing=first.standing, played=played, now=now)
        )
    return views


def refuse_orphans(correction: Correction, before: State) -> None:
    orphans = [each for each in correction.differences if each.standing == "orphaned"]
    if orphans:
        lines = [
            f"  #{each.entry.number} {heading(each.entry, each.session, before)}" for each in orphans[:30]
        ]
        lines += [f"  and {len(orphans) - 30:,} more"] if len(orphans) > 30 else []
        intro = "These entries would name a character, sheet or thing that never existed, or repeat a character's name:"
        raise Refused("\n".join([intro, *lines, "Void or amend them first, latest first."]), "core.orphans")
