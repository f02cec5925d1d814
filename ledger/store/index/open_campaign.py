"""An open campaign: its journal, and the index that follows it."""

from contextlib import suppress
from functools import cached_property
from pathlib import Path
from random import Random, SystemRandom
from typing import Literal

from ledger.base.errors import LedgerError
from ledger.model.state import State
from ledger.store.index.books import Books
from ledger.store.index.file import IndexFile
from ledger.store.index.history import BLOCK_ROWS, History, Outline
from ledger.store.index.pieces import Pieces
from ledger.story.chain import BrokenChain, Head
from ledger.story.pending import PendingRows
from ledger.story.rows import Store, holds

_MOST_UNSAVED = 200  # pieces, between two commands of a shell


class Snapshot:
    """The campaign as the journal has it at one row. Its state must not be changed."""

    def __init__(self, store: Store, head: Head, basis: History, state: State | None = None) -> None:
        self.store, self.head, self.basis = store, head, basis
        if state is not None:
            self.state = state

    @property
    def history(self) -> History:
        """It is brought up to date only when asked for, so that recording at the table does not wait for it."""
        self.basis = self.basis.at(self.store, self.head)
        return self.basis

    @cached_property
    def state(self) -> State:
        return self.history.state_at(len(self.history))


class OpenCampaign:
    """With no arguments it is a campaign in memory, which has not begun."""

    def __init__(
        self, store: Store | None = None, path: Path | None = None, chance: Random | None = None
    ) -> None:
        self.store, self.path, self.chance = store or PendingRows(), path, chance or SystemRandom()
        # A caller's own dice decide what a preview rolls too. Otherwise the journal's hashes do.
        self.salt = "" if isinstance(self.chance, SystemRandom) else str(hash(self.chance.getstate()[1]))
        self.has_written = False
        self.backup_due: Literal["daily", "session-end", None] = None  # for the workspace to see to
        self._pieces = Pieces(IndexFile(path) if path else None)
        history = History.saved(self.store, self._pieces)
        self._saved: Outline = history.outline
        self._latest = Snapshot(self.store, Head(), history, State())

    @property
    def latest(self) -> Snapshot:
        """With whatever other processes have recorded."""
        head = self.store.head()
        if self.path and not head.number:
            raise BrokenChain(1, "is missing")
        if head != self._latest.head:
            self._latest = Snapshot(self.store, head, self._latest.basis)
        elif len(self._pieces.unsaved) > _MOST_UNSAVED and self._pieces.file:
            self._save()
        return self._latest

    def written(self, snapshot: Snapshot, *, ends_session: bool) -> None:
        """Take the outcome of a transaction that has been committed."""
        self.has_written = True
        self.backup_due = "session-end" if ends_session else self.backup_due or "daily"
        self._latest = Snapshot(self.store, snapshot.head, snapshot.basis, snapshot.state)

    def keep_index_in(self, file: IndexFile) -> None:
        """For a campaign that was begun in memory, and has been given a file."""
        self._pieces.file, self.has_written = file, True

    def _save(self) -> None:
        if self._latest.head.number:
            history = self._latest.history
            history.save(self._saved)
            self._saved = history.outline

    def _project_new_entries(self) -> None:
        """Their games' code is loaded now, and the next `log` would have to load it again."""
        history, known = self._latest.history, self._saved
        added = history.blocks[len(known.blocks) :]
        appended = history.outline.corrections == known.corrections
        if appended and len(added) == 1 and added[0].row - known.head.number < BLOCK_ROWS:
            history.headings(len(known.blocks))
            Books(history).deltas(len(known.blocks))

    def close(self) -> None:
        if file := self._pieces.file:
            # What was recorded is committed, and trouble with the journal is for the next command to report.
            with suppress(LedgerError):
                if holds(self.store, self._latest.head):
                    if self.has_written:
                        self._project_new_entries()
                    self._save()
            file.close()
            self._pieces.file = None
        self.store.close()
