"""Which column of a spreadsheet feeds which field of a command."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ledger.app.imports.cells import LABELLED, cell_text
from ledger.app.imports.spreadsheets import Grid
from ledger.app.imports.sums import Tally, column_doubts, row_sum
from ledger.app.imports.values import is_a_name
from ledger.base.errors import BadInput
from ledger.base.names import fold, match, quoted, suggestion
from ledger.base.wording import listed
from ledger.model.coins import all_coins
from ledger.model.commands import Typed
from ledger.model.money import Coins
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
    tally: Tally = Tally()  # of money


class Columns:
    """The fields of the `--as` command, by the headers that name them."""

    def __init__(self, template: Line, mappings: Sequence[str], coins: Coins, *, paired: bool) -> None:
        self._template, self._coins, self._paired = template, coins, paired
        self._own = params_of(template.model)
        self._amount = next(
            (each for each in self._own if each.kind is Typed.MONEY and not (each.flag or self._fixed(each))),
            None,
        )
        common = {param.name: param for param in RECORDING if param.name in _COMMON}
        params = (*common.values(), *self._own)
        self._fields = {fold(word): param for param in params for word in (param.name, param.flag) if word}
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
        if target and target.param.kind is Typed.MONEY:
            said, (coin, way, names_coin) = Tally.of(column, self._coins) or Tally(), target.tally
            target = target._replace(
                tally=Tally(coin or said.coin, way or said.way * self._paired, names_coin)
            )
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
        if self._amount and (tally := Tally.of(name, self._coins, wholly=True)):
            return Target(self._amount, tally=tally)
        keyed = [field for field, keys in self._template.model.known_keys.items() if match(name, keys)]
        return Target(self._fields[fold(keyed[0])], name) if len(keyed) == 1 else None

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
        targets = self._without_repeats(headers, targets)
        fed: dict[tuple[str, object], str] = {}
        for header, target in zip(headers, targets, strict=True):
            if target is None:
                continue
            param, part = target.param, (fold(target.key), target.tally)
            given_twice = f'give {param.flag or param.name}. Leave the column out with --map "{header}=".'
            if self._fixed(param):
                raise BadInput(f"Both --as and the column {quoted(header)} {given_twice}")
            if (other := fed.get((param.name, part))) and (target.key or not param.many):
                raise BadInput(f"The columns {quoted(other)} and {quoted(header)} both {given_twice}")
            fed[param.name, part] = header
        given = {name for name, _ in fed} | self._template.texts.keys()
        if lacking := [param.name for param in self._own if param.required and param.name not in given]:
            raise BadInput(
                f"No column gives {listed(lacking)}, which {self._template.model.stored_name} needs. {shown} "
                f'Name one with --map "Column={lacking[0]}", or add a header row.'
            )
        if not fed:
            raise BadInput(f'No column names a field. {shown} Add a header row, or use --map "Column=field".')
        return targets

    def _without_repeats(self, headers: list[str], targets: list[Target | None]) -> list[Target | None]:
        """Beside a whole amount, a column for a coin may only say the same again."""
        money = {place: each for place, each in enumerate(targets) if each and each.param is self._amount}
        guessed = {place for place in money if fold(headers[place]) not in (*self._mapped, *self._fields)}
        if all(any(each.tally) for place, each in money.items() if place not in guessed):
            sums = [each.tally for each in money.values() if not each.tally.names_coin]
            guessed = {place for place in guessed if len(sums) > 1 and not any(money[place].tally)}
        return [
            None if place in guessed and not money[place].tally.names_coin else each
            for place, each in enumerate(targets)
        ]

    def doubts(self, grid: Grid, targets: list[Target | None]) -> Iterator[str]:
        """What a column of money may not mean."""
        by_row = any(each and each.tally.names_coin for each in targets)
        for index, (header, target) in enumerate(zip(grid.header.texts, targets, strict=True)):
            if target and target.param is self._amount:
                yield from column_doubts(
                    header, target.tally, _column(grid, index), {} if by_row else self._coins
                )

    def left_out(self, grid: Grid, targets: list[Target | None]) -> Iterator[str]:
        """The filled columns that feed nothing, each with a way to use it."""
        for index, header in enumerate(grid.header.texts):
            if targets[index] or fold(header) in self._mapped or not any(_column(grid, index)):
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


def _column(grid: Grid, index: int) -> Iterator[str]:
    return (cell for row in grid.rows for cell in row.texts[index : index + 1])


def row_texts(
    targets: list[Target | None], cells: list[str], state: State, verb: str
) -> dict[str, list[str]]:
    """A row's filled cells as the texts of a line."""
    texts: dict[str, list[str]] = {}
    sums: dict[str, list[tuple[Tally, str]]] = {}
    for target, shown in zip(targets, cells, strict=False):
        if not (target and shown):
            continue
        param, key, tally = target
        cell = cell_text(shown, param)
        if param.kind is Typed.MONEY:
            sums.setdefault(param.name, []).append((tally, cell))
            continue
        if key:
            values = [f"{key}={cell}"]
        elif param.many and param.kind is not Typed.TEXT and not is_a_name(cell, state):
            values = [part.strip() for part in re.split("[;,\n]", cell) if part.strip()]
        else:
            values = [cell]
        texts.setdefault(param.name, []).extend(values)
    for name, parts in sums.items():
        texts[name] = list(filter(None, [row_sum(parts, all_coins(state), verb)]))
    return {name: values for name, values in texts.items() if values}
