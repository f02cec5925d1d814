"""Gaining and spending yin and yang."""

from ledger.game import Command, Event, State, Table, Who, argument
from ledger.games.guardians.cards import OPPOSITE, Aspect
from ledger.games.guardians.sheet import GuardianSheet


class ChiChanged(Event, name="guardians.chi-changed"):
    who: int
    aspect: Aspect
    by: int

    def apply(self, state: State) -> None:
        sheet = GuardianSheet.of(state, self.who)
        held = sheet.chi[self.aspect]
        most = sheet.slots.most(self.aspect, sheet.chi[OPPOSITE[self.aspect]]) if self.by > 0 else None
        sheet.chi[self.aspect] = state.bound(
            held + self.by, 0, most, f"{state.name(self.who)}'s {self.aspect}"
        )


def gain(t: Table, sheet: GuardianSheet, aspect: Aspect, amount: int) -> None:
    kept = min(amount, sheet.room(aspect))
    if kept:
        t.emit(ChiChanged(who=sheet.who, aspect=aspect, by=kept))
    if kept < amount:
        t.warn(f"{t.state.name(sheet.who)} has no room for {amount - kept} of the {aspect}, which is lost.")


def lose(t: Table, sheet: GuardianSheet, aspect: Aspect, amount: int) -> None:
    if amount > 0:
        t.emit(ChiChanged(who=sheet.who, aspect=aspect, by=-amount))


def spend(t: Table, sheet: GuardianSheet, aspect: Aspect, amount: int) -> None:
    held = sheet.chi[aspect]
    message = f"{t.state.name(sheet.who)} holds {held} {aspect}, not {amount}."
    lose(t, sheet, aspect, t.afford(amount, held, "guardians.chi", message))


class GainChi(Command, name="guardians chi gain"):
    """Give a character chi. What does not fit is lost."""

    example = "guardians chi gain Mei yin 2"
    title = "{who} gains {amount} {aspect}"

    who: Who = argument("The character.")
    aspect: Aspect = argument("Which chi.")
    amount: int = argument("How much.", ge=1, le=100)

    def decide(self, t: Table) -> None:
        gain(t, GuardianSheet.of(t.state, self.who), self.aspect, self.amount)


class SpendChi(Command, name="guardians chi spend"):
    """Take chi from a character, or discard it with Chi flow."""

    example = "guardians chi spend Mei yang 1"
    title = "{who} spends {amount} {aspect}"

    who: Who = argument("The character.")
    aspect: Aspect = argument("Which chi.")
    amount: int = argument("How much.", ge=1, le=100)

    def decide(self, t: Table) -> None:
        spend(t, GuardianSheet.of(t.state, self.who), self.aspect, self.amount)
