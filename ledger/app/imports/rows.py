"""A GM's spreadsheet, recorded as one command a row."""

from contextlib import suppress
from pathlib import Path

from ledger.app.imports.columns import Columns
from ledger.app.imports.importing import Importing
from ledger.app.imports.mending import Mend, amend_all
from ledger.app.imports.row_lines import ImportRow, RowReader, amount_of
from ledger.app.imports.spreadsheets import Cells, Grid, read_grid
from ledger.app.imports.values import character_of, is_a_name
from ledger.app.imports.versions import OldRow, Versions
from ledger.app.workspace import Task, Workspace
from ledger.base.errors import BadInput, Refused, refuse_together
from ledger.base.files import ENCODING_HELP, fingerprint, only_within
from ledger.base.names import fold, quoted
from ledger.base.progress import tracked
from ledger.base.results import Result
from ledger.base.wording import first_few, listed
from ledger.core.corrections import Revising
from ledger.model import registry
from ledger.model.coins import all_coins
from ledger.model.commands import Command, FilePath, Text, argument, option
from ledger.model.sheets import require_game
from ledger.model.state import State
from ledger.syntax.catalogue import CATALOGUE
from ledger.syntax.line import Line
from ledger.syntax.words import split
from ledger.write.call import Call
from ledger.write.transaction import transaction
from ledger.write.troubles import Where

_PLACING = ("on", "session", "before", "keep", "recompute", "secret", "known_to", "force")
_MOST_LISTED = 20


class ImportRows(Task, name="import rows"):
    """Record a spreadsheet, one command a row: all of it, or none.

    Columns are matched to the command's arguments and options by name. Rows may be in any order of date.
    Those that were imported before are skipped, and --update corrects those that you have edited since.
    """

    example = 'import rows fate.csv --as "harn fp gain|spend" --map "Change=points"'
    records = True
    source: FilePath = argument(
        "A CSV, TSV or xlsx file with a header row; - reads standard input.", metavar="FILE"
    )
    command: Text = option(
        "What each row is, with any words that all rows share.", flag="as", metavar="COMMAND"
    )
    mappings: list[Text] = option(
        "What a column holds. With no field, it is left out.", [], flag="map", metavar="COLUMN=FIELD"
    )
    encoding: str | None = option(ENCODING_HELP, None)
    sheet: Text | None = option("Which sheet of a workbook.", None, metavar="NAME")
    session: int | None = option(
        "The session of rows with no date, or on a day when it began or ended.", None
    )
    keep: bool = option("Later results stand as played.", False)
    recompute: bool = option("Later entries that differ take their new results.", False)
    roll_rest: bool = option("Let the ledger roll the dice that rows lack.", False)
    npc: bool = option("Add new characters as NPCs.", False)
    update: bool = option("Correct the entries of rows that you have edited.", False)
    as_new: bool = option("Record rows that look edited as new entries.", False)
    again: bool = option("Record even what an earlier import brought in.", False)
    dry_run: bool = option("Show what would happen, and record nothing.", False)

    def perform(self, workspace: Workspace, line: Line, call: Call) -> Result:
        refuse_together(update=self.update, as_new=self.as_new, again=self.again)
        campaign = workspace.campaign()
        template, negative = _templates(self)
        columns = Columns(template, self.mappings, all_coins(campaign.latest.state), paired=bool(negative))
        grid = read_grid(self.source, columns.score, self.sheet, self.encoding)
        try:
            targets = columns.targets(grid.header.texts)
            left_out = [*grid.left_out, *columns.left_out(grid, targets)]
        except BadInput as error:
            error.locate(f"{self.source}, row {grid.header.number}")
            raise
        if not grid.rows:
            raise BadInput(f"{self.source} has a header but no rows under it.")
        with transaction(campaign, call, dry_run=self.dry_run) as pending:
            work = Importing(pending, "row", again=self.again)
            if game := registry.game_of(template.model.stored_name):
                require_game(work.state, game)
            work.left_out += left_out
            work.warnings += columns.doubts(grid, targets)
            work.warnings += [
                f"The column {quoted(header)} is hidden, and was read."
                for number, (header, target) in enumerate(zip(grid.header.texts, targets, strict=True), 1)
                if target and any(number in hidden for hidden in grid.hidden_columns)
            ]
            reader = RowReader(work, template, negative, targets, columns.own_date, self.session)
            commands = {line.model.stored_name for line in (template, negative) if line}
            rows = _read_rows(work, grid, reader)
            versions = Versions(work.earlier, commands, _file_key(self.source), reader.fed)
            if self.again:
                versions.new = rows
            else:
                versions.sort(rows, pairs=not self.as_new)
            self._record(work, versions, {cells.number for cells in grid.rows if cells.hidden})
            return work.finish(self.source, "row", dry_run=self.dry_run)

    def _record(self, work: Importing, versions: Versions, hidden: set[int]) -> None:
        new = sorted((row for row in versions.new if row.number not in hidden), key=lambda row: row[:2])
        known = [(row, old) for row, old in versions.known if row.number not in hidden]
        edits = [
            Mend(row, old, keys, work.earlier) for row, old in known if (keys := versions.edited(row, old))
        ]
        if not (self.update or self.as_new or work.transaction.troubles):
            self._require_no_doubt(versions, known, [mend for mend in edits if mend.keys], has_new=bool(new))
        mends = [mend for mend in edits if mend.keys and self.update and not mend.is_voided]
        work.left_out += filter(None, (mend.left_out(made=self.update) for mend in edits))
        if versions.gone:
            entries = listed([f"#{old.entry}" for old in versions.gone], most=_MOST_LISTED)
            work.warnings.append(
                f"The sheet has no row now for {entries}. An entry stands until you void it."
            )
        work.imported, work.skipped = len(new), len(known) - len(mends)
        work.corrected = [mend.old.entry for mend in mends]
        recorded = [*((mend.row, mend.old) for mend in mends), *((row, None) for row in new)]
        sources = versions.sources(work.transaction.first, recorded)
        amend_all(work, [(mend, next(sources)) for mend in mends])
        for row in tracked(new, "Importing"):
            line, place = row.line, f"row {row.number}"
            with work.at(place, row.number):
                source = next(sources)
                if line.model.opens_sheet:
                    placing = {name: line.texts[name] for name in _PLACING if name in line.texts}
                    work.ensure_character(character_of(row.line), self.npc, placing)
                if row.sets_sheet and not self.again and (sheet := work.earlier.sheet(line)):
                    line = work.earlier.only_changes(line, sheet)
                work.add_line(line, source, Where(row.number, place))

    def _require_no_doubt(
        self, versions: Versions, known: list[tuple[ImportRow, OldRow]], mends: list[Mend], *, has_new: bool
    ) -> None:
        doubts = {
            row.number: f"repeats #{old.entry}, and has no full date to tell them apart"
            for row, old in known
            if versions.may_be_new(row, old, has_news=has_new or bool(mends))
        }
        for mend in mends:
            voided = ", which you voided" * mend.is_voided
            doubts[mend.row.number] = (
                f"looks like an edit of #{mend.old.entry}{voided}, changing {mend.changes(mend.keys)}"
            )
        if doubts:
            lines = first_few([f"Row {number} {doubt}." for number, doubt in sorted(doubts.items())])
            ways = [
                "If it is, add --update: edited rows correct their entries, and repeated ones are skipped.",
                "If it is a new one, add --again to record every row.",
                *["To skip repeated rows and record edited ones as new, add --as-new."] * bool(mends),
            ]
            intro = f"Nothing was recorded. Is {self.source} a sheet that you have imported before?"
            raise Refused("\n".join([intro, *lines, *ways]), "core.again")


def _read_rows(work: Importing, grid: Grid, reader: RowReader) -> list[ImportRow]:
    """Hidden rows are read too, so that they do not seem to have been deleted."""
    rows = []
    for cells in grid.rows:
        if cells is grid.rows[-1] and _is_total(cells, work.state):
            work.left_out.append(f"Row {cells.number}, a total")
        else:
            with suppress(BadInput) if cells.hidden else work.at(f"row {cells.number}", cells.number):
                rows.append(reader.read(cells))
    if hidden := [str(cells.number) for cells in grid.rows if cells.hidden]:
        work.left_out.append(
            f"Hidden or filtered rows: {listed(hidden, most=_MOST_LISTED)}. Show them and import again to take them"
        )
    if not rows or not rows[0].line.model.opens_sheet:
        return rows
    by_name: dict[str, list[ImportRow]] = {}
    for row in rows:
        by_name.setdefault(fold(character_of(row.line)), []).append(row)
    for same in by_name.values():
        if len(undated := [str(row.number) for row in same if not row.dated]) > 1:
            numbers, name = listed(undated, most=_MOST_LISTED), character_of(same[0].line)
            work.warnings.append(f"Rows {numbers} have one name, {name}, so they go on one sheet.")
    alone = {same[0].number for same in by_name.values() if len(same) == 1}
    return [row._replace(sets_sheet=bool(row.when) and not row.dated and row.number in alone) for row in rows]


def _file_key(path: Path) -> str:
    """The same for a sheet in any format. An upload's folder says nothing of it."""
    folder = "" if only_within.get() else path.absolute().parent.name
    return fingerprint("", f"{folder}/{path.stem}")[1:9]


def _templates(options: ImportRows) -> tuple[Line, Line | None]:
    """The command, and with `gain|spend` also the one for rows whose number is negative."""
    words = split(options.command, comments=False)
    words = words[1:] if words[:1] == ["campaign"] else words
    pair = next((place for place, word in enumerate(words[:3]) if "|" in word), None)
    spellings = [words]
    if pair is not None:
        spellings = [[*words[:pair], verb, *words[pair + 1 :]] for verb in words[pair].split("|", 1)]
    lines = [CATALOGUE.parse(spelling, partial=True) for spelling in spellings]
    for line in lines:
        model = line.model
        if not issubclass(model, Command) or issubclass(model, Revising) or model.starts_campaign:
            raise BadInput(f"A row cannot be {model.stored_name}. Give --as a command that records play.")
        for flag in line.texts.keys() & {"ask", "dry_run", "file", "json"}:
            raise BadInput(f"--{flag.replace('_', '-')} cannot be used inside --as. Leave it out.")
        # With `ask` and nobody to ask, a die that a row lacks is an error and is never invented.
        switches = [name for name in ("keep", "recompute", "roll_rest") if getattr(options, name)]
        line.texts |= {switch: ["yes"] for switch in (*switches, "ask")}
        refuse_together(keep="keep" in line.texts, recompute="recompute" in line.texts)
    amounts = {amount and amount.name for amount in map(amount_of, lines)}
    if pair is not None and (len(amounts) > 1 or None in amounts):
        raise BadInput(f'{words[pair]} is not a pair that takes one number, as "counter gain|spend" is.')
    return lines[0], None if pair is None else lines[1]


def _is_total(cells: Cells, state: State) -> bool:
    first = fold(next(text for text in cells.texts if text)).rstrip(":")
    return first in ("total", "totals", "grand total", "sum") and not is_a_name(first, state)
