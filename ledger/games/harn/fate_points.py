"""Personal Fate Points, and the d10 rolls that increase them."""

from collections.abc import Iterable, Iterator, Sequence

from ledger.game import (
    DAY,
    Action,
    BadInput,
    Calendar,
    Character,
    Command,
    Due,
    Event,
    State,
    Table,
    Who,
    argument,
    day_start,
    faces,
    label_for,
    lists_due,
    on,
    option,
)
from ledger.games.harn.house_rules import FP_INCREASE
from ledger.games.harn.rolls import Restriction, enforce, note_if_overdue
from ledger.games.harn.sheet import HarnSheet, HarnTable

NO_ROLL_FROM = 5  # FP
MONTH_DAYS = 30  # in a calendar of numbered days


class MonthSettled(Event, name="harn.month-settled"):
    """The table made the Increase rolls of the oldest month owed."""

    days: int = 30

    def apply(self, state: State) -> None:
        HarnTable.of(state).month_settled = month_owed(state, self.days)


def beats(face: int, fp: int) -> bool:
    return face > fp


def next_month(calendar: Calendar, moment: int, days: int) -> int:
    """When the next month begins. Numbered days are taken so many at a time."""
    if not calendar.periods:
        return day_start(moment, days - (moment // DAY - 1) % days)
    has_months = not all(period.festival for period in calendar.periods)
    while True:
        year, index, day = calendar.date_of(moment)
        moment = day_start(moment, calendar.periods[index].length(calendar.is_leap(year)) - day + 1)
        if not (has_months and calendar.periods[calendar.date_of(moment).period].festival):
            return moment


def npc_bars(state: State, who: int) -> Iterator[Restriction]:
    if state.character(who).npc:
        yield Restriction("harn.npc-fate", f"{state.name(who)} is an NPC, and only PCs have Fate Points.")


def change_fp(t: Table, who: int, by: int) -> None:
    t.change(HarnSheet.of(t.state, who), "fp", by)


def roll_increase(t: Table, sheet: HarnSheet, label: str) -> None:
    name = t.state.name(sheet.who)
    gained = t.result_number(label, 0, 1)
    if gained is None:
        dice: Sequence[int] = t.roll(label, 1 + sheet.extra_dice, 10)
        best = f"{max(dice)}{f' (the best of {faces(dice)}, by Star Attunement)' if sheet.extra_dice else ''}"
        gained = int(beats(max(dice), sheet.fp))
        verdict = f"beats {sheet.fp} FP (+1)" if gained else f"did not beat {sheet.fp} FP"
        t.say(f"{name}'s {best} {verdict}.")
    else:
        t.say(f"{name}'s roll is given as {'beating' if gained else 'not beating'} {sheet.fp} FP.")
    change_fp(t, sheet.who, gained)


def _roll_for_party(t: Table, present: Iterable[Character]) -> None:
    for character in present:
        sheet = character.sheets.get("harn")
        if sheet is None or character.npc:
            continue
        if sheet.fp < NO_ROLL_FROM:
            roll_increase(t, sheet, label_for(character.id))
        else:
            t.say(f"{character.name} has {sheet.fp} FP, and makes no Increase roll.")


class GainFp(Command, name="harn fp gain"):
    """Grant Fate Points outright."""

    example = "harn fp gain Bran 1"
    title = "{who} gains {points} FP"

    who: Who = argument("The character.")
    points: int = argument("How many.", ge=1, le=99)

    def decide(self, t: Table) -> None:
        HarnSheet.of(t.state, self.who)
        enforce(t, npc_bars(t.state, self.who))
        change_fp(t, self.who, self.points)


class SpendFp(Command, name="harn fp spend"):
    """Take Fate Points away. A Fate Roll takes its own."""

    example = "harn fp spend Bran 1"
    title = "{who} spends {points} FP"

    who: Who = argument("The character.")
    points: int = argument("How many.", ge=1)

    def decide(self, t: Table) -> None:
        held = HarnSheet.of(t.state, self.who).fp
        message = f"{t.state.name(self.who)} has {held} FP, and cannot spend {self.points}."
        change_fp(t, self.who, -t.afford(self.points, held, "harn.no-fp", message))


class RollIncrease(Command, name="harn fp roll"):
    """Grant an extra Increase roll, as at a milestone."""

    example = "harn fp roll Bran --dice 7"
    title = "{who} makes a Fate Point Increase roll"
    dice = {"fp": "d10, and one or two more with Star Attunement"}
    results = {"fp": "the points gained, 0 or 1"}

    who: Who = argument("The character.")

    def decide(self, t: Table) -> None:
        sheet = HarnSheet.of(t.state, self.who)
        enforce(t, npc_bars(t.state, self.who))
        if sheet.fp >= NO_ROLL_FROM:
            name = t.state.name(self.who)
            t.refuse(
                "harn.increase-limit", f"{name} has {sheet.fp} FP, and Increase rolls are made at 0 to 4."
            )
        roll_increase(t, sheet, "fp")


class RollMonth(Command, name="harn fp month"):
    """Make the monthly house rule's Increase rolls.

    `time advance --roll` makes them for you as each month begins.
    """

    example = "harn fp month --dice Bran=6"
    title = "The month's Fate Point Increase rolls"
    dice = {"NAME": "d10 for each PC with 0 to 4 FP"}
    results = {"NAME": "the points gained, 0 or 1"}

    absent: list[Who] = option("A PC who makes no roll.", [])

    def decide(self, t: Table) -> None:
        due = month_owed(t.state, MONTH_DAYS)
        if due is None:
            raise BadInput("No monthly rolls are kept.").offering(
                Action("Take them up", "rules set", {"key": FP_INCREASE.key, "value": "month"})
            )
        if due > t.state.now:
            t.refuse("harn.not-due", f"The next monthly rolls are not until {t.state.calendar.date(due)}.")
        note_if_overdue(t, due, "Each of these rolls")
        _roll_for_party(t, [each for each in t.state.active() if each.id not in self.absent])
        t.emit(MonthSettled(days=MONTH_DAYS))


def month_owed(state: State, days: int) -> int | None:
    """Months count from when the house rule was taken up."""
    if state.house_rules.get(FP_INCREASE.key) != "month":
        return None
    adopted, settled = state.house_rules_set_at[FP_INCREASE.key], HarnTable.of(state).month_settled
    return next_month(state.calendar, adopted if settled is None else max(adopted, settled), days)


@on("session end")
def session_rolls(t: Table, present: list[Character]) -> None:
    if FP_INCREASE.of(t.state) == "session":
        _roll_for_party(t, present)


@lists_due
def monthly_rolls(state: State) -> Iterator[Due]:
    if (due := month_owed(state, MONTH_DAYS)) is not None:
        yield Due(due, "Fate Point Increase rolls for the new month", roll=RollMonth())
