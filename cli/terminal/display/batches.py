"""What a script or an import came to."""

from cli import terminal
from cli.terminal.display import display, present
from cli.terminal.display.entries import change_lines, in_full
from cli.terminal.display.parts import Parts, bold, inset, text, warned
from ledger.app.imports.importing import Imported
from ledger.app.receipts import Summary
from ledger.app.tasks.editing import SessionText
from ledger.app.tasks.scripts import Asked, ScriptRun
from ledger.base.wording import entries, numbered


def _summary(done: Summary, file: str | None = None) -> Parts:
    first, last = done.entries
    verb, place = "Would record" if done.dry_run else "Recorded", f" in {file}" if file else ""
    head = f"{verb} {entries(last - first + 1)} ({numbered(first, last)}){place}. It is {done.date}."
    yield bold(head if last >= first else "Nothing new to record.")
    yield from warned(done.warnings)
    if last >= first > 1:
        yield from change_lines(done.net_changes)
    elif last >= first and file:  # a whole new campaign would be one long list of changes
        yield text("See it with: campaign show")


@display.register
def _script(done: ScriptRun) -> Parts:
    for each in done.told:
        if isinstance(each, Asked):
            terminal.show(text((f"> {each.line}", "bold cyan")))
            present(each.answer)
            terminal.show("")
        else:
            terminal.show(*in_full(each.view, each.number))
    return _summary(done.summary, done.file)


@display.register
def _import(done: Imported) -> Parts:
    yield from _summary(done.summary)
    yield from map(text, done.remarks)
    if done.left_out:
        yield bold("Left out:")
        yield from map(inset, done.left_out)


@display.register
def _session_text(page: SessionText) -> None:
    terminal.write_data(page.text)
