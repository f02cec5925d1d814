"""Gaining and spending yin and yang."""

from typing import ClassVar

from ledger.game import Command, Event, State, Table, Who, argument
from ledger.games.guardians.cards import OPPOSITE, Aspect
from ledger.games.guardians.records import Discipline
from ledger.games.guardians.sheet import GuardianSheet


class BoundsChi(Event):
    """An event that holds chi to the slots.

    It counts them for itself, so that mending `storage` moves nothing that was played. Another count here
    takes a new version of each such event.
    """

    stores: ClassVar[dict[Aspect, tuple[Discipline, ...]]] = {
        "yin": ("magician", "geomancer"),
        "yang": ("warrior", "seer"),
    }

    def most(self, sheet: GuardianSheet, aspect: Aspect, opposite_held: int = 0) -> int:
        def own(of: Aspect) -> int:
            return (sheet.aspect == of) + sum(sheet.levels[each] for each in self.stores[of])

        either = 1 + sum(max(0, level - 1) for level in sheet.levels.values())
        spilled = max(0, opposite_held - own(OPPOSITE[aspect]))
        return own(aspect) + max(0, either - spilled)

    def trim(self, sheet: GuardianSheet, keep: Aspect) -> None:
        other = OPPOSITE[keep]
        sheet.chi[keep] = min(sheet.chi[keep], self.most(sheet, keep))
        sheet.chi[other] = min(sheet.chi[other], self.most(sheet, other, sheet.chi[keep]))


class ChiChanged(BoundsChi, name="guardians.chi-changed"):
    who: int
    aspect: Aspect
    by: int

    def apply(self, state: State) -> None:
        sheet = GuardianSheet.of(state, self.who)
        held = sheet.chi[self.aspect]
        most = self.most(sheet, self.aspect, sheet.chi[OPPOSITE[self.aspect]]) if self.by > 0 else None
        sheet.chi[self.aspect] = state.bound(
            held + self.by, 0, most, f"{state.name(self.who)}'s {self.aspect}"
        )


def gain(t: Table, sheet: GuardianSheet, aspect: Aspect, amount: int) -> None:
    kept = min(amount, sheet.room(aspect))
    if kept:
        t.emit(ChiChanged(who=sheet.who, aspect=aspect, by=kept))
    if kept < amount:
        name = t.state.name(sheet.who)
        t.warn(f"{name} has no room for {amount - kept} of the {aspect}, and gains {kept or 'none'}.")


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
    title = "{who} is offered {amount} {aspect}"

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
