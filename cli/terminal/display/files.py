"""What was done with files."""

from cli import terminal
from cli.terminal.display import display
from cli.terminal.display.parts import Grid, Parts, bold, text
from ledger.app.exports.command import ExportedDocument, ExportedFile, ExportedText
from ledger.app.tasks.games import GameList
from ledger.app.tasks.upkeep import BackupList, Recovered
from ledger.base.wording import counted, entries


def _say(*lines: str) -> None:
    terminal.show(*map(text, filter(None, lines)))


@display.register
def _backups(found: BackupList) -> None:
    """Names are not wrapped, so that they can be copied."""
    for journal in dict.fromkeys(each.journal for each in found.backups):
        terminal.write_data(f"Backups of {journal}{'' if journal.exists() else ', which has gone'}:")
        terminal.write("\n")
        for each in (each for each in found.backups if each.journal == journal):
            terminal.show(text(f"  {each.when}  {entries(each.entries)}, {each.reason.replace('-', ' ')}"))
            terminal.write_data(f"    {terminal.command_line([str(each.file)])}")
            terminal.write("\n")
    _say(found.note or "To go back to one: campaign restore FILE")


@display.register
def _recovered(done: Recovered) -> None:
    _say(
        f"Recovered entries #1 to #{done.entries} into {done.file}.",
        f"It stopped there: {done.stopped}" if done.stopped else "Every entry in the file verified.",
    )
    command = terminal.command_line(["campaign", "-f", done.source, "restore", done.file])
    terminal.write_data(f"To put it in the journal's place: {command}\n")


@display.register
def _games(found: GameList) -> Parts:
    rows = [(bold(game.name), f"{game.title}: {game.summary}", game.package) for game in found.games]
    yield Grid(rows, ["game", "", "package"])
    yield from (text((f"! {trouble}", "yellow")) for trouble in found.troubles)


@display.register
def _text(done: ExportedText) -> None:
    for piece in done.pieces:
        terminal.write_data(piece)


@display.register
def _document(done: ExportedDocument) -> None:
    terminal.write_json(done)


@display.register
def _file(done: ExportedFile) -> None:
    remedy = "." if done.format in ("jsonl", "play") else "; for the table, add --player."
    warning = f" It is the GM's copy{remedy}" * done.for_gm
    if done.notes is None:
        _say(f"Wrote {done.out}.{warning}")
        return
    filed = done.notes
    summary = f"Wrote {counted(len(filed.written), 'note')} in {done.out}."
    summary += f" Up to date already: {len(filed.unchanged):,}." if filed.unchanged else ""
    _say(summary + warning, *(f"Removed {place}, which is not in this export." for place in filed.removed))
    for place, why in filed.why.items():
        terminal.show(text((f"! Left {place} alone: {why}", "yellow")))
