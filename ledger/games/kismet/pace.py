"""A Pace: an hour of travel, and the Fatigue Rolls that pay for it."""

from itertools import compress
from typing import Self

from ledger.game import (
    HOUR,
    Action,
    BadInput,
    Event,
    Span,
    State,
    Table,
    Who,
    argument,
    label_for,
    long_span,
    option,
)
from ledger.games.kismet.circumstances import end_round
from ledger.games.kismet.exhaustion import exhaust
from ledger.games.kismet.journeys import JourneyEnded, OnJourney
from ledger.games.kismet.mounts import travel_speed
from ledger.games.kismet.objects import strike
from ledger.games.kismet.rolls import Check, defense_check, roll
from ledger.games.kismet.sheet import KismetSheet
from ledger.games.kismet.table_state import Journey, KismetTable
from ledger.games.kismet.table_view import miles
from ledger.games.kismet.tiers import TIER_HELP, TIERS, difficulty, tier_called


class PaceTraveled(Event, name="kismet.pace-traveled"):
    journey: str
    half_miles: int
    seconds: int

    def apply(self, state: State) -> None:
        if journey := KismetTable.of(state).journeys.get(self.journey):
            whole = None if journey.miles is None else 2 * journey.miles
            done = journey.half_miles_done + self.half_miles
            journey.half_miles_done = state.bound(done, 0, whole, f"The half miles of {self.journey}")
            journey.seconds += self.seconds
            journey.landmarks = {name: each for name, each in journey.landmarks.items() if each.paces}
            for landmark in journey.landmarks.values():
                landmark.paces -= 1


def half_miles_at(tier: int, speed: int) -> int:
    return (2 * tier or 1) * speed


def half_miles_left(journey: Journey) -> int | None:
    return None if journey.miles is None else 2 * journey.miles - journey.half_miles_done


def travelers(state: State, journey: Journey) -> list[KismetSheet]:
    """Those who set the Speed and roll: not the dead, the mounts or the carried."""
    sheets = [sheet for sheet in KismetSheet.living(state) if sheet.who in journey.members]
    passive = {who for sheet in sheets for who in (sheet.mount, *sheet.carrying)}
    passive -= {rider.who for rider in sheets if rider.mount is not None}
    if active := [sheet for sheet in sheets if sheet.who not in passive]:
        return active
    raise BadInput(f"Nobody is left on the journey {journey.name}.").offering(
        Action("Add someone", "kismet journey join", {"journey": journey.name})
    )


def fatigue_check(state: State, sheet: KismetSheet) -> Check:
    riding = sheet.mount is not None or sheet.vehicle is not None
    return defense_check(state, sheet.who, "Fortitude").plus(dice=[("riding", int(riding))])


class Pace(OnJourney, name="kismet pace"):
    """Travel for an hour, and make everyone's Fatigue Roll.

    The slowest traveler sets the Speed.
    The hour goes on the journey's own tally; the campaign's clock is left to `time advance`.
    The Pace that arrives takes only its share of the hour.
    """

    example = 'kismet pace moderate --dice "Azag=2 Giles=9"'
    title = "{journey}: {tier} Pace"
    dice = {
        "NAME": "that traveler's Fatigue Roll, a d10",
        "NAME-bonus": "their Bonus Die, as for riding",
        "NAME-penalty": "their Penalty Die",
    }
    results = {"NAME": "pass, fail, critical-pass or critical-fail"}
    tier: str = argument(f"How fast: {TIER_HELP}")
    mod: dict[Who, int] = option("A further modifier to a traveler's roll, as NAME=N.", {})
    span: Span | None = option("How long it took, if events changed that.", None, flag="for", gt=0)

    def resolve(self, state: State) -> Self:
        return super().resolve(state).model_copy(update={"tier": TIERS[tier_called(self.tier)]})

    def decide(self, t: Table) -> None:
        journey, tier = self.open_journey(t.state), tier_called(self.tier)
        sheets = travelers(t.state, journey)
        for who in self.mod.keys() - {sheet.who for sheet in sheets}:
            raise BadInput(f"{t.state.name(who)} makes no Fatigue Roll on this Pace. Leave out that --mod.")
        slowest = min(sheets, key=lambda sheet: travel_speed(t.state, sheet))
        speed, name = travel_speed(t.state, slowest), t.state.name(slowest.who)
        if not speed:
            t.refuse(
                "kismet.no-speed", f"{name} travels at Speed 0, and must be carried, ride or stay behind."
            )
        t.say(f"{TIERS[tier]} Pace at {name}'s Speed of {speed}: {miles(half_miles_at(tier, speed))} miles.")
        criticals = self._fatigue(t, sheets, tier, speed)
        covered = max(0, half_miles_at(tier, speed) + 2 * criticals)
        if criticals:
            t.say(f"Criticals: {criticals:+} miles, making {miles(covered)}.")
        self._travel(t, journey, covered)
        t.report(speed=speed)

    def _fatigue(self, t: Table, sheets: list[KismetSheet], tier: int, speed: int) -> int:
        """Make the rolls and impose their cost. Returns the miles that criticals add or take away."""
        stakes = [speed if each.mount is None else travel_speed(t.state, each) for each in sheets]
        checks = [
            fatigue_check(t.state, each).plus([("modifier", self.mod.get(each.who, 0))]) for each in sheets
        ]
        rolls = [roll(t, check, difficulty(tier), label_for(check.who)) for check in checks]
        known = [not t.state.character(sheet.who).secret for sheet in sheets]  # players see the count
        t.report(successes=sum(rolled.passed for rolled in compress(rolls, known)))
        failed = [sheet for sheet, rolled in zip(sheets, rolls, strict=True) if not rolled.passed]
        for who in dict.fromkeys(who for sheet in failed for who in (sheet.who, sheet.mount)):
            if tired := KismetSheet.if_any(t.state, who):
                exhaust(t, tired.who, tier)
        for vehicle in KismetTable.of(t.state).objects.values():
            if any(sheet.vehicle == vehicle.name for sheet in failed):
                strike(t, vehicle, tier)
        return sum(rolled.critical * stake for rolled, stake in zip(rolls, stakes, strict=True))

    def _travel(self, t: Table, journey: Journey, covered: int) -> None:
        left, seconds = half_miles_left(journey), HOUR
        if left is not None and covered > left:
            t.say(f"Only {miles(left)} of those miles are needed.")
            covered, seconds = left, max(1, round(60 * left / covered)) * 60
        seconds = self.span or seconds
        t.emit(PaceTraveled(journey=journey.name, half_miles=covered, seconds=seconds))
        rest = f", with {miles(left - covered)} miles to go" if left and left > covered else ""
        t.say(f"It takes {long_span(seconds)}{rest}.")
        if covered == left:
            t.emit(JourneyEnded(journey=journey.name, outcome="arrived"))
            t.warn(f"The journey {journey.name} is over, after {long_span(journey.seconds)}.")
        end_round(t, journey.members, last=covered == left)
        t.report(miles=miles(covered), seconds=seconds, outcome=journey.outcome)
