"""What was done with files."""

from cli import terminal
from cli.terminal.display import display
from cli.terminal.display.parts import Grid, Parts, bold, indented, text
from ledger.app.exports.command import ExportedDocument, ExportedFile, ExportedText
from ledger.app.exports.handouts import HandedOut
from ledger.app.imports.journal import JournalImported
from ledger.app.imports.restore import Restored
from ledger.app.tasks.games import GameList
from ledger.app.tasks.upkeep import BackedUp, BackupList, Recovered, Verified
from ledger.base.wording import counted


def _say(*lines: str) -> None:
    terminal.show(*map(text, filter(None, lines)))


@display.register
def _verified(done: Verified) -> None:
    sealed = f"Your seal is that of #{done.sealed_entry}, so nothing up to there has been rewritten."
    sound = f"{done.file} is sound: {counted(done.entries, 'entry', 'entries')}. Its seal is {done.seal}."
    _say(sound, sealed if done.sealed_entry else "")


@display.register
def _backed_up(done: BackedUp) -> None:
    _say(f"Copied {counted(done.entries, 'entry', 'entries')} to {done.file}, and verified the copy.")


@display.register
def _backups(found: BackupList) -> None:
    """Names are not wrapped, so that they can be copied."""
    for journal in dict.fromkeys(each.journal for each in found.backups):
        terminal.write_data(f"Backups of {journal}{'' if journal.exists() else ', which has gone'}:")
        terminal.write("\n")
        for each in (each for each in found.backups if each.journal == journal):
            entries = counted(each.entries, "entry", "entries")
            terminal.show(text(f"  {each.when}  {entries}, {each.reason.replace('-', ' ')}"))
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
def _journal(done: JournalImported) -> None:
    verb, first = "Would add" if done.dry_run else "Added", done.entry - done.added + 1
    added = f"{verb} #{first} to #{done.entry} to {done.file}. The seal is {done.seal}."
    _say(added if done.added else f"{done.file} holds all of these entries already.")


@display.register
def _restored(done: Restored) -> None:
    entries = counted(done.entries, "entry", "entries")
    if done.was == "the same":
        _say(f"{done.file} holds just these {entries} already, so nothing was changed.")
        return
    verb, loses = ("Would restore", "would take") if done.dry_run else ("Restored", "took")
    whole = "The copy has every entry." * (done.was == "sound")
    _say(
        f"{verb} {done.file} to {entries}. The seal is {done.seal}.",
        f"That {loses} out {done.lost}." if done.lost else whole,
        "The journal was damaged, so any entries past the damage are not counted." * (done.was == "damaged"),
    )
    if done.kept:
        terminal.write_data(f"The journal as it was is kept in {done.kept}\n")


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


@display.register
def _handouts(done: HandedOut) -> None:
    terminal.show(text("Each is for one player alone:"), indented(Grid(done.handouts.items())))
