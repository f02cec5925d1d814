"""The cards of the Deck of Consequences, and what they mean (§11, §66)."""

import re

from ledger.game import BadInput, fold, quoted

SUITS = {"Hearts": "♥", "Spades": "♠", "Clubs": "♣", "Diamonds": "♦"}
RANKS = (*map(str, range(2, 11)), "Jack", "Queen", "King", "Ace")
CARDS = tuple(f"{rank} of {suit}" for suit in SUITS for rank in RANKS)
JOKERS = {"Red Joker": "a catastrophe", "Black Joker": "help now, at a lasting cost"}
SEVERITIES = dict(
    zip(
        RANKS,
        ["subtle"] * 3 + ["minor"] * 3 + ["moderate"] * 3 + ["major"] * 3 + ["scene-altering"],
        strict=True,
    )
)
# By the suit that means harm, on which the SRD's two chapters differ.
THEMES = {
    "spades": {"Hearts": "social", "Spades": "physical", "Clubs": "resource", "Diamonds": "arcane"},
    "clubs": {"Hearts": "social", "Spades": "arcane", "Clubs": "physical", "Diamonds": "resource"},
}


def _squeezed(text: str) -> str:
    return re.sub("[ \ufe0f]", "", fold(text))


def read_card(text: str) -> str:
    """`QH`, `10♠`, `queen-of-hearts` or `RJ`."""
    spellings = {_squeezed(card): card for card in (*CARDS, *JOKERS)} | {
        "rj": "Red Joker",
        "bj": "Black Joker",
    }
    for suit, sign in SUITS.items():
        for rank in RANKS:
            short = rank if rank.isdigit() else rank[0]
            spellings |= {_squeezed(short + mark): f"{rank} of {suit}" for mark in (suit[0], sign)}
    if _squeezed(text) not in spellings:
        raise BadInput(
            f"{quoted(text)} is not a card. Write its rank and suit, as QH, 10S or AD; a joker is RJ or BJ."
        )
    return spellings[_squeezed(text)]


def meaning(card: str, harm_suit: str) -> str:
    rank, _, suit = card.partition(" of ")
    return JOKERS.get(card) or f"a {SEVERITIES[rank]} {THEMES[harm_suit][suit]} complication"
