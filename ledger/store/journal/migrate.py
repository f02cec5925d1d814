"""Making a journal, and bringing an older one up to date, through Alembic."""

from collections.abc import Iterable
from contextlib import closing
from pathlib import Path

from ledger.base.output import new_file
from ledger.store.journal import guards
from ledger.store.journal.connection import explained
from ledger.store.journal.copies import mark_as_copy
from ledger.store.journal.file import Journal, LiveJournal
from ledger.story.chain import JournalRow


def create(path: Path, rows: Iterable[JournalRow], copy_of: Path | None = None) -> None:
    """A new journal that appears whole or not at all."""
    from ledger.store.journal.tables import modelled, upgrade

    with (
        new_file(path, like=copy_of) as draft,
        closing(Journal(draft)) as journal,
        explained(path),
        modelled(journal.connection) as models,
    ):
        upgrade(models)
        journal.append(rows)
        if copy_of:
            mark_as_copy(journal.connection, copy_of)


def open_journal(path: Path) -> LiveJournal:
    """A journal that has been found to be ours, whole in outline, and of the current format."""
    journal = LiveJournal(path)
    try:
        if journal.format() < guards.FORMAT:
            _migrate(journal)
            journal.note_own_write()
        journal.check_schema()
    except BaseException:
        journal.close()
        raise
    return journal


def _migrate(journal: Journal) -> None:
    from ledger.store.journal.backups import keep
    from ledger.store.journal.tables import modelled, upgrade

    keep(journal.path, "before-migration")
    with explained(journal.path), modelled(journal.connection) as models:
        upgrade(models)
