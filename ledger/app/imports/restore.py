"""The `restore` command."""

from os.path import lexists

from ledger.app.imports.journal import read_copy
from ledger.app.workspace import Task, Workspace
from ledger.base.errors import BadInput
from ledger.base.results import Result
from ledger.base.wording import entries, numbered
from ledger.model.commands import FilePath, Report, argument, option
from ledger.store.journal.migrate import create
from ledger.store.journal.restoring import replace, standing
from ledger.story.chain import JournalRow
from ledger.syntax.line import Line
from ledger.write.call import Call


def _loss(rows: list[JournalRow]) -> str:
    """The journal's entries that a copy lacks, and when they were recorded."""
    days = " to ".join(dict.fromkeys((rows[0].recorded[:10], rows[-1].recorded[:10])))
    return f"{entries(len(rows))} ({numbered(rows[0].number, rows[-1].number)}, recorded {days})"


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
        rows, kept = list(copy.store.rows(0, head.number)), None
        ours, lost = standing(path, rows)
        was = "the same" if ours == head else "sound" if ours else "damaged" if lexists(path) else "missing"
        if not self.dry_run and was != "the same":
            if lost and not workspace.agrees(f"{self.source} lacks {_loss(lost)} of {path}. Go back to it?"):
                raise BadInput("Nothing was restored.")
            workspace.close()
            if was == "missing":
                create(path, rows)
            else:
                kept = str(replace(path, rows, ours, "before-restore"))
            workspace.restored(path)
        facts: dict[str, object] = {"file": str(path), "entries": head.number, "seal": head.seal, "was": was}
        facts |= {"lost": None, "kept": kept, "dry_run": self.dry_run}
        if was == "the same":
            return Report(
                f"{path} holds just these {entries(head.number)} already, so nothing was changed.", facts
            )
        verb, takes = ("Would restore", "would take") if self.dry_run else ("Restored", "took")
        lines, warnings = ["The copy has every entry."] * (was == "sound" and not lost), []
        if lost:
            days = {"since": lost[0].recorded, "until": lost[-1].recorded}
            facts["lost"] = {"first": lost[0].number, "last": lost[-1].number} | days
            warnings.append(f"That {takes} out {_loss(lost)}.")
        if was == "damaged":
            warnings.append("The journal was damaged, so any entries past the damage are not counted.")
        title = f"{verb} {path} to {entries(head.number)}. The seal is {head.seal}."
        lines += ["To change your mind, restore this backup of the journal as it was:"] * bool(kept)
        return Report(title, facts, lines, picture=[kept] if kept else (), warnings=warnings)
