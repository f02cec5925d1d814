"""Verifying and backing up a journal."""

import re
from collections.abc import Iterator
from contextlib import closing, suppress
from pathlib import Path

from ledger.base.errors import BadInput, JournalError
from ledger.base.output import new_file
from ledger.base.progress import tracked
from ledger.store.journal import guards
from ledger.store.journal.connection import connect, explained, transaction
from ledger.store.journal.copies import mark_as_copy
from ledger.store.journal.file import PAGE, Journal
from ledger.story.chain import RESTORE, SEAL_LENGTH, BrokenChain, Damaged, Head, JournalRow, checked
from ledger.story.origins import brought_in


def sound_rows(journal: Journal) -> Iterator[JournalRow]:
    """Rows from the first on, ending in `BrokenChain` at the first that is unreadable or wrong."""

    def readable() -> Iterator[JournalRow]:
        number, last, step = 0, None, PAGE
        with suppress(Damaged):
            last = journal.head().number
        while last is None or number < last:
            try:
                page = list(journal.rows(number, min(number + step, last or number + step)))
            except Damaged:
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
        current = journal.format() == guards.FORMAT
        with suppress(Damaged):
            head = (not wanted and journal.sound_head()) or head
        # Only the rows themselves can say where a seal is, or what is wrong.
        for row in () if head.number else tracked(sound_rows(lenient), "Verifying"):
            head = Head(row.number, row.hash)
            if (wanted and row.hash.startswith(wanted)) or (
                wanted and wanted in row.effects and not sealed and brought_in(row, wanted)
            ):
                sealed = row.number
        if current:
            journal.check_schema()
        journal.check_pages()
    if not head.number:
        raise BrokenChain(1, "is missing")
    if wanted and sealed is None:
        raise JournalError(
            f"No entry has the seal {wanted}. If it was copied right and is this campaign's, "
            "the journal has been cut or rewritten since."
        ).offering(RESTORE)
    return head, sealed


def verified_rows(path: Path) -> list[JournalRow]:
    verify(path)
    with closing(Journal(path)) as journal:
        return list(sound_rows(journal))


def copy_file(journal: Journal, target: Path, mode: int | None = None) -> Head:
    """A copy that has been verified before it takes its name. Without a `mode`, it has the journal's."""
    with new_file(target, like=journal.path) as draft:
        if mode:
            with suppress(OSError):  # a memory stick has no modes
                draft.chmod(mode)
        with closing(connect(draft)) as copy:
            # The read lock is taken first, since SQLite's own copying would wait for it for ever.
            with explained(journal.path), transaction(journal.connection, "DEFERRED"):
                journal.head()
                with explained(target):
                    journal.connection.backup(copy)
            with explained(target):
                mark_as_copy(copy, journal.path)
        try:
            return verify(draft)[0]
        except Damaged as error:
            raise Damaged(str(error).replace(str(draft), str(journal.path))) from None
