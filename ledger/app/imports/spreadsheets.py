"""CSV, TSV and xlsx files as rows of text, however they were saved."""

import csv
import io
import re
import warnings
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from ledger.app.imports.number_formats import Dressed
from ledger.base.errors import BadInput
from ledger.base.files import decode, read_bytes
from ledger.base.names import pick, quoted

MOST_ROWS = 100_000
MOST_CELLS = 5_000_000
HEADER_WITHIN = 50  # rows that are not empty
_INVISIBLE = re.compile("[\u200b\u2060\ufeff]")
_OLD_EXCEL = b"\xd0\xcf\x11\xe0"

Score = Callable[[list[str]], int]


class Cells(NamedTuple):
    number: int  # as the spreadsheet shows it
    texts: list[str]
    hidden: bool = False


class Grid(NamedTuple):
    header: Cells
    rows: list[Cells]
    left_out: list[str]
    hidden_columns: list[range]  # counted from 1


_Sheet = tuple[list[Cells], list[str], list[range]]


def read_grid(path: Path, score: Score, sheet: str | None, encoding: str | None) -> Grid:
    """`score` says how many of a row's cells name a field, which finds the header and the delimiter."""
    data = read_bytes(path)
    if data.startswith(_OLD_EXCEL):
        raise BadInput(f"{path} is an old .xls file, or has a password. Save it as plain xlsx or as CSV.")
    if data.startswith(b"PK\x03\x04"):
        rows, left_out, hidden = _workbook_rows(data, str(path), score, sheet)
    elif sheet:
        raise BadInput(f"{path} is not a workbook, so it has no sheets. Leave out --sheet.")
    else:
        rows, left_out, hidden = _text_rows(decode(data, str(path), encoding), str(path), score), [], []
    if not rows:
        raise BadInput(f"{path} is empty. It needs a header row, and a row for each command.")
    header = max(rows[:HEADER_WITHIN], key=lambda row: score(row.texts))
    above = [row for row in rows if row.number < header.number]
    left_out += [
        f"Row {row.number}, above the header: {quoted(' '.join(row.texts).strip())}" for row in above
    ]
    return Grid(header, [row for row in rows[len(above) :] if row.texts != header.texts], left_out, hidden)


def _filled(rows: Iterable[list[str]], name: str) -> Iterator[Cells]:
    filled = cells = 0
    for number, row in enumerate(rows, 1):
        texts = [text if isinstance(text, Dressed) else _INVISIBLE.sub("", text).strip() for text in row]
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

    delimiter = max(",;\t|", key=lambda mark: _best(_filled(split(mark, False), name), score))
    rows: list[list[str]] = []
    try:
        for row in islice(split(delimiter, True), MOST_CELLS + 1):
            rows.append(row)
    except csv.Error as error:
        cause = (
            "is too long" if "field limit" in str(error) else "opens a quote that does not close at its end"
        )
        raise BadInput(
            f'{name}, row {len(rows) + 1}: A cell {cause}. A quote inside a quoted cell is written twice: "".'
        ) from None
    return list(_filled(rows, name))


def _workbook_rows(data: bytes, name: str, score: Score, wanted: str | None) -> _Sheet:
    from ledger.app.imports.workbooks import Layout, Workbook

    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")  # about styles and validations, which are not read
            book = Workbook(data, name)
            titles = [pick(wanted, book.visible, "sheet")] if wanted else book.visible
            fits = {title: _best(_filled(book.rows(title, Layout()), name), score) for title in titles}
            title = max(fits, key=lambda title: (book.visible[title] and fits[title][1] > 0, fits[title][0]))
            layout = book.layout(title)
            filled = _filled(book.rows(title, layout), name)
            rows = [row._replace(hidden=row.number in layout.hidden_rows) for row in filled]
    except BadInput:
        raise
    except Exception:  # openpyxl passes on whatever its zip and XML readers raise
        raise BadInput(
            f"{name} is not an xlsx workbook, or is damaged. Save it again as xlsx or CSV."
        ) from None
    others = [quoted(other) for other in fits if other != title and fits[other][1]]
    return rows, [f"The sheet {other}: name it with --sheet" for other in others], layout.hidden_columns
