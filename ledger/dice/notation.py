"""Sums of numbers and dice: `3D6 + 2`, `d%`, `4d6kh3`, `1+2d20kl1`."""

import re
from typing import NamedTuple

from ledger.base import limits
from ledger.base.errors import BadInput
from ledger.base.names import quoted

_TERM = re.compile(r"\s*([+-]?)\s*(?:(\d{0,18})d(\d{1,18}|%)(?:k([hl])(\d{0,18}))?|(\d{1,18}))\s*", re.ASCII)


class Term(NamedTuple):
    """So many dice, or with no sides a plain number."""

    sign: int
    number: int
    sides: int = 0
    keep: int = 0
    keep_lowest: bool = False

    def kept(self, faces: list[int]) -> list[int]:
        return sorted(faces, reverse=not self.keep_lowest)[: self.keep] if self.keep else faces

    def __str__(self) -> str:
        keep = f"k{'l' if self.keep_lowest else 'h'}{self.keep}" if self.keep else ""
        return f"{self.number}d{self.sides}{keep}" if self.sides else str(self.number)


def parse_dice(text: str) -> list[Term]:
    plain = text.lower().replace("−", "-").replace("–", "-")
    terms: list[Term] = []
    place = 0
    while place < len(plain) or not terms:
        found = _TERM.match(plain, place)
        if not found or (terms and not found[1]):
            raise BadInput(f'{quoted(text)} is not dice notation. Write it like "3d6 + 2", d% or 4d6kh3.')
        terms.append(_term(found))
        place = found.end()
    if len(terms) > limits.DICE or sum(term.number for term in terms if term.sides) > limits.DICE:
        raise BadInput(f"{quoted(text)} is too many dice. The limit is {limits.DICE:,} in one roll.")
    return terms


def _term(found: re.Match[str]) -> Term:
    sign = -1 if found[1] == "-" else 1
    if found[6]:
        if int(found[6]) > limits.NUMBER:
            raise BadInput(f"{found[6]} is past the limit of {limits.NUMBER:,}.")
        return Term(sign, int(found[6]))
    count, sides = int(found[2] or 1), 100 if found[3] == "%" else int(found[3])
    keep = int(found[5] or 1) if found[4] else 0
    if count < 1 or not 1 <= sides <= limits.SIDES:
        raise BadInput(
            f"{found[0].strip()} cannot be rolled. Use 1 or more dice of 1 to {limits.SIDES:,} sides."
        )
    if found[4] and not 1 <= keep <= count:
        raise BadInput(f"{found[0].strip()} keeps {keep} of {count} dice. Keep from 1 to {count}.")
    return Term(sign, count, sides, keep, found[4] == "l")


def write_dice(terms: list[Term]) -> str:
    text = " ".join(f"{'+' if term.sign > 0 else '-'} {term}" for term in terms)
    return text[2:] if terms[0].sign > 0 else f"-{text[2:]}"
