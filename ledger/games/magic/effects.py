"""Miracles and songs that go on working, and what ends them."""

from collections.abc import Callable

from ledger.game import (
    Command,
    Creation,
    Die,
    Event,
    State,
    Table,
    Who,
    argument,
    faces,
    find,
    option,
)
from ledger.games.magic.house_rules import SUNSET, next_time_of
from ledger.games.magic.records import Effect, Gives, Lasts
from ledger.games.magic.sheet import MagicSheet


class EffectStarted(Creation, name="magic.effect-started"):
    """It replaces an effect of the same name, except that pools add up."""

    who: int
    source: int
    gives: Gives
    lasts: Lasts
    amount: int = 0
    attacks: int | None = None
    span: int | None = None
    sung: bool = False
    subject: str | None = None
    usual_sunset: int = 18

    def apply(self, state: State) -> None:
        effects = MagicSheet.of(state, self.who).effects
        until = next_time_of(SUNSET, self.usual_sunset, state) if self.lasts == "sunset" else None
        earlier = effects.get(self.name)
        effects[self.name] = Effect(
            origin=state.origin,
            until=state.now + self.span if self.span else until,
            name=self.name,
            source=self.source,
            gives=self.gives,
            amount=self.amount + (earlier.amount if earlier and self.gives == "pool" else 0),
            attacks=self.attacks,
            battle=self.lasts == "battle",
            sung=self.sung,
            subject=self.subject,
        )


class EffectEnded(Event, name="magic.effect-ended"):
    who: int
    name: str

    def apply(self, state: State) -> None:
        MagicSheet.of(state, self.who).effects.pop(self.name, None)


class EffectDrawn(Event, name="magic.effect-drawn"):
    who: int
    name: str
    points: int

    def apply(self, state: State) -> None:
        if pool := MagicSheet.of(state, self.who).effects.get(self.name):
            pool.amount = state.bound(pool.amount - self.points, 0, None, f"The {self.name} pool")


class EffectUsed(Event, name="magic.effect-used"):
    """One of the attacks that it lasts for."""

    who: int
    name: str

    def apply(self, state: State) -> None:
        effects = MagicSheet.of(state, self.who).effects
        if (effect := effects.get(self.name)) and effect.attacks:
            effect.attacks -= 1
            if not effect.attacks:
                del effects[self.name]


def count_attack(t: Table, sheet: MagicSheet, effects: list[Effect]) -> None:
    for effect in effects:
        if effect.attacks:
            t.emit(EffectUsed(who=sheet.who, name=effect.name))


def end_effects(t: Table, ends: Callable[[Effect], bool]) -> list[str]:
    """End some effects, whoever is under them, and return their names."""
    ended = []
    for sheet in MagicSheet.active(t.state):
        for effect in list(filter(ends, sheet.effects.values())):
            t.emit(EffectEnded(who=sheet.who, name=effect.name))
            ended.append(effect.name)
    return list(dict.fromkeys(ended))


class EndEffect(Command, name="magic effect end"):
    """End a miracle or song that is at work on a character."""

    example = 'magic effect end Harvald "Song of All Seasons"'
    title = "{effect} ends for {who}"

    who: Who = argument("The character.")
    effect: str = argument("Its name.")
    everyone: bool = option("Also end it for all the others whom the same casting reached.", False)

    def decide(self, t: Table) -> None:
        effect = find(MagicSheet.of(t.state, self.who).effects, self.effect, "running effect")
        t.emit(EffectEnded(who=self.who, name=effect.name))
        if self.everyone:
            end_effects(t, lambda other: other.origin == effect.origin)


class TravelEvent(Command, name="magic event"):
    """Roll for a travel Event.

    After the Song of Silent Passing there are two dice to pick from.
    """

    example = "magic event"
    title = "A travel Event"
    dice = {"event": "the Event die, or two to pick from"}

    sides: Die = option("The die that the Event table uses.", 6, ge=2, le=100)

    def decide(self, t: Table) -> None:
        songs = end_effects(t, lambda effect: effect.gives == "event-die")
        rolled = t.roll("event", 2 if songs else 1, self.sides)
        t.say(f"Rolled {faces(rolled)}." + (f" The party picks one, thanks to {songs[0]}." if songs else ""))
        t.report(faces=rolled)
