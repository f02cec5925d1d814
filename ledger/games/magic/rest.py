"""Meals, sleep and rest."""

from typing import Literal

from ledger.game import Command, Event, State, Table, Who, argument, label_for, option
from ledger.games.magic.arcane import MdExhausted
from ledger.games.magic.deprivation import deprive, relieve, suffer
from ledger.games.magic.health import regain, survivors
from ledger.games.magic.house_rules import COMFORT
from ledger.games.magic.inventory import refresh
from ledger.games.magic.records import ABILITIES, Ability
from ledger.games.magic.sheet import MagicSheet

RestKind = Literal["short", "sleepless", "perilous", "normal", "comfortable", "week"]
WORKING: dict[RestKind, str] = {
    "short": "A pause and a drink of water refill HP.",
    "sleepless": "A night without sleep leaves a character Deprived.",
    "perilous": "Perilous sleep refills HP and counts as sleep, but clears no Fatigue.",
    "normal": "A night's sleep refills HP and clears all Fatigue.",
    "comfortable": "Comfortable sleep refills HP, clears all Fatigue and mends each damaged ability.",
    "week": "Seven days of care refill HP and abilities, and clear all Fatigue. Wounds stay.",
}


class Ate(Event, name="magic.ate"):
    who: int

    def apply(self, state: State) -> None:
        MagicSheet.of(state, self.who).last_meal = state.now


class Slept(Event, name="magic.slept"):
    who: int

    def apply(self, state: State) -> None:
        MagicSheet.of(state, self.who).last_sleep = state.now


class Meal(Command, name="magic meal"):
    """Eat a meal, which ends hunger and clears Fatigue."""

    example = "magic meal Harvald Maren"
    title = "A meal[ for {characters}]"

    characters: list[Who] = argument("Those who eat; the party if none is named.", [])
    fancy: bool = option("A fancy meal, which clears all Fatigue rather than 1.", False)

    def decide(self, t: Table) -> None:
        t.say("A fancy meal clears all Fatigue." if self.fancy else "A simple meal clears 1 Fatigue.")
        for sheet in survivors(t, self.characters):
            relieve(t, sheet, "hunger")
            t.emit(Ate(who=sheet.who))
            refresh(t, sheet, sheet.fatigue if self.fancy else 1)


class Rest(Command, name="magic rest"):
    """Rest for a moment, a night or a week.

    A short rest refills HP. Perilous sleep also counts as sleep. Normal sleep also clears Fatigue, exhausted
    MD and Woe. Comfortable sleep also mends abilities, and a week of care restores them in full.
    """

    example = "magic rest Harvald Maren --kind comfortable"
    title = "Rest ({kind})[ for {characters}]"
    dice = {f"NAME-{each}": f"d6 of {each.upper()}, where magic.comfort is 1d6" for each in ABILITIES}
    results = {f"NAME-{each}": f"the {each.upper()} regained, 1 to 6" for each in ABILITIES}

    characters: list[Who] = argument("Those who rest; the party if none is named.", [])
    kind: RestKind = option("How well.", "normal")

    def decide(self, t: Table) -> None:
        t.say(WORKING[self.kind])
        for sheet in survivors(t, self.characters):
            if self.kind == "sleepless":
                deprive(t, sheet, "sleep")
                continue
            if self.kind != "short":
                self._sleep(t, sheet)
            regain(t, sheet, "hp", sheet.lost("hp"))

    def _sleep(self, t: Table, sheet: MagicSheet) -> None:
        suffer(t, sheet)
        relieve(t, sheet, "sleep")
        t.emit(Slept(who=sheet.who))
        if self.kind == "perilous":
            return
        relieve(t, sheet, "woe")
        refresh(t, sheet, sheet.fatigue)
        if sheet.exhausted_md:
            t.emit(MdExhausted(who=sheet.who, by=-sheet.exhausted_md))
        if self.kind == "normal":
            return
        for ability in filter(sheet.lost, ABILITIES):
            regain(
                t, sheet, ability, sheet.lost(ability) if self.kind == "week" else _comfort(t, sheet, ability)
            )


def _comfort(t: Table, sheet: MagicSheet, ability: Ability) -> int:
    if COMFORT.of(t.state) == "1" or sheet.deprived:
        return 1
    label = label_for(sheet.who, ability)
    points = t.result_number(label, 1, 6) or t.die(label, 6)
    t.say(f"{t.state.name(sheet.who)}'s {ability.upper()}: 1d6 gives {points}.")
    return points
