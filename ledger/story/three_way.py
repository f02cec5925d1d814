"""What two copies have made of the entries that they once shared."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from ledger.core.secrets import Reveal
from ledger.story.entry import Entry, Said
from ledger.story.renumbering import Numbering, readdressed
from ledger.story.splice import in_order


class Parts(NamedTuple):
    """What the GM said of an entry. Each part is merged by itself."""

    play: object = None  # its command, date and typed dice
    note: str | None = None
    gm_note: str | None = None
    thread: str | None = None
    said: tuple[bool | None, tuple[int, ...]] = (None, ())

    @classmethod
    def of(cls, entry: Entry) -> "Parts":
        typed = [each for each in entry.all_answers if getattr(each, "source", "typed") == "typed"]
        note, force, gm_note, thread = entry.remarks
        play = entry.command, force, entry.pin, sorted(map(repr, typed))
        return cls(play, note, gm_note, thread, (entry.said.secret, tuple(entry.said.known_to)))

    @property
    def words(self) -> object:
        """All that a reveal lets players read."""
        return self.play, self.note

    def onto(self, entry: Entry) -> Entry:
        """Its remarks and secrecy."""
        remarks = entry.remarks._replace(note=self.note, gm_note=self.gm_note, thread=self.thread)
        if (remarks, self.said) == (entry.remarks, (entry.said.secret, tuple(entry.said.known_to))):
            return entry
        return replace(entry.asking(remarks=remarks), said=Said(self.said[0], list(self.said[1])))


class Telling:
    """One copy's story at some row, by the numbers that its entries have here."""

    def __init__(self, entries: Sequence[Entry], numbering: Numbering | None = None) -> None:
        self.numbering = numbering
        self.entries = {numbering(each.number) if numbering else each.number: each for each in entries}

    def parts(self, number: int) -> Parts | None:
        if (entry := self.entries.get(number)) is None:
            return None
        return Parts.of(readdressed(entry, self.numbering) if self.numbering else entry)


@dataclass
class Outcome:
    """The entries of the merged story are ours, less those `removed`, and theirs that are `added`."""

    added: list[int] = field(default_factory=list)
    removed: list[int] = field(default_factory=list)
    moved: list[int] = field(default_factory=list)
    taken: set[int] = field(default_factory=set)  # whose command and results are theirs
    parts: dict[int, Parts] = field(default_factory=dict)  # where they are not ours


def _reveals(telling: Telling, other: Telling, base_of: Callable[[int], Telling]) -> dict[int, list[int]]:
    """Those that the other copy has never seen, by the entry that they reveal."""
    found: dict[int, list[int]] = {}
    for number, entry in telling.entries.items():
        is_reveal = entry.kind == Reveal.stored_name
        if is_reveal and number not in other.entries and number not in base_of(number).entries:
            shown = entry.request.fields["entry"]
            found.setdefault(telling.numbering(shown) if telling.numbering else shown, []).append(number)
    return found


def _exposes(teller: Parts, writer: Parts, was: Parts, revealed: bool) -> bool:
    """Whether one copy let players know an entry into which the other, thinking it secret, put new words."""
    opened = revealed or teller.said not in (was.said, writer.said, (True, ()))
    return opened and writer.words not in (was.words, teller.words)


def _merged(mine: Parts, other: Parts, was: Parts, theirs_wins: bool) -> Parts:
    return Parts._make(
        one if two == old or (one != old and not theirs_wins) else two
        for one, two, old in zip(mine, other, was, strict=True)
    )


def compared(
    ours: Telling,
    theirs: Telling,
    base_of: Callable[[int], Telling],
    same: set[int],
    takes_theirs: Callable[[int, bool], bool],
) -> Outcome:
    """`same` are those that each copy added by itself.

    `takes_theirs` is asked where both changed one thing, and, with True, where one would expose the other's words.
    """
    found, untold = Outcome(), list[int]()
    our_reveals, their_reveals = _reveals(ours, theirs, base_of), _reveals(theirs, ours, base_of)
    for number in theirs.entries | ours.entries:
        base = base_of(number)
        here, there, then = (each.entries.get(number) for each in (ours, theirs, base))
        untouched = there == then if base.numbering else there is None and then is None
        if untouched and number not in same and number not in their_reveals:
            continue
        mine, other, was = ours.parts(number), theirs.parts(number), base.parts(number)
        if not (here and there and mine and other):
            if other != was and mine != other and (mine == was or takes_theirs(number, False)):
                (found.removed if other is None else found.added).append(number)
            continue
        was = was or Parts(other.play if number in same else None)
        we_expose = then and there.secret and _exposes(mine, other, was, number in our_reveals)
        they_expose = then and here.secret and _exposes(other, mine, was, number in their_reveals)
        exposed = bool(we_expose or they_expose)
        clash = any(one != two != old != one for one, two, old in zip(mine, other, was, strict=True))
        wins = (exposed or clash) and takes_theirs(number, exposed)
        parts = _merged(mine, other, was, wins)
        if exposed:  # the words and who knows them are then of one copy
            winner = other if wins else mine
            parts = parts._replace(play=winner.play, note=winner.note, said=winner.said)
            found.removed += our_reveals.get(number, []) if wins and we_expose else []
            untold += their_reveals.get(number, []) if they_expose and not wins else []
        # A correction there may have decided it again, with nothing said of it.
        redone = then and (there.events != then.events if base.numbering else here.events == then.events)
        if number not in same and parts.play == other.play and (parts.play != mine.play or redone):
            found.taken.add(number)
        if parts != mine or number in found.taken:
            found.parts[number] = parts
    found.added = [number for number in found.added if number not in untold]
    shared = [number for number in theirs.entries if number in ours.entries and number not in same]
    found.moved = _moved(shared, ours, base_of)
    return found


def _moved(shared: Sequence[int], ours: Telling, base_of: Callable[[int], Telling]) -> list[int]:
    """Those that stand elsewhere in their story than in ours, and than they did."""

    def astray(telling: Telling) -> set[int]:
        place = {number: index for index, number in enumerate(telling.entries)}
        staying = in_order([place[number] for number in shared if number in place])
        return {number for number in shared if number in place and place[number] not in staying}

    if not shared or not astray(ours):
        return []
    moved = astray(base_of(shared[0]))
    return [number for number in shared if number in moved]
