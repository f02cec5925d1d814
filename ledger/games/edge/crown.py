"""The Crown Spread, its Foreshadow clocks and the campaign clock (§68)."""

from ledger.game import (
    Action,
    BadInput,
    ClockRemoved,
    Command,
    Creation,
    Event,
    State,
    Table,
    argument,
    find,
    match,
    on_full_clock,
    option,
    start_clock,
    tick_clock,
)
from ledger.games.edge import house_rules
from ledger.games.edge.beats import offer_draw
from ledger.games.edge.cards import meaning
from ledger.games.edge.deck import draw
from ledger.games.edge.records import Omen
from ledger.games.edge.sheet import EdgeTable

PLACES = ("Root", "Crest", "Crown", "Left Hand", "Right Hand", "Sixth", "Seventh")
FORESHADOW_SEGMENTS = 4
CAMPAIGN, CAMPAIGN_SEGMENTS = "Campaign", 8


class OmenLaid(Creation, name="edge.omen-laid"):
    card: str

    def apply(self, state: State) -> None:
        EdgeTable.of(state).crown[self.name] = Omen(origin=state.origin, name=self.name, card=self.card)


class CrownCleared(Event, name="edge.crown-cleared"):
    def apply(self, state: State) -> None:
        EdgeTable.of(state).crown = {}


def foreshadow(place: str) -> str:
    return f"Foreshadow: {place}"


def advance_campaign(t: Table, by: int) -> None:
    if not match(CAMPAIGN, t.state.clocks):
        start_clock(t, CAMPAIGN, CAMPAIGN_SEGMENTS)
    tick_clock(t, CAMPAIGN, by)


@on_full_clock
def omen_or_crown(t: Table, name: str) -> None:
    if match(name, [CAMPAIGN]):
        t.say("The Crown confrontation arrives")
        offer_draw(t, "A major clock that fills")
    for place in EdgeTable.of(t.state).crown:
        if match(name, [foreshadow(place)]):
            t.say(f"The omen of the {place} comes true")
            advance_campaign(t, 1)


class AdvanceCampaign(Command, name="edge campaign tick"):
    """Advance the campaign clock.

    If there is none, it starts with 8 segments.
    """

    example = "edge campaign tick"
    title = "The campaign clock ticks {segments}"

    segments: int = argument("How many segments.", 1, ge=1, le=100)

    def decide(self, t: Table) -> None:
        advance_campaign(t, self.segments)


class DealCrown(Command, name="edge crown start"):
    """Lay out the Crown Spread.

    This starts a Foreshadow clock for each card, and the campaign clock.
    """

    example = 'edge crown start --dice "card=QH,3S,AD,7C,10H"'
    title = "The Crown Spread is laid out"
    dice = {"card": "the cards from Root to Right Hand and beyond, as QH or 10S"}

    cards: int = option("How many cards.", 5, ge=5, le=len(PLACES))

    def decide(self, t: Table) -> None:
        if EdgeTable.of(t.state).crown:
            raise BadInput("A Crown Spread is laid out already.").offering(
                Action("Put it away", "edge crown end")
            )
        for place, card in zip(PLACES, draw(t, self.cards, consequence=False), strict=False):
            t.say(f"{place}: {card}, {meaning(card, house_rules.HARM_SUIT.of(t.state))}")
            t.emit(OmenLaid(name=place, card=card))
            start_clock(t, foreshadow(place), FORESHADOW_SEGMENTS)
        if not match(CAMPAIGN, t.state.clocks):
            start_clock(t, CAMPAIGN, CAMPAIGN_SEGMENTS)


class TickOmen(Command, name="edge crown tick"):
    """Advance a Foreshadow clock.

    When it fills, its omen comes true and the campaign clock ticks.
    """

    example = 'edge crown tick "Left Hand"'
    title = "Events lean toward the {place}"

    place: str = argument("Root, Crest, Crown, Left Hand, Right Hand, Sixth or Seventh.")
    segments: int = argument("How many segments.", 1, ge=1, le=FORESHADOW_SEGMENTS)

    def decide(self, t: Table) -> None:
        crown = EdgeTable.of(t.state).crown
        omen = find(
            crown,
            self.place,
            "place in the spread",
            "" if crown else Action("Lay one out", "edge crown start"),
        )
        tick_clock(t, foreshadow(omen.name), self.segments)


class EndCrown(Command, name="edge crown end"):
    """Put away the Crown Spread.

    Its Foreshadow clocks and the campaign clock go with it.
    """

    example = "edge crown end"
    title = "The Crown Spread is put away"

    def decide(self, t: Table) -> None:
        if not (crown := EdgeTable.of(t.state).crown):
            raise BadInput("No Crown Spread is laid out.").offering(Action("Lay one out", "edge crown start"))
        for name in (*map(foreshadow, crown), CAMPAIGN):
            if clock := match(name, t.state.clocks):
                t.emit(ClockRemoved(name=clock))
        t.emit(CrownCleared())
