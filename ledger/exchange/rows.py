"""A GM's spreadsheet, recorded as one command a row."""

import json
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from ledger import games
from ledger.book import Book
from ledger.calendars import DAY
from ledger.calendars.calendar import time_of_day
from ledger.calendars.dates import parse_date
from ledger.core.corrections import Revising
from ledger.errors import BadInput
from ledger.exchange.columns import Columns, Target, row_texts
from ledger.exchange.importing import Import, Imported, run_import
from ledger.exchange.spreadsheets import Cells, Grid, read_grid, usable
from ledger.kernel.command import Command, Typed
from ledger.kernel.state import State
from ledger.names import fold, quoted
from ledger.progress import tracked
from ledger.story.placing import Outline
from ledger.syntax.files import fingerprint
from ledger.syntax.line import Line, flags_of
from ledger.syntax.params import Param, params_of
from ledger.syntax.values import read_number, read_value
from ledger.syntax.words import split

# How a row is recorded, as against what it says. These may differ between two runs of one file.
_MANNER = ("keep", "recompute", "shift", "roll_rest", "force", "secret", "before")
_PLACING = ("on", "session", "before", "keep", "recompute", "secret", "force")


@dataclass(frozen=True)
class RowOptions:
    command: str
    mappings: Sequence[str] = ()
    sheet: str | None = None
    session: int | None = None
    npc: bool = False
    switches: Sequence[str] = ()  # of keep, recompute and roll_rest


class Row(NamedTuple):
    moment: int
    number: int
    line: Line
    source: str


def import_rows(
    book: Book, path: Path, options: RowOptions, *, dry_run: bool = False, again: bool = False
) -> Imported:
    template, negative = _templates(options)
    columns = Columns(template, options.mappings)
    grid = read_grid(path, columns.score, options.sheet)
    try:
        targets = columns.targets(grid.header.texts)
    except BadInput as error:
        error.locate(f"{path}, row {grid.header.number}")
        raise
    if not grid.rows:
        raise BadInput(f"{path} has a header but no rows under it.")

    def bring_in(work: Import) -> None:
        game, _, verb = template.form.stored_name.partition(" ")
        if game in games.GAMES:
            work.require_game(game)
        work.left_out += grid.left_out + _unused_columns(grid, targets, columns)
        reader = _Reader(work, template, negative, targets, columns.own_date, options.session)
        rows = []
        for cells in grid.rows:
            if cells is grid.rows[-1] and _is_total(cells, work.state):
                work.left_out.append(f"Row {cells.number}, a total")
                continue
            with work.at(f"{path}, row {cells.number}", cells.number):
                rows.append(reader.read(cells))
        rows = [row for row in sorted(rows, key=lambda row: row.moment) if work.is_new(row.source)]
        for _, number, line, source in tracked(rows, "Importing", len(rows)):
            with work.at(f"{path}, row {number}", number):
                if game in games.GAMES and verb == "sheet":
                    placing = {name: line.texts[name] for name in _PLACING if name in line.texts}
                    work.ensure_character(line.texts[params_of(line.form)[0].name][0], options.npc, placing)
                work.add(line, source)

    return run_import(book, "row", bring_in, dry_run=dry_run, again=again)


def _templates(options: RowOptions) -> tuple[Line, Line | None]:
    """The command, and with `gain|spend` also the one for rows whose number is negative."""
    words = split(options.command)
    words = words[1:] if words[:1] == ["campaign"] else words
    pair = next((place for place, word in enumerate(words[:3]) if "|" in word), None)
    spellings = [words]
    if pair is not None:
        spellings = [[*words[:pair], verb, *words[pair + 1 :]] for verb in words[pair].split("|", 1)]
    lines = [Line.parse(each, partial=True) for each in spellings]
    for line in lines:
        name = line.form.stored_name
        if not issubclass(line.form, Command) or issubclass(line.form, Revising) or name == "init":
            raise BadInput(f"A row cannot be {name}. Give --as a command that records play.")
        for flag in line.texts.keys() & {"ask", "dry_run", "file", "json"}:
            raise BadInput(f"--{flag.replace('_', '-')} cannot be used inside --as. Leave it out.")
        # With `ask` and nobody to ask, a die that a row lacks is an error and is never invented.
        line.texts |= {switch: ["yes"] for switch in (*options.switches, "ask")}
        if {"keep", "recompute"} <= line.texts.keys():
            raise BadInput("--keep and --recompute cannot be used together. Choose one.")
    amounts = {amount and amount.name for amount in map(_amount, lines)}
    if pair is not None and (len(amounts) > 1 or None in amounts):
        raise BadInput(f'{words[pair]} is not a pair that takes one number, as "counter gain|spend" is.')
    return lines[0], None if pair is None else lines[1]


def _amount(line: Line) -> Param | None:
    return next((param for param in params_of(line.form) if param.kind is int and not param.flag), None)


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


class _Reader:
    """Turns rows into lines, against the campaign as it stands before the import."""

    def __init__(
        self,
        work: Import,
        template: Line,
        negative: Line | None,
        targets: list[Target | None],
        own_date: Param | None,
        session: int | None,
    ) -> None:
        self._state, self._template, self._negative, self._targets = work.state, template, negative, targets
        self._dates = ["on", *([own_date.name] if own_date else [])]
        self._has_date_column = any(target and target.param.name == "on" for target in targets)
        self._seen: Counter[str] = Counter()
        self._session, self._session_days = session, set()
        if session is not None:
            outline = Outline(list(work.batch.story()), work.state.calendar)
            outline.place(None, None, session)  # refuses a session that there has not been
            places = outline.sessions[session]
            edges = [edge for edge in (places.start - 1, places.stop - 1) if edge < len(outline.moments)]
            self._session_days = {outline.moments[edge] // DAY for edge in edges}

    def read(self, cells: Cells) -> Row:
        if len(cells.texts) > len(self._targets):
            raise BadInput(
                f"{quoted(cells.texts[-1])} stands past the last column. "
                "Give it a header, or put quotes round a cell that holds the separator."
            )
        filled = [
            (target, usable(text))
            for target, text in zip(self._targets, cells.texts, strict=False)
            if target and text
        ]
        line = self._line(row_texts(filled, self._state))
        line.require_all()
        if self._has_date_column and "on" not in line.texts:
            raise BadInput('Its date is empty. Fill it in, or write "today".')
        meaning = _meaning(line, self._state)
        moment = self._fix_dates(line)
        placed = line.texts.keys() & {"session", "before"}
        if self._session is not None and not placed:
            if "on" not in line.texts:
                meaning += f" in session {self._session}"
            if "on" not in line.texts or moment // DAY in self._session_days:
                line.texts["session"] = [str(self._session)]
        self._seen[meaning] += 1
        return Row(moment, cells.number, line, fingerprint("row", f"{meaning} {self._seen[meaning]}"))

    def _line(self, texts: dict[str, list[str]]) -> Line:
        template, amount = self._template, _amount(self._template)
        if amount and amount.name in texts:
            number = read_number(texts[amount.name][0], amount.spelling)
            if self._negative:
                template = self._negative if number < 0 else template
                texts[amount.name] = [str(abs(number))]
            elif number < 0 and (name := template.form.stored_name).endswith(" gain"):
                raise BadInput(f'{number} is not a gain. To spend on such rows, use --as "{name}|spend".')
        params = _params(template)
        for name in texts.keys() - params.keys():
            raise BadInput(f"{template.form.stored_name} takes no {name}. Empty that cell.")
        for name in texts:
            if params[name].many:
                texts[name] = template.texts.get(name, []) + texts[name]
        return Line(template.form, template.texts | texts)

    def _fix_dates(self, line: Line) -> int:
        """Spell dates out, since one without a year would change its meaning as the clock moves."""
        state, moments = self._state, []
        for name in self._dates:
            if text := line.text(name):
                stated = parse_date(text, state.calendar, state.now)
                time = f" {time_of_day(stated.moment)}" if stated.timed else ""
                line.texts[name] = [state.calendar.date(stated.moment) + time]
                moments.append(stated.moment)
        return moments[0] if moments else state.now


def _params(line: Line) -> dict[str, Param]:
    return {param.name: param for param in (*flags_of(line.form).values(), *params_of(line.form))}


def _meaning(line: Line, state: State) -> str:
    """The same for a row however its file was saved, sorted or spelled."""
    params, dated = _params(line), "on" in line.texts
    said = {
        name: sorted(_plain(params[name], text, state) for text in texts)
        for name, texts in line.texts.items()
        if name not in _MANNER and not (name == "session" and dated)
    }
    return json.dumps([line.form.stored_name, said], sort_keys=True)


def _plain(param: Param, text: str, state: State) -> str:
    with suppress(BadInput):
        if param.kind in (int, bool):
            key, _, value = text.rpartition("=")
            return f"{fold(key)}={read_value(param.kind, value, '', state)}"
        if param.kind is Typed.WHEN:
            # A date that leans on the present would differ from run to run.
            here, far = (parse_date(text, state.calendar, now) for now in (0, 10**8 * DAY))
            if here == far:
                return f"{here.moment}{'T' if here.timed else ''}"
    return fold(text)
