"""An open journal file."""

from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from hashlib import sha256
from itertools import chain
from pathlib import Path
from typing import Any, NamedTuple

from ledger.base.actions import Action
from ledger.base.errors import JournalError
from ledger.store.journal import guards
from ledger.store.journal.connection import NO_JOURNAL, REPLACED, connect, explained, transaction
from ledger.story.chain import (
    GENESIS,
    RESTORE,
    BrokenChain,
    Damaged,
    Head,
    JournalRow,
    checked,
    link,
    to_json,
)

# Rows are fetched a page at a time, so that a slow reader never keeps a writer waiting.
PAGE = 500
_COLUMNS = ", ".join(JournalRow._fields)
_RANGE = "FROM entry WHERE number > ? AND number <= ?"
_PICKED = f"""SELECT {_COLUMNS}, (SELECT hash FROM entry AS other WHERE other.number = entry.number - 1)
    FROM entry WHERE number IN (SELECT value FROM json_each(?))"""


# The bytes that `link` hashes after the previous hash.
_LINKED = " || ".join(f"char(10) || {column}" for column in JournalRow._fields[:-1])
_HASHED = f"SELECT CAST({_LINKED} AS BLOB), hash {_RANGE} ORDER BY number"


class _Stamp(NamedTuple):
    file: tuple[int, int]
    contents: tuple[int, int, int]


def _stamp_of(path: Path) -> _Stamp:
    with explained(path):
        if not path.is_file():
            raise JournalError(f"There is no journal at {path}. Check the name.").offering(
                Action("Start one", "init"), RESTORE
            )
        found = path.stat()
    return _Stamp((found.st_dev, found.st_ino), (found.st_size, found.st_mtime_ns, found.st_ctime_ns))


class Journal:
    def __init__(self, path: Path, *, salvaging: bool = False) -> None:
        _stamp_of(path)
        self.path = path
        self.connection = connect(path, salvaging=salvaging)

    def close(self) -> None:
        self.connection.close()

    def _all(self, statement: str, *values: object) -> list[Any]:
        with explained(self.path):
            return self.connection.execute(statement, values).fetchall()

    def format(self) -> int:
        with explained(self.path), transaction(self.connection, "DEFERRED"):
            ((application, version, pages, page_size),) = self._all(
                "SELECT * FROM pragma_application_id, pragma_user_version, pragma_page_count, pragma_page_size"
            )
            size = self.path.stat().st_size
        if application != guards.APPLICATION_ID or version < 1:
            raise Damaged(f"{self.path} {NO_JOURNAL}")
        if version > guards.FORMAT:
            raise JournalError(
                f"{self.path} has format {version}, and this campaign-ledger reads up to {guards.FORMAT}. Upgrade it."
            )
        if size < pages * page_size:
            raise Damaged(f"{self.path} is cut short.")
        return int(version)

    def check_schema(self) -> None:
        """A foreign trigger could swallow an entry without a word."""
        triggers = {sql for (sql,) in self._all("SELECT sql FROM sqlite_master WHERE type = 'trigger'")}
        columns = tuple(name for (name,) in self._all("SELECT name FROM pragma_table_info('entry')"))
        if triggers != guards.TRIGGERS or columns != JournalRow._fields:
            raise Damaged(f"The tables or triggers of {self.path} were altered by another program.")

    def check_pages(self) -> None:
        verdict = self._all("PRAGMA integrity_check(1)")[0][0]
        if verdict != "ok":
            raise Damaged(f"{self.path} is damaged ({verdict.splitlines()[-1]}).")

    def head(self) -> Head:
        found = self._all("SELECT number, hash FROM entry ORDER BY number DESC LIMIT 1")
        return Head(*found[0]) if found else Head()

    def rows(self, after: int, upto: int) -> Iterator[JournalRow]:
        return map(JournalRow._make, chain.from_iterable(self._pages(after, upto)))

    def _pages(self, after: int, upto: int) -> Iterator[Any]:
        while after < upto:
            last = min(upto, after + PAGE)
            page = self._all(f"SELECT {_COLUMNS} {_RANGE} ORDER BY number", after, last)
            if not page:
                raise BrokenChain(after + 1, "is missing")
            yield page
            after = max(after + 1, page[-1][0])

    def sound_head(self) -> Head | None:
        """If every hash holds. SQLite joins the columns, which is thrice as fast as reading the rows."""
        head, reached = self.head(), Head()
        while reached.number < head.number:
            number, previous = reached
            for text, digest in self._all(_HASHED, number, min(head.number, number + PAGE)):
                if not text or sha256(previous.encode() + text).hexdigest() != digest:
                    return None
                number, previous = number + 1, digest
            if number == reached.number:
                return None
            reached = Head(number, previous)
        return head if reached == head else None

    def picked(self, numbers: Sequence[int]) -> Iterator[JournalRow]:
        for start in range(0, len(numbers), PAGE):
            wanted = numbers[start : start + PAGE]
            found = {each[0]: each for each in self._all(_PICKED, to_json(list(wanted)))}
            for number in wanted:
                *columns, previous = found.get(number, (None,))
                if not columns or link(previous or GENESIS, row := JournalRow._make(columns)) != row.hash:
                    # An earlier entry may be the first bad one.
                    deque(checked(self.rows(0, number), Head()), maxlen=0)
                    raise BrokenChain(number, "does not match its hash")
                yield row

    def corrections(self, after: int, upto: int) -> list[int]:
        found = self._all(f"SELECT number {_RANGE} AND revises != '' ORDER BY number", after, upto)
        return [number for (number,) in found]

    def sources(self) -> Iterable[tuple[int, int, str]]:
        return self._all("SELECT number, batch, source FROM entry WHERE source != ''")

    def append(self, rows: Iterable[JournalRow]) -> None:
        self.connection.executemany(
            f"INSERT INTO entry ({_COLUMNS}) VALUES ({', '.join('?' * len(JournalRow._fields))})", rows
        )


class LiveJournal(Journal):
    """One that stays open, while a GM or a sync service may put another copy in its place."""

    def __init__(self, path: Path) -> None:
        super().__init__(path)
        self._seen = self._locked = _stamp_of(self.path)

    def note_own_write(self) -> None:
        with suppress(JournalError):  # it is committed, whatever has become of the file since
            if (stamp := _stamp_of(self.path)).file == self._seen.file:
                self._seen = stamp

    def _follow(self) -> None:
        if (stamp := _stamp_of(self.path)) != self._seen:
            self.connection, stale = connect(self.path), self.connection
            stale.close()
            self.format()
            self.check_schema()
            self._seen = stamp
        # SQLite trusts the pages that it holds while the file's count of commits is the same, as another
        # copy's may be. The file's times can be too coarse to tell.
        with explained(self.path):
            self.connection.execute("PRAGMA shrink_memory")

    def head(self) -> Head:
        if not self.connection.in_transaction:
            self._follow()
        return super().head()

    @contextmanager
    def writing(self) -> Iterator[None]:
        self._follow()
        # A file that another program left in WAL mode would lose commits when it is copied.
        self._all("PRAGMA journal_mode=DELETE")
        with explained(self.path), transaction(self.connection):
            self._locked = _stamp_of(self.path)
            self.check_schema()
            yield
        self.note_own_write()

    def append(self, rows: Iterable[JournalRow]) -> None:
        # A copy heeds no lock.
        if _stamp_of(self.path) != self._locked:
            raise JournalError(f"{self.path} {REPLACED}")
        super().append(rows)
