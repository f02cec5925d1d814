"""Being Deprived: nothing heals, and each full day brings one Fatigue."""

from collections.abc import Iterator

from ledger.game import (
    DAY,
    Action,
    BadInput,
    Command,
    Due,
    Event,
    Span,
    State,
    Table,
    Who,
    argument,
    counted,
    day_start,
    lists_due,
    option,
)
from ledger.games.magic.house_rules import HUNGER
from ledger.games.magic.inventory import tire
from ledger.games.magic.records import Cause
from ledger.games.magic.sheet import MagicSheet


class DeprivationStarted(Event, name="magic.deprivation-started"):
    who: int
    cause: Cause
    ago: int = 0

    def apply(self, state: State) -> None:
        MagicSheet.of(state, self.who).deprived.setdefault(self.cause, state.now - self.ago)


class DeprivationEnded(Event, name="magic.deprivation-ended"):
    who: int
    cause: Cause

    def apply(self, state: State) -> None:
        sheet = MagicSheet.of(state, self.who)
        sheet.deprived.pop(self.cause, None)
        if not sheet.deprived:
            sheet.suffered_to = None
        if self.cause == "hunger" and sheet.last_meal is not None:
            sheet.last_meal = state.now  # or the hunger would fall due again at once


class DeprivationSuffered(Event, name="magic.deprivation-suffered"):
    who: int
    days: int

    def apply(self, state: State) -> None:
        sheet = MagicSheet.of(state, self.who)
        if sheet.deprived:
            sheet.suffered_to = counted_from(sheet) + self.days * DAY


def counted_from(sheet: MagicSheet) -> int:
    """When the day that brings the next Fatigue began. Several causes bring no more than one."""
    since = min(sheet.deprived.values())
    return since if sheet.suffered_to is None else max(since, sheet.suffered_to)


def deprive(t: Table, sheet: MagicSheet, cause: Cause, ago: int = 0) -> None:
    if cause not in sheet.deprived:
        t.emit(DeprivationStarted(who=sheet.who, cause=cause, ago=ago))


def suffer(t: Table, sheet: MagicSheet) -> int:
    """Take the Fatigue for every full day that is owed, and return how many there were."""
    days = (t.state.now - counted_from(sheet)) // DAY if sheet.deprived else 0
    if days <= 0:
        return 0
    t.say(f"{t.state.name(sheet.who)} takes {days} Fatigue for {counted(days, 'full day')} Deprived.")
    t.emit(DeprivationSuffered(who=sheet.who, days=days))
    tire(t, sheet, days)
    return days


def relieve(t: Table, sheet: MagicSheet, cause: Cause) -> None:
    if cause in sheet.deprived:
        suffer(t, sheet)
        t.emit(DeprivationEnded(who=sheet.who, cause=cause))


class StartDeprivation(Command, name="magic deprived start"):
    """Make a character Deprived."""

    example = "magic deprived start Harvald hunger"
    title = "{who} is Deprived ({cause})"

    who: Who = argument("The character.")
    cause: Cause = argument("Why. A meal ends hunger, and sleep ends sleep and woe.")
    ago: Span | None = option("How long ago it began, if not now.", None, gt=0)

    def decide(self, t: Table) -> None:
        sheet = MagicSheet.of(t.state, self.who)
        if self.cause in sheet.deprived:
            t.say(f"That has been so since {t.state.calendar.when(sheet.deprived[self.cause])}.")
        deprive(t, sheet, self.cause, self.ago or 0)


class EndDeprivation(Command, name="magic deprived end"):
    """End one cause of being Deprived."""

    example = "magic deprived end Harvald other"
    title = "{who} is no longer Deprived ({cause})"

    who: Who = argument("The character.")
    cause: Cause = argument("The cause that ends.")

    def decide(self, t: Table) -> None:
        sheet, name = MagicSheet.of(t.state, self.who), t.state.name(self.who)
        if self.cause not in sheet.deprived:
            raise BadInput(f"{name} is not Deprived by that cause.").offering(
                Action("See the causes", "show", {"name": name})
            )
        relieve(t, sheet, self.cause)


class SufferDeprivation(Command, name="magic deprived day"):
    """Take one Fatigue for each full day Deprived that is owed."""

    example = "magic deprived day Harvald"
    title = "Deprivation wears on {who}"

    who: Who = argument("The character.")

    def decide(self, t: Table) -> None:
        sheet, name = MagicSheet.of(t.state, self.who), t.state.name(self.who)
        if not sheet.deprived:
            raise BadInput(f"{name} is not Deprived.").offering(
                Action("Begin it", "magic deprived start", {"who": name})
            )
        if not suffer(t, sheet):
            due = t.state.calendar.when(counted_from(sheet) + DAY)
            t.refuse("magic.deprived-daily", f"{name}'s next Fatigue from being Deprived comes on {due}.")
            t.emit(DeprivationSuffered(who=self.who, days=1))
            tire(t, sheet, 1)


@lists_due
def deprivations(state: State) -> Iterator[Due]:
    for sheet in MagicSheet.living(state):
        who = sheet.who
        if sheet.deprived:
            yield Due(
                counted_from(sheet) + DAY, "1 Fatigue from being Deprived", who, SufferDeprivation(who=who)
            )
        if HUNGER.of(state) and sheet.last_meal is not None and "hunger" not in sheet.deprived:
            at = day_start(sheet.last_meal, 2)
            # Recorded late, it still counts from its own day, though from no earlier than the house rule.
            late = state.now - max(at, state.house_rules_set_at.get(HUNGER.key, at))
            starve = StartDeprivation(who=who, cause="hunger", ago=late if late > 0 else None)
            yield Due(at, "Deprived, unless a meal comes first", who, starve)
