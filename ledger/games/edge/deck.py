"""Drawing from the Deck of Consequences (§11, §66)."""

from ledger.game import Action, BadInput, Command, Event, State, Table, argument, counted
from ledger.games.edge import house_rules
from ledger.games.edge.beats import DRAWS_IN_A_SCENE
from ledger.games.edge.cards import CARDS, JOKERS, meaning, read_card
from ledger.games.edge.sheet import EdgeTable


class CardDrawn(Event, name="edge.card-drawn"):
    card: str
    consequence: bool = True  # rather than part of a spread

    def apply(self, state: State) -> None:
        shared = EdgeTable.of(state)
        shared.drawn_in_scene += self.consequence
        if self.card not in shared.drawn:
            shared.drawn.append(self.card)


class DeckShuffled(Event, name="edge.deck-shuffled"):
    def apply(self, state: State) -> None:
        EdgeTable.of(state).drawn = []


def draw(t: Table, count: int, consequence: bool = True) -> list[str]:
    deck = (*CARDS, *JOKERS) if house_rules.JOKERS.of(t.state) else CARDS
    left = [card for card in deck if card not in EdgeTable.of(t.state).drawn]
    if count > len(left):
        raise BadInput(f"The deck has {counted(len(left), 'card')} left.").offering(
            Action("Put the rest back", "edge deck shuffle")
        )
    cards = []
    for _ in range(count):
        cards.append(card := t.draw("card", left, read_card))
        left.remove(card)
        t.emit(CardDrawn(card=card, consequence=consequence))
    t.report(cards=cards)
    return cards


class Draw(Command, name="edge deck draw"):
    """Draw from the Deck of Consequences.

    A card stays out until the deck is shuffled.
    """

    example = "edge deck draw --dice card=QH"
    title = "The GM draws from the Deck of Consequences"
    dice = {"card": "the cards drawn, as QH or 10S"}

    count: int = argument("How many cards.", 1, ge=1, le=10)

    def decide(self, t: Table) -> None:
        for card in draw(t, self.count):
            t.say(f"{card}: {meaning(card, house_rules.HARM_SUIT.of(t.state))}")
        if (drawn := EdgeTable.of(t.state).drawn_in_scene) > DRAWS_IN_A_SCENE:
            t.warn(f"That makes {drawn} cards in this scene, where {DRAWS_IN_A_SCENE} are advised at most.")


class Shuffle(Command, name="edge deck shuffle"):
    """Put every card back in the deck."""

    example = "edge deck shuffle"
    title = "The Deck of Consequences is shuffled"

    def decide(self, t: Table) -> None:
        t.emit(DeckShuffled())
