"""Making a sheet, and whether its creature lives."""

from typing import ClassVar, Literal

from ledger.game import (
    Action,
    Adjusting,
    Command,
    Event,
    State,
    Table,
    Who,
    argument,
    match,
    open_sheet,
    option,
    pick,
    suggestion,
)
from ledger.games.kismet.sheet import LAST_STAGE, KismetSheet
from ledger.games.kismet.sizes import SizeName
from ledger.games.kismet.skills import DEFENSES, GROUP_OF
from ledger.games.kismet.tiers import difficulty


class BoundsHp(Event):
    """An event that holds damage to the maximum HP. Its own table keeps a change to `SIZES` out of old play."""

    size_hp: ClassVar[dict[SizeName, int]] = {"2": 5, "3": 10, "4": 15, "5": 20}

    def most_hp(self, sheet: KismetSheet) -> int:
        return sheet.base_hp + self.size_hp.get(sheet.size, 0)


class SheetSet(BoundsHp, name="kismet.sheet-set"):
    who: int
    size: SizeName | None = None
    speed: int | None = None
    hp: int | None = None
    armor: int | None = None
    skills: dict[str, int] = {}
    defenses: dict[str, int] = {}

    def apply(self, state: State) -> None:
        sheet = KismetSheet.of(state, self.who)
        values = {"size": self.size, "base_speed": self.speed, "base_hp": self.hp, "armor": self.armor}
        for field, value in values.items():
            if value is not None:
                setattr(sheet, field, value)
        sheet.damage = min(sheet.damage, self.most_hp(sheet))
        sheet.skills.update(self.skills)
        sheet.defenses.update(self.defenses)


Life = Literal["alive", "must trust fate", "dead"]


class LifeChanged(Event, name="kismet.life-changed"):
    who: int
    to: Life

    def apply(self, state: State) -> None:
        sheet = KismetSheet.of(state, self.who)
        sheet.dead, sheet.must_trust_fate = self.to == "dead", self.to == "must trust fate"
        if sheet.dead:  # curses and Wounds outlast a death; nothing that runs on the clock does
            sheet.air, sheet.breath_rounds, sheet.sleep_due = "breathing", 0, None
            sheet.diseases, sheet.exposures, sheet.poisons, sheet.conditions = {}, {}, {}, {}


def living(t: Table, who: int) -> KismetSheet:
    sheet = KismetSheet.of(t.state, who)
    if sheet.dead:
        t.refuse("kismet.dead", f"{t.state.name(who)} is dead.")
    return sheet


def acting(t: Table, who: int) -> None:
    """For one who is about to take an action."""
    sheet = living(t, who)
    if not sheet.dead and (hindrance := sheet.hindrance(t.state)):
        t.refuse("kismet.cannot-act", f"{t.state.name(who)} is {hindrance} and cannot act.")
    if (heart := sheet.diseases.get("Heart Rot")) and heart.symptoms:
        t.warn(f"Heart Rot: the action first needs Fortitude against DL {difficulty(heart.lth)}.")


def kill(t: Table, who: int) -> None:
    if not KismetSheet.of(t.state, who).dead:
        t.emit(LifeChanged(who=who, to="dead"))
        t.warn(f"{t.state.name(who)} dies.")


DEATH_CHOICE = {"death": "yes confirms a death that the rules call for; no, the default, holds it back"}


def kill_if_confirmed(t: Table, who: int, cause: str) -> bool:
    name = t.state.name(who)
    if t.choose("death", ("no", "yes"), "no", f"Does {name} die of {cause}?") == "yes":
        kill(t, who)
        return True
    t.warn(
        f"By the rules {name} dies of {cause}.",
        Action("Confirm it", "kismet sheet", {"who": name, "dead": True}),
    )
    return False


def call_on_fate(t: Table, who: int) -> None:
    sheet, name = KismetSheet.of(t.state, who), t.state.name(who)
    if not sheet.dead and not sheet.must_trust_fate:
        t.emit(LifeChanged(who=who, to="must trust fate"))
        t.warn(
            f"{name} is unconscious and must Trust Fate.",
            Action("Record how it went", "kismet fate", {"who": name}),
        )


class SetSheet(Adjusting, name="kismet sheet"):
    """Make a Kismet sheet, or change the values given.

    A mount is a character too: add it with --npc and give it a Size and a Speed.
    """

    example = "kismet sheet Azag --speed 4 --hp 13 --armor 6 --skill brawn=5 --defense fortitude=5"
    title = "{who}'s Kismet sheet"
    opens_sheet = True
    adjusts = ("speed", "hp", "armor")  # a modifier has a sign of its own
    who: Who = argument("The character.")
    size: SizeName | None = option("Size; 1 on a new sheet.", None)
    speed: int | None = option("Speed before Exhaustion and conditions.", None, ge=0, le=1000)
    hp: int | None = option("Maximum HP, before the +5 for each Size above 1.", None, ge=0, le=10_000)
    armor: int | None = option("Armor Value.", None, ge=0, le=1000)
    skill: dict[str, int] = option("A skill's modifier.", {})
    defense: dict[str, int] = option("A Defense's modifier; +0 until given.", {})
    dead: bool | None = option("Record a death, or a return from it.", None)

    def held(self, state: State, field: str, key: str) -> int | None:
        held: int | None = getattr(
            KismetSheet.of(state, self.who), {"hp": "base_hp", "speed": "base_speed"}.get(field, field)
        )
        return held

    def decide(self, t: Table) -> None:
        sheet, _ = open_sheet(t, KismetSheet, self.who)
        skills: dict[str, int] = {}
        for name, value in self.skill.items():
            known = match(name, [*GROUP_OF, *sheet.skills, *skills])
            if known is None:
                hint = suggestion(name, GROUP_OF)
                hint = hint if "Did you mean" in hint else ""
                t.warn(f"{name} is in none of the chapter's groups of skills.{hint}")
            skills[known or name] = value
        defenses = {pick(name, DEFENSES, "Defense"): value for name, value in self.defense.items()}
        values = self.model_dump(include={"size", "speed", "hp", "armor"}, exclude_none=True)
        if values or skills or defenses:
            t.emit(SheetSet(who=self.who, skills=skills, defenses=defenses, **values))
        if self.dead not in (None, sheet.dead):
            t.emit(LifeChanged(who=self.who, to="dead" if self.dead else "alive"))


class TrustFate(Command, name="kismet fate"):
    """Record what came of Trusting Fate.

    The chapter does not say which cards save a life, so the GM gives the outcome.
    """

    example = "kismet fate Azag stabilize"
    title = "{who} Trusts Fate"
    who: Who = argument("The character.")
    outcome: Literal["stabilize", "die"] = argument("What the card decided.")

    def decide(self, t: Table) -> None:
        sheet, name = KismetSheet.of(t.state, self.who), t.state.name(self.who)
        if not sheet.must_trust_fate:
            t.refuse("kismet.fate-not-owed", f"{name} has no need to Trust Fate.")
        t.report(outcome=self.outcome)
        if self.outcome == "die":
            kill(t, self.who)
        elif sheet.must_trust_fate:
            t.emit(LifeChanged(who=self.who, to="alive"))
            if sheet.exhaustion == LAST_STAGE:
                t.say(f"{name} is stable, and wakes once a stage of Exhaustion is removed.")
            elif "Unconscious" in sheet.conditions:
                t.say(
                    f"{name} is stable.",
                    Action("Wake them", "kismet condition remove", {"who": name, "condition": "Unconscious"}),
                )
            else:
                t.say(f"{name} is stable.")
