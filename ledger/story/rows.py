"""What the story needs of a journal."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import AbstractContextManager
from typing import Protocol

from ledger.story.chain import Head, JournalRow, checked


class Store(Protocol):
    def head(self) -> Head: ...

    def rows(self, after: int, upto: int) -> Iterator[JournalRow]: ...

    def picked(self, numbers: Sequence[int]) -> Iterable[JournalRow]:
        """The rows with these ascending numbers, each checked against the hash of the one before it."""

    def corrections(self, after: int, upto: int) -> list[int]:
        """The numbers of the rows that revise the story."""

    def sources(self) -> Iterable[tuple[int, int, str]]:
        """The number, batch and source of each row that has a source."""

    def writing(self) -> AbstractContextManager[object]:
        """One transaction, during which no other writer can move the head."""

    def append(self, rows: Iterable[JournalRow]) -> None: ...

    def close(self) -> None: ...


def row_at(store: Store, number: int) -> JournalRow | None:
    return next(store.rows(number - 1, number), None)


def holds(store: Store, head: Head) -> bool:
    """If another copy has taken the journal's place, its rows are no part of this head's story."""
    row = row_at(store, head.number) if 0 < head.number <= store.head().number else None
    return row is not None and row.hash == head.hash


def checked_rows(store: Store, after: int, upto: int) -> Iterator[JournalRow]:
    rows = store.rows(max(0, after - 1), upto)
    return checked(rows, Head(after, next(rows).hash) if after else Head())
