"""The 50 cards of a Deck of Fate. A card is known by suit and value: `fire-6`."""

from collections.abc import Sequence
from functools import cache
from typing import Literal, NamedTuple

from ledger.game import BadInput, fold, quoted

Aspect = Literal["yin", "yang"]
Element = Literal["earth", "air", "fire", "water"]

ASPECTS: tuple[Aspect, ...] = ("yin", "yang")
OPPOSITE: dict[Aspect, Aspect] = {"yin": "yang", "yang": "yin"}
ELEMENTS: tuple[Element, ...] = ("earth", "air", "fire", "water")
SUITS = (*ELEMENTS, "primal", "arcana")


class Trigram(NamedTuple):
    name: str
    aspect: Aspect
    elements: tuple[Element, ...]
    arcanum: str


TRIGRAMS = {
    1: Trigram("earth", "yin", ("earth",), "world"),
    2: Trigram("mountain", "yang", ("earth", "fire"), "emperor"),
    3: Trigram("water", "yin", ("water",), "moon"),
    4: Trigram("wind", "yin", ("air", "water"), "high priestess"),
    5: Trigram("thunder", "yang", ("air", "fire"), "hierophant"),
    6: Trigram("fire", "yang", ("fire",), "sun"),
    7: Trigram("lake", "yin", ("earth", "water"), "empress"),
    8: Trigram("air", "yang", ("air",), "star"),
}


class Card(NamedTuple):
    name: str
    value: int
    aspect: Aspect
    elements: tuple[Element, ...]

    def __str__(self) -> str:
        return f"{self.name} ({self.aspect}; {', '.join(self.elements)})"


ORDINARY = {
    f"{suit}-{value}": Card(
        f"{suit}-{value}",
        value,
        trigram.aspect,
        tuple(each for each in ELEMENTS if each == suit or each in trigram.elements),
    )
    for suit in SUITS
    for value, trigram in TRIGRAMS.items()
}
SPECIAL: dict[str, Aspect] = {"yin": "yin", "yang": "yang"}
ALL_CARDS = (*ORDINARY, *SPECIAL)


def combined(names: Sequence[str]) -> Card:
    """Cards joined by Strength of stone count as one, with the first one's aspect."""
    cards = [ORDINARY[name] for name in names]
    elements = tuple(each for each in ELEMENTS if any(each in card.elements for card in cards))
    return Card(" + ".join(names), sum(card.value for card in cards), cards[0].aspect, elements)


@cache
def _spellings() -> dict[str, str]:
    spellings = {name: name for name in SPECIAL}
    for value, trigram in TRIGRAMS.items():
        spellings[trigram.arcanum] = spellings[f"the {trigram.arcanum}"] = f"arcana-{value}"
        for suit in SUITS:
            for spelling in (f"{suit} {value}", f"{suit}{value}", f"{suit} {trigram.name}"):
                spellings[spelling] = f"{suit}-{value}"
    return spellings


def read_card(text: str) -> str:
    """`fire-6`, `Fire6`, `primal-lake` or `the-sun`."""
    if (name := _spellings().get(fold(text))) is None:
        raise BadInput(
            f"{quoted(text)} is not a card. Write yin, yang, or a suit and value (1 to 8), as in fire-6. "
            f"The suits are {', '.join(SUITS)}."
        )
    return name
