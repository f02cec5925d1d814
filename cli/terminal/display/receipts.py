"""What a recording command prints."""

from cli.terminal.display import display
from cli.terminal.display.due import due_list
from cli.terminal.display.entries import change_lines, contrasts, in_full
from cli.terminal.display.parts import Parts, bold, indented, inset, text
from ledger.app.receipts import Receipt
from ledger.base.markdown import BRIEF
from ledger.base.wording import counted, numbered
from ledger.core.corrections import Revising, Undo

_STANDINGS = {
    "kept": " (stands as played)",
    "refused": " (now refused; stands as played)",
    "lacks dice": " (lacks a die)",
}


def _consequences(receipt: Receipt) -> Parts:
    preview = receipt.preview
    if receipt.differences is not None:
        count = sum(len(each.entries) for each in receipt.differences)
        verb = "would differ" if preview or receipt.dry_run else "differ" + "s" * (count == 1)
        later = counted(count, "later entry", "later entries")
        yield from ("", bold(f"{later} {verb}:" if count else "No later entry differs."))
        for each in receipt.differences:
            standing = "" if preview else _STANDINGS.get(each.standing, "")
            heading = f"{numbered(each.entries[0], each.entries[-1])}, {each.title}{standing}"
            yield from contrasts(heading, each.played, each.now)
    if receipt.net_changes:
        yield bold(f"Net change{' with --recompute' * preview}:")
        yield from change_lines(receipt.net_changes)
    elif receipt.net_changes is not None:
        yield text(f"No sheet changes{' with --recompute' * preview}.")


def receipt_parts(receipt: Receipt) -> Parts:
    view = receipt.view
    for each in (*receipt.rolls, *receipt.others, receipt):
        yield from in_full(each.view, each.number, BRIEF)
    if receipt.rows:
        verb = "Took back" if view.entry.traits is Undo else "Restored"
        yield inset(f"{verb} {numbered(receipt.rows[0], receipt.rows[-1])}: {receipt.subject}")
    elif receipt.subject:
        yield inset(receipt.subject)
    if receipt.differences is not None and not receipt.others and not issubclass(view.entry.traits, Revising):
        place = "between sessions" if view.session is None else f"in session {view.session}"
        yield inset(f"It falls {place}.")
    yield from _consequences(receipt)
    if receipt.seal:
        yield indented(text("Seal: ", (receipt.seal, "bold"), " (players can keep it, for verify --seal)"))
    if receipt.file:
        yield inset(f"The journal is {receipt.file}. Next: campaign character add NAME")
    if receipt.dry_run:
        yield text(("Dry run: nothing was recorded.", "yellow"))
    yield from due_list(receipt.overdue)


display.register(receipt_parts)
