"""Rolls that no rule asked for."""

from collections.abc import Callable
from operator import add, floordiv, mul, sub
from typing import Self

from ledger.base import limits
from ledger.base.actions import Action
from ledger.base.dice.notation import COMPARISONS, Dice, Expression, Node, dice_in, parse_dice
from ledger.base.errors import BadInput
from ledger.base.names import quoted
from ledger.base.wording import counted, faces
from ledger.model.commands import Command, Text, Who, argument, option
from ledger.model.state import State
from ledger.model.table import Table

_FUDGE = {"minus": -1, "blank": 0, "plus": 1}
_FUDGE_SPELLINGS = {"-": "minus", "-1": "minus", "0": "blank", "+": "plus", "1": "plus", "+1": "plus"}
_SIGNS: dict[str, Callable[[int, int], int]] = {"+": add, "-": sub, "*": mul, "/": floordiv}
_LARGEST = limits.NUMBER * limits.DICE * 10


def _fudge_face(text: str) -> str:
    if (face := _FUDGE_SPELLINGS.get(text, text.lower())) not in _FUDGE:
        raise BadInput(f"A Fudge die shows +, 0 or -, not {quoted(text)}.")
    return face


def _combined(value: int, sign: str, other: int) -> int:
    if sign == "/" and not other:
        raise BadInput("That divides by zero. Check the expression.")
    value = _SIGNS[sign](value, other)
    if abs(value) > _LARGEST:
        raise BadInput(f"That comes to more than the limit of {_LARGEST:,}.")
    return value


def _ends(node: Node) -> tuple[int, int]:
    """No total lies outside these."""
    if isinstance(node, int):
        return node, node
    if isinstance(node, Dice):
        count = node.keep or node.number
        highest = count * node.sides * (limits.DICE if node.explodes else 1)
        return (count, highest) if node.sides else (-count, count)
    low = high = int(not node.is_sum)
    for sign, part in node.parts:
        ends = _ends(part)
        others = [end for end in (*ends, *[-1, 1] * (min(ends) < 1)) if end] if sign == "/" else ends
        corners = [_combined(each, sign, other) for each in (low, high) for other in others]
        low, high = min(corners), max(corners)
    return low, high


class _Throw:
    """Dice that are rolled again, or explode, come after the first throw of their term."""

    def __init__(self, t: Table) -> None:
        self._t, self._left = t, limits.DICE

    def _roll(self, count: int, sides: int) -> list[int]:
        self._left -= count
        if self._left < 0:
            raise BadInput(f"That took more than the limit of {limits.DICE:,} dice. Roll fewer.")
        if sides:
            return self._t.roll("roll", count, sides)
        return [_FUDGE[self._t.draw("roll", list(_FUDGE), _fudge_face)] for _ in range(count)]

    def dice(self, dice: Dice) -> tuple[list[int], str]:
        rolled, again = self._roll(dice.number, dice.sides), []
        for index in range(len(rolled)) if dice.reroll else ():
            while rolled[index] == dice.reroll:
                again.append(rolled[index])
                (rolled[index],) = self._roll(1, dice.sides)
                if dice.once:
                    break
        latest = rolled
        while dice.explodes and (count := latest.count(dice.sides)):
            rolled = rolled + (latest := self._roll(count, dice.sides))
        kept = dice.kept(rolled)
        remarks = f", having rolled again for {faces(again)}" * bool(again)
        remarks += f", keeping {faces(kept)}" * bool(dice.keep)
        return kept, f"{dice} ({faces(rolled)}{remarks})"

    def value(self, node: Node, nested: bool = False) -> tuple[int, str]:
        if isinstance(node, int):
            return node, str(node)
        if isinstance(node, Dice):
            kept, shown = self.dice(node)
            return sum(kept), shown
        total, words = int(not node.is_sum), []
        for sign, part in node.parts:
            value, shown = self.value(part, True)
            total = _combined(total, sign, value)
            words.append(f"{sign} {shown}")
        shown = " ".join(words).removeprefix("+ ").removeprefix("* ")
        return total, f"({shown})" if nested and node.is_sum else shown

    def once(self, expression: Expression) -> tuple[int, bool | None]:
        """Its total, and whether that passes."""
        sign, target = expression.test or ("", 0)
        if pool := expression.pool:
            kept, shown = self.dice(pool)
            total = sum(COMPARISONS[sign](face, target) for face in kept)
            self._t.say(f"{shown} {sign} {target}: {counted(total, 'success', 'successes')}")
            return total, None
        total, shown = self.value(expression.value)
        passes = COMPARISONS[sign](total, target) if sign else None
        rounded = ", rounded down" * ("/" in shown)
        self._t.say(
            f"{shown} = {total}{rounded}"
            + f", against {sign} {target}: {_VERDICTS[bool(passes)]}" * bool(sign)
        )
        return total, passes


_VERDICTS = ("failure", "success")


class Roll(Command, name="roll"):
    """Roll any dice, or record a roll made at the table."""

    example = 'roll "3d6 + 2" --by Bran --dice 4,2,6'
    title = "Roll of {expression}[ by {by}]"
    reveals_no_sheet = True
    dice = {"roll": "every die of the expression, in order"}
    results = {"roll": "the total"}
    expression: Text = argument('Numbers and dice: "3d6 + 2", d%, 4d6kh3, 4dF, "6d10>=6".')
    by: Who | None = option("Who rolled.", None)

    def resolve(self, state: State) -> Self:
        return self.model_copy(update={"expression": str(parse_dice(self.expression))})

    def decide(self, t: Table) -> None:
        expression = parse_dice(self.expression)
        if any(each.sides == 66 for each in dice_in(expression.value)):
            t.warn(
                "That is a die of 66 sides.",
                Action("For a table read with two d6", "roll", {"expression": "d6*10 + d6"}),
            )
        low, high = (0, expression.pool.number) if expression.pool else _ends(expression.value)
        if expression.times == 1 and (total := t.result_number("roll", low, high)) is not None:
            t.say(f"Total {total}.")
            test = None if expression.pool else expression.test
            thrown = [(total, COMPARISONS[test[0]](total, test[1]) if test else None)]
        else:
            throw = _Throw(t)
            thrown = [throw.once(expression) for _ in range(expression.times)]
        t.report(total=sum(total for total, _ in thrown))
        if len(thrown) > 1:
            t.report(totals=[total for total, _ in thrown], outcome=faces([total for total, _ in thrown]))
        elif thrown[0][1] is not None:
            t.report(outcome=_VERDICTS[thrown[0][1]])
