"""A spreadsheet's cell as the text of the field that it feeds."""

import re

from ledger.app.imports.number_formats import Dressed
from ledger.base.errors import BadInput
from ledger.model.commands import Typed
from ledger.model.params import Param

LABELLED = ("dice", "result", "choose")
UNUSABLE = "\0"  # no cell can hold this, so it marks what is said of one that cannot be read
# How Excel, in any language, and LibreOffice save a failed formula or too narrow a column as text.
_FAILED = re.compile(r"#[¡¿]?[^\W\d_][\w/]*[!?]|#(?:N/[ABD]|NV|Н/Д|GETTING_DATA|#{3,})|Err:\d{3}")


def cell_text(cell: str, param: Param) -> str:
    """A failed formula matters only in a column that is read."""
    if cell.startswith(UNUSABLE) or (_FAILED.fullmatch(cell) and not re.match("#.*[a-z]", cell)):
        trouble = cell[1:] if cell.startswith(UNUSABLE) else f"the error {cell}"
        raise BadInput(f"A cell holds {trouble}. Open the file in a spreadsheet, mend it and save.")
    if isinstance(cell, Dressed) and (param.kind is int or param.name in LABELLED):
        cell = cell.bare
    # The apostrophe with which an export keeps text from being run as a formula.
    cell = re.sub(r"^'(?=\s*[-=+@])", "", cell)
    if param.kind is int:
        return re.sub(r"^([+−-]?)(\d+|[\d,]+(?=\.))(?:[.,]00?)?\s?%?$", r"\1\2", cell)
    if param.name in LABELLED:  # here a comma parts dice
        return re.sub(r"^(\d+)\.00?$", r"\1", cell)
    if param.kind is Typed.MONEY:
        return re.sub(r"(?<=\d)[.,]00(?!\d)", "", cell)
    if param.kind is Typed.SPAN and (found := re.fullmatch(r"(\d+):(\d\d)(?::(\d\d))?", cell)):
        return f"{found[1]}h {found[2]}m {found[3] or 0}s"
    return cell
