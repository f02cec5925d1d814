"""The `merge` command."""

from dataclasses import replace
from pathlib import Path

from ledger.app.imports.journal import opened_copy
from ledger.app.receipts import Receipt
from ledger.app.tasks.correcting import CorrectingTask
from ledger.app.workspace import Workspace
from ledger.base.actions import Action
from ledger.base.errors import BadInput, Refused
from ledger.base.results import Result
from ledger.base.wording import counted
from ledger.model.commands import FilePath, Report, argument, option
from ledger.store.journal import restoring
from ledger.store.journal.backups import keep
from ledger.syntax.line import Line
from ledger.write.call import Call
from ledger.write.doubts import Doubts
from ledger.write.kinship import Kinship
from ledger.write.merging import Merging
from ledger.write.transaction import Transaction, transaction


class Merge(CorrectingTask, name="merge"):
    """Bring in what another copy of this journal has added, corrected or undone since the two parted.

    Then merge this one back on the other computer, and both are the same again.
    """

    example = "merge laptop.db"
    prompts = True

    source: FilePath = argument("The other copy: a journal, a backup or a jsonl export.", metavar="FILE")
    same: list[str] = option("Someone or something that both copies added, and that is one.", [])
    choose: dict[str, str] = option(
        "The answer to a question that it has asked, such as 12=theirs.", {}, metavar="WHAT=ANSWER"
    )

    def perform(self, workspace: Workspace, line: Line, call: Call) -> Result:
        campaign, call = workspace.campaign(), self.decided(call)
        becomes = "would become" if self.dry_run else "is now"
        with opened_copy(self.source) as copy, transaction(campaign, call, dry_run=self.dry_run) as work:
            kin = Kinship(work.snapshot.history.order, copy)
            if not kin.fork:
                raise BadInput(f"{self.source} is the journal of another campaign, so nothing was merged.")
            if kin.had_of_theirs == kin.theirs.upto:
                return self._report(f"{self.source} has nothing that is not here.", [], changed=False)
            if kin.had_of_ours < kin.ours.upto:
                receipt = self._merge(work, kin, line, call)
                if campaign.path and not self.dry_run:
                    keep(campaign.path, "before-merge")
                return receipt
            head, count = campaign.latest.head, kin.theirs.upto - kin.fork
            if kin.fork == head.number:
                work.adopt(copy.rows(kin.fork, kin.theirs.upto))
                kept = keep(campaign.path, "before-merge") if campaign.path and not self.dry_run else None
                return self._report(
                    f"This copy {'is' if self.dry_run else 'was'} {counted(count, 'entry', 'entries')} behind, "
                    f"and {becomes} the same as {self.source}.",
                    [],
                    kept,
                )
            rows, numbers = list(copy.rows(0, kin.theirs.upto)), _renumbered(kin)
        path, kept = workspace.path(), None
        if not self.dry_run:
            workspace.close()
            kept = restoring.replace(path, rows, head, "before-merge")
            workspace.restored(path)
        moved = [f"#{old} {becomes} #{new}" for old, new in numbers.items()]
        lines = [", ".join(moved[:20]) + ", and so on" * (len(moved) > 20) + "."] * bool(moved)
        lines.append("To go back, restore the backup. An undo would take out what this copy had added.")
        return self._report(
            f"{self.source} has merged this copy already, which {becomes} the same as it.",
            lines,
            kept,
            numbers=numbers,
        )

    def _merge(self, work: Transaction, kin: Kinship, line: Line, call: Call) -> Receipt:
        again = Action(
            "",
            self.stored_name,
            {name: texts for name, texts in line.texts.items() if name not in ("same", "json")},
        )
        doubts = Doubts(work.names, again, dict.fromkeys(self.same, "same") | self.choose, call.replies)
        merging = work.correction(Merging, of_a_file=True)
        try:
            merging.lay_out(kin, doubts, shift=call.replies.shift)
            work.write_merge(merging, call.replies)
        except (BadInput, Refused) as error:
            error.message += merging.glossary(error.message)
            raise
        return replace(Receipt.of(work.recorded[-1], work.names), dry_run=self.dry_run)

    def _report(
        self, title: str, lines: list[str], kept: Path | None = None, *, changed: bool = True, **facts: object
    ) -> Report:
        footer = ["Nothing has been changed yet."] * (self.dry_run and changed)
        footer += [f"It is kept as it was in {kept}."] * bool(kept)
        return Report(
            title,
            {"changed": changed, "kept": kept and str(kept), "dry_run": self.dry_run, **facts},
            lines + footer,
        )


def _renumbered(kin: Kinship) -> dict[str, int]:
    """The entries here that have another number there."""
    found = {old: kin.number_there(old) for old in range(kin.fork + 1, kin.ours.upto + 1)}
    return {str(old): new for old, new in found.items() if new and new != old}
