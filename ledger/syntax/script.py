"""A `.play` script: one command a line."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from ledger.base import limits
from ledger.base.errors import BadInput
from ledger.base.files import fingerprint
from ledger.model.commands import Command
from ledger.syntax.catalogue import CATALOGUE
from ledger.syntax.line import Line
from ledger.syntax.words import join, split

_NOT_IN_SCRIPTS = ("ask", "dry_run", "file")


class ScriptLine(NamedTuple):
    order: int
    place: str  # in the file
    text: str
    line: Line


class Script(NamedTuple):
    lines: list[ScriptLine]
    source: str  # the same for two scripts that differ only in comments, quoting, layout or questions
    unread: list[tuple[int, str, BadInput]]  # each with its number and place

    @property
    def starts_campaign(self) -> bool:
        return bool(self.lines) and self.lines[0].line.model.starts_campaign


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
    lines, unread = [], []
    for number, row in rows_of(text):
        place = f"{name}, line {number}"
        try:
            if read := read_row(split(row)):
                words, line = read
                lines.append(ScriptLine(number, place, join(words), line))
        except BadInput as error:
            unread.append((number, place, error))
            if len(unread) > limits.ERRORS:
                break
    if not lines and not unread:
        raise BadInput(f"{name} holds no commands. Write one a line, without the word campaign.")
    recording = (text for *_, text, line in lines if issubclass(line.model, Command) or line.plays_routine)
    return Script(lines, fingerprint("script", "\n".join(recording)), unread)


def read_row(words: list[str], *, recording: bool = False) -> tuple[list[str], Line] | None:
    """None for a blank line or a comment."""
    if not words:
        return None
    line = CATALOGUE.parse(words := words[1:] if words[0] == "campaign" else words)
    if not line.model.in_scripts or (recording and not issubclass(line.model, Command)):
        raise BadInput(
            f"{line.model.stored_name} cannot be part of a {'session' if recording else 'script'}. Run it by itself."
        )
    for name in _NOT_IN_SCRIPTS:
        if name in line.texts:
            raise BadInput(f"--{name.replace('_', '-')} cannot be used inside a script. Leave it out.")
    return words, line
