"""The story at one row of the journal, as blocks whose projections are fetched or else worked out."""

import os
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import cached_property, partial
from itertools import islice, takewhile
from operator import attrgetter
from typing import Any, NamedTuple, TypeVar

from pydantic_core import from_json, to_json

from ledger.base.errors import JournalError
from ledger.base.progress import tracked
from ledger.model.state import State
from ledger.store.index.blocks import Block, Checkpoint, Heading, PlacedEntry, heading_of
from ledger.store.index.folder import code_fingerprint
from ledger.store.index.pieces import WHOLE, Pieces
from ledger.story.chain import Head
from ledger.story.entry import Entry
from ledger.story.order import StoryOrder
from ledger.story.replay import replay
from ledger.story.rows import Store, holds
from ledger.story.secrecy import NamedSecrets

T = TypeVar("T")

BLOCK_ROWS = 128
BYTES_PER_ROW = 256  # a larger state gets longer blocks, so that checkpoints cost the same for each entry
MOST_SHORT_BLOCKS = 64  # each command adds one, and then they are told again as one
_MOST_DECODED = 64
_OUTLINE = (WHOLE, "outline")
_START = Block("", 0, 0, 0, 0, 0, False, True)
_ROW, _STOP = attrgetter("row"), attrgetter("stop")


class Outline(NamedTuple):
    head: Head = Head()
    corrections: Sequence[int] = ()
    blocks: Sequence[Block] = ()
    games: Sequence[str] = ()
    veiled: frozenset[int] = frozenset()


class Folded(NamedTuple):
    """A viewer's books, where they were last asked for."""

    telling: tuple[int, str]  # the block, and the key of its pieces
    position: int
    state: State


class History:
    def __init__(self, store: Store, pieces: Pieces, outline: Outline | None = None) -> None:
        self.store, self.pieces, self.outline = store, pieces, outline or Outline()
        self.blocks = self.outline.blocks
        self._decoded: dict[tuple[int, str], Any] = {}
        self.last_folded: dict[str, Folded] = {}  # by viewer
        self._tip: Checkpoint | None = None  # after the last block, for whoever first needs it

    @classmethod
    def saved(cls, store: Store, pieces: Pieces) -> "History":
        """As it was last saved, if that was by this code and of this journal. Otherwise it is empty."""
        with suppress(JournalError):
            if data := pieces.get(_OUTLINE):
                code, games, rest = data.split(b"\n", 2)
                if from_json(code) == code_fingerprint(from_json(games)):
                    head, corrections, blocks = from_json(rest)
                    outline = Outline(
                        Head(*head), corrections, [Block(*each) for each in blocks], from_json(games)
                    )
                    return cls(store, pieces, outline)
        return cls(store, pieces)

    def save(self, earlier: Outline) -> None:
        """`earlier` is what the file held."""
        head, corrections, blocks, games, _ = self.outline
        keys = [block.key for block in blocks]
        if self.outline != earlier:
            parts = code_fingerprint(games), games, (head, corrections, blocks)
            self.pieces.put(_OUTLINE, b"\n".join(map(to_json, parts)))
        self.pieces.save(keys, sweep=not earlier.blocks or earlier.blocks[-1].key not in keys)

    @cached_property
    def order(self) -> StoryOrder:
        return StoryOrder(self.store, self.outline.head.number, self.outline.corrections, self.outline.veiled)

    def __len__(self) -> int:
        return self.blocks[-1].stop if self.blocks else 0

    def at(self, store: Store, head: Head, veiled: frozenset[int] = frozenset()) -> "History":
        """The history at another row. Blocks that tell the same are shared, and the rest are projected."""
        known, corrections, blocks, _, was_veiled = self.outline
        if (head, veiled) == (known, was_veiled):
            return self if store is self.store else History(store, self.pieces, self.outline)
        later = head.number > known.number
        if known.number and not holds(store, known):
            return History(store, self.pieces).at(store, head, veiled)
        fresh = store.corrections(known.number, head.number)
        corrections = [*(number for number in corrections if number <= head.number), *fresh]
        if later and not fresh and veiled == was_veiled:
            # No correction reaches forward, so rows that were only appended need none.
            order, parting = None, known.number + 1
        else:
            order = StoryOrder(store, head.number, corrections, veiled)
            parting = order.parts_from(History(store, self.pieces, self.outline).order)
        kept = list(blocks[: bisect_left(blocks, parting, key=_ROW)])
        short = _short_tail(kept)
        if short >= MOST_SHORT_BLOCKS or (short and head.number - kept[-1].row >= BLOCK_ROWS):
            del kept[-short:]
            order = order or StoryOrder(store, head.number, corrections, veiled)
        history = History(store, self.pieces, Outline(head, corrections, kept, (), veiled))
        if order:
            history.order = order
        if len(kept) == len(blocks):
            history._tip, self._tip = self._tip, None
        history._extend(kept, order or StoryOrder(store, head.number, (), veiled))
        return history

    def _extend(self, blocks: list[Block], order: StoryOrder) -> None:
        checkpoint, last = self._checkpoint_before(len(blocks)), self._before(len(blocks))
        timeline, rows = checkpoint.state.timeline, BLOCK_ROWS
        for row in tracked(range(last.row, order.upto, BLOCK_ROWS), "Reading the journal"):
            row = min(row + BLOCK_ROWS, order.upto)
            if row - last.row >= rows or row == order.upto:
                key = os.urandom(8).hex()
                placed, size = self._project(key, checkpoint, order.between(last.row, row), last.stop)
                in_span = any(clock.span_start is not None for clock in timeline.clocks.values())
                secrets = [each.secret for each in placed if each.secret]
                told = sorted({who for known_to, _ in secrets for who in known_to or ()})
                when = timeline.earliest, timeline.latest, timeline.session, in_span
                hides = checkpoint.state.knowledge.secrets or any(each.chapter for each in placed)
                last = Block(key, row, last.stop + len(placed), *when, last.is_open and not hides, told)
                blocks.append(last)
                rows = size // BYTES_PER_ROW
        self.outline = self.outline._replace(games=list(checkpoint.state.games))
        self._tip = checkpoint

    def _project(
        self, key: str, checkpoint: Checkpoint, entries: Iterator[Entry], position: int
    ) -> tuple[list[PlacedEntry], int]:
        placed = checkpoint.follow(entries, position)
        self.pieces.put((key, "placed"), to_json(placed))
        self.pieces.put((key, "checkpoint"), data := checkpoint.data())
        return placed, len(data)

    def _before(self, index: int) -> Block:
        return self.blocks[index - 1] if index else _START

    def _checkpoint_before(self, index: int) -> Checkpoint:
        """A copy of the caller's own. Any that are missing on the way are projected again."""
        if index == len(self.blocks) and (tip := self._tip):
            self._tip = None
            return tip
        start, data = index, None
        while start and not (data := self.pieces.get((self.blocks[start - 1].key, "checkpoint"))):
            start -= 1
        checkpoint = Checkpoint.read(data) if data else Checkpoint(State(), NamedSecrets())
        for missing in tracked(range(start, index), "Reading the journal"):
            self._project(
                self.blocks[missing].key, checkpoint, self.entries_of(missing), self.start_of(missing)
            )
        return checkpoint

    def start_of(self, index: int) -> int:
        return self._before(index).stop

    def block_at(self, position: int) -> int:
        return bisect_right(self.blocks, position, key=_STOP)

    def block_before_span(self, index: int) -> int:
        """Where a correction of a block must begin, since the entries inside a `time advance` move with it."""
        while index and self.blocks[index - 1].in_span:
            index -= 1
        return index

    def block_of_row(self, row: int) -> int:
        return bisect_left(self.blocks, row, key=_ROW)

    def first_block(self, reached: Callable[[Block], bool]) -> int:
        """The first after which something holds that then always holds, or else the last."""
        return min(bisect_left(self.blocks, True, key=reached), len(self.blocks) - 1)

    def session_span(self, session: int) -> range:
        first = self.first_block(lambda block: block.session >= session)
        last = self.first_block(lambda block: block.session > session)
        placed = self.placed_over(range(self.start_of(first), self.blocks[last].stop))
        within = [each.position for each in placed if each.session == session]
        return range(within[0], within[-1] + 1) if within else range(0)

    def entries_of(self, index: int, stop: int | None = None) -> Iterator[Entry]:
        """Of one block, or of those up to `stop`."""
        yield from self.order.between(self._before(index).row, self._before(stop or index + 1).row)

    def entries_at(self, positions: range) -> list[Entry]:
        return self.order.numbered([each.number for each in self.placed_over(positions)])

    def state_before(self, index: int) -> State:
        return self._checkpoint_before(index).state

    def state_at(self, position: int) -> State:
        """After so many entries. It is the caller's own."""
        index = self.block_at(position)
        state = self.state_before(index)
        if count := position - self.start_of(index):
            replay(islice(self.entries_of(index), count), state)
        return state

    def piece(self, index: int, name: str, work_out: Callable[[], object], decode: Callable[[Any], T]) -> T:
        """Something that follows from the story up to the end of a block. It must not be changed."""
        found: T | None = self._decoded.get((index, name))
        if found is None:
            key = self.blocks[index].key, name
            if (data := self.pieces.get(key)) is None:
                self.pieces.put(key, data := to_json(work_out()))
            if len(self._decoded) >= _MOST_DECODED:
                del self._decoded[next(iter(self._decoded))]
            found = self._decoded[index, name] = decode(from_json(data))
        return found

    def placed(self, index: int) -> list[PlacedEntry]:
        def work_out() -> object:
            return self._checkpoint_before(index).follow(self.entries_of(index), self.start_of(index))

        return self.piece(index, "placed", work_out, partial(_tuples, PlacedEntry))

    def placed_at(self, position: int) -> PlacedEntry:
        index = self.block_at(position)
        return self.placed(index)[position - self.start_of(index)]

    def position_of(self, number: int) -> int:
        """Of an entry that is in the story."""
        placed = self.placed(self.block_of_row(self.order.row_of(number)))
        return next(each.position for each in placed if each.number == number)

    def blocks_over(self, positions: range, *, backward: bool = False) -> range:
        if not positions:
            return range(0)
        indexes = range(self.block_at(positions[0]), self.block_at(positions[-1]) + 1)
        return indexes[::-1] if backward else indexes

    def placed_over(self, positions: range, *, backward: bool = False) -> Iterator[PlacedEntry]:
        for index in self.blocks_over(positions, backward=backward):
            start = self.start_of(index)
            within = self.placed(index)[max(0, positions.start - start) : positions.stop - start]
            yield from reversed(within) if backward else within

    def headings(self, index: int) -> list[Heading]:
        def work_out() -> object:
            calendar, session = self._first_state.calendar, self._session_before(index)
            return [
                heading_of(entry, session := session if placed.session is None else placed.session, calendar)
                for entry, placed in zip(self.entries_of(index), self.placed(index), strict=True)
            ]

        return self.piece(index, "headings", work_out, partial(_tuples, Heading))

    def heading_at(self, position: int) -> Heading:
        index = self.block_at(position)
        return self.headings(index)[position - self.start_of(index)]

    def lone_heading(self, position: int, entry: Entry) -> Heading:
        """For an entry whose neighbours are not wanted."""
        index = self.block_at(position)

        def work_out() -> object:
            earlier = self.placed(index)[: position - self.start_of(index) + 1]
            sessions = (placed.session for placed in reversed(earlier) if placed.session is not None)
            return heading_of(entry, next(sessions, self._session_before(index)), self._first_state.calendar)

        return self.piece(index, f"heading {position}", work_out, Heading._make)

    def _session_before(self, index: int) -> int:
        return self._before(index).session if index else self._first_state.session

    @cached_property
    def _first_state(self) -> State:
        return replay(self.order.numbered([1]))


def _short_tail(blocks: Sequence[Block]) -> int:
    """How many blocks at the end are shorter than a full one."""
    pairs = zip(reversed(blocks), reversed([_START, *blocks][:-1]), strict=True)
    return sum(1 for _ in takewhile(lambda pair: pair[0].row - pair[1].row < BLOCK_ROWS, pairs))


def _tuples(kind: type[T], rows: list[Any]) -> list[T]:
    new: Any = tuple.__new__
    return [new(kind, row) for row in rows]
