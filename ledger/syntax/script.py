"""A `.play` script: one command a line."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from ledger.base.errors import BadInput
from ledger.base.files import fingerprint
from ledger.model.commands import Command
from ledger.syntax.catalogue import CATALOGUE
from ledger.syntax.line import Line
from ledger.syntax.words import join, split

_NOT_IN_SCRIPTS = ("ask", "dry_run", "file")
_MOST_SHOWN = 20


class ScriptLine(NamedTuple):
    place: str  # in the file
    words: list[str]
    line: Line


class Script(NamedTuple):
    lines: list[ScriptLine]
    source: str  # the same for two scripts that differ only in comments, quoting, layout or questions

    @property
    def starts_campaign(self) -> bool:
        first = self.lines[0].line.model
        return issubclass(first, Command) and first.starts_campaign


def rows_of(text: str) -> Iterator[tuple[int, str]]:
    """With their line numbers. A backslash after a space carries a command on to the next line."""
    begun: list[tuple[int, str]] = []
    for number, row in enumerate(f"{text}\n".split("\n"), 1):
        carries = re.search(r"\s\\\s*$", row) and not row.lstrip().startswith("#")
        begun.append((number, row.rstrip()[:-1] if carries else row))
        if not carries:
            yield begun[0][0], "".join(part for _, part in begun)
            begun = []


def parse_script(text: str, name: str = "script") -> Script:
    """Every line that cannot be read is reported in one error."""
    lines, troubles = [], []
    for number, row in rows_of(text):
        place = f"{name}, line {number}"
        try:
            if words := split(row):
                words = words[1:] if words[0] == "campaign" else words
                lines.append(ScriptLine(place, words, _allowed(CATALOGUE.parse(words))))
        except BadInput as error:
            troubles.append(f"{place}: {error}")
            if len(troubles) == _MOST_SHOWN:
                troubles.append("Later lines were not read.")
                break
    if troubles:
        raise BadInput("\n".join(troubles))
    if not lines:
        raise BadInput(f"{name} holds no commands. Write one a line, without the word campaign.")
    recording = (join(words) for _, words, line in lines if issubclass(line.model, Command))
    return Script(lines, fingerprint("script", "\n".join(recording)))


def _allowed(line: Line) -> Line:
    if not line.model.in_scripts:
        raise BadInput(f"{line.model.stored_name} cannot be part of a script. Run it by itself.")
    for name in _NOT_IN_SCRIPTS:
        if name in line.texts:
            raise BadInput(f"--{name.replace('_', '-')} cannot be used inside a script. Leave it out.")
    return line
