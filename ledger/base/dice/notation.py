"""Dice as other rollers write them: `3d6 + 2`, `4d6dl1`, `3d6!`, `4dF`, `(2d6+6)*5`, `6d10>=6`, `6x4d6kh3`."""

import operator
import re
from collections.abc import Iterator
from typing import NamedTuple

from ledger.base import limits
from ledger.base.errors import BadInput
from ledger.base.names import quoted

COMPARISONS = {">=": operator.ge, "<=": operator.le, ">": operator.gt, "<": operator.lt, "=": operator.eq}
_DICE = re.compile(
    r"(?P<count>\d{0,18})d(?P<sides>\d{1,18}|%|f)(?P<explodes>!)?(?:r(?P<once>o)?(?P<reroll>\d{1,18}))?"
    r"(?:(?P<pick>k[hl]?|d[hl]?)(?P<picked>\d{0,18}))?",
    re.ASCII,
)
_TOKEN = re.compile(rf"\s*({_DICE.pattern}|\d{{1,18}}(?!\d)|[<>]=?|[-+*/x()=])\s*", re.ASCII)
_SIGNS = str.maketrans({"−": "-", "–": "-", "×": "*", "÷": "/", "≥": ">=", "≤": "<="})


class Dice(NamedTuple):
    number: int
    sides: int  # 0 for Fudge dice
    keep: int = 0
    keep_lowest: bool = False
    explodes: bool = False
    reroll: int = 0  # a face that is rolled again
    once: bool = False

    def kept(self, faces: list[int]) -> list[int]:
        return sorted(faces, reverse=not self.keep_lowest)[: self.keep] if self.keep else faces

    def __str__(self) -> str:
        reroll = f"r{'o' * self.once}{self.reroll}" if self.reroll else ""
        keep = f"k{'l' if self.keep_lowest else 'h'}{self.keep}" if self.keep else ""
        return f"{self.number}d{self.sides or 'F'}{'!' * self.explodes}{reroll}{keep}"


class Chain(NamedTuple):
    """Terms that are added and taken away, or else multiplied and divided, from the left."""

    parts: tuple[tuple[str, "Node"], ...]

    @property
    def is_sum(self) -> bool:
        return self.parts[0][0] in "+-"


Node = int | Dice | Chain


class Expression(NamedTuple):
    value: Chain
    times: int = 1
    test: tuple[str, int] | None = None

    @property
    def pool(self) -> Dice | None:
        """The dice that a test counts one by one. Any other expression is tested as a whole."""
        (sign, first), *rest = self.value.parts
        is_alone = self.test and sign == "+" and not rest
        return first if is_alone and isinstance(first, Dice) and first.number > 1 else None

    def __str__(self) -> str:
        test = f" {self.test[0]} {self.test[1]}" if self.test else ""
        return f"{self.times}x" * (self.times > 1) + written(self.value) + test


def written(node: Node, nested: bool = False) -> str:
    if not isinstance(node, Chain):
        return str(node)
    text = " ".join(f"{sign} {written(part, True)}" for sign, part in node.parts)
    text = f"-{text[2:]}" if text[0] == "-" else text[2:]
    return f"({text})" if nested and node.is_sum else text


def dice_in(node: Node) -> Iterator[Dice]:
    if isinstance(node, Dice):
        yield node
    elif isinstance(node, Chain):
        for _, part in node.parts:
            yield from dice_in(part)


def parse_dice(text: str) -> Expression:
    expression = _Parser(text).expression()
    if expression.times * max(1, sum(each.number for each in dice_in(expression.value))) > limits.DICE:
        raise BadInput(f"{quoted(text)} is too many dice. The limit is {limits.DICE:,} in one roll.")
    return expression


class _Parser:
    def __init__(self, text: str) -> None:
        self._text, self._tokens, place = text, [], 0
        plain = text.lower().translate(_SIGNS)
        while place < len(plain):
            if not (found := _TOKEN.match(plain, place)):
                raise self._nonsense()
            self._tokens.append(found[1])
            place = found.end()
        if len(self._tokens) > 2 * limits.DICE or self._tokens.count("(") > limits.NESTING:
            raise BadInput(
                f"{quoted(text)} is too long. The limit is {limits.DICE:,} terms and {limits.NESTING} brackets."
            )
        self._tokens.reverse()

    def _nonsense(self) -> BadInput:
        return BadInput(
            f'{quoted(self._text)} is not dice notation. Write it like "3d6 + 2", d%, 4d6kh3 or 6d10>=6.'
        )

    def _take(self, *wanted: str) -> str:
        return self._tokens.pop() if self._tokens and self._tokens[-1] in wanted else ""

    def _number(self) -> int:
        if not self._tokens or not self._tokens[-1].isdecimal():
            raise self._nonsense()
        if (number := int(self._tokens.pop())) > limits.NUMBER:
            raise BadInput(f"{number} is past the limit of {limits.NUMBER:,}.")
        return number

    def expression(self) -> Expression:
        times = 1
        if len(self._tokens) > 2 and self._tokens[-1].isdecimal() and self._tokens[-2] == "x":
            times, _ = self._number(), self._take("x")
        value = self._sum()
        comparison = self._take(*COMPARISONS)
        test = (comparison, (-1 if self._take("-") else 1) * self._number()) if comparison else None
        if self._tokens or not times:
            raise self._nonsense()
        return Expression(value, times, test)

    def _sum(self) -> Chain:
        parts = [(self._take("+", "-") or "+", self._product())]
        while sign := self._take("+", "-"):
            parts.append((sign, self._product()))
        return Chain(tuple(parts))

    def _product(self) -> Node:
        parts = [("*", self._atom())]
        while sign := self._take("*", "x", "/"):
            parts.append((sign.replace("x", "*"), self._atom()))
        return Chain(tuple(parts)) if len(parts) > 1 else parts[0][1]

    def _atom(self) -> Node:
        if self._take("("):
            inner = self._sum()
            if not self._take(")"):
                raise self._nonsense()
            return inner
        if self._tokens and (found := _DICE.fullmatch(self._tokens[-1])):
            self._tokens.pop()
            return _dice(found)
        return self._number()


def _dice(found: re.Match[str]) -> Dice:
    count, fudge = int(found["count"] or 1), found["sides"] == "f"
    sides = 0 if fudge else 100 if found["sides"] == "%" else int(found["sides"])
    pick, picked, reroll = found["pick"] or "", int(found["picked"] or 1), int(found["reroll"] or 0)
    keep = (count - picked if pick[0] == "d" else picked) if pick else 0
    if count < 1 or not (fudge or 1 <= sides <= limits.SIDES):
        raise BadInput(f"{found[0]} cannot be rolled. Use 1 or more dice of 1 to {limits.SIDES:,} sides.")
    if pick and not 1 <= keep <= count:
        raise BadInput(f"{found[0]} keeps {keep} of {count} dice. Keep from 1 to {count}.")
    if (found["explodes"] or found["reroll"]) and not (sides > 1 and reroll <= sides):
        raise BadInput(
            f"{found[0]} cannot be rolled again like that. Use a die of 2 or more sides, and a face that it has."
        )
    return Dice(
        count, sides, keep, pick in ("kl", "dh"), bool(found["explodes"]), reroll, bool(found["once"])
    )
