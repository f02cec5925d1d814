"""One story out of two copies': which entries it has, in what order, and in whose version."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace

from ledger.base.errors import BadInput
from ledger.base.names import fold
from ledger.core.corrections import Rename
from ledger.model.commands import Typed
from ledger.model.params import renumbered, values_of
from ledger.model.state import State
from ledger.story.entry import Entry
from ledger.story.order import StoryOrder
from ledger.story.placing import Stretch
from ledger.story.renumbering import followed, signed
from ledger.story.secrecy import kept_secret, mentions, references
from ledger.story.three_way import Outcome, Telling, compared
from ledger.story.trial import TrialState
from ledger.story.weaving import Strand, dated, strands, woven
from ledger.write.doubts import Doubts
from ledger.write.kinship import Kinship
from ledger.write.renaming import renamed


def _with_names(story: list[Entry], renames: Sequence[Rename]) -> list[Entry]:
    """A rename reaches the entries that the other copy has written since."""
    for command in renames:
        with suppress(BadInput):  # this copy has it already, or has lost the thing
            story = renamed(story, command)
    return story


def _added_name(entry: Entry) -> str | None:
    """Of a character or a subject that it adds. More of an item is no clash."""
    adds = entry.traits.claims_name and "items" not in entry.traits.holdings
    return entry.request.fields.get("name") if adds else None


def _called(entry: Entry, name: str, new: str) -> Entry:
    request = entry.request
    events = [
        [kind, version, fields | {"name": new} if fields.get("name") == name else fields]
        for kind, version, fields in entry.events
    ]
    return replace(
        entry, request_text=request._replace(fields=request.fields | {"name": new}).text(), events=events
    )


def _numbers_named(story: Sequence[Entry]) -> Iterator[int]:
    for entry in story:
        yield from (
            abs(each)
            for each in (*entry.involved, *(entry.refs or ()), *entry.note_refs, *entry.said.known_to)
        )
        yield from values_of(entry.command, Typed.ENTRY)


class Reconciling:
    """`start` is the state at the row `after`, up to which both tell the same, and `played` is our story from there."""

    def __init__(self, kin: Kinship, start: State, after: int, played: Stretch, doubts: Doubts) -> None:
        self._kin, self._start, self._after, self._doubts = kin, start, after, doubts
        self.numbers: dict[int, int] = {}  # here, of each of theirs
        self._same: set[int] = set()
        self._ours = Telling(_with_names(played.entries, self._renames_for(kin.ours)))
        self._there = self._without_namesakes(self._story(kin.theirs))
        self._theirs = Telling(self._there, self._number)
        self._found = found = self._compared()
        self._frame = (self._ours.entries.keys() & self._theirs.entries.keys()) - {*found.moved, *self._same}
        self._order = self._one_session_at_a_time(self._woven(played))

    def _number(self, theirs: int) -> int:
        return self.numbers.get(theirs) or self._kin.number_of(theirs)

    def _renames_for(self, order: StoryOrder) -> list[Rename]:
        kin = self._kin
        if order.store is kin.ours.store:
            return [
                renumbered(each, signed(kin.number_of)) for each in kin.their_renames
            ] + kin.our_renames * (order is not kin.ours)
        ours = [
            renumbered(each, signed(lambda number: kin.number_there(number) or number))
            for each in kin.our_renames
        ]
        return ours + kin.their_renames * (order is not kin.theirs)

    def _story(self, order: StoryOrder) -> list[Entry]:
        return _with_names(list(order.between(self._after, order.upto)), self._renames_for(order))

    def _without_namesakes(self, there: list[Entry]) -> list[Entry]:
        """Where both added one name, they are one from now on, or else theirs gets another."""
        self.numbers = {each.number: self._kin.number_of(each.number) for each in there}
        shared = set(self.numbers.values())
        own = (each for number, each in self._ours.entries.items() if number not in shared)
        ours = {fold(name): each for each in own if (name := _added_name(each))}
        for index, entry in enumerate(there):
            name = None if self.numbers[entry.number] in self._ours.entries else _added_name(entry)
            if (
                not (name and (other := ours.get(fold(name))))
                or self.numbers[entry.number] in self._kin.ours.voided
            ):
                continue
            if self._doubts.are_the_same(name, other, entry):
                self.numbers[entry.number] = other.number
                self._same.add(other.number)
            else:
                there[index] = _called(entry, name, f"{name} 2")
        return there

    def _compared(self) -> Outcome:
        kin, ours, theirs = self._kin, self._ours, self._theirs

        def telling(order: StoryOrder) -> Telling:
            return Telling(self._story(order), None if order.store is kin.ours.store else self._number)

        first, *others = map(telling, kin.bases)
        fork = telling(kin.at_fork) if others else first

        def base_of(number: int) -> Telling:
            return others[0] if others and first.parts(number) == fork.parts(number) else first

        def takes_theirs(number: int) -> bool:
            return self._doubts.both_changed(number, ours.entries.get(number), theirs.entries.get(number))

        found = compared(ours, theirs, base_of, self._same, takes_theirs)
        # One that came from a third copy, and was taken out here without their knowing, stays out.
        found.added = [
            each
            for each in found.added
            if kin.ours.voided.get(each, 0) <= kin.had_of_ours or each in base_of(each).entries
        ]
        return found

    def _woven(self, played: Stretch) -> list[Strand]:
        found, start = self._found, self._start
        there = Stretch.of(played.calendar, start.timeline, self._there)
        gone, wanted = {*found.removed, *found.moved}, {*self._frame, *found.added, *found.moved, *self._same}
        ours = [
            each
            for each in strands(played, list(self._ours.entries), theirs=False)
            if each.number not in gone
        ]
        theirs = [
            each for each in strands(there, list(self._theirs.entries), theirs=True) if each.number in wanted
        ]
        return woven(ours, theirs, self._frame, start.in_session)

    def _one_session_at_a_time(self, order: list[Strand]) -> list[Strand]:
        kept: list[Strand] = []
        last, in_session = None, self._start.in_session
        for strand in order:
            if last and strand.edge == last.edge == "end" and strand.theirs != last.theirs:
                mine, other = sorted((last, strand), key=lambda each: each.theirs)
                ends = self._ours.entries[mine.number], self._theirs.entries[other.number]
                if self._doubts.takes_their_end(*ends) != strand.theirs:
                    continue
                kept.remove(last)
            elif strand.edge == "start" and in_session and strand.number not in self._frame:
                self._doubts.join_sessions(theirs=strand.theirs)
                continue
            if strand.edge:
                in_session, last = strand.edge == "start", strand
            kept.append(strand)
        return kept

    def stories(self, present: State, *, shift: bool) -> tuple[list[Entry], list[Entry], State]:
        """The merged story, and theirs with its last state, all by our numbers. New entries take the next ones."""
        head, added = self._kin.ours.upto, set(self._found.added)
        coming = (each.number for each in self._order if each.number in added)
        fresh = {number: head + place for place, number in enumerate(coming, 1)}
        self.numbers = {old: fresh.get(number, number) for old, number in self.numbers.items()}
        numbers = {old: self._number(old) for old in _numbers_named(self._there)} | self.numbers
        trial = TrialState(self._start)
        theirs = list(followed(self._there, numbers, trial))
        entries = self._ours.entries | {each.number: each for each in theirs if each.number > head}
        for entry in (each for each in theirs if each.number in self._found.parts):
            own, parts = entries[entry.number], self._found.parts[entry.number]
            if entry.number not in self._found.taken:
                entry = replace(own, note_refs=sorted({*own.note_refs, *entry.note_refs}))
            secret, known_to = parts.said
            entry = parts._replace(said=(secret, tuple(fresh.get(who, who) for who in known_to))).onto(entry)
            entries[entry.number] = own if entry.stored() == own.stored() else entry
        self.changed = [
            number for number in self._found.parts if entries[number] is not self._ours.entries[number]
        ]
        order = [each._replace(number=fresh.get(each.number, each.number)) for each in self._order]
        own_spans = [
            (each.theirs, entries[each.number].span or 0) for each in order if each.number not in self._frame
        ]
        self.spans = [sum(span for side, span in own_spans if side == theirs) for theirs in (False, True)]
        story = dated(order, entries, self._start.timeline, shift=shift)
        return self._discreet(story, order, present, trial.state), theirs, trial.state

    def _discreet(
        self, story: list[Entry], order: Sequence[Strand], ours: State, theirs: State
    ) -> list[Entry]:
        """Words from one copy must not give away what the other makes secret later in the story."""
        place = {entry.number: index for index, entry in enumerate(story) if entry.number not in self._frame}
        for index, (entry, strand) in enumerate(zip(story, order, strict=True)):
            other = ours if strand.theirs else theirs
            if entry.number in place and entry.said.secret is not False and other.knowledge.secrets:
                named = references(
                    entry.command, [who for who in entry.cast if who in other.characters], other
                )
                later, in_note = (
                    [ref for ref in refs if place.get(ref, 0) > index]
                    for refs in (named or (), mentions(entry.asides, other))
                )
                if later or in_note:
                    story[index] = kept_secret(
                        replace(entry, note_refs=sorted({*entry.note_refs, *in_note})), later, other
                    )
        return story
