"""The `merge` command."""

from dataclasses import replace
from pathlib import Path

from ledger.app.imports.journal import opened_copy
from ledger.app.receipts import Receipt
from ledger.app.tasks.correcting import CorrectingTask
from ledger.app.workspace import Workspace
from ledger.base.errors import BadInput, Refused
from ledger.base.results import Result
from ledger.base.wording import entries, listed
from ledger.model.commands import FilePath, Report, argument, option
from ledger.store.journal import restoring
from ledger.store.journal.backups import keep
from ledger.story.chain import Head, JournalRow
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
        with opened_copy(self.source) as copy, transaction(campaign, call, dry_run=self.dry_run) as work:
            kin = Kinship(work.snapshot.history.order, copy)
            if not kin.fork:
                raise BadInput(f"{self.source} is the journal of another campaign, so nothing was merged.")
            if kin.had_of_theirs == kin.theirs.upto:
                return self._report(f"{self.source} has nothing that is not here.", changed=False)
            if kin.had_of_ours < kin.ours.upto:
                receipt = self._merge(work, kin, line, call)
                self._backed_up(campaign.path)
                return receipt
            if kin.fork == kin.ours.upto:
                return self._catch_up(work, kin, campaign.path)
            rows, numbers, head = list(copy.rows(0, kin.theirs.upto)), _renumbered(kin), campaign.latest.head
        return self._give_way(workspace, rows, numbers, head)

    def _backed_up(self, journal: Path | None) -> Path | None:
        return keep(journal, "before-merge") if journal and not self.dry_run else None

    def _catch_up(self, work: Transaction, kin: Kinship, journal: Path | None) -> Report:
        """This copy has nothing of its own."""
        work.adopt(kin.theirs.store.rows(kin.fork, kin.theirs.upto))
        was, becomes = ("is", "would become") if self.dry_run else ("was", "is now")
        title = f"This copy {was} {entries(kin.theirs.upto - kin.fork)} behind, and {becomes} the same as {self.source}."
        return self._report(title, kept=self._backed_up(journal))

    def _give_way(
        self, workspace: Workspace, rows: list[JournalRow], numbers: dict[str, int], head: Head
    ) -> Report:
        """The other copy has merged all that this one has, and so takes its place."""
        path, kept, becomes = workspace.path(), None, "would become" if self.dry_run else "is now"
        if not self.dry_run:
            workspace.close()
            kept = restoring.replace(path, rows, head, "before-merge")
            workspace.restored(path)
        moved = listed((f"#{old} {becomes} #{new}" for old, new in numbers.items()), most=20)
        title = f"{self.source} has merged this copy already, which {becomes} the same as it."
        way_back = "To go back, restore the backup. An undo would take out what this copy had added."
        return self._report(title, *[f"{moved}."] * bool(moved), way_back, kept=kept, numbers=numbers)

    def _merge(self, work: Transaction, kin: Kinship, line: Line, call: Call) -> Receipt:
        given = {name: texts for name, texts in line.texts.items() if name not in ("same", "json")}
        doubts = Doubts(work.names, given, dict.fromkeys(self.same, "same") | self.choose, call.replies)
        merging = work.correction(Merging, of_a_file=True)
        try:
            merging.lay_out(kin, doubts, shift=call.replies.shift)
            work.write_merge(merging, call.replies)
        except (BadInput, Refused) as error:
            error.message += merging.glossary(error.entries)
            raise
        return replace(Receipt.of(work.recorded[-1], work.names), dry_run=self.dry_run)

    def _report(
        self, title: str, *lines: str, kept: Path | None = None, changed: bool = True, **facts: object
    ) -> Report:
        lines += ("Nothing has been changed yet.",) * (self.dry_run and changed)
        facts |= {"changed": changed, "kept": kept and str(kept), "dry_run": self.dry_run}
        lines += ("This is the backup of it as it was:",) * bool(kept)
        return Report(title, facts, lines, picture=[str(kept)] if kept else ())


def _renumbered(kin: Kinship) -> dict[str, int]:
    """The entries here that have another number there."""
    found = {old: kin.number_there(old) for old in range(kin.fork + 1, kin.ours.upto + 1)}
    return {str(old): new for old, new in found.items() if new and new != old}
