"""Journeys, and what is sighted along the way."""

from typing import Literal, Self

from ledger.game import BadInput, Command, Creation, Event, State, Table, Who, argument, match, option, unused
from ledger.games.kismet.cards import EXPLORATION
from ledger.games.kismet.circumstances import CARD_DICE, draw_card, end_round, look_up, tables_called
from ledger.games.kismet.sheet import KismetSheet
from ledger.games.kismet.table_state import Journey, KismetTable, Landmark
from ledger.games.kismet.table_view import DISTANCES
from ledger.games.kismet.undertakings import one_open, party, still_open


class JourneyStarted(Creation, name="kismet.journey-started"):
    miles: int | None = None
    circumstances: list[str] = []

    def apply(self, state: State) -> None:
        shared = KismetTable.of(state)
        new = Journey(
            origin=state.origin,
            name=self.name,
            miles=self.miles,
            circumstances=list(self.circumstances),
        )
        shared.journeys = still_open(shared.journeys) | {self.name: new}


class CompanyChanged(Event, name="kismet.company-changed"):
    who: int
    journey: str
    traveling: bool = True

    def apply(self, state: State) -> None:
        if journey := KismetTable.of(state).journeys.get(self.journey):
            journey.members = [each for each in journey.members if each != self.who]
            if self.traveling:
                journey.members.append(self.who)


class LandmarkSighted(Event, name="kismet.landmark-sighted"):
    journey: str
    landmark: str
    paces: int

    def apply(self, state: State) -> None:
        if journey := KismetTable.of(state).journeys.get(self.journey):
            journey.landmarks[self.landmark] = Landmark(origin=state.origin, paces=self.paces)


class JourneyEnded(Event, name="kismet.journey-ended"):
    journey: str
    outcome: Literal["arrived", "ended"]

    def apply(self, state: State) -> None:
        if journey := KismetTable.of(state).journeys.get(self.journey):
            journey.outcome, journey.landmarks = self.outcome, {}


class StartJourney(Command, name="kismet journey start"):
    """Set out on a journey.

    Each `kismet pace` then adds to its miles and hours.
    """

    example = "kismet journey start Goldsberg --miles 20 --circumstance storm"
    title = "Journey: {name}"
    name: str = argument("What to call it.")
    miles: int | None = option("Its length; without one it runs until ended.", None, ge=1, le=1_000_000)
    members: list[Who] = option("A traveler; every player character unless given.", [], flag="with")
    circumstance: list[str] = option("A Circumstance table that its draws read; else Traveling.", [])

    def resolve(self, state: State) -> Self:
        return self.model_copy(update={"members": party(state, self.members)})

    def decide(self, t: Table) -> None:
        name = unused(still_open(KismetTable.of(t.state).journeys), self.name, "open journey")
        tables = tables_called(t.state, self.circumstance or ["Traveling"])
        t.emit(JourneyStarted(name=name, miles=self.miles, circumstances=tables))
        for who in party(t.state, self.members):
            t.emit(CompanyChanged(who=who, journey=name))


class OnJourney(Command):
    journey: str | None = option("The journey, if several are open.", None, flag="in")

    def open_journey(self, state: State) -> Journey:
        return one_open(KismetTable.of(state).journeys, self.journey, "journey")

    def resolve(self, state: State) -> Self:
        return self.model_copy(update={"journey": self.open_journey(state).name})


class JoinJourney(OnJourney, name="kismet journey join"):
    """Add a traveler to a journey."""

    example = "kismet journey join Vex"
    title = "{who} joins the journey {journey}"
    who: Who = argument("The character.")

    def decide(self, t: Table) -> None:
        journey = self.open_journey(t.state)
        if KismetSheet.of(t.state, self.who).who in journey.members:
            raise BadInput(f"{t.state.name(self.who)} is already on the journey {journey.name}.")
        t.emit(CompanyChanged(who=self.who, journey=journey.name))


class LeaveJourney(OnJourney, name="kismet journey leave"):
    """Leave a traveler behind."""

    example = "kismet journey leave Giles"
    title = "{who} leaves the journey {journey}"
    who: Who = argument("The character.")

    def decide(self, t: Table) -> None:
        journey = self.open_journey(t.state)
        if self.who not in journey.members:
            raise BadInput(f"{t.state.name(self.who)} is not on the journey {journey.name}.")
        t.emit(CompanyChanged(who=self.who, journey=journey.name, traveling=False))


class EndJourney(OnJourney, name="kismet journey end"):
    """Stop a journey where it is.

    One that covers its miles ends by itself.
    """

    example = "kismet journey end"
    title = "The journey {journey} ends"

    def decide(self, t: Table) -> None:
        journey = self.open_journey(t.state)
        t.emit(JourneyEnded(journey=journey.name, outcome="ended"))
        end_round(t, journey.members, last=True)


class Explore(OnJourney, name="kismet explore"):
    """Sight a landmark on a journey.

    It is drawn from the Exploration table unless you name it. Each Pace brings it closer.
    """

    example = "kismet explore faraway --dice card=8"
    title = "Sighted, {distance}[: {landmark}]"
    dice = CARD_DICE
    distance: Literal["nearby", "approaching", "faraway"] = argument("This Pace, one away or two away.")
    landmark: str | None = argument("What it is, instead of a draw.", None)

    def decide(self, t: Table) -> None:
        journey, name = self.open_journey(t.state), self.landmark
        if name is None:
            row = look_up(t, EXPLORATION, card := draw_card(t))
            if card in (3, 4):
                t.say(
                    "The book's table calls 3 the Emperor and 4 the Empress. The ledger goes by the number."
                )
            name = row.name if row else None
            t.report(outcome=row.describe() if row else "unknown")
        if name:
            name = match(name, journey.landmarks) or name
            t.emit(LandmarkSighted(journey=journey.name, landmark=name, paces=DISTANCES.index(self.distance)))
