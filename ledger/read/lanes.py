"""A month of the story, with a lane for each group: its days of play, and what ran out when."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from ledger.base.calendars import DAY
from ledger.base.calendars.dates import Stated
from ledger.model.due import all_due
from ledger.model.game import Due
from ledger.model.state import State
from ledger.read.due import DueView, due_view
from ledger.read.viewpoint import StoryPoint, Viewpoint
from ledger.story.replay import apply

SHARED = ""


class Running(NamedTuple):
    due: DueView
    days: range  # within the month
    ends: bool  # on the last of them


@dataclass
class Lane:
    today: int | None = None  # of a group that has not joined another
    entries: Counter[int] = field(default_factory=Counter)  # by day
    sessions: dict[int, int] = field(default_factory=dict)  # the last that was played on each day
    running: list[Running] = field(default_factory=list)


def _identity(due: Due) -> object:
    """The words for one thing may change as it runs."""
    return due.at, due.who, due.text if due.since is None else due.since


def _states(viewpoint: Viewpoint, span: range, days: range) -> Iterator[State]:
    """Nothing keeps what has run out, so a month that has begun is played again, and read before time passes."""
    present, history = viewpoint.true_state, viewpoint.history
    if days.start * DAY <= present.timeline.latest and span.stop > 0:
        played = range(max(1, span.start), min(span.stop, viewpoint.positions.stop))
        state, read = history.state_at(played.start), None
        for entry in history.order.numbered([each.number for each in history.placed_over(played)]):
            day = entry.group, state.timeline.asked(entry.pin, entry.span) // DAY
            if day != read:
                yield state
                read = day
            apply(state, entry)
        yield state
    if days.start * DAY > present.timeline.latest or span.stop >= viewpoint.positions.stop:
        yield present


def lanes(viewpoint: Viewpoint, days: range) -> dict[str, Lane]:
    """For the GM. While the party is split, what is no group's has a lane of its own."""
    opening, closing = (
        viewpoint.span_of(StoryPoint(Stated(day * DAY, False))) for day in (days[0], days[-1])
    )
    span = range(opening.start, closing.stop)
    found: dict[str, Lane] = defaultdict(Lane)
    for placed in viewpoint.seen(span):
        if (day := placed.moment // DAY) in days:
            found[placed.group].entries[day] += 1
            if placed.session is not None:
                found[placed.group].sessions[day] = placed.session
    earlier: set[object] = set()
    is_split = len(found.keys() | viewpoint.true_state.timeline.clocks.keys()) > 1
    for state in _states(viewpoint, span, days):
        timeline, listed = state.timeline, all_due(state)
        for due in listed:
            if due.at is None or _identity(due) in earlier:
                continue
            first, last = (due.at if due.since is None else due.since) // DAY, due.at // DAY
            if within := range(max(first, days.start), min(last + 1, days.stop)):
                lane = found[timeline.members.get(due.who or 0, SHARED if is_split else timeline.group)]
                lane.running.append(Running(due_view(due, state), within, last in days))
        earlier.update(map(_identity, listed))
    for group, clock in viewpoint.true_state.timeline.clocks.items():
        if group in found or not found or clock.now // DAY in days:
            found[group].today = clock.now // DAY
    return dict(sorted(found.items(), key=lambda lane: lane[0] == SHARED))
