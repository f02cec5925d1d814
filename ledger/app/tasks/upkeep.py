"""Looking after the journal file."""

from contextlib import closing
from dataclasses import dataclass
from pathlib import Path

from ledger.app.workspace import Task, Workspace
from ledger.base.results import Result
from ledger.base.wording import entries
from ledger.model.commands import FilePath, Report, Text, argument, option
from ledger.store.journal.backups import Backup, backups_of, is_backed_up
from ledger.store.journal.migrate import open_journal
from ledger.store.journal.recovery import recover
from ledger.store.journal.upkeep import copy_file, verify
from ledger.syntax.line import Line
from ledger.write.call import Call


@dataclass(frozen=True)
class Recovered(Result):
    file: str
    entries: int
    stopped: str | None
    source: str


@dataclass(frozen=True)
class BackupList(Result):
    backups: list[Backup]
    note: str

    def data(self) -> object:
        def told(backup: Backup) -> dict[str, object]:
            paths = {"file": str(backup.file), "journal": str(backup.journal)}
            return backup._asdict() | paths | {"made": f"{backup.made:%Y-%m-%dT%H:%M:%SZ}"}

        return list(map(told, self.backups))


class Verify(Task, name="verify"):
    """Check the file, its schema and every hash.

    With a seal, it also finds a journal that was cut or rewritten before that point.
    """

    example = "verify --seal 5f0c2a91d4e7b368"
    seal: Text | None = option("A seal that session end printed.", None, metavar="HASH")

    def perform(self, workspace: Workspace, line: Line, call: Call) -> Result:
        head, sealed = verify(path := workspace.path(), self.seal)
        title = f"{path} is sound: {entries(head.number)}. Its seal is {head.seal}."
        lines = [f"Your seal is that of #{sealed}, so nothing up to there has been rewritten."] * bool(sealed)
        return Report(
            title, {"ok": True, "entries": head.number, "seal": head.seal, "sealed_entry": sealed}, lines
        )


class BackUp(Task, name="backup"):
    """Make a verified copy of the journal."""

    example = "backup backups/aleath-2026-01-31.db"
    writes = "target"
    target: FilePath = argument("The copy to make. It must not exist yet.", metavar="FILE")

    def perform(self, workspace: Workspace, line: Line, call: Call) -> Result:
        with closing(open_journal(workspace.path())) as journal:
            count = copy_file(journal, self.target).number
        title = f"Copied {entries(count)} to {self.target}, and verified the copy."
        return Report(title, {"file": str(self.target), "entries": count})


class Backups(Task, name="backups"):
    """List the backups that the ledger has made by itself, newest first.

    It makes one when a session ends, with the first entry of a day, and before a restore.
    """

    example = "backups"
    all: bool = option("List those of every journal, such as one that has been moved.", False)

    def perform(self, workspace: Workspace, line: Line, call: Call) -> Result:
        found = [] if self.all else workspace.backups()
        if self.all or not (found or workspace.named or workspace.has_journal):
            found = backups_of(None)
        note = "" if found else "There are no backups yet. The first is made with the next entry."
        if not is_backed_up(workspace.named or Path("journal")):
            note = "No backups are being made: CAMPAIGN_BACKUPS is off, or CAMPAIGN_CACHE marks this as a scratch folder."
        return BackupList(found, note)


class Recover(Task, name="recover"):
    """Copy what still verifies from a damaged journal to a new file."""

    example = "recover rescued.db -f damaged.db"
    writes = "target"
    target: FilePath = argument("The new journal. It must not exist yet.", metavar="FILE")

    def perform(self, workspace: Workspace, line: Line, call: Call) -> Result:
        source = workspace.path()
        return Recovered(str(self.target), *recover(source, self.target), str(source))
