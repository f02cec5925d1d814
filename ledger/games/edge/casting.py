"""Free casting: a DV from tags, the Weave, the Cast and their Backlash (§38.2, §41.1, §61.1)."""

from collections.abc import Sequence

from ledger.game import Action, BadInput, Event, State, Table, argument, counted, fold, option
from ledger.games.edge import house_rules
from ledger.games.edge.fatigue import mark_fatigue
from ledger.games.edge.records import Attribute, Spell
from ledger.games.edge.rolls import Result, Rolling
from ledger.games.edge.sheet import EdgeSheet
from ledger.games.edge.talent_list import expect_talent

# These add 2 to the DV rather than 1.
PERILOUS = frozenset(
    {"teleport", "teleportation", "transform", "transformation", "dominate"}
    | {"leap", "fold", "gate", "gravity", "create", "summon", "transmute", "animate"}
)
CAPPED_DV = 6
BACKLASH = {
    "minor": "Minor Backlash rides along with the success.",
    "moderate": "Moderate Backlash: choose one effect.",
    "major": "Major Backlash: choose two effects.",
}


class SpellWoven(Event, name="edge.spell-woven"):
    who: int
    tags: list[str]
    dv: int
    ones: int = 0

    def apply(self, state: State) -> None:
        spell = Spell(origin=state.origin, tags=list(self.tags), dv=self.dv, ones=self.ones)
        EdgeSheet.of(state, self.who).spell = spell


class SpellReleased(Event, name="edge.spell-released"):
    who: int

    def apply(self, state: State) -> None:
        EdgeSheet.of(state, self.who).spell = None


def tag_weight(tag: str) -> int:
    return 2 if fold(tag.strip("[]")) in PERILOUS else 1


def backlash(result: Result, ones: int, enough: int) -> str | None:
    if result.succeeded:
        return "minor" if ones >= enough else None
    return "major" if result.outcome == "miss" else "moderate"


class Casting(Rolling):
    dv: int | None = option(
        "The DV, if not 1 and 1 for each tag, or 2 for a perilous one.", None, ge=1, le=30
    )
    attribute: Attribute = option("The attribute rolled.", "wits")
    skill: str = option("The skill rolled.", "arcana")

    def shape(self, t: Table, sheet: EdgeSheet, tags: Sequence[str]) -> int:
        """Begin a new spell, and give its DV."""
        if not tags:
            raise BadInput("A spell needs at least one tag, such as Burning.")
        expect_talent(t, sheet, "Caster's Gift")
        if sheet.spell:
            t.say(f"The spell woven before ({' '.join(sheet.spell.tags)}) is let go")
            t.emit(SpellReleased(who=self.who))
        if self.dv is not None:
            return self.dv
        total = 1 + sum(map(tag_weight, tags))
        dv = min(total, CAPPED_DV) if house_rules.SPELL_CAP.of(t.state) else total
        t.say(
            f"DV {dv}: 1, {', '.join(f'{tag} +{tag_weight(tag)}' for tag in tags)}"
            + ", capped" * (dv < total)
        )
        return dv

    def lash_back(self, t: Table, result: Result, ones: int) -> None:
        severity = backlash(result, ones, house_rules.BACKLASH.of(t.state))
        t.report(backlash=severity, level=severity and f"{result.outcome}, {severity} Backlash")
        if severity:
            t.warn(BACKLASH[severity])


class Weave(Casting, name="edge weave"):
    """Weave a spell from tags.

    If it holds, it waits for `edge cast` until the scene ends.
    """

    example = "edge weave Sable Burning Area Force"
    title = "{who} weaves {tags}"

    tags: list[str] = argument("The spell's tags.", max_length=20)

    def decide(self, t: Table) -> None:
        dv = self.shape(t, EdgeSheet.of(t.state, self.who), self.tags)
        result = self.attempt(t, [self.attribute, self.skill], dv)
        if result.succeeded:
            t.report(backlash=None)
            t.emit(SpellWoven(who=self.who, tags=self.tags, dv=dv, ones=result.beats))
        else:
            t.say("The Weave fails, and there is nothing to Cast")
            self.lash_back(t, result, result.beats)


class Cast(Casting, name="edge cast"):
    """Cast the spell that was woven.

    The 1s of both rolls count toward Backlash. With tags and --push, weave and cast in one roll, for 1
    Fatigue.
    """

    example = "edge cast Sable"
    title = "{who} casts a spell[ of {tags}]"

    tags: list[str] = argument("The tags of a spell that was not woven first.", [], max_length=20)
    push: bool = option("Push It: skip the Weave, for 1 Fatigue.", False)

    def decide(self, t: Table) -> None:
        sheet = EdgeSheet.of(t.state, self.who)
        spell = sheet.spell
        if (
            spell
            and not self.push
            and sorted(map(fold, self.tags or spell.tags)) == sorted(map(fold, spell.tags))
        ):
            dv, ones = self.dv or spell.dv, spell.ones
            t.say(
                f"Woven: {' '.join(spell.tags)}"
                + f", whose {counted(ones, 'die', 'dice')} showing 1 will count toward Backlash" * bool(ones)
            )
            t.emit(SpellReleased(who=self.who))
        else:
            if not self.push:
                name = t.state.name(self.who)
                message = f"{name} has not woven this spell. To cast it at once, give its tags and --push."
                t.refuse(
                    "edge.weave-first", message, Action("Or weave it first", "edge weave", {"who": name})
                )
            dv, ones = self.shape(t, sheet, self.tags), 0
        result = self.attempt(t, [self.attribute, self.skill], dv)
        self.lash_back(t, result, ones + result.beats)
        if self.push:
            mark_fatigue(t, sheet, 1, "Push")
