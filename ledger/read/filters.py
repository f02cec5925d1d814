"""Choosing entries, for `log`, `replay` and `search`."""

from collections.abc import Callable, Iterable, Iterator
from itertools import islice
from math import inf

from ledger.base.calendars.real import local_day
from ledger.base.errors import BadInput
from ledger.base.names import fold, match, quoted, suggestion
from ledger.core.threads import thread_called
from ledger.model import registry
from ledger.model.commands import CharacterName, PointText, RealDay, Text, option
from ledger.model.holdings import Thread
from ledger.read.viewpoint import Reading, StoryPoint, Viewpoint
from ledger.store.index.blocks import PlacedEntry

Test = Callable[[PlacedEntry], bool]


class Stretched(Reading):
    """Reads a stretch of the story."""

    character: CharacterName | None = option("Only this character.", None)
    start: PointText | None = option("From an in-world DATE, session:N or entry:N.", None, flag="from")
    end: PointText | None = option("Up to an in-world DATE, session:N or entry:N.", None, flag="to")

    def points(self, viewpoint: Viewpoint) -> list[StoryPoint | None]:
        return [StoryPoint.read(each, viewpoint.state) if each else None for each in (self.start, self.end)]

    def positions(self, viewpoint: Viewpoint) -> range:
        start, end = self.points(viewpoint)
        stop = min(viewpoint.positions.stop, viewpoint.span_of(end).stop) if end else viewpoint.positions.stop
        return range(viewpoint.span_of(start).start if start else 0, stop)

    def tests(self, viewpoint: Viewpoint) -> list[Test]:
        tests: list[Test] = []
        start, end = (point and point.date for point in self.points(viewpoint))
        if start or end:
            first, last = start.moment if start else -inf, end.last if end else inf
            tests.append(lambda placed: first <= placed.moment <= last)
        if self.character is not None:
            who = viewpoint.character(self.character).id
            tests.append(lambda each: who in each.involved)
        return tests

    def matching(self, viewpoint: Viewpoint, *, backward: bool = False) -> Iterator[PlacedEntry]:
        return passing(viewpoint.seen(self.positions(viewpoint), backward=backward), self.tests(viewpoint))


class Filtered(Stretched):
    kind: list[Text] = option('Words of a command: harn, astromancy, "edge roll".', [], metavar="WORDS")
    session: int | None = option("Only this session.", None)
    group: str | None = option("Only this group's entries.", None, metavar="GROUP")
    thread: str | None = option("Only the entries tied to this thread.", None, metavar="THREAD")
    since: RealDay | None = option("Recorded on or after a real date.", None)
    until: RealDay | None = option("Recorded on or before a real date.", None)
    last: int | None = option("Only the last N.", None, ge=1)

    def positions(self, viewpoint: Viewpoint) -> range:
        positions = super().positions(viewpoint)
        if self.session is None:
            return positions
        session = viewpoint.history.session_span(self.session)
        return range(max(positions.start, session.start), min(positions.stop, session.stop))

    def tests(self, viewpoint: Viewpoint) -> list[Test]:
        tests = super().tests(viewpoint)
        if kinds := {kind for words in self.kind for kind in _kinds_called(words, viewpoint.state.games)}:
            tests.append(lambda each: each.kind in kinds)
        if self.group is not None:
            timeline = viewpoint.state.timeline
            group = match(self.group, timeline.last_members) or timeline.group_called(self.group)
            tests.append(lambda each: each.group == group)
        if self.thread is not None:
            thread = thread_called(viewpoint.state, self.thread)
            tests.append(thread_test(thread))
        if self.since or self.until:
            first, last = self.since or "0000", self.until or "9999-12-31"
            tests.append(lambda each: first <= local_day(each.recorded) <= last)
        return tests

    def cut(self, found: Callable[..., Iterator[PlacedEntry]]) -> Iterable[PlacedEntry]:
        """All that are found, or the last few, for which the story is read from its end."""
        return list(islice(found(backward=True), self.last))[::-1] if self.last else found(backward=False)


def thread_test(thread: Thread) -> Test:
    ends = [origin.entry for origin in (thread.origin, thread.closed) if origin]
    return lambda each: each.thread == thread.name or each.number in ends


def passing(placed: Iterator[PlacedEntry], tests: Iterable[Test]) -> Iterator[PlacedEntry]:
    for test in tests:
        placed = filter(test, placed)
    return placed


def _kinds_called(words: str, played: Iterable[str]) -> list[str]:
    """`harn`, `astromancy` and `harn fp` all name kinds of entry."""
    sources = (registry.core(), *(registry.plug_in(game).topics for game in played))
    known = [name for topics in sources for name in topics.stored_names() if "." not in name]
    kinds = [name for name in known if f" {fold(words.replace('.', ' '))} " in f" {fold(name)} "]
    if not kinds:
        advice = suggestion(words, {word for name in known for word in name.split()})
        raise BadInput(
            f"No command is called {quoted(words)}. --kind takes words of one, such as roll.{advice}"
        )
    return kinds
