"""One character's Deck of Fate.

Face-down cards are not stored: they are whichever of the 50 are nowhere else. So they have no order to leak,
and no card can be lost. A card is lifted from wherever it lies before it is put down, so none is doubled.
"""

from typing import Literal

from ledger.game import Record
from ledger.games.guardians.cards import ALL_CARDS, ORDINARY

Pile = Literal["face_up", "in_play", "discards", "set_aside"]
PILES: tuple[Pile, ...] = ("face_up", "in_play", "discards", "set_aside")


class Deck(Record):
    face_up: list[str] = []  # on top of the face-down cards, the next to be drawn first
    in_play: list[str] = []
    discards: list[str] = []
    set_aside: list[str] = []
    joined: list[str] = []  # cards in play that Strength of stone added to the one before
    just_discarded: list[str] = []  # by the latest entry to discard any; Deja Vu may still claim these
    discarded_by: int = 0

    def pile(self, name: Pile) -> list[str]:
        cards: list[str] = getattr(self, name)
        return cards

    def face_down(self) -> list[str]:
        seen = {*self.face_up, *self.in_play, *self.discards, *self.set_aside}
        return [card for card in ALL_CARDS if card not in seen]

    def circulating(self) -> list[str]:
        """The ordinary cards that a reshuffle would put in the deck."""
        return [card for card in ORDINARY if card not in self.in_play and card not in self.set_aside]

    def stacks(self) -> list[list[str]]:
        """The cards in play, each with those joined to it."""
        stacks: list[list[str]] = []
        for card in self.in_play:
            if stacks and card in self.joined:
                stacks[-1].append(card)
            else:
                stacks.append([card])
        return stacks

    def stack_of(self, card: str) -> list[str]:
        return next((stack for stack in self.stacks() if card in stack), [card])

    def lift(self, card: str) -> None:
        for cards in (
            self.face_up,
            self.in_play,
            self.discards,
            self.set_aside,
            self.joined,
            self.just_discarded,
        ):
            if card in cards:
                cards.remove(card)
