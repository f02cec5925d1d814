"""The universal rituals, which take no patron and no Symbol (§40)."""

from typing import NamedTuple, Self

from ledger.game import State, Table, argument, counted, option, pick
from ledger.games.edge.backlash import Element, announce
from ledger.games.edge.beats import bank
from ledger.games.edge.conditions import inflict
from ledger.games.edge.fatigue import mark_fatigue
from ledger.games.edge.records import Attribute
from ledger.games.edge.rolls import Rolling
from ledger.games.edge.scenes import Tallied
from ledger.games.edge.sheet import EdgeSheet

DVS = {"Low": 2, "Medium": 2, "High": 3}  # as a Rite's of that tier


class Universal(NamedTuple):
    tier: str
    minutes: int
    cost: str = ""  # one that the ledger cannot take itself
    element: Element | None = None


THREAD, VEIL, PURGE = "Wayfinder's Thread", "Quiet Veil", "Purge"
# The SRD's table prints each name but the first at the end of the row above its own.
RITUALS = {
    THREAD: Universal("Low", 1),
    "Oath-Ward": Universal("Low", 5, "an oath, whose breach ends the ward and banks a Story Beat"),
    "Ember-Glass": Universal("Low", 1, "a use of tinder or a torch", "fire"),
    "Salt-Cut": Universal("Low", 1, "a use of salt"),
    "River's Memory": Universal("Medium", 10, "the token"),
    "Bargain-Bead": Universal("Medium", 10, "a concession, or a Story Beat if it is refused"),
    VEIL: Universal("Medium", 5, element="air"),
    "Shadow-Loom": Universal("Medium", 5, "-1 on precise work while it is kept up"),
    "Dream-Way Marker": Universal("Medium", 10, "all who take part wake Shaken", "death"),
    PURGE: Universal("Medium", 10, "-1 on a related action in the next scene"),
    "Fortune-Braid": Universal("High", 15, "a Story Beat, if the luck is used to attack", "air"),
    "Fate-Splice": Universal("High", 15, "a mark on both until dawn", "fate"),
    "Summoner's Gate": Universal("High", 20, "it counts as a bound spirit; broken terms bank a Story Beat"),
}


class Perform(Rolling, name="edge universal"):
    """Perform one of the universal rituals, which mark no Obligation.

    Its cost is paid whatever the dice say, and any 1 brings Minor Backlash.
    """

    example = 'edge universal Vex "Quiet Veil" --push'
    title = "{who} performs {ritual}"

    ritual: str = argument("Its name, such as Oath-Ward.")
    push: bool = option("Push its effect a step, for a Story Beat.", False)
    dv: int | None = option("The DV, if not 2, or 3 for a High ritual.", None, ge=1, le=30)
    attribute: Attribute = option("The attribute rolled.", "spirit")
    skill: str = option("The skill rolled.", "lore")

    def resolve(self, state: State) -> Self:
        return self.model_copy(update={"ritual": pick(self.ritual, RITUALS, "universal ritual")})

    def decide(self, t: Table) -> None:
        sheet, name = EdgeSheet.of(t.state, self.who), self.ritual
        ritual = RITUALS[name]
        t.say(f"A {ritual.tier} ritual, which takes {counted(ritual.minutes, 'minute')}")
        result = self.attempt(t, [self.attribute, self.skill], self.dv or DVS[ritual.tier])
        bank(t, int(self.push), "Push")
        if ritual.cost:
            t.say(f"Cost: {ritual.cost}")
        if name == THREAD:
            if THREAD in sheet.this_scene:
                mark_fatigue(t, sheet, 1, "Again in this scene")
            t.emit(Tallied(who=self.who, period="scene", what=THREAD))
        elif name == VEIL:
            inflict(t, sheet, "Muted", scene=True)
        elif name == PURGE and self.push:
            inflict(t, sheet, "Weakened")
        announce(t, self.who, result.outcome, "minor" if result.beats else None, ritual.element)
