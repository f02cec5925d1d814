"""What a script or an import came to."""

from rich.console import RenderableType

from cli import terminal
from cli.terminal.display import display, present
from cli.terminal.display.entries import change_lines, in_full
from cli.terminal.display.parts import indented, text
from cli.terminal.display.receipts import numbered
from ledger.app.imports.importing import Imported
from ledger.app.receipts import Summary
from ledger.app.tasks.correcting import Unchanged
from ledger.app.tasks.editing import SessionText
from ledger.app.tasks.scripts import Asked, ScriptRun
from ledger.base.wording import counted


def _summary(done: Summary, file: str | None = None) -> list[RenderableType]:
    first, last = done.entries
    warnings = [indented(text((f"! {line}", "yellow"))) for line in done.warnings]
    if last < first:
        return [text(("Nothing new to record.", "bold")), *warnings]
    verb, place = "Would record" if done.dry_run else "Recorded", f" in {file}" if file else ""
    head = f"{verb} {counted(last - first + 1, 'entry', 'entries')} ({numbered(first, last)}){place}. It is {done.date}."
    # A whole new campaign is better read with show than as one long list of changes.
    changes = (
        change_lines(done.net_changes) if first > 1 else [text("See it with: campaign show")] * bool(file)
    )
    return [text((head, "bold")), *warnings, *changes]


@display.register
def _script(done: ScriptRun) -> None:
    for each in done.told:
        if isinstance(each, Asked):
            terminal.show(text((f"> {each.line}", "bold cyan")))
            present(each.answer)
            terminal.show("")
        else:
            terminal.show(*in_full(each.view, each.number))
    terminal.show(*_summary(done.summary, done.file))


@display.register
def _import(done: Imported) -> None:
    parts = _summary(done.summary)
    parts += map(text, done.remarks)
    if done.left_out:
        parts += [text(("Left out:", "bold")), *(indented(text(line)) for line in done.left_out)]
    terminal.show(*parts)


@display.register
def _unchanged(_: Unchanged) -> None:
    terminal.show(text("Nothing has changed, so nothing was recorded."))


@display.register
def _session_text(page: SessionText) -> None:
    terminal.write_data(page.text)
