"""Poisons. The chapter gives ten names and nothing else, so the GM defines each one."""

from typing import Literal

from ledger.game import (
    Action,
    BadInput,
    Command,
    Creation,
    Event,
    Span,
    State,
    Table,
    Text,
    Who,
    argument,
    find,
    match,
    option,
)
from ledger.games.kismet.afflictions import Poisoning
from ledger.games.kismet.creatures import living
from ledger.games.kismet.damage import hurt
from ledger.games.kismet.rolls import Rolling, dice_for
from ledger.games.kismet.sheet import KismetSheet
from ledger.games.kismet.table_state import KismetTable, Poison
from ledger.games.kismet.tiers import difficulty

NAMED = (
    *("Black Blood", "Centipede's Venom", "Dragon's Virulence", "Elemental Rot", "Jellyfish Neurotoxin"),
    *("True Pain", "Serpent's Venom", "Scorpion's Sting", "Wasp's Weakening", "Spider Bite"),
)


class PoisonDefined(Creation, name="kismet.poison-defined"):
    lth: int
    effect: str = ""
    seconds: int | None = None
    damage: int = 0

    def apply(self, state: State) -> None:
        KismetTable.of(state).poisons[self.name] = Poison(origin=state.origin, **self.model_dump())


class Poisoned(Event, name="kismet.poisoned"):
    who: int
    poison: str
    lth: int
    seconds: int | None = None

    def apply(self, state: State) -> None:
        until = None if self.seconds is None else state.now + self.seconds
        poisoning = Poisoning(origin=state.origin, name=self.poison, lth=self.lth, until=until)
        KismetSheet.of(state, self.who).poisons[self.poison] = poisoning


class PoisonIdentified(Event, name="kismet.poison-identified"):
    who: int
    poison: str

    def apply(self, state: State) -> None:
        if poisoning := KismetSheet.of(state, self.who).poisons.get(self.poison):
            poisoning.identified = True


class PoisonEnded(Event, name="kismet.poison-ended"):
    who: int
    poison: str

    def apply(self, state: State) -> None:
        KismetSheet.of(state, self.who).poisons.pop(self.poison, None)


def _poisoning(state: State, who: int, name: str) -> Poisoning:
    return find(KismetSheet.of(state, who).poisons, name, f"poison in {state.name(who)}")


class DefinePoison(Command, name="kismet poison define"):
    """Say what a poison does, or change it for later doses."""

    example = 'kismet poison define "Spider Bite" --lth 2 --for 2h --damage 1 --effect "numb hands"'
    title = "Poison: {name}, LTH {lth}"
    name: str = argument("One of the chapter's ten, or any other.")
    lth: int = option("Its Lethality Tier.", ge=0, le=5)
    effect: Text = option("What it does.", "")
    span: Span | None = option("How long it lasts; until treated unless given.", None, flag="for", gt=0)
    damage: int = option("True damage as it takes hold.", 0, ge=0, le=10_000)

    def decide(self, t: Table) -> None:
        name = match(self.name, [*NAMED, *KismetTable.of(t.state).poisons]) or self.name
        t.emit(
            PoisonDefined(name=name, lth=self.lth, effect=self.effect, seconds=self.span, damage=self.damage)
        )


class ExposeToPoison(Rolling, name="kismet poison expose"):
    """Roll Fortitude or be Poisoned."""

    example = 'kismet poison expose Giles "Spider Bite"'
    title = "{who} is exposed to {poison}"
    dice = dice_for("Fortitude, to resist the poison")
    who: Who = argument("The character.")
    poison: str = argument("A poison that has been defined.")

    def decide(self, t: Table) -> None:
        poisons = KismetTable.of(t.state).poisons
        remedy = Action("Define it", "kismet poison define", {"name": self.poison})
        if (named := match(self.poison, NAMED)) and named not in poisons:
            raise BadInput(f"The chapter names {named}, but its effect is unknown.").offering(remedy)
        poison = find(poisons, self.poison, "poison", remedy)
        living(t, self.who)
        if not self.roll_defense(t, self.who, "Fortitude", difficulty(poison.lth)).passed:
            t.emit(Poisoned(who=self.who, poison=poison.name, lth=poison.lth, seconds=poison.seconds))
            t.say(f"{poison.name}: {poison.effect or 'Poisoned'}.")
            hurt(t, self.who, poison.damage, true=True)


class Tending(Rolling):
    dice = dice_for("the healer's Skill Roll against the poison")

    healer: Who = argument("Who rolls.")
    who: Who = argument("The patient.")
    poison: str = argument("The poison.")
    skill: Literal["medicine", "nature"] = option("The skill to roll.", "medicine")


class IdentifyPoison(Tending, name="kismet poison identify"):
    """Roll Medicine or Nature to identify a poison."""

    example = 'kismet poison identify Azag Giles "Spider Bite" --skill nature'
    title = "{healer} examines {who} for poison"

    def decide(self, t: Table) -> None:
        held = _poisoning(t.state, self.who, self.poison)
        if self.roll_skill(t, self.healer, self.skill, difficulty(held.lth)).passed and not held.identified:
            t.emit(PoisonIdentified(who=self.who, poison=held.name))


class TreatPoison(Tending, name="kismet poison treat"):
    """Roll Medicine or Nature to end a poison."""

    example = 'kismet poison treat Azag Giles "Spider Bite"'
    title = "{healer} treats {who} for {poison}"

    def decide(self, t: Table) -> None:
        held = _poisoning(t.state, self.who, self.poison)
        if self.roll_skill(t, self.healer, self.skill, difficulty(held.lth)).passed:
            t.emit(PoisonEnded(who=self.who, poison=held.name))


class RemovePoison(Command, name="kismet poison remove"):
    """End a poison without a roll, as by an antidote."""

    example = 'kismet poison remove Giles "Spider Bite"'
    title = "{who} is rid of {poison}"
    who: Who = argument("The character.")
    poison: str = argument("The poison.")

    def decide(self, t: Table) -> None:
        t.emit(PoisonEnded(who=self.who, poison=_poisoning(t.state, self.who, self.poison).name))
