"""Verifying and backing up a journal."""

import re
import sqlite3
from collections.abc import Iterator
from contextlib import closing, suppress
from pathlib import Path

from ledger.base.errors import BadInput, JournalError
from ledger.base.output import new_file
from ledger.base.progress import tracked
from ledger.journal import tables
from ledger.journal.chain import SEAL_LENGTH, BrokenChain, Head, JournalRow, checked
from ledger.journal.connection import explained
from ledger.journal.file import PAGE, Journal


def sound_rows(journal: Journal) -> Iterator[JournalRow]:
    """Rows from the first on, ending in `BrokenChain` at the first that is unreadable or wrong."""

    def readable() -> Iterator[JournalRow]:
        number, last, step = 0, None, PAGE
        with suppress(JournalError):
            last = journal.head().number
        while last is None or number < last:
            try:
                page = list(journal.rows(number, min(number + step, last or number + step)))
            except JournalError:
                if step == 1:
                    raise BrokenChain(number + 1, "cannot be read") from None
                step = 1
                continue
            yield from page
            number += len(page)

    return checked(readable(), Head())


def verify(path: Path, seal: str | None = None) -> tuple[Head, int | None]:
    """The head of a sound journal, and the entry that the seal stands for."""
    wanted = re.sub(r"[\s-]", "", seal or "").lower()
    if seal is not None and not re.fullmatch("[0-9a-f]{8,64}", wanted):
        raise BadInput(
            f"A seal is the {SEAL_LENGTH} digits and letters that session end printed. Check your copy."
        )
    head, sealed = Head(), None
    with closing(Journal(path)) as journal, closing(Journal(path, salvaging=True)) as lenient:
        current = journal.format() == tables.FORMAT
        for row in tracked(sound_rows(lenient), "Verifying"):
            head = Head(row.number, row.hash)
            if wanted and row.hash.startswith(wanted):
                sealed = row.number
        if current:
            journal.check_schema()
        journal.check_pages()
    if not head.number:
        raise BrokenChain(1, "is missing")
    if wanted and sealed is None:
        raise JournalError(
            f"No entry has the seal {wanted}. If it was copied right and is this campaign's, "
            "the journal has been cut or rewritten since. Go back to a backup."
        )
    return head, sealed


def copy_file(journal: Journal, target: Path) -> Head:
    """A copy that has been verified before it takes its name."""
    source: sqlite3.Connection = journal.connection.connection.driver_connection  # type: ignore[assignment]
    with new_file(target) as draft:
        with explained(target), closing(sqlite3.connect(draft)) as copy:
            source.backup(copy)
        return verify(draft)[0]
