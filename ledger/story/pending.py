"""Rows that are not yet written."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import AbstractContextManager, nullcontext

from ledger.story.chain import Head, JournalRow
from ledger.story.rows import Store


class PendingRows:
    """Rows in memory, on top of a journal or of nothing."""

    def __init__(self, base: Store | None = None, head: Head | None = None) -> None:
        self._base = base
        self._start = head or Head()
        self.added: list[JournalRow] = []

    def head(self) -> Head:
        return Head(self.added[-1].number, self.added[-1].hash) if self.added else self._start

    def rows(self, after: int, upto: int) -> Iterator[JournalRow]:
        start = self._start.number
        if self._base and after < start:
            yield from self._base.rows(after, min(upto, start))
        yield from self.added[max(0, after - start) : max(0, upto - start)]

    def picked(self, numbers: Sequence[int]) -> Iterable[JournalRow]:
        start = self._start.number
        earlier = self._base.picked([each for each in numbers if each <= start]) if self._base else ()
        return [*earlier, *(self.added[each - start - 1] for each in numbers if each > start)]

    def corrections(self, after: int, upto: int) -> list[int]:
        start = self._start.number
        earlier = self._base.corrections(after, min(upto, start)) if self._base and after < start else []
        return earlier + [row.number for row in self.rows(max(after, start), upto) if row.revises]

    def sources(self) -> Iterable[tuple[int, int, str]]:
        earlier = self._base.sources() if self._base else ()
        return [*earlier, *((row.number, row.batch, row.source) for row in self.added if row.source)]

    def writing(self) -> AbstractContextManager[object]:
        return nullcontext()

    def append(self, rows: Iterable[JournalRow]) -> None:
        self.added.extend(rows)

    def close(self) -> None:
        pass
