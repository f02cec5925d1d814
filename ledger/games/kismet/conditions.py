"""Conditions, which may expire, and Wounds, which stay until they are treated."""

from ledger.game import (
    Action,
    BadInput,
    Command,
    Creation,
    Event,
    Span,
    State,
    Table,
    Who,
    argument,
    find,
    match,
    option,
)
from ledger.games.kismet.afflictions import Condition, Wound, sourced
from ledger.games.kismet.curse_table import CURSES
from ledger.games.kismet.rolls import Rolling, dice_for
from ledger.games.kismet.sheet import KismetSheet

NAMED = (
    "Asleep",
    "Blind",
    "Deaf",
    "Deafened",
    "Frightened",
    "Paralyzed",
    "Poisoned",
    "Prone",
    "Restrained",
    "Unconscious",
)


class ConditionGained(Creation, name="kismet.condition-gained"):
    who: int
    source: str = ""
    seconds: int | None = None
    half_speed: bool = False
    skill_penalty: bool = False

    def apply(self, state: State) -> None:
        conditions, key = KismetSheet.of(state, self.who).conditions, sourced(self.name, self.source)
        until = None if self.seconds is None else state.now + self.seconds
        if until is not None and (running := conditions.get(key)):
            until = None if running.until is None else max(until, running.until)
        conditions[key] = Condition(
            origin=state.origin,
            name=self.name,
            source=self.source,
            until=until,
            half_speed=self.half_speed,
            skill_penalty=self.skill_penalty,
        )


class ConditionEnded(Event, name="kismet.condition-ended"):
    who: int
    name: str
    source: str = ""

    def apply(self, state: State) -> None:
        KismetSheet.of(state, self.who).conditions.pop(sourced(self.name, self.source), None)


class Wounded(Creation, name="kismet.wounded"):
    who: int
    dl: int | None = None
    condition: str = ""

    def apply(self, state: State) -> None:
        wound = Wound(origin=state.origin, name=self.name, dl=self.dl, condition=self.condition)
        KismetSheet.of(state, self.who).wounds[self.name] = wound


class WoundHealed(Event, name="kismet.wound-healed"):
    who: int
    name: str

    def apply(self, state: State) -> None:
        KismetSheet.of(state, self.who).wounds.pop(self.name, None)


def wound(t: Table, who: int, name: str, dl: int | None, condition: str = "") -> None:
    """The same Wound taken twice keeps the harder DL."""
    wounds = KismetSheet.of(t.state, who).wounds
    name = match(name, wounds) or name
    held = wounds.get(name)
    if held is None or (dl or 0) > (held.dl or 0):
        t.emit(Wounded(who=who, name=name, dl=dl, condition=condition or (held.condition if held else "")))


def end_conditions_from(t: Table, who: int, source: str) -> None:
    for each in list(KismetSheet.of(t.state, who).conditions.values()):
        if each.source == source:
            t.emit(ConditionEnded(who=who, name=each.name, source=source))


class AddCondition(Command, name="kismet condition add"):
    """Put a condition on a character.

    Paralyzed, Restrained, Unconscious and Asleep set Speed to 0.
    """

    example = "kismet condition add Giles Deafened --for 10m"
    title = "{who} is {condition}[ for {span}]"
    who: Who = argument("The character.")
    condition: str = argument("Any name.")
    span: Span | None = option("How long; until removed unless given.", None, flag="for", gt=0)
    half_speed: bool = option("It halves Speed.", False)
    skill_penalty: bool = option("It gives a Penalty Die on Skill Rolls.", False)

    def decide(self, t: Table) -> None:
        if match(self.condition, ("Suffocating", "Drowning")):
            counting = Action("To count the rounds", "kismet breath hold", {"who": t.state.name(self.who)})
            t.warn("This is only a name on the sheet, and brings no death.", counting)
        held = [each.name for each in KismetSheet.of(t.state, self.who).conditions.values()]
        t.emit(
            ConditionGained(
                who=self.who,
                name=match(self.condition, [*NAMED, *held]) or self.condition,
                seconds=self.span,
                half_speed=self.half_speed,
                skill_penalty=self.skill_penalty,
            )
        )


class RemoveCondition(Command, name="kismet condition remove"):
    """End a condition early.

    One that comes from a curse, poison or Wound ends only with its cause.
    """

    example = "kismet condition remove Giles Deafened"
    title = "{who} is no longer {condition}"
    who: Who = argument("The character.")
    condition: str = argument("The condition.")

    def decide(self, t: Table) -> None:
        sheet = KismetSheet.of(t.state, self.who)
        by_name = {each.name: each for each in sheet.all_conditions(t.state)}
        found = find(by_name, self.condition, "condition")
        loose = [each for each in sheet.conditions.values() if each.name == found.name]
        if not loose:
            cursed = any(found.source == curse.title for curse in CURSES.values())
            remedy = "Lift the curse" if cursed else "Treat or remove that"
            raise BadInput(f"{found.name} lasts as long as its cause, {found.source}. {remedy} instead.")
        for each in loose:
            t.emit(ConditionEnded(who=self.who, name=each.name, source=each.source))


class AddWound(Command, name="kismet wound add"):
    """Give a character a Wound."""

    example = "kismet wound add Azag Frostbite --dl 9"
    title = "{who} is wounded: {wound}"
    who: Who = argument("The character.")
    wound: str = argument("Any name.")
    dl: int | None = option("The DL of the Medicine roll that treats it.", None, ge=0, le=100)

    def decide(self, t: Table) -> None:
        wound(t, self.who, self.wound, self.dl)


class TreatWound(Rolling, name="kismet wound treat"):
    """Roll Medicine against a Wound's DL."""

    example = 'kismet wound treat Giles Azag "Broken ankles"'
    title = "{healer} treats {who}'s {wound}"
    dice = dice_for("the healer's Medicine, to treat the Wound")
    healer: Who = argument("Who rolls.")
    who: Who = argument("The patient.")
    wound: str = argument("The Wound.")
    dl: int | None = option("The DL, if not the Wound's own.", None, ge=0, le=100)

    def decide(self, t: Table) -> None:
        held = find(KismetSheet.of(t.state, self.who).wounds, self.wound, "Wound")
        dl = held.dl if self.dl is None else self.dl
        if dl is None:
            raise BadInput(f"{held.name} has no DL of its own. Give one with --dl.")
        if self.roll_skill(t, self.healer, "Medicine", dl).passed:
            t.emit(WoundHealed(who=self.who, name=held.name))


class RemoveWound(Command, name="kismet wound remove"):
    """Remove a Wound without a roll."""

    example = "kismet wound remove Azag Frostbite"
    title = "{who}'s {wound} heals"
    who: Who = argument("The character.")
    wound: str = argument("The Wound.")

    def decide(self, t: Table) -> None:
        held = find(KismetSheet.of(t.state, self.who).wounds, self.wound, "Wound")
        t.emit(WoundHealed(who=self.who, name=held.name))
