"""The log: the story's entries, filtered, and what corrections have taken out of it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from ledger import games
from ledger.calendars.dates import parse_date
from ledger.errors import BadInput
from ledger.journal.store import row_at
from ledger.kernel.command import FORMS, Command
from ledger.names import fold, quoted, suggestion
from ledger.story.entry import Entry
from ledger.views.entries import EntryView, entry_view
from ledger.views.steps import Coming, steps, walk
from ledger.views.vantage import Point, Vantage

_REVISING = ("void", "amend", "undo", "redo")


@dataclass
class Filter:
    character: str | None = None
    kinds: Sequence[str] = ()
    session: int | None = None
    start: str | None = None  # in-world: a date, session:N or entry:N
    end: str | None = None
    since: str | None = None  # real dates
    until: str | None = None
    last: int | None = None


class _Sieve:
    """Sees every entry in story order, since a range may start or end at one."""

    def __init__(self, vantage: Vantage, wanted: Filter) -> None:
        present = vantage.true_state
        self._session = wanted.session
        self._who = vantage.character(wanted.character).id if wanted.character else None
        self._kinds = {kind for each in wanted.kinds for kind in _kinds_called(each, list(present.games))}
        self._start, self._end = (
            Point(each, present) if each else None for each in (wanted.start, wanted.end)
        )
        self._real = None
        if wanted.since or wanted.until:
            from ledger.calendars.real import parse_day

            self._real = parse_day(wanted.since or "1000-01-01"), parse_day(wanted.until or "9999-01-01")
        for point in (self._start, self._end):
            if point and point.date is None:
                vantage.up_to(point).check_reached()
        self._begun, self._over, self._in_last = self._start is None, False, False

    def in_range(self, coming: Coming) -> bool:
        start, end = self._start, self._end
        if start and not self._begun:
            self._begun = coming.moment >= start.date.moment if start.date else _is_at(coming, start)
        if end and end.date:
            self._over = coming.moment > end.date.last
        elif end:
            self._over |= self._in_last and not _is_at(coming, end)
            self._in_last = _is_at(coming, end)
        return self._begun and not self._over

    def passes(self, entry: Entry, session: int | None) -> bool:
        if self._real:
            from ledger.calendars.real import local_day

            if not self._real[0] <= local_day(entry.recorded) <= self._real[1]:
                return False
        return (
            (self._session is None or session == self._session)
            and (not self._kinds or entry.kind in self._kinds)
            and (self._who is None or self._who in entry.involved)
        )


def _is_at(coming: Coming, point: Point) -> bool:
    return coming.entry.number == point.entry or (
        point.session is not None and coming.session == point.session
    )


def _kinds_called(words: str, played: list[str]) -> list[str]:
    """`harn`, `astromancy` and `harn fp` all name kinds of entry."""
    for name in ("core", *played):
        games.load(name).load_topics()
    known = [name for name, form in FORMS.items() if issubclass(form, Command)]
    known = [name for name in known if name.split()[0] in played or name.split()[0] not in games.GAMES]
    kinds = [name for name in known if f" {fold(words.replace('.', ' '))} " in f" {fold(name)} "]
    if not kinds:
        advice = suggestion(words, {word for name in known for word in name.split()})
        raise BadInput(
            f"No command is called {quoted(words)}. --kind takes words of one, such as roll.{advice}"
        )
    return kinds


def _matching(vantage: Vantage, wanted: Filter) -> list[Coming]:
    sieve = _Sieve(vantage, wanted)
    return [
        coming
        for coming, _ in walk(vantage)
        if sieve.in_range(coming) and not coming.private and sieve.passes(coming.entry, coming.session)
    ]


def log(vantage: Vantage, wanted: Filter | None = None) -> Iterator[EntryView]:
    if wanted is None or wanted == Filter():
        found = steps(vantage)
    else:
        matching = [coming.entry.number for coming in _matching(vantage, wanted)]
        numbers = set(matching[-wanted.last :] if wanted.last else matching)
        found = steps(vantage, lambda coming: coming.entry.number in numbers)
    return (step.view(vantage) for step in found)


def struck_out(vantage: Vantage, wanted: Filter | None = None) -> Iterator[EntryView]:
    """What is in the journal but not in the story: corrections, and what they voided, replaced or undid."""
    story, sieve, present = vantage.story, _Sieve(vantage, wanted or Filter()), vantage.true_state
    bounds = [
        parse_date(each, present.calendar, present.now) if each and Point(each, present).date else None
        for each in ((wanted.start, wanted.end) if wanted else (None, None))
    ]
    for row in story.rows():
        versions = [(row.number, Entry.of(row)), *story.replaced.get(row.number, ())]
        fates = [("replaced", by) for by, _ in versions[1:]]
        if row.batch in story.undone:
            fates = [("undone", story.undone[row.batch])]
        elif row.number in story.voided:
            fates.append(("voided", story.voided[row.number]))
        elif row.kind in _REVISING:
            fates = [("correction", 0)]
        if (bounds[0] and row.moment < bounds[0].moment) or (bounds[1] and row.moment > bounds[1].last):
            continue
        for (_, entry), (status, by) in zip(versions, fates, strict=False):
            if sieve.passes(entry, None):
                yield entry_view(entry, row.moment, None, [], present) | {
                    "status": status,
                    "corrected_by": by or None,
                }


def whole_log(vantage: Vantage, wanted: Filter) -> list[EntryView]:
    """The story, with each struck-out entry before the first that the journal has after it."""
    if vantage.player:
        raise BadInput(
            "--all shows what was taken out of the story, which is not for players. Leave out one of them."
        )
    struck = list(struck_out(vantage, wanted))[::-1]
    told = list(log(vantage, wanted))
    merged, lowest_ahead = [], [0] * len(told)
    lowest = vantage.story.upto
    for index in reversed(range(len(told))):
        lowest_ahead[index] = lowest = min(lowest, told[index]["entry"])
    for view, lowest in zip(told, lowest_ahead, strict=True):
        while struck and struck[-1]["entry"] <= lowest:
            merged.append(struck.pop())
        merged.append(view | {"status": "standing", "corrected_by": None})
    merged += struck[::-1]
    return merged[-wanted.last :] if wanted.last else merged


def one_entry(vantage: Vantage, number: int) -> EntryView:
    """An entry in full, with the versions that it replaced."""
    standing = [step.view(vantage) for step in steps(vantage, lambda coming: coming.entry.number == number)]
    row = row_at(vantage.story.store, number) if 0 < number <= vantage.story.upto else None
    if vantage.player:
        if not standing:
            raise BadInput(f"There is no entry #{number} that players can see.")
        return standing[0]
    others = [view for view in struck_out(vantage) if view["entry"] == number] if row else []
    if row is None or not (standing or others):
        raise BadInput(f"#{number} comes later in the story." if row else vantage.story.why_absent(number))
    view = standing[0] | {"status": "standing", "corrected_by": None} if standing else others.pop()
    return view | {"earlier_versions": others, "batch": row.batch, "hash": row.hash}
