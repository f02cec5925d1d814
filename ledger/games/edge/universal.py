"""The universal rituals, which take no patron and no Symbol (§40)."""

from typing import NamedTuple, Self

from ledger.game import DAY, HOUR, Action, BadInput, State, Table, Who, argument, counted, option, pick
from ledger.games.edge.backlash import Element, announce
from ledger.games.edge.beats import bank
from ledger.games.edge.conditions import inflict
from ledger.games.edge.fatigue import mark_fatigue
from ledger.games.edge.records import WAKES_SHAKEN, Attribute
from ledger.games.edge.rolls import CHOICES, Rolling
from ledger.games.edge.scenes import Tallied
from ledger.games.edge.sheet import EdgeSheet
from ledger.games.edge.summoning import LESSER, allowed_together, hold

DVS = {"Low": 2, "Medium": 2, "High": 3}  # as a Rite's of that tier
DAWN = 6 * HOUR


class Universal(NamedTuple):
    tier: str
    minutes: int
    element: Element | None = None
    uses: str = ""  # a thing that is used up
    condition: str = ""  # on the caster, and on those who take part
    scene: bool = False  # the condition ends with it
    beat_if: str = ""  # what would later bank a Story Beat


THREAD, BEAD, DREAM = "Wayfinder's Thread", "Bargain-Bead", "Dream-Way Marker"
PURGE, SPLICE, GATE = "Purge", "Fate-Splice", "Summoner's Gate"
# The SRD's table prints each name but the first at the end of the row above its own.
RITUALS = {
    THREAD: Universal("Low", 1),
    "Oath-Ward": Universal("Low", 5, beat_if="the oath is broken"),
    "Ember-Glass": Universal("Low", 1, "fire", uses="tinder or a torch"),
    "Salt-Cut": Universal("Low", 1, uses="salt"),
    "River's Memory": Universal("Medium", 10, uses="the token"),
    BEAD: Universal("Medium", 10),
    "Quiet Veil": Universal("Medium", 5, "air", condition="Muted", scene=True),
    "Shadow-Loom": Universal("Medium", 5, condition="Dimmed Sight", scene=True),
    DREAM: Universal("Medium", 10, "death", condition=WAKES_SHAKEN),
    PURGE: Universal("Medium", 10, condition="Purge's Echo"),
    "Fortune-Braid": Universal("High", 15, "air", beat_if="the luck is used to attack"),
    SPLICE: Universal("High", 15, "fate", condition="Fate-Marked"),
    GATE: Universal("High", 20, beat_if="its terms are broken"),
}


class Perform(Rolling, name="edge universal"):
    """Perform one of the universal rituals, which mark no Obligation.

    Its cost is paid whatever the dice say, and any 1 brings Minor Backlash.
    """

    example = 'edge universal Vex "Quiet Veil" --push'
    title = "{who} performs {ritual}"
    choices = CHOICES | {"concession": "after a Bargain-Bead: given, or refused for a Story Beat"}

    ritual: str = argument("Its name, such as Oath-Ward.")
    push: bool = option("Push its effect a step, for a Story Beat.", False)
    others: list[Who] = option("Who else takes part in a Dream-Way Marker or a Fate-Splice.", [], flag="with")
    spirit: str = option("What a Summoner's Gate calls.", "Spirit")
    cap: int = option("That spirit's Cap.", LESSER, ge=1, le=10)
    dv: int | None = option("The DV, if not 2, or 3 for a High ritual.", None, ge=1, le=30)
    attribute: Attribute = option("The attribute rolled.", "spirit")
    skill: str = option("The skill rolled.", "lore")

    def resolve(self, state: State) -> Self:
        return self.model_copy(update={"ritual": pick(self.ritual, RITUALS, "universal ritual")})

    def decide(self, t: Table) -> None:
        ritual, sheets = RITUALS[self.ritual], EdgeSheet.each(t.state, [self.who, *self.others])
        if self.others and self.ritual not in (DREAM, SPLICE):
            raise BadInput(f"{self.ritual} costs only its caster. Leave out --with.")
        t.say(f"A {ritual.tier} ritual, which takes {counted(ritual.minutes, 'minute')}")
        result = self.attempt(t, [self.attribute, self.skill], self.dv or DVS[ritual.tier])
        bank(t, int(self.push), "Push")
        span = DAY - (t.state.now - DAWN) % DAY if self.ritual == SPLICE else None
        for sheet in sheets if ritual.condition else ():
            inflict(t, sheet, ritual.condition, scene=ritual.scene, span=span)
        self._take_own_cost(t, sheets[0], result.succeeded)
        if ritual.uses:
            t.say(
                f"It uses up {ritual.uses}.",
                Action("If the ledger keeps what was used up", "item lose", {"count": 1}),
            )
        if ritual.beat_if and result.succeeded:
            later = Action(f"If {ritual.beat_if}", "edge beats gain", {"beats": 1})
            t.say("It may yet cost a Story Beat.", later)
        announce(t, self.who, result.outcome, "minor" if result.beats else None, ritual.element)

    def _take_own_cost(self, t: Table, sheet: EdgeSheet, worked: bool) -> None:
        if self.ritual == THREAD:
            if THREAD in sheet.this_scene:
                mark_fatigue(t, sheet, 1, "Again in this scene")
            t.emit(Tallied(who=self.who, period="scene", what=THREAD))
        elif self.ritual == BEAD:
            made = t.choose("concession", ["given", "refused"], "given", "The power asks for a concession")
            t.say(f"A concession is {made}")
            bank(t, int(made == "refused"))
        elif self.ritual == PURGE:
            t.say("Its echo takes a die from a related action in the next scene")
            if self.push:
                inflict(t, sheet, "Weakened")
        elif self.ritual == GATE and worked:
            if not allowed_together(sheet, self.cap):
                mark_fatigue(t, sheet, self.cap, "One spirit too many")
            hold(t, sheet, self.spirit, self.cap)
