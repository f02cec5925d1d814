"""What a recording command prints."""

from rich.console import RenderableType

from cli import terminal
from cli.terminal.display import display
from cli.terminal.display.due import due_list
from cli.terminal.display.entries import change_lines, contrasts, in_full
from cli.terminal.display.parts import indented, text
from ledger.app.receipts import Receipt
from ledger.base.wording import counted
from ledger.core.corrections import Revising, Undo

_STANDINGS = {
    "kept": "stands as played",
    "refused": "now refused; stands as played",
    "lacks dice": "lacks a die",
}


def _consequences(receipt: Receipt) -> list[RenderableType]:
    parts: list[RenderableType] = []
    preview = receipt.preview
    if receipt.differences is not None:
        count = sum(len(each.entries) for each in receipt.differences)
        verb = "would differ" if preview or receipt.dry_run else "differ" + "s" * (count == 1)
        said = (
            f"{counted(count, 'later entry', 'later entries')} {verb}:"
            if count
            else "No later entry differs."
        )
        parts += ["", text((said, "bold"))]
        for each in receipt.differences:
            standing = (
                f" ({_STANDINGS[each.standing]})" if each.standing in _STANDINGS and not preview else ""
            )
            parts += contrasts(
                f"{numbered(each.entries[0], each.entries[-1])}, {each.title}{standing}",
                each.played,
                each.now,
            )
    if receipt.net_changes:
        heading = "Net change with --recompute:" if preview else "Net change:"
        parts += [text((heading, "bold")), *change_lines(receipt.net_changes)]
    elif receipt.net_changes is not None:
        parts.append(text(f"No sheet changes{' with --recompute' * preview}."))
    return parts


def numbered(first: int, last: int) -> str:
    return f"#{first}" if first == last else f"#{first} to #{last}"


def receipt_parts(receipt: Receipt) -> list[RenderableType]:
    view = receipt.view
    parts = [
        part
        for each in (*receipt.rolls, *receipt.others, receipt)
        for part in in_full(each.view, each.number)
    ]
    if receipt.rows:
        verb = "Took back" if view.entry.traits is Undo else "Restored"
        parts.append(
            indented(text(f"{verb} {numbered(receipt.rows[0], receipt.rows[-1])}: {receipt.subject}"))
        )
    elif receipt.subject:
        parts.append(indented(text(receipt.subject)))
    if receipt.differences is not None and not receipt.others and not issubclass(view.entry.traits, Revising):
        place = "between sessions" if view.session is None else f"in session {view.session}"
        parts.append(indented(text(f"It falls {place}.")))
    parts += _consequences(receipt)
    if receipt.seal:
        parts.append(
            indented(text("Seal: ", (receipt.seal, "bold"), " (players can keep it, for verify --seal)"))
        )
    if receipt.file:
        parts.append(indented(text(f"The journal is {receipt.file}. Next: campaign character add NAME")))
    if receipt.dry_run:
        parts.append(text(("Dry run: nothing was recorded.", "yellow")))
    return parts + due_list(receipt.overdue)


@display.register
def _receipt(receipt: Receipt) -> None:
    terminal.show(*receipt_parts(receipt))
