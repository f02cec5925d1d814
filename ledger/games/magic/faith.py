"""The Higher Power, the Prayer Book and imprinted miracles."""

from typing import Self

from ledger.game import (
    DAY,
    HOUR,
    Action,
    BadInput,
    Command,
    Event,
    State,
    Table,
    Text,
    Who,
    argument,
    day_start,
    listed,
    option,
)
from ledger.games.magic.health import able, mind_load
from ledger.games.magic.homebrew import miracle_called
from ledger.games.magic.house_rules import SUNRISE, next_time_of
from ledger.games.magic.inventory import need_room
from ledger.games.magic.records import Devotion, HigherPower, KnownMiracle, Lock
from ledger.games.magic.saves import SAVE_RESULT, Saver
from ledger.games.magic.sheet import MagicSheet
from ledger.games.magic.view import locked_until


class Devoted(Event, name="magic.devoted"):
    who: int
    power: HigherPower

    def apply(self, state: State) -> None:
        MagicSheet.of(state, self.who).devotion = Devotion(origin=state.origin, power=self.power)


class MiracleLearned(Event, name="magic.miracle-learned"):
    who: int
    name: str

    def apply(self, state: State) -> None:
        MagicSheet.of(state, self.who).miracles.setdefault(self.name, KnownMiracle(origin=state.origin))


class ImprintChanged(Event, name="magic.imprint-changed"):
    who: int
    name: str
    imprinted: bool

    def apply(self, state: State) -> None:
        miracles = MagicSheet.of(state, self.who).miracles
        if self.imprinted or self.name in miracles:
            miracles.setdefault(self.name, KnownMiracle(origin=state.origin)).imprinted = self.imprinted


class ImprintsLocked(Event, name="magic.imprints-locked"):
    who: int
    usual_sunrise: int = 6

    def apply(self, state: State) -> None:
        until = next_time_of(SUNRISE, self.usual_sunrise, state)
        MagicSheet.of(state, self.who).locks = [Lock(origin=state.origin, until=until)]


class ImprintsUnlocked(Event, name="magic.imprints-unlocked"):
    who: int

    def apply(self, state: State) -> None:
        MagicSheet.of(state, self.who).locks = []


def is_sunrise(state: State) -> bool:
    return (state.now % DAY) // HOUR == SUNRISE.of(state)


def devotee(t: Table, who: int) -> MagicSheet:
    sheet, name = MagicSheet.of(t.state, who), t.state.name(who)
    if sheet.higher_power is None:
        t.refuse(
            "magic.higher-power",
            f"{name} serves no Higher Power.",
            Action("Swear to one", "magic devote", {"who": name}),
        )
    return sheet


def _miracle_names(state: State, typed: list[str]) -> list[str]:
    return list(dict.fromkeys(miracle_called(state, name).name for name in typed))


class Devote(Command, name="magic devote"):
    """Swear a character to a Higher Power, leaving any other."""

    example = 'magic devote Maren "The Lantern" --domain light --enemy undead'
    title = "{who} serves {power}"

    who: Who = argument("The devotee.")
    power: str = argument("The Higher Power.")
    domain: list[str] = option("Something that it governs.", [])
    enemy: list[str] = option("An Enemy of Faith.", [])
    worship: Text = option("What it asks of its servants.", "")
    temperament: str | None = option("Its nature.", None)

    def decide(self, t: Table) -> None:
        power = HigherPower(
            name=self.power,
            domains=tuple(self.domain),
            enemies=tuple(self.enemy),
            worship=self.worship,
            temperament=self.temperament or "",
        )
        t.emit(Devoted(who=self.who, power=power))


class LearnMiracles(Command, name="magic miracle learn"):
    """Write miracles in a devotee's Prayer Book."""

    example = "magic miracle learn Maren Bless Replenish Smite"
    title = "{who} learns {miracles}"

    who: Who = argument("The devotee.")
    miracles: list[str] = argument("The miracles.", min_length=1)

    def resolve(self, state: State) -> Self:
        return self.model_copy(update={"miracles": _miracle_names(state, self.miracles)})

    def decide(self, t: Table) -> None:
        sheet = MagicSheet.of(t.state, self.who)
        for name in _miracle_names(t.state, self.miracles):
            if name in sheet.miracles:
                t.say(f"{name} is known already.")
            else:
                t.emit(MiracleLearned(who=self.who, name=name))


class Imprint(Saver, name="magic miracle imprint"):
    """Set which miracles a devotee has imprinted.

    It is free in the hour of sunrise. At other times it takes 10 minutes and a WIL save; on a failure the
    change stands, but is the last until dawn.
    """

    example = "magic miracle imprint Maren Bless Replenish --sunrise"
    title = "{who} rearranges miracles[: {miracles}]"
    dice = {"save": "d20 for the WIL save to rearrange miracles, except at sunrise"}
    results = {"save": SAVE_RESULT}

    miracles: list[str] = argument("All the miracles to hold, one slot each.", min_length=1)
    sunrise: bool = option("It was done at sunrise, whatever the clock says.", False)

    def resolve(self, state: State) -> Self:
        return self.model_copy(update={"miracles": _miracle_names(state, self.miracles)})

    def decide(self, t: Table) -> None:
        sheet = able(t, self.who)
        wanted = _miracle_names(t.state, self.miracles)
        if self.sunrise and any(day_start(lock.until or 0) <= t.state.now for lock in sheet.locks):
            t.emit(ImprintsUnlocked(who=self.who))  # today's dawn has come, though the clock is behind
        self._check(t, sheet, wanted)
        before = sheet.imprinted
        for name in dict.fromkeys(before + wanted):
            if (name in wanted) != (name in before):
                t.emit(ImprintChanged(who=self.who, name=name, imprinted=name in wanted))
        mind_load(t, sheet)
        if self.sunrise or is_sunrise(t.state):
            self.no_save()
            t.say("At sunrise this takes no save.")
            return
        changed = set(wanted) != set(before)
        t.say("By day this takes 10 minutes." if changed else "Nothing changes, so no save is needed.")
        if not self.save(t, "save", "wil", needed=changed):
            t.emit(ImprintsLocked(who=self.who, usual_sunrise=SUNRISE.default))
            t.warn("The change stands, but there can be no other until dawn.")

    def _check(self, t: Table, sheet: MagicSheet, wanted: list[str]) -> None:
        name = t.state.name(self.who)
        if not sheet.carries("prayer-book"):
            remedy = Action("Add one", "magic item add", {"who": name, "item": "Prayer Book"})
            t.refuse("magic.prayer-book", f"{name} has no Prayer Book.", remedy)
        if unknown := [each for each in wanted if each not in sheet.miracles]:
            learn = Action("Learn first", "magic miracle learn", {"who": name, "miracles": unknown})
            t.refuse("magic.unknown-miracle", f"{name} has yet to learn {listed(unknown)}.", learn)
        if until := locked_until(sheet, t.state):
            t.refuse(
                "magic.imprints-locked", f"{name} failed a save, and may rearrange miracles again on {until}."
            )
        need_room(t, sheet, len(wanted) - len(sheet.imprinted), "more miracles")


class Forget(Command, name="magic miracle forget"):
    """Give up a miracle's slot to a wound or Fatigue."""

    example = "magic miracle forget Maren Smite"
    title = "{who} forgets {miracle}"

    who: Who = argument("The devotee.")
    miracle: str = argument("The miracle, which stays in the Prayer Book.")

    def decide(self, t: Table) -> None:
        sheet, name = MagicSheet.of(t.state, self.who), t.state.name(self.who)
        miracle = miracle_called(t.state, self.miracle).name
        if miracle not in sheet.imprinted:
            raise BadInput(f"{name} does not have {miracle} imprinted.").offering(
                Action("See those that are", "show", {"name": name})
            )
        if sheet.free_slots >= 0:
            t.refuse(
                "magic.willing-drop",
                "Only a wound or Fatigue can push a miracle out.",
                Action("Rearrange them", "magic miracle imprint", {"who": name}),
            )
        t.emit(ImprintChanged(who=self.who, name=miracle, imprinted=False))
