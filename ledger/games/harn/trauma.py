"""Fatigue, Divinatory Blindness and Aural Shock, and recovery from them."""

from collections.abc import Iterator

from ledger.game import (
    DAY,
    Action,
    BadInput,
    Command,
    Due,
    Event,
    State,
    Table,
    Who,
    argument,
    counted,
    day_start,
    lists_due,
    option,
)
from ledger.games.harn import rolls
from ledger.games.harn.levels import succeeded
from ledger.games.harn.records import Blindness
from ledger.games.harn.rolls import A_LEVEL, Restriction
from ledger.games.harn.sheet import Fatigue, HarnSheet

HAZES = {"minor": 1, "serious": 3, "grievous": 5}  # levels of Aural Shock
SHOCK_RECOVERED = {"S": 1, "CS": 2}

# The labels of every ability whose Critical Failure risks Divinatory Blindness.
BLINDNESS_DICE = {
    "will": "d100 against Will, after a CF",
    "blindness": "d100 for Divinatory Blindness, if Will fails",
    "days": "d3 days to the first test for sight, if blinded; it may be left for later",
}
BLINDNESS_RESULTS = {
    "will": A_LEVEL,
    "blindness": "minor, serious or grievous; crucial-minor and so on if blinded",
}


class FatigueChanged(Event, name="harn.fatigue-changed"):
    who: int
    kind: Fatigue
    by: int

    def apply(self, state: State) -> None:
        fatigue = HarnSheet.of(state, self.who).fatigue
        what = f"{state.name(self.who)}'s {self.kind}"
        fatigue[self.kind] = state.bound(fatigue[self.kind] + self.by, 0, None, what)


def _set_shock(state: State, sheet: HarnSheet, level: int) -> None:
    if not sheet.aural_shock:
        sheet.next_shock_test = day_start(state.now, 1)
    sheet.aural_shock = level


class ShockSet(Event, name="harn.aural-shock-set"):
    who: int
    level: int

    def apply(self, state: State) -> None:
        _set_shock(state, HarnSheet.of(state, self.who), self.level)


class ShockSuffered(Event, name="harn.aural-shock-suffered"):
    who: int
    levels: int

    def apply(self, state: State) -> None:
        sheet = HarnSheet.of(state, self.who)
        _set_shock(state, sheet, sheet.aural_shock + self.levels)


class ShockTested(Event, name="harn.aural-shock-tested"):
    who: int
    recovered: int = 0
    stress: int = 0

    def apply(self, state: State) -> None:
        sheet = HarnSheet.of(state, self.who)
        what = f"{state.name(self.who)}'s Aural Shock"
        sheet.aural_shock = state.bound(sheet.aural_shock - self.recovered, 0, None, what)
        sheet.psyche_stress += self.stress
        sheet.next_shock_test += DAY


class Blinded(Event, name="harn.blinded"):
    who: int

    def apply(self, state: State) -> None:
        sheet = HarnSheet.of(state, self.who)
        sheet.blindness = sheet.blindness or Blindness(next_test=day_start(state.now))


class SightAwaited(Event, name="harn.sight-awaited"):
    who: int
    days: int

    def apply(self, state: State) -> None:
        if blindness := HarnSheet.of(state, self.who).blindness:
            blindness.next_test += self.days * DAY
            blindness.wait_rolled = True


class SightRestored(Event, name="harn.sight-restored"):
    who: int

    def apply(self, state: State) -> None:
        HarnSheet.of(state, self.who).blindness = None


def haze_of(roll: int) -> str:
    haze = "minor" if roll <= 75 else "serious" if roll <= 95 else "grievous"
    return f"crucial-{haze}" if roll % 5 == 0 else haze


def healing_base(endurance: int, will: int) -> int:
    return (endurance + will + (endurance > will)) // 2


def _falls(state: State, due: int) -> str:
    date = state.calendar.date(due)
    return f"is overdue since {date}" if due < day_start(state.now) else f"is on {date}"


def shock_restrictions(state: State, sheet: HarnSheet, barred: str) -> Iterator[Restriction]:
    if sheet.aural_shock:
        yield Restriction(
            "harn.aural-shock",
            f"{state.name(sheet.who)} has Aural Shock {sheet.aural_shock}, which bars {barred}. "
            f"The next test to recover {_falls(state, sheet.next_shock_test)}.",
        )


def concentration_restrictions(state: State, sheet: HarnSheet, barred: str) -> Iterator[Restriction]:
    for injury in sheet.injuries.values():
        if injury.disabling:
            name = state.name(sheet.who)
            yield Restriction(
                "harn.concentration",
                f"{name} cannot concentrate ({injury.name}), which bars {barred}.",
                [Action("If it is over", "harn injury remove", {"who": name, "name": injury.name})],
            )


def diviner_restrictions(state: State, sheet: HarnSheet, barred: str) -> Iterator[Restriction]:
    yield from shock_restrictions(state, sheet, barred)
    yield from concentration_restrictions(state, sheet, barred)


def suffer_shock(t: Table, who: int, levels: int) -> None:
    t.emit(ShockSuffered(who=who, levels=levels))
    t.warn(
        f"{t.state.name(who)} suffers Aural Shock {levels}, which bars Fate Rolls, Esoterica and readings."
    )


def risk_blindness(t: Table, sheet: HarnSheet, needed: bool = True) -> bool:
    """The Will test after a Critical Failure, and all that follows. True if it failed."""
    test = rolls.make_test if needed else rolls.known_test
    will = test(t, "will", rolls.target(t.state, sheet, "Will"))
    if will is None or succeeded(will.level):
        return False
    haze = t.result("blindness", [*HAZES, *(f"crucial-{each}" for each in HAZES)])
    shown = "Divinatory Blindness"
    if haze is None:
        roll = t.die("blindness", 100)
        haze, shown = haze_of(roll), f"{shown} {roll}"
    crucial, _, depth = haze.rpartition("-")
    t.say(f"{shown}: {depth} haze{', and crucial' if crucial else ''}.")
    suffer_shock(t, sheet.who, HAZES[depth])
    if crucial and not sheet.blindness:
        t.emit(Blinded(who=sheet.who))
        t.warn(f"{t.state.name(sheet.who)} is blind, and tests to recover every d3 days.")
        if days := t.roll_if_known("days", 1, 3):
            _await_sight(t, sheet, days[0])
    return True


def _await_sight(t: Table, sheet: HarnSheet, days: int) -> None:
    t.emit(SightAwaited(who=sheet.who, days=days))
    if sheet.blindness:
        falls = _falls(t.state, sheet.blindness.next_test)
        t.say(f"After a wait of {counted(days, 'day')}, the next test for sight {falls}.")


def _check_day(t: Table, who: int, due: int) -> None:
    rolls.note_if_overdue(t, due, "This test")
    if due > t.state.now:
        date = t.state.calendar.date(due)
        t.refuse("harn.not-due", f"{t.state.name(who)}'s next test to recover is not until {date}.")


class FatigueCommand(Command):
    who: Who = argument("The character.")
    points: int = argument("How much, in steps of 5.", ge=5, le=500, multiple_of=5)


class GainFatigue(FatigueCommand, name="harn fatigue gain"):
    """Tire a character.

    Fatigue comes off every test but the Fate Roll.
    """

    example = "harn fatigue gain Ylsa 10 --kind weariness"
    title = "{who} gains {points} {kind}"

    kind: Fatigue = option("Which kind.", "weariness")

    def decide(self, t: Table) -> None:
        t.emit(FatigueChanged(who=self.who, kind=self.kind, by=self.points))


class ClearFatigue(FatigueCommand, name="harn fatigue clear"):
    """Take fatigue off a character.

    The weakness that Aural Shock brings goes only with the Shock.
    """

    example = "harn fatigue clear Ylsa 5"
    title = "{who} clears {points} fatigue"

    kind: Fatigue | None = option("Which kind. By default windedness goes first and weakness last.", None)

    def decide(self, t: Table) -> None:
        left = self.points
        for kind, held in list(HarnSheet.of(t.state, self.who).fatigue.items()):
            if self.kind in (None, kind) and (shed := min(left, held)):
                t.emit(FatigueChanged(who=self.who, kind=kind, by=-shed))
                left -= shed
        if left:
            t.say(
                f"{t.state.name(self.who)} had only {self.points - left} {self.kind or 'fatigue'} to clear."
            )


class RecoverFromShock(Command, name="harn recover shock"):
    """Make the day's Will test to recover from Aural Shock.

    `time advance --roll` makes these for you, each on its day.
    """

    example = "harn recover shock Ylsa --dice 42"
    title = "{who} tests to recover from Aural Shock"
    dice = {"test": "d100 against Will, without fatigue"}
    results = {"test": A_LEVEL}

    who: Who = argument("The character.")

    def decide(self, t: Table) -> None:
        sheet, name = HarnSheet.of(t.state, self.who), t.state.name(self.who)
        if not sheet.aural_shock:
            raise BadInput(f"{name} has no Aural Shock to recover from.")
        _check_day(t, self.who, sheet.next_shock_test)
        level = rolls.main_test(t, rolls.target(t.state, sheet, "Will")._replace(terms=())).level
        recovered = min(sheet.aural_shock, SHOCK_RECOVERED.get(level, 0))
        t.emit(ShockTested(who=self.who, recovered=recovered, stress=int(level == "CF")))
        if not sheet.aural_shock:
            t.say(f"{name} is free of Aural Shock.")


class RecoverSight(Command, name="harn recover sight"):
    """Make the Healing Roll to recover from blindness.

    If the d3 days to the first test have not been rolled, this rolls only those.
    """

    example = 'harn recover sight Ylsa --dice "test=71 days=2"'
    title = "{who} rolls to recover from blindness"
    dice = {
        "test": "d100 against Healing Base × 5",
        "days": "d3 days to the next test; two of them after a CF",
    }
    results = {"test": A_LEVEL, "days": "the days to the next test"}

    who: Who = argument("The character.")

    def decide(self, t: Table) -> None:
        sheet, name = HarnSheet.of(t.state, self.who), t.state.name(self.who)
        if sheet.blindness is None:
            raise BadInput(f"{name} is not blind.")
        waits = 1
        if sheet.blindness.wait_rolled:
            _check_day(t, self.who, sheet.blindness.next_test)
            ml = 5 * healing_base(sheet.score("Endurance"), sheet.score("Will"))
            healing = rolls.target(t.state, sheet, "Healing", ml=ml)
            level = rolls.main_test(
                t, healing._replace(remark=rolls.assumed(sheet, "Endurance", "Will"))
            ).level
            if succeeded(level):
                t.emit(SightRestored(who=self.who))
                t.say(f"{name} can see again.")
                return
            if level == "CF":
                t.say("A CF skips the next test.")
                waits = 2
        _await_sight(t, sheet, t.result_number("days", waits, 3 * waits) or sum(t.roll("days", waits, 3)))


@lists_due
def recovery_tests(state: State) -> Iterator[Due]:
    for sheet in HarnSheet.active(state):
        who = sheet.who
        if sheet.aural_shock:
            text = f"Will test to recover from Aural Shock {sheet.aural_shock}"
            yield Due(sheet.next_shock_test, text, who, RecoverFromShock(who=who))
        if blindness := sheet.blindness:
            text = (
                "Healing Roll to regain sight"
                if blindness.wait_rolled
                else "d3 days to the first test for sight"
            )
            yield Due(blindness.next_test, text, who, RecoverSight(who=who))
