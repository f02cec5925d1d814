"""The one way to change the past: take entries out, put others in, and recheck what follows once."""

from bisect import bisect_left
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import chain, takewhile
from operator import is_
from typing import Literal

from ledger.base.calendars import day_start
from ledger.base.errors import Refused
from ledger.base.progress import tracked
from ledger.model.commands import Typed
from ledger.model.params import params_taking
from ledger.model.state import State
from ledger.story.entry import Entry
from ledger.story.placing import Stretch
from ledger.story.recheck import AsPlayed, Difference, Recheck
from ledger.story.regrouping import freed, refuse_torn, regrouped, regroups
from ledger.story.replay import replay
from ledger.story.revision import Revision
from ledger.story.trial import TrialState

Mode = Literal["keep", "recompute"]


@dataclass(kw_only=True)
class Change:
    """Voiding takes out an `old` entry, backdating puts in a `new` one, and amending does both."""

    old: int | None = None
    new: Entry | None = None  # as far as it is known before it is decided, with its date and group
    moves: bool = False  # it does not stand where the old one stood
    # Given the new one as it is finally pinned. It returns None if the entry cannot be had.
    decide: Callable[[TrialState, Entry], Entry | None] | None = None
    afresh: bool = True  # False where it keeps the results of the old one
    accepted: bool = False  # the GM accepts those results, whatever the rules now make of them


@dataclass
class Correction:
    state: State
    differences: list[Difference]
    could_shift: bool  # the clock moved and pinned dates follow
    revisions: list[Revision] = field(default_factory=list)  # one for each change, in the order made


class Splice:
    def __init__(self, start: State, stretch: Stretch, earlier: Iterable[Entry]) -> None:
        """`start` is the state before the stretch, and `earlier` is the story up to there."""
        self._start, self._played, self.stretch, self._earlier = start, stretch, stretch, earlier
        self._changes: list[Change] = []
        self._could_shift = False
        self._theirs: Stretch | None = None

    def reach_back(self, start: State, entries: Sequence[Entry], earlier: Iterable[Entry]) -> None:
        """Begin the stretch so many entries sooner."""
        before = Stretch.of(self.stretch.calendar, start.timeline, entries)
        self._played, self.stretch = (
            Stretch(each.calendar, before.entries + each.entries, before.readings[:-1] + each.readings)
            for each in (self._played, self.stretch)
        )
        self._start, self._earlier = start, earlier

    def edit(self, change: Change, index: int, *, shift: bool) -> None:
        """`index` is the new entry's, counted without the old. If this raises, nothing has changed."""
        old = stretch = self.stretch
        remove = None if change.old is None else old.index_of(change.old)
        removed, new = None if remove is None else old.entries[remove], change.new
        if remove is not None:
            stretch = stretch.spliced(remove, remove + 1, ())
        if new:
            stretch = stretch.spliced(index, index, [new])
        following = index + 1 if new else remove or 0
        moved = bool(removed and new and (following - 1, new.group) != (remove, removed.group))
        keeps_span = new and new.span is not None and not moved
        if remove is not None and removed and removed.span is not None and not keeps_span:
            stretch = _release_span(stretch, remove + (following <= remove and new is not None), removed)
        if regroups(removed) or regroups(new):
            start = min(following, following if remove is None else remove)
            had, has = (stretch.readings[max(0, each)].clocks.keys() for each in (following - 1, following))
            stretch = regrouped(stretch, start, has - had if new and not removed else set())
        gap, changed = 0, new or removed
        if changed and not moved and not (new and new.inside) and not regroups(changed):
            was = old.readings[following - 1 if remove is None else remove + 1]
            gap = stretch.readings[following].now_of(changed.group) - was.now_of(changed.group)
        self._become(stretch, following, {changed.group: gap} if changed else {}, new, shift)
        change.moves = moved or not removed
        self._changes.append(change)

    def rewrite(
        self, span: range, entries: Sequence[Entry], changes: Sequence[Change], *, shift: bool
    ) -> None:
        """Put other entries in place of some. Those that no change brings, and are not as they were, are new versions."""
        old, following = self.stretch, span.start + len(entries)
        was = old.readings[span.stop].clocks
        if all(each.span_start is None for each in was.values()):
            entries = list(freed(entries))[::-1]
        stretch = old.spliced(span.start, span.stop, entries)
        if stretch.readings[following].members != old.readings[span.stop].members:
            stretch = regrouped(stretch, following, set())
        now = stretch.readings[following].clocks
        gaps = {group: now[group].now - was[group].now for group in was if group in now}
        self._become(stretch, following, gaps, None, shift)
        self._changes += changes

    def merge(self, entries: Sequence[Entry], changes: Sequence[Change], theirs: Stretch) -> None:
        """Tell the whole stretch anew. `theirs` is the other copy's, in which its own entries were played."""
        stretch = regrouped(Stretch.of(theirs.calendar, self._start.timeline, entries), 0, set())
        _refuse_backward(stretch, None, could_shift=True)
        self.stretch, self._changes, self._theirs = stretch, list(changes), theirs

    def _become(
        self, stretch: Stretch, following: int, gaps: dict[str, int], new: Entry | None, shift: bool
    ) -> None:
        """`gaps` says how far each group's clock has moved, by the entry that follows an edit."""
        shiftable = False
        for group, gap in gaps.items():
            since = day_start(stretch.readings[following].now_of(group) - gap)
            carried = _carried(stretch, following, group) if gap else ()
            moved = {
                index: each for index in carried if (each := shifted(stretch.entries[index], gap, since))
            }
            shiftable |= bool(moved)
            if shift and moved:
                later = [moved.get(*each) for each in enumerate(stretch.entries)][min(moved) :]
                stretch = stretch.spliced(min(moved), len(stretch.entries), later)
        _refuse_backward(stretch, new, shiftable)
        self.stretch = stretch
        self._could_shift |= shiftable and not shift

    def settle(
        self, mode: Mode | None, seed: str, once_accepted: Iterable[int], present: State
    ) -> Correction:
        """Decide the new entries, and the later ones again."""
        refuse_torn(self.stretch)
        played, story = self._played.entries, self.stretch.entries
        first = sum(takewhile(bool, map(is_, story, played)))  # so many are as they were
        start, earlier = replay(played[:first], self._start.clone()), chain(played[:first], self._earlier)
        stories = [AsPlayed(start, played[first:], self._played.readings[first + 1 :])]
        if self._theirs:
            stories.append(AsPlayed(self._start, self._theirs.entries, self._theirs.readings[1:]))
        check = Recheck(start, stories, earlier, keep=mode == "keep", seed=seed, present=present)
        as_played = {entry.number: entry for entry in played[first:]}
        versions: dict[int, Entry] = {}
        bringing = {change.new.number: change for change in self._changes if change.new}
        for entry in tracked(story[first:], "Rechecking later entries", len(story) - first):
            if (change := bringing.get(entry.number)) and change.decide:
                if decided := change.decide(check.trial, entry):
                    check.insert(decided)
                    if entry.number in as_played:
                        versions[entry.number] = decided
                continue
            # One that moves is read from its new version, since its row is elsewhere.
            if entry is not as_played.get(entry.number, entry) or (change and change.old):
                versions[entry.number] = entry
            check.check(entry)
        amended = [(number, each) for number, each in bringing.items() if number in as_played]
        mended = {*check.mended, *(number for number, each in amended if each.afresh)}
        *revisions, last = self._placements()
        for index, change in enumerate(self._changes[:-1]):
            if change.new and change.new.number in versions:
                revisions[index] = revisions[index]._replace(
                    replace=[versions.pop(change.new.number).stored()]
                )
        kept = [
            each.entry.number for each in check.differences if each.standing not in ("moved", "recomputed")
        ]
        last = last._replace(
            replace=[entry.stored() for entry in (versions | check.replacements).values()],
            accepted=kept + [number for number, change in amended if change.accepted],
            mended=sorted(mended.intersection(once_accepted)),
        )
        return Correction(check.trial.state, check.differences, self._could_shift, [*revisions, last])

    def _placements(self) -> list[Revision]:
        """Each new entry goes before the next one that the journal has by the time of its own row."""
        numbers = [entry.number for entry in self.stretch.entries]
        index_of = {number: index for index, number in enumerate(numbers)}
        unplaced = {change.new.number for change in self._changes if change.new and change.moves}
        revisions = []
        for change in self._changes:
            if not (change.new and change.moves):
                revisions.append(Revision(void=None if change.new else change.old))
                continue
            unplaced.remove(inserted := change.new.number)
            later = (numbers[index] for index in range(index_of[inserted] + 1, len(numbers)))
            before = next((number for number in later if number not in unplaced), None)
            revisions.append(Revision(place=inserted, before=before))
        return revisions


def in_order(places: Sequence[int]) -> set[int]:
    """The most of them that can stay where they are."""
    tails: list[int] = []
    previous: dict[int, int | None] = {}
    for place in places:
        length = bisect_left(tails, place)
        previous[place] = tails[length - 1] if length else None
        tails[length : length + 1] = [place]
    staying, last = set(), tails[-1] if tails else None
    while last is not None:
        staying.add(last)
        last = previous[last]
    return staying


def _carried(stretch: Stretch, start: int, group: str) -> Iterator[int]:
    """The entries that `--shift` moves: the group's and those of any that leave it, up to a join."""
    groups = {group}
    for index in range(start, len(stretch.entries)):
        entry = stretch.entries[index]
        if entry.group in groups:
            yield index
        if regroups(entry):
            was, now = (stretch.readings[each].clocks.keys() for each in (index, index + 1))
            if entry.group in groups:
                groups |= now - was
            if was - now and not (met := (was - now) | {stretch.readings[index + 1].group}) <= groups:
                groups -= met


def shifted(entry: Entry, gap: int, since: int) -> Entry | None:
    """With its dates moved, if it has any. One in its command stays if it is from before the change, as a birth is."""
    names = [each.name for each in params_taking(entry.traits, Typed.WHEN) if not each.many]
    dates = {name: at for name in names if (at := entry.request.fields.get(name)) is not None and at >= since}
    if dates:
        old = {*dates.values(), *map(day_start, dates.values())} - {0}
        entry = entry.asking({name: at + gap for name, at in dates.items()})
        entry = entry.retold(lambda _, __, at: at + gap if type(at) is int and at in old else at)
    return replace(entry, pin=entry.pin + gap) if entry.pin is not None else entry if dates else None


def _release_span(stretch: Stretch, index: int, gone: Entry) -> Stretch:
    """Entries that were inside a `time advance` that is gone now move the clock themselves."""
    first, released = index, []
    for entry in reversed(stretch.entries[:index]):
        own = entry.number == gone.number or entry.group != gone.group
        if not own and not entry.inside and (entry.pin is not None or entry.span is not None):
            break
        first -= 1
        released.append(entry.pinned(entry.pin, False) if entry.inside and not own else entry)
    return stretch.spliced(first, index, released[::-1])


def _refuse_backward(stretch: Stretch, new: Entry | None, could_shift: bool) -> None:
    if not stretch.backward:
        return
    index, entry = next(each for each in enumerate(stretch.entries) if each[1].number in stretch.backward)
    which = "the entry" if new and entry.number == new.number else f"#{entry.number}"
    dated = "would end" if entry.pin is None else f"is pinned to {stretch.calendar.when(entry.pin)},"
    remedy = "Add --shift to move later pinned dates along." if could_shift else "Amend those dates first."
    raise Refused(
        f"Time would run backward: {which} {dated} before the {stretch.calendar.when(stretch.readings[index + 1].now)} "
        f"that the story has reached by then. {remedy}",
        "core.time-backward",
    ).blaming(entry.number)
