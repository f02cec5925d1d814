"""Exhaustion: gaining it, resisting it, and drinking oneself into it."""

from collections.abc import Iterator
from typing import ClassVar

from ledger.game import (
    DAY,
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
from ledger.games.kismet.creatures import DEATH_CHOICE, call_on_fate, kill_if_confirmed, living
from ledger.games.kismet.house_rules import TRACK_SLEEP
from ledger.games.kismet.rolls import Rolling, dice_for
from ledger.games.kismet.sheet import LAST_STAGE, KismetSheet
from ledger.games.kismet.tiers import difficulty


class ExhaustionChanged(Event, name="kismet.exhaustion-changed"):
    most: ClassVar[int] = 5

    who: int
    by: int
    intoxication: bool = False

    def apply(self, state: State) -> None:
        sheet = KismetSheet.of(state, self.who)
        what = f"{state.name(self.who)}'s Exhaustion"
        if not sheet.exhaustion:
            sheet.tired_since = state.now
        sheet.exhaustion = state.bound(sheet.exhaustion + self.by, 0, self.most, what)
        if self.intoxication or self.by < 0:  # drink wears off first
            sheet.intoxication = max(0, min(sheet.exhaustion, sheet.intoxication + self.by))


class ResistAttempted(Event, name="kismet.resist-attempted"):
    who: int

    def apply(self, state: State) -> None:
        KismetSheet.of(state, self.who).resists += 1


class SleepMissed(Event, name="kismet.sleep-missed"):
    who: int
    usually_tracked: bool = False  # where the table has set no house rule

    def apply(self, state: State) -> None:
        sheet = KismetSheet.of(state, self.who)
        chosen = state.house_rules.get(TRACK_SLEEP.key)
        tracked = self.usually_tracked if chosen is None else chosen == "on"
        overdue = sheet.sleep_due if tracked else None
        sheet.sleep_due = (state.now if overdue is None else min(overdue, state.now)) + DAY


def exhaust(t: Table, who: int, stages: int, *, intoxication: bool = False) -> None:
    sheet = KismetSheet.of(t.state, who)
    if gained := min(stages, LAST_STAGE - sheet.exhaustion):
        t.emit(ExhaustionChanged(who=who, by=gained, intoxication=intoxication))
    if stages and sheet.exhaustion == LAST_STAGE:
        call_on_fate(t, who)


def overdue(state: State, due: int, following: int) -> str:
    """For a daily roll that is made late, whose entry bears a later date than the roll."""
    when = state.calendar.when
    after = (
        f"That of {when(following)} is owed too"
        if following <= state.now
        else f"The next is on {when(following)}"
    )
    return f"This roll fell due on {when(due)}. {after}."


def recover(t: Table, sheet: KismetSheet, stages: int) -> None:
    if stages := min(stages, sheet.exhaustion):
        t.emit(ExhaustionChanged(who=sheet.who, by=-stages))


class GainExhaustion(Command, name="kismet exhaustion gain"):
    """Give stages of Exhaustion with no roll.

    Each is -1 to rolls and Speed. The fifth means Trusting Fate.
    """

    example = "kismet exhaustion gain Azag 2"
    title = "{who} gains Exhaustion"
    who: Who = argument("The character.")
    stages: int = argument("How many.", 1, ge=1, le=LAST_STAGE)

    def decide(self, t: Table) -> None:
        living(t, self.who)
        exhaust(t, self.who, self.stages)


class ClearExhaustion(Command, name="kismet exhaustion clear"):
    """Take away stages of Exhaustion, other than by sleep."""

    example = "kismet exhaustion clear Azag 1"
    title = "{who} sheds Exhaustion"
    who: Who = argument("The character.")
    stages: int = argument("How many.", 1, ge=1, le=LAST_STAGE)

    def decide(self, t: Table) -> None:
        sheet = KismetSheet.of(t.state, self.who)
        short = f"{t.state.name(self.who)} has only {counted(sheet.exhaustion, 'stage')} of Exhaustion."
        recover(t, sheet, t.afford(self.stages, sheet.exhaustion, "kismet.stages-held", short))


class ResistExhaustion(Rolling, name="kismet exhaustion resist"):
    """Roll Fortitude or gain Exhaustion.

    The DL starts at 7 and rises by 2 until a full sleep.
    """

    example = "kismet exhaustion resist Azag --sleepless"
    title = "{who} resists Exhaustion"
    dice = dice_for("Fortitude, to resist Exhaustion")
    who: Who = argument("The character.")
    stages: int = option("The stages at stake.", 1, ge=1, le=LAST_STAGE)
    sleepless: bool = option("The cause is a night without 8 hours of sleep.", False)

    def decide(self, t: Table) -> None:
        sheet = living(t, self.who)
        passed = self.roll_defense(t, self.who, "Fortitude", sheet.resist_dl).passed
        t.emit(ResistAttempted(who=self.who))
        if self.sleepless:
            due = sheet.sleep_due
            t.emit(SleepMissed(who=self.who, usually_tracked=TRACK_SLEEP.default))
            if TRACK_SLEEP.of(t.state) and due is not None and due < t.state.now:
                t.say(overdue(t.state, due, due + DAY))
        if not passed:
            exhaust(t, self.who, self.stages)


class Dose(Rolling, name="kismet dose"):
    """Take alcohol or a drug: roll Fortitude or gain Exhaustion.

    Failing at stage 5, or on a dose worth two stages or more, is a fatal overdose once the GM confirms it.
    """

    example = "kismet dose Azag --lth 1"
    title = "{who} takes an intoxicant"
    dice = dice_for("Fortitude, to hold the dose")
    choices = DEATH_CHOICE
    who: Who = argument("The character.")
    lth: int = option("Its Lethality Tier.", 1, ge=0, le=5)
    stages: int = option("The stages that so much is worth.", 1, ge=1, le=LAST_STAGE)

    def decide(self, t: Table) -> None:
        overdose = living(t, self.who).exhaustion == LAST_STAGE or self.stages > 1
        if self.roll_defense(t, self.who, "Fortitude", difficulty(self.lth)).passed:
            return
        if not (overdose and kill_if_confirmed(t, self.who, "an overdose")):
            exhaust(t, self.who, self.stages, intoxication=True)


@lists_due
def fate_and_sleep(state: State) -> Iterator[Due]:
    for sheet in KismetSheet.living(state):
        if sheet.must_trust_fate:
            yield Due(None, "Must Trust Fate to stabilize or die", sheet.who)
        elif TRACK_SLEEP.of(state) and sheet.sleep_due is not None and sheet.exhaustion < LAST_STAGE:
            resist = ResistExhaustion(who=sheet.who, sleepless=True)
            yield Due(sheet.sleep_due, "Fortitude roll for a night without sleep", sheet.who, resist)
