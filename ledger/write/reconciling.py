"""One story out of two copies': which entries it has, in what order, and in whose version."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from ledger.base.names import fold
from ledger.core.corrections import Rename
from ledger.model.commands import Typed
from ledger.model.params import renumbered, values_of
from ledger.model.state import State
from ledger.story.entry import Entry
from ledger.story.incidentals import item_added, with_items
from ledger.story.order import StoryOrder
from ledger.story.placing import Stretch
from ledger.story.renumbering import followed, readdressed, signed
from ledger.story.secrecy import kept_secret, mentions, references
from ledger.story.three_way import Outcome, Telling, compared
from ledger.story.trial import TrialState
from ledger.story.weaving import Strand, dated, strands, woven
from ledger.write import twins
from ledger.write.doubts import Doubts
from ledger.write.kinship import Kinship


def _numbers_named(story: Sequence[Entry]) -> Iterator[int]:
    for entry in story:
        yield from (
            abs(each)
            for each in (*entry.involved, *(entry.refs or ()), *entry.note_refs, *entry.said.known_to)
        )
        yield from values_of(entry.command, Typed.ENTRY)


def _spans_that_add_up(own: Sequence[Strand], entries: dict[int, Entry]) -> list[int]:
    """How far each copy moved a clock that both moved."""
    spans: dict[str, list[int]] = {}
    for strand in own:
        entry = entries[strand.number]
        spans.setdefault(entry.group, [0, 0])[strand.theirs] += entry.span or 0
    return next(filter(all, spans.values()), [])


class Reconciling:
    """`start` is the state at the row `after`, up to which both tell the same, and `played` is our story from there."""

    def __init__(self, kin: Kinship, start: State, after: int, played: Stretch, doubts: Doubts) -> None:
        self._kin, self._start, self._after, self._doubts = kin, start, after, doubts
        self._same: set[int] = set()  # the entries that each copy made by itself, and that are one
        self._ours = Telling(twins.with_names(played.entries, self._renames_for(kin.ours)))
        self._there = self._story(kin.theirs)
        # Here, of each of theirs.
        self.numbers = {each.number: kin.number_of(each.number) for each in self._there}
        self._pair_files()
        self._pair_namesakes()
        twins.refuse_other_coins(*self._unshared())
        self._theirs = Telling(self._there, self._number)
        self._found = found = self._compared()
        self._agree_on_names()
        self._frame = (self._ours.entries.keys() & self._theirs.entries.keys()) - {*found.moved, *self._same}
        self._order = self._one_session_at_a_time(self._woven(played))

    def _number(self, theirs: int) -> int:
        return self.numbers.get(theirs) or self._kin.number_of(theirs)

    def _renames_for(self, order: StoryOrder) -> list[Rename]:
        """Those that a story lacks, by its own copy's numbers: the other copy's, and in an old story its own too."""
        kin = self._kin
        if order.store is kin.ours.store:
            own, others, number = kin.our_renames, kin.their_renames, signed(kin.number_of)
        else:
            own, others = kin.their_renames, kin.our_renames
            number = signed(lambda each: kin.number_there(each) or each)
        is_old = order is not kin.ours and order is not kin.theirs
        return [renumbered(each, number) for each in others] + own * is_old

    def _story(self, order: StoryOrder) -> list[Entry]:
        return twins.with_names(list(order.between(self._after, order.upto)), self._renames_for(order))

    def _unshared(self) -> tuple[list[Entry], list[Entry]]:
        """Ours that they lack, and theirs that we never had."""
        shared, had = set(self.numbers.values()), self._ours.entries.keys() | self._kin.ours.voided.keys()
        ours = [each for number, each in self._ours.entries.items() if number not in shared]
        return ours, [each for each in self._there if self.numbers[each.number] not in had]

    def _pair_files(self) -> None:
        """What both imported comes in once, as it would if one had imported it twice."""
        kin = self._kin
        files = [twins.files_behind(kin.since_fork(order)) for order in (kin.ours, kin.theirs)]

        def key(entry: Entry, theirs: bool) -> tuple[str, str] | None:
            return (mark, entry.kind) if (mark := files[theirs].get(entry.number)) else None

        once: dict[str, bool] = {}
        for mine, other in twins.pairs(*self._unshared(), key):
            if (mark := files[0][mine.number]) not in once:
                once[mark] = not mark.startswith(twins.SCRIPT) or self._doubts.counts_once(mine)
            if once[mark]:
                self.numbers[other.number] = mine.number

    def _pair_namesakes(self) -> None:
        """Where both added one name, they are one from now on, or else theirs gets another."""

        def subject(entry: Entry, _: bool) -> str:
            return fold(twins.added_name(entry)) * twins.has_an_id(entry)

        def thing(entry: Entry, theirs: bool) -> object:
            owner, name = entry.request.fields.get("of"), fold(twins.added_name(entry))
            return name and (entry.kind, self._number(owner) if owner and theirs else owner, name)

        def command(entry: Entry, theirs: bool) -> str:
            return repr((readdressed(entry, self._number) if theirs else entry).command)

        # People first, since a thing is known by its owner.
        for key in (subject, thing):
            for mine, other in twins.pairs(*self._unshared(), key):
                if self._doubts.are_the_same(name := twins.added_name(other), mine, other):
                    self._unite(mine, other)
                else:
                    self._there = twins.set_apart(self._there, other, f"{name} 2")
        ours, theirs = map(twins.said_once, self._unshared())
        for mine, other in twins.pairs(ours, theirs, command):
            self._unite(mine, other)

    def _unite(self, mine: Entry, other: Entry) -> None:
        self.numbers[other.number] = mine.number
        self._same.add(mine.number)

    def _agree_on_names(self) -> None:
        """A thing that the copies call differently has the name of the version that stands, in the entries of both."""
        here = list(self._ours.entries.values())
        for number, other in self._theirs.entries.items():
            if number in self._found.taken:
                here = twins.called_as(here, self._ours.entries[number], other)
            elif mine := self._ours.entries.get(number):
                self._there = twins.called_as(self._there, other, mine)
        self._ours, self._theirs = Telling(here), Telling(self._there, self._number)

    def _compared(self) -> Outcome:
        kin, ours, theirs = self._kin, self._ours, self._theirs

        def telling(order: StoryOrder) -> Telling:
            return Telling(self._story(order), None if order.store is kin.ours.store else self._number)

        first, *others = map(telling, kin.bases)
        fork = telling(kin.at_fork) if others else first

        def base_of(number: int) -> Telling:
            return others[0] if others and first.parts(number) == fork.parts(number) else first

        def takes_theirs(number: int, exposed: bool) -> bool:
            ask = self._doubts.told_and_rewritten if exposed else self._doubts.both_changed
            return ask(number, ours.entries.get(number), theirs.entries.get(number))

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
        ours = strands(played, list(self._ours.entries), theirs=False)
        ours = [each for each in ours if each.number not in gone]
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
        self.spans = _spans_that_add_up([each for each in order if each.number not in self._frame], entries)
        # An item that both added has one id here, though the other copy may go on using its own.
        ids = {-number: item_added(each) for number, each in self._ours.entries.items()}
        items = {own: item for own, item in ids.items() if item and item != own}
        entries |= {
            number: with_items(entries[number], items) for number in (*fresh.values(), *self._found.taken)
        }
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
