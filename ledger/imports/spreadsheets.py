"""CSV, TSV and xlsx files as rows of text, however they were saved."""

import csv
import io
import re
import warnings
import zipfile
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from datetime import date, datetime
from itertools import islice, repeat, zip_longest
from pathlib import Path
from typing import Any, NamedTuple

from ledger.base import limits
from ledger.base.errors import BadInput
from ledger.base.files import decode, read_bytes
from ledger.base.names import pick, quoted

MOST_ROWS = 100_000
MOST_CELLS = 5_000_000
HEADER_WITHIN = 50  # rows that are not empty
_INVISIBLE = re.compile("[\u200b\u2060\ufeff]")
_FAILED = re.compile(r"#(?:N/A|NAME\?|(?:DIV/0|NULL|NUM|REF|SPILL|VALUE)!)")
_UNSAVED = "\0formula"  # no cell can hold this
_OLD_EXCEL = b"\xd0\xcf\x11\xe0"

Score = Callable[[list[str]], int]


class Cells(NamedTuple):
    number: int  # as the spreadsheet shows it
    texts: list[str]


class Grid(NamedTuple):
    header: Cells
    rows: list[Cells]
    left_out: list[str]


def read_grid(path: Path, score: Score, sheet: str | None = None, encoding: str | None = None) -> Grid:
    """`score` says how many of a row's cells name a field, which finds the header and the delimiter."""
    data = read_bytes(path)
    if data.startswith(_OLD_EXCEL):
        raise BadInput(f"{path} is an old .xls file, or has a password. Save it as plain xlsx or as CSV.")
    if data.startswith(b"PK\x03\x04"):
        rows, left_out = _workbook_rows(data, str(path), score, sheet)
    elif sheet:
        raise BadInput(f"{path} is not a workbook, so it has no sheets. Leave out --sheet.")
    else:
        rows, left_out = _text_rows(decode(data, str(path), encoding), str(path), score), []
    if not rows:
        raise BadInput(f"{path} is empty. It needs a header row, and a row for each command.")
    header = max(rows[:HEADER_WITHIN], key=lambda row: score(row.texts))
    above = [row for row in rows if row.number < header.number]
    left_out += [
        f"Row {row.number}, above the header: {quoted(' '.join(row.texts).strip())}" for row in above
    ]
    return Grid(header, [row for row in rows[len(above) :] if row.texts != header.texts], left_out)


def _filled(rows: Iterable[list[str]], name: str) -> Iterator[Cells]:
    filled = cells = 0
    for number, row in enumerate(rows, 1):
        texts = [_INVISIBLE.sub("", text).strip() for text in row]
        while texts and not texts[-1]:
            texts.pop()
        filled, cells = filled + bool(texts), cells + max(1, len(row))
        if filled > MOST_ROWS or cells > MOST_CELLS:
            raise BadInput(
                f"{name} is past the limit of {MOST_ROWS:,} rows or {MOST_CELLS:,} cells. Split it."
            )
        if texts:
            yield Cells(number, texts)


def _best(rows: Iterable[Cells], score: Score) -> tuple[int, int]:
    best = (0, 0)
    with suppress(csv.Error):
        for row in islice(rows, HEADER_WITHIN):
            found = (score(row.texts), len(row.texts))
            best = found if found[0] > best[0] or not best[1] else best
    return best


def _text_rows(text: str, name: str, score: Score) -> list[Cells]:
    text = re.sub(r'\A"?sep=."?(?=\n)', "", text)  # Excel's hint

    def split(delimiter: str, strict: bool) -> Iterator[list[str]]:
        # A word processor curls the quotes round a cell.
        edge = f"[^{delimiter}\n]"
        plain = text if '"' in text else re.sub(f"(?<!{edge})“([^“”\n]*)”(?!{edge})", r'"\1"', text)
        return csv.reader(io.StringIO(plain), delimiter=delimiter, skipinitialspace=True, strict=strict)

    delimiter = max(",;\t|", key=lambda each: _best(_filled(split(each, False), name), score))
    rows: list[list[str]] = []
    try:
        for row in split(delimiter, True):
            rows.append(row)
            if len(rows) > MOST_CELLS:
                break
    except csv.Error as error:
        cause = (
            "is too long" if "field limit" in str(error) else "opens a quote that does not close at its end"
        )
        raise BadInput(
            f'{name}, row {len(rows) + 1}: A cell {cause}. A quote inside a quoted cell is written twice: "".'
        ) from None
    return list(_filled(rows, name))


def _workbook_rows(data: bytes, name: str, score: Score, wanted: str | None) -> tuple[list[Cells], list[str]]:
    from openpyxl import load_workbook

    try:
        _check_expansion(data, name)
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")  # about styles and validations, which are not read
            values, formulas = (
                load_workbook(io.BytesIO(data), read_only=True, data_only=computed, keep_links=False)
                for computed in (True, False)
            )
            titles = [sheet.title for sheet in values.worksheets]

            def rows_of(title: str) -> Iterator[Cells]:
                return _filled(_unmerged(_sheet_texts(values[title], formulas[title]), values[title]), name)

            if wanted:
                title = pick(wanted, titles, "sheet")
                return list(rows_of(title)), []
            scores = {each: _best(_filled(_sheet_texts(values[each], None), name), score) for each in titles}
            title = max(
                titles,
                key=lambda each: (
                    values[each].sheet_state == "visible" and bool(scores[each][1]),
                    scores[each][0],
                ),
            )
            others = [each for each in titles if each != title and scores[each][1]]
            return list(rows_of(title)), [
                f"The sheet {quoted(each)}: name it with --sheet" for each in others
            ]
    except BadInput:
        raise
    except Exception:  # openpyxl passes on whatever its zip and XML readers raise
        raise BadInput(
            f"{name} is not an xlsx workbook, or is damaged. Save it again as xlsx or CSV."
        ) from None


def _check_expansion(data: bytes, name: str) -> None:
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        if sum(part.file_size for part in archive.infolist()) > limits.FILE_BYTES:
            raise BadInput(
                f"{name} unpacks to more than the limit of {limits.FILE_BYTES // 1_000_000} MB. "
                "Save the sheet by itself as CSV."
            )
        for part in archive.infolist():
            if part.filename.endswith((".xml", ".rels")) and b"<!ENTITY" in archive.read(part):
                raise BadInput(f"{name} defines XML entities, which no spreadsheet does. Save it as CSV.")


def _sheet_texts(values: Any, formulas: Any) -> Iterator[list[str]]:
    """With `formulas`, a formula that was saved without its value is told from an empty cell."""
    for sheet in (values, formulas or values):
        sheet.reset_dimensions()  # some programs write wrong ones
    written = formulas.iter_rows(values_only=True) if formulas else repeat(())
    for row, sources in zip(values.iter_rows(), written, strict=False):
        yield [
            _UNSAVED if source and cell.value is None and cell.data_type == "n" else _cell_text(cell.value)
            for cell, source in zip_longest(row, sources)
        ]


def _unmerged(rows: Iterable[list[str]], sheet: Any) -> Iterator[list[str]]:
    """A cell that is merged down a column counts for each of its rows."""
    from openpyxl.utils import range_boundaries

    # A sheet that is opened read-only does not offer its merged cells.
    with sheet._get_source() as source:
        spans = [
            range_boundaries(each.decode())
            for each in re.findall(rb'mergeCell ref="([A-Z0-9:]+)"', source.read())
        ]
    starting: dict[object, list[Any]] = defaultdict(list)
    for left, top, _, bottom in spans:
        starting[top].append((left, bottom))
    running: list[tuple[int, int, str]] = []
    for number, row in enumerate(rows, 1):
        running = [each for each in running if each[1] >= number]
        for column, _, text in running if any(row) else ():
            row += [""] * (column - len(row))
            row[column - 1] = text
        running += [
            (left, bottom, row[left - 1]) for left, bottom in starting.get(number, ()) if left <= len(row)
        ]
        yield row


def usable(cell: str) -> str:
    """A failed formula matters only in a column that is read."""
    if cell == _UNSAVED or _FAILED.fullmatch(cell):
        trouble = "a formula with no saved value" if cell == _UNSAVED else f"the error {cell}"
        raise BadInput(f"A cell holds {trouble}. Open the file in a spreadsheet, mend it and save.")
    # The apostrophe with which an export keeps text from being run as a formula.
    return re.sub(r"^'(?=\s*[-=+@])", "", cell)


def _cell_text(value: object) -> str:
    if isinstance(value, datetime):
        return value.isoformat(" ", "seconds").removesuffix(" 00:00:00")
    if isinstance(value, date):
        return value.isoformat()
    if isinstance(value, float):
        return f"{value:.15g}"  # all that Excel shows
    # Excel writes a control character as _x000D_.
    text = re.sub(
        "_x(00[01][0-9A-F]|005F)_", lambda found: chr(int(found[1], 16)), "" if value is None else str(value)
    )
    return text.replace("\r\n", "\n").replace("\r", "\n").replace("\0", "")
