"""Injuries and stuns, as far as they touch tests and divination. The GM says what each does and when it heals."""

from ledger.game import (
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
from ledger.games.harn.records import Injury
from ledger.games.harn.sheet import HarnSheet, ability_named


class Injured(Creation, name="harn.injured"):
    who: int
    impairment: int = 0
    skills: list[str] = []
    hands: bool = False
    disabling: bool = False
    seconds: int | None = None

    def apply(self, state: State) -> None:
        HarnSheet.of(state, self.who).injuries[self.name] = Injury(
            origin=state.origin,
            until=None if self.seconds is None else state.now + self.seconds,
            name=self.name,
            impairment=self.impairment,
            skills=list(self.skills),
            hands=self.hands,
            disabling=self.disabling,
        )


class InjuryEnded(Event, name="harn.injury-ended"):
    who: int
    name: str

    def apply(self, state: State) -> None:
        HarnSheet.of(state, self.who).injuries.pop(self.name, None)


class AddInjury(Command, name="harn injury add"):
    """Record an injury or stun that impairs tests or prevents divination.

    It replaces one of the same name, so give it again as it heals. It never affects a Fate Roll.
    """

    example = 'harn injury add Torvald "Cut hand" --impairment 10 --hands --skill melee'
    title = "{who} suffers from {name}"

    who: Who = argument("The character.")
    name: str = argument("What to call it.")
    impairment: int = option("What it takes off the tests that it impairs.", 0, ge=0, le=200)
    skill: list[str] = option("A skill or attribute that it impairs.", [])
    hands: bool = option("It is to a hand or arm, and so impairs the Engraving Roll.", False)
    disabling: bool = option("It prevents concentration, as a stun or a Grievous skull injury does.", False)
    span: Span | None = option("How long it lasts. By default, until removed.", None, flag="for", ge=1)

    def decide(self, t: Table) -> None:
        sheet = HarnSheet.of(t.state, self.who)
        if self.impairment and not (self.skill or self.hands):
            raise BadInput("Say which tests it impairs, with --skill or --hands.")
        if not self.impairment and (self.skill or self.hands or not self.disabling):
            raise BadInput(f"Give its --impairment, or --disabling alone. For example: {self.example}")
        name = match(self.name, sheet.injuries) or self.name
        t.emit(
            Injured(
                who=self.who,
                name=name,
                impairment=self.impairment,
                skills=list(dict.fromkeys(ability_named(t.state, sheet, each) for each in self.skill)),
                hands=self.hands,
                disabling=self.disabling,
                seconds=self.span,
            )
        )
        until = f", until {t.state.calendar.when(t.state.now + self.span)}" if self.span else ""
        t.say(f"{sheet.injuries[name].describe(t.state)}{until}.")


class RemoveInjury(Command, name="harn injury remove"):
    """End an injury or stun."""

    example = 'harn injury remove Torvald "Cut hand"'
    title = "{who} recovers from {name}"

    who: Who = argument("The character.")
    name: str = argument("The injury.")

    def decide(self, t: Table) -> None:
        injury = find(HarnSheet.of(t.state, self.who).injuries, self.name, "injury")
        t.emit(InjuryEnded(who=self.who, name=injury.name))
