"""A `.play` script: one command a line."""

from typing import NamedTuple

from ledger.errors import BadInput
from ledger.kernel.command import Query
from ledger.syntax.files import fingerprint
from ledger.syntax.line import Line
from ledger.syntax.words import join, split

_NOT_IN_SCRIPTS = ("ask", "dry_run", "file")
_MOST_SHOWN = 20


class Script(NamedTuple):
    lines: list[tuple[str, Line]]  # each with its place in the file
    source: str  # the same for two scripts that differ only in comments, quoting or layout

    @property
    def starts_campaign(self) -> bool:
        return self.lines[0][1].form.stored_name == "init"


def parse_script(text: str, name: str = "script") -> Script:
    """Every line that cannot be read is reported in one error."""
    lines, troubles, plain = [], [], []
    for number, row in enumerate(text.split("\n"), 1):
        place = f"{name}, line {number}"
        try:
            if words := split(row):
                words = words[1:] if words[0] == "campaign" else words
                lines.append((place, _recordable(Line.parse(words))))
                plain.append(join(words))
        except BadInput as error:
            troubles.append(f"{place}: {error}")
            if len(troubles) == _MOST_SHOWN:
                troubles.append("Later lines were not read.")
                break
    if troubles:
        raise BadInput("\n".join(troubles))
    if not lines:
        raise BadInput(f"{name} holds no commands. Write one a line, without the word campaign.")
    return Script(lines, fingerprint("script", "\n".join(plain)))


def _recordable(line: Line) -> Line:
    if issubclass(line.form, Query) or line.form.stored_name in ("undo", "redo"):
        raise BadInput(f"{line.form.stored_name} cannot be part of a script. Run it by itself.")
    for name in _NOT_IN_SCRIPTS:
        if name in line.texts:
            raise BadInput(f"--{name.replace('_', '-')} cannot be used inside a script. Leave it out.")
    return line
