"""Set-Backs: what a Progress Fail, or a lost encounter, costs afterward."""

from collections.abc import Iterator
from typing import Literal, get_args

from ledger.game import (
    HOUR,
    Action,
    BadInput,
    Due,
    Event,
    State,
    Table,
    Who,
    argument,
    counted,
    label_for,
    lists_due,
)
from ledger.games.kismet.afflictions import Owed
from ledger.games.kismet.conditions import ConditionGained, wound
from ledger.games.kismet.creatures import kill
from ledger.games.kismet.curses import Cursing
from ledger.games.kismet.disease_table import disease_called
from ledger.games.kismet.diseases import infect
from ledger.games.kismet.exhaustion import exhaust
from ledger.games.kismet.sheet import KismetSheet
from ledger.games.kismet.table_state import Encounter, KismetTable, UsualSetback
from ledger.games.kismet.tiers import TIERS, difficulty

SETBACK_CHOICE = {
    "NAME": f"that character's Set-Back, if the encounter ends: {', '.join(get_args(UsualSetback))}"
}
Setback = Literal[
    "exhausted",
    "blind",
    "frightened",
    "paralyzed",
    "poisoned",
    "unconscious",
    "cursed",
    "diseased",
    "wound",
    "death",
    "other",
]


class SetbackOwed(Event, name="kismet.setback-owed"):
    who: int
    encounter: str
    tier: int

    def apply(self, state: State) -> None:
        origin, encounter = state.origin, KismetTable.of(state).encounters.get(self.encounter)
        if encounter and encounter.origin.secret:  # without --in, the entry names no secret and is not one
            origin = encounter.origin._replace(at=origin.at)
        owed = Owed(origin=origin, name=self.encounter, tier=self.tier)
        KismetSheet.of(state, self.who).setbacks.append(owed)


class SetbackSettled(Event, name="kismet.setback-settled"):
    who: int

    def apply(self, state: State) -> None:
        del KismetSheet.of(state, self.who).setbacks[:1]


def _impose(t: Table, who: int, kind: str, tier: int) -> None:
    if kind == "exhausted":
        t.say(f"{t.state.name(who)}'s Set-Back: {counted(tier, 'stage')} of Exhaustion.")
        exhaust(t, who, tier)
    elif tier:
        t.say(f"{t.state.name(who)}'s Set-Back: {kind.title()} for {counted(tier, 'hour')}.")
        t.emit(ConditionGained(who=who, name=kind.title(), source="Set-Back", seconds=tier * HOUR))


def set_back(t: Table, who: int, encounter: Encounter) -> None:
    terms, name = encounter.terms, t.state.name(who)
    if not terms.tier or KismetSheet.of(t.state, who).dead or t.state.character(who).retired:
        return
    kind = t.choose(label_for(who), get_args(UsualSetback), terms.setback, f"{name}'s Set-Back")
    if kind == "later":
        t.emit(SetbackOwed(who=who, encounter=encounter.name, tier=terms.tier))
        t.warn(f"{name} is owed a Set-Back.", Action("Give it", "kismet setback", {"who": name}))
    else:
        _impose(t, who, kind, terms.tier)


class GiveSetback(Cursing, name="kismet setback"):
    """Give a Set-Back that was left for later.

    It is the oldest one owed, and has its encounter's tier.
    """

    example = 'kismet setback Azag diseased "Common Chill"'
    title = "{who}'s Set-Back: {kind}[ ({what})]"
    who: Who = argument("The character.")
    kind: Setback = argument("The kind. Other changes nothing on the sheet.")
    what: str = argument("The curse, disease or Wound, or what else befalls them.", "")

    def decide(self, t: Table) -> None:
        sheet = KismetSheet.of(t.state, self.who)
        if not sheet.setbacks:
            raise BadInput(
                f"{t.state.name(self.who)} is owed no Set-Back. "
                "To leave one owed, start the encounter with --setback later."
            )
        if self.kind in ("cursed", "diseased", "wound") and not self.what:
            raise BadInput(f"Name the curse, disease or Wound after the word {self.kind}.")
        tier = sheet.setbacks[0].tier
        t.emit(SetbackSettled(who=self.who))
        if self.kind == "cursed":
            if curse := self.curse_on(t, self.who, self.what, tier):
                self.lay(t, curse)
        elif self.kind == "diseased":
            infect(t, self.who, disease_called(self.what), tier)
        elif self.kind == "wound":
            wound(t, self.who, self.what, difficulty(tier))
        elif self.kind == "death":
            if tier < 4:
                t.refuse(
                    "kismet.setback-death", f"Death is a Set-Back only above Moderate, not at {TIERS[tier]}."
                )
            kill(t, self.who)
        elif self.kind != "other":
            _impose(t, self.who, self.kind, tier)


@lists_due
def setbacks_owed(state: State) -> Iterator[Due]:
    for sheet in KismetSheet.living(state):
        for owed in sheet.setbacks:
            yield Due(
                None, f"Set-Back from {owed.name} ({TIERS[owed.tier]})", sheet.who, secret=owed.origin.secret
            )
