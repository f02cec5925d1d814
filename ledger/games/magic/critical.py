"""Critical Damage: the save against it, and lying helpless until aid comes."""

from collections.abc import Iterator
from typing import Literal

from ledger.game import (
    HOUR,
    Action,
    BadInput,
    Command,
    Due,
    Event,
    State,
    Table,
    Who,
    argument,
    lists_due,
    option,
)
from ledger.games.magic.health import alive
from ledger.games.magic.records import CriticalDamage
from ledger.games.magic.saves import SAVE_RESULT, Saver
from ledger.games.magic.sheet import MagicSheet


class CriticallyDamaged(Event, name="magic.critically-damaged"):
    who: int
    ability: Literal["str", "wil"]
    seconds: int | None = None  # until it kills

    def apply(self, state: State) -> None:
        dies_at = None if self.seconds is None else state.now + self.seconds
        damage = CriticalDamage(origin=state.origin, dies_at=dies_at)
        MagicSheet.of(state, self.who).critical.setdefault(self.ability, damage)


class Aided(Event, name="magic.aided"):
    who: int

    def apply(self, state: State) -> None:
        MagicSheet.of(state, self.who).critical = {}


class CriticalSave(Saver, name="magic critical save"):
    """Roll the save against Critical Damage.

    One who fails cannot act until aided. If it was STR that failed, they have an hour to live.
    """

    example = "magic critical save Harvald --dice 17"
    title = "{who} saves against Critical Damage"
    dice = {"save": "d20 for the save against Critical Damage"}
    results = {"save": SAVE_RESULT}

    ability: Literal["str", "wil"] = option("The ability that took the damage: wil after Feedback.", "str")
    mod: int = option("Added to the score.", 0, ge=-99, le=99)

    def decide(self, t: Table) -> None:
        alive(t, self.who)
        passed, name = self.save(t, "save", self.ability, self.mod), t.state.name(self.who)
        t.report(outcome="pass" if passed else "fail")
        if not passed:
            seconds = HOUR if self.ability == "str" else None
            t.emit(CriticallyDamaged(who=self.who, ability=self.ability, seconds=seconds))
            t.warn(f"{name} is down.", Action("When aid comes", "magic critical end", {"who": name}))


class EndCritical(Command, name="magic critical end"):
    """Record the aid that ends Critical Damage.

    It restores no HP or ability.
    """

    example = "magic critical end Harvald"
    title = "{who} is aided"

    who: Who = argument("The character.")

    def decide(self, t: Table) -> None:
        if not alive(t, self.who).critical:
            raise BadInput(f"{t.state.name(self.who)} has no Critical Damage, and needs no aid.")
        t.emit(Aided(who=self.who))


@lists_due
def awaiting_aid(state: State) -> Iterator[Due]:
    # No command is attached: a long `time advance --roll` must not kill someone with nobody asked.
    for sheet in MagicSheet.living(state):
        for damage in sheet.critical.values():
            text = "Cannot act until aided" if damage.dies_at is None else "Dies unless aided"
            yield Due(damage.dies_at, f"Critical Damage: {text}", sheet.who, secret=damage.origin.secret)
