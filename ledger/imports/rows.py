"""A GM's spreadsheet, recorded as one command a row."""

from ledger.base.errors import BadInput
from ledger.base.files import ENCODING_HELP
from ledger.base.names import fold, quoted
from ledger.base.progress import tracked
from ledger.base.results import Result
from ledger.core.corrections import Revising
from ledger.imports.columns import Columns, Target
from ledger.imports.importing import Importing, run_import
from ledger.imports.row_lines import RowReader, amount_of
from ledger.imports.spreadsheets import Cells, Grid, read_grid
from ledger.model import registry
from ledger.model.commands import Command, FilePath, Text, argument, option
from ledger.model.params import params_of
from ledger.model.sheets import require_game
from ledger.model.state import State
from ledger.recording.troubles import Where
from ledger.syntax.catalogue import CATALOGUE
from ledger.syntax.line import Line
from ledger.syntax.words import split
from ledger.workspace import Task, Workspace

_PLACING = ("on", "session", "before", "keep", "recompute", "secret", "force")


class ImportRows(Task, name="import rows"):
    """Record a spreadsheet, one command a row: all of it, or none.

    Columns are matched to the command's arguments and options by name. Rows may be in any order of date,
    and those that were imported before are skipped.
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
    again: bool = option("Record even what an earlier import brought in.", False)
    dry_run: bool = option("Show what would happen, and record nothing.", False)

    def perform(self, workspace: Workspace, line: Line) -> Result:
        campaign = workspace.campaign()
        template, negative = _templates(self)
        columns = Columns(template, self.mappings)
        grid = read_grid(self.source, columns.score, self.sheet, self.encoding)
        try:
            targets = columns.targets(grid.header.texts)
        except BadInput as error:
            error.locate(f"{self.source}, row {grid.header.number}")
            raise
        if not grid.rows:
            raise BadInput(f"{self.source} has a header but no rows under it.")

        def bring_in(work: Importing) -> None:
            if game := registry.game_of(template.model.stored_name):
                require_game(work.state, game)
            work.left_out += grid.left_out + _unused_columns(grid, targets, columns)
            self._record(
                work, grid, RowReader(work, template, negative, targets, columns.own_date, self.session)
            )

        file = str(self.source)
        return run_import(
            campaign, bring_in, file=file, kind="row", noun="row", dry_run=self.dry_run, again=self.again
        )

    def _record(self, work: Importing, grid: Grid, reader: RowReader) -> None:
        rows = []
        for cells in grid.rows:
            if cells is grid.rows[-1] and _is_total(cells, work.state):
                work.left_out.append(f"Row {cells.number}, a total")
                continue
            with work.at(f"row {cells.number}", cells.number):
                rows.append(reader.read(cells))
        rows = [row for row in sorted(rows, key=lambda row: row.moment) if work.is_new(row.source)]
        for _, number, line, source in tracked(rows, "Importing"):
            with work.at(f"row {number}", number):
                if getattr(line.model, "opens_sheet", False):
                    placing = {name: line.texts[name] for name in _PLACING if name in line.texts}
                    work.ensure_character(line.texts[params_of(line.model)[0].name][0], self.npc, placing)
                work.add_line(line, source, Where(number, f"row {number}"))


def _templates(options: ImportRows) -> tuple[Line, Line | None]:
    """The command, and with `gain|spend` also the one for rows whose number is negative."""
    words = split(options.command)
    words = words[1:] if words[:1] == ["campaign"] else words
    pair = next((place for place, word in enumerate(words[:3]) if "|" in word), None)
    spellings = [words]
    if pair is not None:
        spellings = [[*words[:pair], verb, *words[pair + 1 :]] for verb in words[pair].split("|", 1)]
    lines = [CATALOGUE.parse(each, partial=True) for each in spellings]
    for line in lines:
        name = line.model.stored_name
        if (
            not issubclass(line.model, Command)
            or issubclass(line.model, Revising)
            or line.model.starts_campaign
        ):
            raise BadInput(f"A row cannot be {name}. Give --as a command that records play.")
        for flag in line.texts.keys() & {"ask", "dry_run", "file", "json"}:
            raise BadInput(f"--{flag.replace('_', '-')} cannot be used inside --as. Leave it out.")
        # With `ask` and nobody to ask, a die that a row lacks is an error and is never invented.
        switches = [name for name in ("keep", "recompute", "roll_rest") if getattr(options, name)]
        line.texts |= {switch: ["yes"] for switch in (*switches, "ask")}
        if {"keep", "recompute"} <= line.texts.keys():
            raise BadInput("--keep and --recompute cannot be used together. Choose one.")
    amounts = {amount and amount.name for amount in map(amount_of, lines)}
    if pair is not None and (len(amounts) > 1 or None in amounts):
        raise BadInput(f'{words[pair]} is not a pair that takes one number, as "counter gain|spend" is.')
    return lines[0], None if pair is None else lines[1]


def _unused_columns(grid: Grid, targets: list[Target | None], columns: Columns) -> list[str]:
    return [
        f"The column {quoted(header)}: to use it, add {columns.advice(header)}"
        if header
        else f"Column {index + 1}, which has no header"
        for index, (header, target) in enumerate(zip(grid.header.texts, targets, strict=True))
        if target is None
        and not columns.is_ignored(header)
        and any(any(row.texts[index : index + 1]) for row in grid.rows)
    ]


def _is_total(cells: Cells, state: State) -> bool:
    first = fold(next(text for text in cells.texts if text)).rstrip(":")
    taken = (fold(each.name) for each in state.characters.values())
    return first in ("total", "totals", "grand total", "sum") and first not in taken
