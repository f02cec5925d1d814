"""An open journal file."""

from collections import deque
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import partial
from itertools import chain, islice
from pathlib import Path
from typing import Any

from sqlmodel import bindparam, insert, select

from ledger.errors import JournalError
from ledger.journal import tables
from ledger.journal.chain import BrokenChain, Head, Row, checked, link
from ledger.journal.connection import RECOVER, connect, explained, transaction

ENTRY: Any = tables.EntryRow.__table__  # type: ignore[attr-defined]
# Rows are fetched a page at a time, so that a slow reader never keeps a writer waiting.
PAGE = 500
_PAGE = (
    ENTRY.select()
    .where(ENTRY.c.number > bindparam("after"), ENTRY.c.number <= bindparam("last"))
    .order_by(ENTRY.c.number)
)
_as_row: Any = partial(tuple.__new__, Row)


class Journal:
    def __init__(self, path: Path, *, salvaging: bool = False) -> None:
        if not path.is_file():
            raise JournalError(f"There is no journal at {path}. Check the name, or start one with: init NAME")
        self.path = path
        self.connection = connect(path, salvaging=salvaging)

    @classmethod
    def open(cls, path: Path) -> "Journal":
        """A journal that has been found to be ours, whole in outline, and of the current format."""
        journal = cls(path)
        try:
            if journal.format() < tables.FORMAT:
                from ledger.journal.migrate import migrate

                migrate(journal)
            journal.check_schema()
        except BaseException:
            journal.close()
            raise
        return journal

    def close(self) -> None:
        self.connection.close()

    def _all(self, statement: Any) -> Any:
        with explained(self.path):
            run: Any = (
                self.connection.exec_driver_sql if isinstance(statement, str) else self.connection.execute
            )
            return run(statement).all()

    def format(self) -> int:
        with explained(self.path), transaction(self.connection, "DEFERRED"):
            ((application, version, pages, page_size),) = self._all(
                "SELECT * FROM pragma_application_id, pragma_user_version, pragma_page_count, pragma_page_size"
            )
            size = self.path.stat().st_size
        if application != tables.APPLICATION_ID or version < 1:
            raise JournalError(f"{self.path} is not a campaign journal. Name a file made by init.")
        if version > tables.FORMAT:
            raise JournalError(
                f"{self.path} has format {version}, and this campaign-ledger reads up to {tables.FORMAT}. Upgrade it."
            )
        if size < pages * page_size:
            raise JournalError(f"{self.path} is cut short. {RECOVER}")
        return int(version)

    def check_schema(self) -> None:
        """A foreign trigger could swallow an entry without a word."""
        triggers = {sql for (sql,) in self._all("SELECT sql FROM sqlite_master WHERE type = 'trigger'")}
        columns = tuple(name for (name,) in self._all("SELECT name FROM pragma_table_info('entry')"))
        if triggers != tables.TRIGGERS or columns != Row._fields:
            raise JournalError(
                f"The tables or triggers of {self.path} were altered by another program. {RECOVER}"
            )

    def check_pages(self) -> None:
        verdict = self._all("PRAGMA integrity_check(1)")[0][0]
        if verdict != "ok":
            raise JournalError(f"{self.path} is damaged ({verdict.splitlines()[-1]}). {RECOVER}")

    def head(self) -> Head:
        found = self._all(select(ENTRY.c.number, ENTRY.c.hash).order_by(ENTRY.c.number.desc()).limit(1))
        return Head(*found[0]) if found else Head()

    def rows(self, after: int, upto: int) -> Iterator[Row]:
        return map(_as_row, chain.from_iterable(self._pages(after, upto)))

    def _pages(self, after: int, upto: int) -> Iterator[Any]:
        while after < upto:
            last = min(upto, after + PAGE)
            with (
                explained(self.path),
                self.connection.execute(_PAGE, {"after": after, "last": last}) as result,
            ):
                # Plain tuples: wrapping each in SQLAlchemy's row costs a tenth.
                page = result.cursor.fetchall()
            if not page:
                raise BrokenChain(after + 1, "is missing")
            yield page
            after = max(after + 1, page[-1][0])

    def corrections(self, upto: int) -> Iterable[Row]:
        """They are used before the rows that precede them are read, so each one's own link is checked now."""
        before = ENTRY.alias()
        previous = select(before.c.hash).where(before.c.number == ENTRY.c.number - 1).scalar_subquery()
        wanted = ENTRY.select().add_columns(previous).where(ENTRY.c.revises != "", ENTRY.c.number <= upto)
        for *columns, previous_hash in self._all(wanted.order_by(ENTRY.c.number)):
            row = Row(*columns)
            if link(previous_hash, row) != row.hash:
                # An earlier entry may be the first bad one.
                deque(checked(self.rows(0, upto), Head()), maxlen=0)
                raise BrokenChain(row.number, "does not match its hash")
            yield row

    def sources(self) -> Iterable[tuple[int, int, str]]:
        found = self._all(select(ENTRY.c.number, ENTRY.c.batch, ENTRY.c.source).where(ENTRY.c.source != ""))
        return map(tuple, found)

    @contextmanager
    def writing(self) -> Iterator[None]:
        # A file that another program left in WAL mode would lose commits when it is copied.
        self._all("PRAGMA journal_mode=DELETE")
        with explained(self.path), transaction(self.connection):
            self.check_schema()
            yield

    def append(self, rows: Iterable[Row]) -> None:
        rows = iter(rows)
        while page := [row._asdict() for row in islice(rows, PAGE)]:
            self.connection.execute(insert(ENTRY), page)
