"""Free casting: a DV from tags, the Weave, the Cast and their Backlash (§38.2, §41.1, §61.1)."""

from collections.abc import Sequence

from ledger.game import Action, BadInput, Event, State, Table, argument, counted, fold, option
from ledger.games.edge import house_rules
from ledger.games.edge.backlash import Severity, announce
from ledger.games.edge.fatigue import SpellReleased, mark_fatigue
from ledger.games.edge.records import LAST_STAND, MOST_HARM, Attribute, Spell
from ledger.games.edge.rolls import Result, Rolling
from ledger.games.edge.sheet import EdgeSheet
from ledger.games.edge.talent_list import expect_talent

# These add 2 to the DV rather than 1.
PERILOUS = frozenset(
    {"teleport", "teleportation", "transform", "transformation", "dominate"}
    | {"leap", "fold", "gate", "gravity", "create", "summon", "transmute", "animate"}
)
CAPPED_DV = 6
HOLDING_HARM, HOLDING_DV = 2, 2


class SpellWoven(Event, name="edge.spell-woven"):
    who: int
    tags: list[str]
    dv: int
    ones: int = 0

    def apply(self, state: State) -> None:
        spell = Spell(origin=state.origin, tags=list(self.tags), dv=self.dv, ones=self.ones)
        EdgeSheet.of(state, self.who).spell = spell


def tag_weight(tag: str) -> int:
    return 2 if fold(tag.strip("[]")) in PERILOUS else 1


def backlash(result: Result, ones: int, enough: int) -> Severity | None:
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

    def hindrance(self, t: Table, sheet: EdgeSheet) -> int:
        """The Harm that bears on a spell (§20.3.1)."""
        if self.hurt is False or LAST_STAND in sheet.conditions or not house_rules.HARM_CASTING.of(t.state):
            return 0
        if sheet.harm >= MOST_HARM:
            t.refuse("edge.harm-casting", f"At Harm {sheet.harm}, {t.state.name(self.who)} cannot cast.")
        return sheet.harm

    def channel(self, t: Table, sheet: EdgeSheet, dv: int) -> Result:
        """The roll that begins a spell. A DV that the GM gives is never altered."""
        if harder := bool(self.hindrance(t, sheet)) and self.dv is None:
            t.say(f"Harm {sheet.harm} makes this roll DV {dv + 1}")
        return self.attempt(t, [self.attribute, self.skill], dv + harder)

    def lash_back(self, t: Table, result: Result, earlier: int = 0) -> None:
        """The 1s rolled `earlier` count too, unless they have brought their Backlash already."""
        enough = house_rules.BACKLASH.of(t.state)
        severity = backlash(result, result.beats + earlier if earlier < enough else 0, enough)
        announce(t, self.who, result.outcome, severity)


class Weave(Casting, name="edge weave"):
    """Weave a spell from tags.

    If it holds, it waits for `edge cast` until the scene ends or the caster is harmed.
    """

    example = "edge weave Sable Burning Area Force"
    title = "{who} weaves {tags}"

    tags: list[str] = argument("The spell's tags.", max_length=20)

    def decide(self, t: Table) -> None:
        sheet = EdgeSheet.of(t.state, self.who)
        dv = self.shape(t, sheet, self.tags)
        result = self.channel(t, sheet, dv)
        if result.succeeded:
            t.emit(SpellWoven(who=self.who, tags=self.tags, dv=dv, ones=result.beats))
        else:
            t.say("The Weave fails, and there is nothing to Cast")
        self.lash_back(t, result)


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
            t.say(
                f"Woven: {' '.join(spell.tags)}"
                + f", with {counted(spell.ones, 'die', 'dice')} showing 1" * bool(spell.ones)
            )
            if self.hindrance(t, sheet) == HOLDING_HARM:
                t.warn(f"At Harm {HOLDING_HARM}, holding a Weave takes a test against DV {HOLDING_DV}.")
            t.emit(SpellReleased(who=self.who))
            self.lash_back(t, self.attempt(t, [self.attribute, self.skill], self.dv or spell.dv), spell.ones)
        else:
            if not self.push:
                name = t.state.name(self.who)
                message = f"{name} has not woven this spell. To cast it at once, give its tags and --push."
                t.refuse(
                    "edge.weave-first", message, Action("Or weave it first", "edge weave", {"who": name})
                )
            self.lash_back(t, self.channel(t, sheet, self.shape(t, sheet, self.tags)))
        if self.push:
            mark_fatigue(t, sheet, 1, "Push")
