"""Held breath, suffocation and drowning, counted in rounds of 10 seconds."""

from collections.abc import Iterator

from ledger.game import (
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
    lists_due,
    option,
)
from ledger.games.kismet.creatures import DEATH_CHOICE, kill, kill_if_confirmed, living
from ledger.games.kismet.rolls import Rolling, dice_for
from ledger.games.kismet.sheet import Air, KismetSheet
from ledger.games.kismet.sizes import SIZES
from ledger.games.kismet.tiers import difficulty

REVIVAL_DL = 7
ROUND = 10  # seconds


class AirChanged(Event, name="kismet.air-changed"):
    who: int
    to: Air

    def apply(self, state: State) -> None:
        sheet = KismetSheet.of(state, self.who)
        sheet.air, sheet.air_since, sheet.breath_rounds = self.to, state.now, 0


class BreathHeld(Event, name="kismet.breath-held"):
    who: int
    rounds: int

    def apply(self, state: State) -> None:
        KismetSheet.of(state, self.who).breath_rounds += self.rounds


def _spare_rounds(sheet: KismetSheet) -> int:
    """Below 0 once rolls have been made."""
    return SIZES[sheet.size].breath_rounds - sheet.breath_rounds


def _outlook(sheet: KismetSheet) -> str:
    if sheet.air == "suffocating":
        return "Suffocating: dies after one more round without air"
    if sheet.air == "rescued":
        return f"Not breathing: needs Medicine against DL {REVIVAL_DL}"
    if (spare := _spare_rounds(sheet)) > 0:
        return f"Holding breath: {counted(spare, 'round')} left before Fortitude rolls"
    return f"Holding breath: the next round needs Fortitude against DL {difficulty(-spare)}"


def reach_air(t: Table, who: int) -> None:
    sheet = KismetSheet.of(t.state, who)
    if sheet.air == "holding breath":
        t.emit(AirChanged(who=who, to="breathing"))
    elif sheet.air == "suffocating":
        t.emit(AirChanged(who=who, to="rescued"))
        t.warn(f"{_outlook(sheet)}.")


class HoldBreath(Rolling, name="kismet breath hold"):
    """Go without air for a round or more.

    Size 1 lasts 3 rounds. Each one after that needs Fortitude, at DL 5, 7, 9 and so on. The count stops
    at a failed roll, so that others can act: one more round then kills.
    """

    example = "kismet breath hold Azag --rounds 4"
    title = "{who} goes without air"
    dice = dice_for("Fortitude, to last another round without air")
    choices = DEATH_CHOICE
    who: Who = argument("The character.")
    rounds: int = option("How many rounds.", 1, ge=1, le=100)

    def decide(self, t: Table) -> None:
        sheet = living(t, self.who)
        if sheet.air in ("suffocating", "rescued"):
            kill(t, self.who)
            return
        if sheet.air == "breathing":
            t.emit(AirChanged(who=self.who, to="holding breath"))
        if free := min(self.rounds, max(0, _spare_rounds(sheet))):
            t.emit(BreathHeld(who=self.who, rounds=free))
        for _ in range(self.rounds - free):
            rolled = self.roll_defense(t, self.who, "Fortitude", difficulty(-_spare_rounds(sheet)))
            if not rolled.passed:
                t.emit(AirChanged(who=self.who, to="suffocating"))
                if not (rolled.critical and kill_if_confirmed(t, self.who, "drowning")):
                    t.warn(f"{_outlook(sheet)}.")
                return
            t.emit(BreathHeld(who=self.who, rounds=1))
        t.say(f"{_outlook(sheet)}.")


class EndBreath(Command, name="kismet breath end"):
    """Reach air.

    One who was suffocating still has to be revived.
    """

    example = "kismet breath end Azag"
    title = "{who} reaches air"
    who: Who = argument("The character.")

    def decide(self, t: Table) -> None:
        if KismetSheet.of(t.state, self.who).air in ("breathing", "rescued"):
            raise BadInput(f"{t.state.name(self.who)} already has air.")
        reach_air(t, self.who)


class Revive(Rolling, name="kismet breath revive"):
    """Roll against DL 7 to revive one who has been rescued."""

    example = "kismet breath revive Giles Azag"
    title = "{healer} tries to revive {who}"
    dice = dice_for("the healer's skill, to revive them")
    healer: Who = argument("Who rolls.")
    who: Who = argument("The patient.")
    skill: str = option("The skill to roll.", "Medicine")

    def decide(self, t: Table) -> None:
        air, name = KismetSheet.of(t.state, self.who).air, t.state.name(self.who)
        if air == "suffocating":
            t.refuse(
                "kismet.no-air",
                f"{name} must first be brought out to air.",
                Action("Once they are", "kismet breath end", {"who": name}),
            )
        elif air != "rescued":
            raise BadInput(f"{name} has not suffocated, and needs no reviving.")
        if self.roll_skill(t, self.healer, self.skill, REVIVAL_DL).passed:
            t.emit(AirChanged(who=self.who, to="breathing"))


@lists_due
def short_of_air(state: State) -> Iterator[Due]:
    for sheet in KismetSheet.living(state):
        if sheet.air == "suffocating":
            yield Due(sheet.air_since + ROUND, _outlook(sheet), sheet.who, HoldBreath(who=sheet.who))
        elif sheet.air != "breathing":
            # No roll is attached: the book sets these no deadline, and others may yet help.
            yield Due(None, _outlook(sheet), sheet.who)
