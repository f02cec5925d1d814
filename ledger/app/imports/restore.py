"""The `restore` command."""

from dataclasses import dataclass
from os.path import lexists
from typing import Literal

from ledger.app.imports.journal import read_copy
from ledger.app.workspace import Task, Workspace
from ledger.base.errors import BadInput
from ledger.base.results import Result
from ledger.base.wording import counted
from ledger.model.commands import FilePath, argument, option
from ledger.store.journal.migrate import create
from ledger.store.journal.restoring import replace, standing
from ledger.story.chain import SEAL_LENGTH
from ledger.syntax.line import Line
from ledger.write.call import Call

Condition = Literal["sound", "damaged", "missing", "the same"]


@dataclass(frozen=True)
class Loss(Result):
    """The journal's entries that a copy lacks, and when they were recorded."""

    first: int
    last: int
    since: str
    until: str

    def __str__(self) -> str:
        numbers = " to ".join(f"#{number}" for number in dict.fromkeys((self.first, self.last)))
        days = " to ".join(dict.fromkeys((self.since[:10], self.until[:10])))
        return f"{counted(self.last - self.first + 1, 'entry', 'entries')} ({numbers}, recorded {days})"


@dataclass(frozen=True)
class Restored(Result):
    file: str
    entries: int
    seal: str
    was: Condition
    lost: Loss | None
    kept: str | None
    dry_run: bool


class Restore(Task, name="restore"):
    """Go back to a backup, or to a jsonl export.

    It says which entries that takes out, and first makes a backup of the journal as it was.
    """

    example = "restore backups/aleath-2026-01-31.db"
    records = True
    source: FilePath = argument("A backup, or a file made by export --format jsonl.", metavar="FILE")
    encoding: str | None = option("A jsonl file's encoding, if it was saved again in another.", None)
    dry_run: bool = option("Show what would be lost, and change nothing.", False)

    def perform(self, workspace: Workspace, line: Line, call: Call) -> Result:
        copy = read_copy(self.source, self.encoding)
        path, head = workspace.restoring_to(copy), copy.latest.head
        rows = list(copy.store.rows(0, head.number))
        ours, lacking = standing(path, rows)
        unread: Condition = "damaged" if lexists(path) else "missing"
        was: Condition = "the same" if ours == head else "sound" if ours else unread
        lost, kept = None, None
        if lacking:
            lost = Loss(lacking[0].number, lacking[-1].number, lacking[0].recorded, lacking[-1].recorded)
        if not self.dry_run and was != "the same":
            if lost and not workspace.agrees(f"{self.source} lacks {lost} of {path}. Go back to it?"):
                raise BadInput("Nothing was restored.")
            workspace.close()
            if was == "missing":
                create(path, rows)
            else:
                kept = str(replace(path, rows, ours, "before-restore"))
            workspace.restored(path)
        return Restored(str(path), head.number, head.hash[:SEAL_LENGTH], was, lost, kept, self.dry_run)
