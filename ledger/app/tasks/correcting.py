"""What the tasks share that may change the past."""

from collections.abc import Sequence
from dataclasses import replace

from ledger.app.receipts import Receipt
from ledger.app.workspace import Task
from ledger.base.errors import Refused, refuse_together
from ledger.base.results import Result
from ledger.model.commands import Report, option
from ledger.write.call import Call
from ledger.write.replies import PromptReplies
from ledger.write.rewriting import SOURCE, Draft, Rewriting
from ledger.write.transaction import Transaction
from ledger.write.troubles import as_one_error

UNCHANGED = Report("Nothing has changed, so nothing was recorded.", {"changed": False})


class CorrectingTask(Task):
    records = True
    keep: bool = option("Later results stand as played.", False)
    recompute: bool = option("Later entries that differ take their new results.", False)
    shift: bool = option("Move later dates along with the clock.", False)
    dry_run: bool = option("Show what would happen, and record nothing.", False)

    def decided(self, call: Call) -> Call:
        replies = call.replies
        refuse_together(keep=self.keep, recompute=self.recompute)
        mode = "keep" if self.keep else "recompute" if self.recompute else replies.mode
        return replace(
            call, replies=replace(replies, mode=mode, shift=self.shift or replies.shift, rolled=[])
        )


def rewrite(
    work: Transaction,
    positions: range,
    drafts: Sequence[Draft],
    replies: PromptReplies,
    *,
    dry_run: bool,
    source: str = "",
) -> Result:
    """`source` is that of an updated script, and otherwise the lines are printed ones."""
    rewriting = work.correction(Rewriting, of_a_file=True)
    troubles = work.troubles
    troubles += rewriting.lay_out(
        positions, drafts, work.entry_numbered, printed=not source, shift=replies.shift
    )
    for edit in rewriting.edits:
        edit.request = replace(edit.request, source=f"{SOURCE} {source}".strip(), mode=replies.mode)
    try:
        if rewriting.edits:
            work.write_correction(rewriting, replies)
    except Refused:
        if not troubles:
            raise
    if troubles := troubles + rewriting.troubles:
        raise as_one_error(troubles)
    if not rewriting.edits:
        return UNCHANGED
    return replace(Receipt.of_batch(work.recorded, work.names), dry_run=dry_run)
