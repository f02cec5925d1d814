"""An entry as it was played, beside what the rules now make of it."""

from dataclasses import dataclass
from itertools import groupby

from ledger.base.calendars.spans import long_span
from ledger.base.errors import Missing
from ledger.base.results import Result
from ledger.model.answers import NeedsAnswer
from ledger.model.state import State
from ledger.read.changes import by_owner, changes
from ledger.story.decide import Outcome
from ledger.story.deltas import DeltaTracker
from ledger.story.entry import Entry
from ledger.story.recheck import Difference
from ledger.story.splice import Correction
from ledger.story.titles import title_of


@dataclass(frozen=True)
class DifferenceView(Result):
    entries: list[int]
    title: str
    standing: str
    played: list[str]
    now: list[str]


def contrast(
    entry: Entry, outcome: Outcome, before: State | None, as_played: State | None = None
) -> tuple[list[str], list[str]]:
    """The lines of the working as played and as it now comes out, without those that they share."""
    played = _lines(entry)
    if isinstance(outcome, NeedsAnswer):
        return played[-2:], [f"The rules call for a roll that was not made: {outcome.question}."]
    if not isinstance(outcome, Entry):
        return [], [outcome.message]
    now = _lines(outcome)
    if set(played) == set(now):
        if before is None:
            return [], ["It has other effects."]
        played, now = _effects(entry, as_played or before), _effects(outcome, before)
        if played == now:
            return played, [*now, "It differs only in what no sheet shows."]
    return [line for line in played if line not in now], [line for line in now if line not in played]


def _lines(entry: Entry) -> list[str]:
    working = entry.working
    return [*working.lines, *working.warnings]


def _effects(entry: Entry, before: State) -> list[str]:
    """Where the working reads the same, the changes tell the difference."""
    try:
        deltas = (tracker := DeltaTracker(before.clone())).follow(entry)
    except Missing:
        return []
    return by_owner(changes(deltas, tracker.state)) or ["No sheet changes."]


def difference_views(correction: Correction, before: State) -> list[DifferenceView]:
    """Neighbours that only move, and by the same span, are told as one."""
    views = []

    def motion(each: Difference) -> tuple[int, int]:
        return (0 if each.standing == "moved" else each.entry.number), each.now_at - each.was_at

    for (_, gap), run in groupby(correction.differences, motion):
        first, *others = run
        only_moves = first.standing == "moved"
        played, now = (
            ([], []) if only_moves else contrast(first.entry, first.outcome, first.before, first.as_played)
        )
        title = title_of(first.entry, first.session, correction.state, before)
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
