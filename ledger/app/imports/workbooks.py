"""An xlsx file's cells, as a spreadsheet shows them."""

import io
import re
import zipfile
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import date, datetime, timedelta
from typing import Any
from xml.etree import ElementTree

from openpyxl.reader.excel import ExcelReader
from openpyxl.utils import coordinate_to_tuple, range_boundaries

from ledger.app.imports.cells import UNUSABLE
from ledger.app.imports.number_formats import shown_number
from ledger.base import limits
from ledger.base.errors import BadInput


@dataclass
class Layout:
    """What openpyxl does not tell of a sheet that it streams. Rows and columns count from 1."""

    hidden_rows: set[int] = field(default_factory=set)
    hidden_columns: list[range] = field(default_factory=list)
    merged: dict[Any, list[Any]] = field(default_factory=lambda: defaultdict(list))  # top → column, bottom
    unsaved: dict[int, list[int]] = field(default_factory=dict)  # formulas, by row


class Workbook:
    def __init__(self, data: bytes, name: str) -> None:
        self._archive = zipfile.ZipFile(io.BytesIO(data))
        _check(self._archive, name)
        reader = ExcelReader(io.BytesIO(data), read_only=True, data_only=True, keep_links=False)
        reader.read()
        self._book = reader.wb
        self._parts = {sheet.name: link.target for sheet, link in reader.parser.find_sheets()}
        self.visible = {sheet.title: sheet.sheet_state == "visible" for sheet in self._book.worksheets}

    def rows(self, title: str, layout: Layout) -> Iterator[list[str]]:
        """A cell that is merged down a column counts for each of its rows."""
        sheet: Any = self._book[title]
        sheet.reset_dimensions()  # some programs write wrong ones
        running: list[tuple[int, int, str]] = []
        for number, cells in enumerate(sheet.iter_rows(), 1):
            row = [_shown(cell) for cell in cells]
            for column in layout.unsaved.get(number, ()):
                row[column - 1] = f"{UNUSABLE}a formula with no saved value"
            running = [merge for merge in running if merge[1] >= number]
            for column, _, text in running if any(row) else ():
                row += [""] * (column - len(row))
                row[column - 1] = text
            starting = layout.merged.get(number, ())
            running += [(left, bottom, row[left - 1]) for left, bottom in starting if left <= len(row)]
            yield row

    def layout(self, title: str) -> Layout:
        layout, number = Layout(), 0
        with self._archive.open(self._parts[title]) as part:
            for _, element in ElementTree.iterparse(part):
                tag, hidden = element.tag.rpartition("}")[2], element.get("hidden") in ("1", "true")
                if tag == "row":
                    number = int(element.get("r", number + 1))
                    layout.hidden_rows.update([number] if hidden else [])
                    layout.unsaved[number] = [*_unsaved(element)]
                    element.clear()
                elif tag == "col" and hidden:
                    first, last = int(element.attrib["min"]), int(element.attrib["max"])
                    layout.hidden_columns.append(range(first, last + 1))
                elif tag == "mergeCell":
                    left, top, _, bottom = range_boundaries(element.attrib["ref"])
                    layout.merged[top].append((left, bottom))
        return layout


def _check(archive: zipfile.ZipFile, name: str) -> None:
    if sum(part.file_size for part in archive.infolist()) > limits.FILE_BYTES:
        raise BadInput(
            f"{name} unpacks to more than the limit of {limits.FILE_BYTES // 1_000_000} MB. "
            "Save the sheet by itself as CSV."
        )
    if "xl/workbook.xml" not in (parts := archive.namelist()):
        kind = "an OpenDocument (.ods)" if "content.xml" in parts else "a Numbers, .xlsb or other zipped"
        raise BadInput(f"{name} is {kind} file, which the ledger does not read. Save it as xlsx or CSV.")
    if any(part.endswith((".xml", ".rels")) and b"<!ENTITY" in archive.read(part) for part in parts):
        raise BadInput(f"{name} defines XML entities, which no spreadsheet does. Save it as CSV.")


def _unsaved(row: ElementTree.Element) -> Iterator[int]:
    if row.find("*/{*}f") is not None:
        column = 0
        for cell in row:
            column = coordinate_to_tuple(place)[1] if (place := cell.get("r")) else column + 1
            if cell.find("{*}f") is not None and cell.get("t", "n") == "n" and not cell.findtext("{*}v"):
                yield column


def _shown(cell: Any) -> str:
    value = cell.value
    if value is None:
        return ""
    if cell.data_type == "e":
        return f"{UNUSABLE}the error {value}"
    if isinstance(value, datetime):
        return value.isoformat(" ", "seconds").removesuffix(" 00:00:00")
    if isinstance(value, date):
        return value.isoformat()
    if isinstance(value, timedelta):
        minutes, seconds = divmod(round(abs(value.total_seconds())), 60)
        return f"{'-' * (value.days < 0)}{minutes // 60}:{minutes % 60:02}:{seconds:02}"
    if type(value) in (int, float):
        shown = shown_number(value, cell.number_format)
        return shown or f"{UNUSABLE}a number with words or marks among its digits ({cell.number_format})"
    # Excel writes a control character as _x000D_.
    text = re.sub("_x(00[01][0-9A-F]|005F)_", lambda found: chr(int(found[1], 16)), str(value))
    return text.replace("\r\n", "\n").replace("\r", "\n").replace("\0", "")
