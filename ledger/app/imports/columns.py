"""Which column of a spreadsheet feeds which field of a command."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ledger.app.imports.cells import LABELLED, cell_text
from ledger.app.imports.spreadsheets import Grid
from ledger.app.imports.values import is_a_name
from ledger.base.errors import BadInput
from ledger.base.names import fold, quoted, suggestion
from ledger.base.wording import listed
from ledger.model.commands import Typed
from ledger.model.params import Param, params_of
from ledger.model.state import State
from ledger.syntax.line import Line
from ledger.syntax.options import RECORDING

_COMMON = (*LABELLED, "on", "session", "before", "note", "gm_note", "thread", "secret", "known_to", "force")
_FOR_CHARACTER = ("character", "character name", "name", "who", "pc")
_ALIASES = {
    "note": ("notes", "comment", "comments", "reason"),
    "gm_note": ("gm notes", "gms note", "gms notes", "dm note", "dm notes", "secret note", "secret notes"),
    "known_to": ("known by",),
}
# Left out, such a column might make public what the GM meant to hide.
_OF_SECRECY = re.compile(
    r"\b(secre(ts?|cy)|hid(e|den)|private|public|visib\w+|known|seen by|audience|spoilers?|threads?|[gd]m ?(only|notes?))\b"
)


class Target(NamedTuple):
    param: Param
    key: str = ""  # `aura` in `attr.aura`


class Columns:
    """The fields of the `--as` command, by the headers that name them."""

    def __init__(self, template: Line, mappings: Sequence[str]) -> None:
        self._template = template
        self._own = params_of(template.model)
        common = {param.name: param for param in RECORDING if param.name in _COMMON}
        self._fields = {
            fold(word): param
            for param in (*common.values(), *self._own)
            for word in (param.name, param.flag)
            if word
        }
        self.own_date = self._fields.get("date") or self._fields.get("at")
        self._aliases = {word: common[name] for name, words in _ALIASES.items() for word in words}
        self._aliases["date"] = self.own_date or common["on"]
        people = [param for param in self._own if param.kind in (Typed.WHO, Typed.OWNER)]
        people = [param for param in people if not self._fixed(param)] or people
        people = [param for param in people if param.required] or people
        if len(people) == 1 or template.model.claims_name:
            self._aliases |= dict.fromkeys(_FOR_CHARACTER, (people or self._own)[0])
        self._mapped = dict(map(self._mapping, mappings))

    def _fixed(self, param: Param) -> bool:
        """An argument in --as holds for every row. An option there is only a default."""
        return not param.flag and not param.many and param.name in self._template.texts

    def _mapping(self, text: str) -> tuple[str, Target | None]:
        column, sign, field = text.rpartition("=")
        if not sign or not column.strip():
            raise BadInput(f'--map takes "Column=field", not {quoted(text)}.')
        target = self._named(field)
        if field.strip() and target is None:
            advice = suggestion(field, self._fields)
            raise BadInput(f"{self._template.model.stored_name} has no field {quoted(field)}.{advice}")
        return fold(column), target

    def _named(self, header: str) -> Target | None:
        name = fold(header.strip().rstrip(":?*"))
        found = [param for param in (self._fields.get(name), self._aliases.get(name)) if param]
        if found:
            return Target(min(found, key=self._fixed))
        for gap in re.finditer(r"[\s.:_-]+", header[:200]):
            param = self._fields.get(fold(header[: gap.start()]))
            if param and (param.key or param.name in LABELLED) and header[gap.end() :]:
                return Target(param, header[gap.end() :])
        return None

    def _is_known(self, header: str) -> bool:
        """It names a field, or --map leaves it out."""
        return fold(header) in self._mapped or self._named(header) is not None

    def score(self, cells: list[str]) -> int:
        return len({fold(cell) for cell in cells if cell and self._is_known(cell)})

    def targets(self, headers: list[str]) -> list[Target | None]:
        """One for each column, once the header is known to be usable."""
        shown = f"Its columns are {listed(quoted(header) for header in headers[:30] if header)}."
        for column in self._mapped.keys() - set(map(fold, headers)):
            raise BadInput(f"--map names the column {quoted(column)}, which the header lacks. {shown}")
        targets = [self._mapped.get(fold(header), self._named(header)) for header in headers]
        fed: dict[tuple[str, str], str] = {}
        for header, target in zip(headers, targets, strict=True):
            if target is None:
                continue
            param = target.param
            given_twice = f'give {param.flag or param.name}. Leave the column out with --map "{header}=".'
            if self._fixed(param):
                raise BadInput(f"Both --as and the column {quoted(header)} {given_twice}")
            if (other := fed.get((param.name, fold(target.key)))) and (target.key or not param.many):
                raise BadInput(f"The columns {quoted(other)} and {quoted(header)} both {given_twice}")
            fed[param.name, fold(target.key)] = header
        given = {name for name, _ in fed} | self._template.texts.keys()
        if lacking := [param.name for param in self._own if param.required and param.name not in given]:
            raise BadInput(
                f"No column gives {listed(lacking)}, which {self._template.model.stored_name} needs. {shown} "
                f'Name one with --map "Column={lacking[0]}", or add a header row.'
            )
        if not fed:
            raise BadInput(f'No column names a field. {shown} Add a header row, or use --map "Column=field".')
        return targets

    def left_out(self, grid: Grid) -> Iterator[str]:
        """The filled columns that feed nothing, each with a way to use it."""
        for index, header in enumerate(grid.header.texts):
            if self._is_known(header) or not any(any(row.texts[index : index + 1]) for row in grid.rows):
                continue
            if _OF_SECRECY.search(fold(header)):
                raise BadInput(
                    f"The column {quoted(header)} may say who is to know a row. Say what it holds with "
                    f'--map "{header}=secret", or known-to, gm-note or thread. To leave it out: --map "{header}=".'
                )
            keyed = [f"{param.flag[2:]}.{fold(header)}" for param in self._own if param.key is str]
            ways = " or ".join(f'--map "{header}={field}"' for field in keyed[:2] or ["FIELD"])
            named = f"The column {quoted(header)}: to use it, add {ways}"
            yield named if header else f"Column {index + 1}, which has no header"


def row_texts(targets: list[Target | None], cells: list[str], state: State) -> dict[str, list[str]]:
    """A row's filled cells as the texts of a line."""
    texts: dict[str, list[str]] = {}
    for target, shown in zip(targets, cells, strict=False):
        if not (target and shown):
            continue
        param, key = target
        cell = cell_text(shown, param)
        if key:
            values = [f"{key}={cell}"]
        elif param.many and param.kind is not Typed.TEXT and not is_a_name(cell, state):
            values = [part.strip() for part in re.split("[;,\n]", cell) if part.strip()]
        else:
            values = [cell]
        texts.setdefault(param.name, []).extend(values)
    return {name: values for name, values in texts.items() if values}
