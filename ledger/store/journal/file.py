"""An open journal file."""

from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import partial
from itertools import chain, islice
from pathlib import Path
from typing import Any, NamedTuple

from sqlmodel import bindparam, insert, select

from ledger.base.actions import Action
from ledger.base.errors import JournalError
from ledger.store.journal import tables
from ledger.store.journal.connection import NO_JOURNAL, REPLACED, connect, driver, explained, transaction
from ledger.story.chain import (
    GENESIS,
    RESTORE,
    BrokenChain,
    Damaged,
    Head,
    JournalRow,
    checked,
    link,
)

ENTRY: Any = tables.EntryRow.__table__  # type: ignore[attr-defined]
# Rows are fetched a page at a time, so that a slow reader never keeps a writer waiting.
PAGE = 500
_RANGE = ENTRY.c.number > bindparam("after"), ENTRY.c.number <= bindparam("last")
_PAGE = ENTRY.select().where(*_RANGE).order_by(ENTRY.c.number)
_CORRECTIONS = select(ENTRY.c.number).where(*_RANGE, ENTRY.c.revises != "").order_by(ENTRY.c.number)
_HEAD = select(ENTRY.c.number, ENTRY.c.hash).order_by(ENTRY.c.number.desc()).limit(1)
_BEFORE = ENTRY.alias()
_PICKED = (
    ENTRY.select()
    .add_columns(select(_BEFORE.c.hash).where(_BEFORE.c.number == ENTRY.c.number - 1).scalar_subquery())
    .where(ENTRY.c.number.in_(bindparam("numbers", expanding=True)))
)
_as_row: Any = partial(tuple.__new__, JournalRow)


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

    def _all(self, statement: Any) -> Any:
        with explained(self.path):
            run: Any = (
                self.connection.exec_driver_sql if isinstance(statement, str) else self.connection.execute
            )
            return run(statement).all()

    def _fetch(self, statement: Any, values: dict[str, Any]) -> list[Any]:
        with explained(self.path), self.connection.execute(statement, values) as result:
            # Plain tuples: wrapping each in SQLAlchemy's row costs a tenth.
            return list(result.cursor.fetchall())

    def format(self) -> int:
        with explained(self.path), transaction(self.connection, "DEFERRED"):
            ((application, version, pages, page_size),) = self._all(
                "SELECT * FROM pragma_application_id, pragma_user_version, pragma_page_count, pragma_page_size"
            )
            size = self.path.stat().st_size
        if application != tables.APPLICATION_ID or version < 1:
            raise Damaged(f"{self.path} {NO_JOURNAL}")
        if version > tables.FORMAT:
            raise JournalError(
                f"{self.path} has format {version}, and this campaign-ledger reads up to {tables.FORMAT}. Upgrade it."
            )
        if size < pages * page_size:
            raise Damaged(f"{self.path} is cut short.")
        return int(version)

    def check_schema(self) -> None:
        """A foreign trigger could swallow an entry without a word."""
        triggers = {sql for (sql,) in self._all("SELECT sql FROM sqlite_master WHERE type = 'trigger'")}
        columns = tuple(name for (name,) in self._all("SELECT name FROM pragma_table_info('entry')"))
        if triggers != tables.TRIGGERS or columns != JournalRow._fields:
            raise Damaged(f"The tables or triggers of {self.path} were altered by another program.")

    def check_pages(self) -> None:
        verdict = self._all("PRAGMA integrity_check(1)")[0][0]
        if verdict != "ok":
            raise Damaged(f"{self.path} is damaged ({verdict.splitlines()[-1]}).")

    def head(self) -> Head:
        found = self._fetch(_HEAD, {})
        return Head(*found[0]) if found else Head()

    def rows(self, after: int, upto: int) -> Iterator[JournalRow]:
        return map(_as_row, chain.from_iterable(self._pages(after, upto)))

    def _pages(self, after: int, upto: int) -> Iterator[Any]:
        while after < upto:
            last = min(upto, after + PAGE)
            page = self._fetch(_PAGE, {"after": after, "last": last})
            if not page:
                raise BrokenChain(after + 1, "is missing")
            yield page
            after = max(after + 1, page[-1][0])

    def picked(self, numbers: Sequence[int]) -> Iterator[JournalRow]:
        for start in range(0, len(numbers), PAGE):
            wanted = numbers[start : start + PAGE]
            found = {each[0]: each for each in self._fetch(_PICKED, {"numbers": wanted})}
            for number in wanted:
                *columns, previous = found.get(number, (None,))
                if not columns or link(previous or GENESIS, row := _as_row(columns)) != row.hash:
                    # An earlier entry may be the first bad one.
                    deque(checked(self.rows(0, number), Head()), maxlen=0)
                    raise BrokenChain(number, "does not match its hash")
                yield row

    def corrections(self, after: int, upto: int) -> list[int]:
        return [number for (number,) in self._fetch(_CORRECTIONS, {"after": after, "last": upto})]

    def sources(self) -> Iterable[tuple[int, int, str]]:
        found = self._all(select(ENTRY.c.number, ENTRY.c.batch, ENTRY.c.source).where(ENTRY.c.source != ""))
        return map(tuple, found)

    def append(self, rows: Iterable[JournalRow]) -> None:
        rows = iter(rows)
        while page := [row._asdict() for row in islice(rows, PAGE)]:
            self.connection.execute(insert(ENTRY), page)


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
            driver(self.connection).execute("PRAGMA shrink_memory")

    def head(self) -> Head:
        if not driver(self.connection).in_transaction:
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
