"""What the story needs of a journal, and a draft of rows that are not yet written."""

from collections.abc import Iterable, Iterator
from contextlib import AbstractContextManager, nullcontext
from typing import Protocol

from ledger.journal.chain import Head, Row


class Store(Protocol):
    def head(self) -> Head: ...

    def rows(self, after: int, upto: int) -> Iterator[Row]: ...

    def corrections(self, upto: int) -> Iterable[Row]:
        """The rows that revise the story, in journal order."""

    def sources(self) -> Iterable[tuple[int, int, str]]:
        """The number, batch and source of each row that has a source."""

    def writing(self) -> AbstractContextManager[object]:
        """One transaction, during which no other writer can move the head."""

    def append(self, rows: Iterable[Row]) -> None: ...


def row_at(store: Store, number: int) -> Row | None:
    return next(store.rows(number - 1, number), None)


class Draft:
    """Rows in memory, on top of a journal or of nothing."""

    def __init__(self, base: Store | None = None, head: Head | None = None) -> None:
        self._base = base
        self._start = head or Head()
        self.added: list[Row] = []

    def head(self) -> Head:
        return Head(self.added[-1].number, self.added[-1].hash) if self.added else self._start

    def rows(self, after: int, upto: int) -> Iterator[Row]:
        start = self._start.number
        if self._base and after < start:
            yield from self._base.rows(after, min(upto, start))
        yield from self.added[max(0, after - start) : max(0, upto - start)]

    def corrections(self, upto: int) -> Iterable[Row]:
        earlier = self._base.corrections(min(upto, self._start.number)) if self._base else ()
        return [*earlier, *(row for row in self.added if row.revises and row.number <= upto)]

    def sources(self) -> Iterable[tuple[int, int, str]]:
        earlier = self._base.sources() if self._base else ()
        return [*earlier, *((row.number, row.batch, row.source) for row in self.added if row.source)]

    def writing(self) -> AbstractContextManager[object]:
        return nullcontext()

    def append(self, rows: Iterable[Row]) -> None:
        self.added.extend(rows)
