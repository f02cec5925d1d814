"""Curses and Counter Curses."""

from collections.abc import Iterator
from typing import Literal

from ledger.game import (
    DAY,
    Action,
    BadInput,
    Command,
    Creation,
    Due,
    Event,
    State,
    Table,
    Text,
    Who,
    argument,
    find,
    lists_due,
    option,
)
from ledger.games.kismet.afflictions import Cursed, Immunity
from ledger.games.kismet.creatures import living
from ledger.games.kismet.curse_table import CURSES, curse_called
from ledger.games.kismet.exhaustion import exhaust
from ledger.games.kismet.load import warn_if_overloaded
from ledger.games.kismet.rolls import Rolling, dice_for
from ledger.games.kismet.sheet import KismetSheet
from ledger.games.kismet.tiers import difficulty


def _borne(state: State, who: int, name: str, holder: int | None) -> Cursed | None:
    curses = KismetSheet.of(state, who).curses
    return next((each for each in curses if (each.name, each.holder) == (name, holder)), None)


class CurseLaid(Creation, name="kismet.curse-laid"):
    who: int
    lth: int
    holder: int | None = None
    condition: str = ""
    counter: str = ""

    def apply(self, state: State) -> None:
        if not _borne(state, self.who, self.name, self.holder):
            curse = Cursed(origin=state.origin, **self.model_dump(exclude={"who"}))
            KismetSheet.of(state, self.who).curses.append(curse)


class CurseDeepened(Event, name="kismet.curse-deepened"):
    """A curse falls on one who bears it already."""

    who: int
    curse: str
    lth: int
    holder: int | None = None
    stacks: bool = False

    def apply(self, state: State) -> None:
        if curse := _borne(state, self.who, self.curse, self.holder):
            if self.stacks:
                curse.stacked = [*curse.betrayals, (state.now, self.lth)]
            curse.lth = max(curse.lth, self.lth)


class CurseIdentified(Event, name="kismet.curse-identified"):
    who: int
    curse: str
    holder: int | None = None
    counter: str = ""

    def apply(self, state: State) -> None:
        if curse := _borne(state, self.who, self.curse, self.holder):
            curse.identified, curse.counter = True, self.counter or curse.counter


class CurseLifted(Event, name="kismet.curse-lifted"):
    who: int
    curse: str
    holder: int | None = None

    def apply(self, state: State) -> None:
        if curse := _borne(state, self.who, self.curse, self.holder):
            sheet = KismetSheet.of(state, self.who)
            sheet.curses.remove(curse)
            if self.holder is not None:
                sheet.immunities.append(
                    Immunity(origin=state.origin, holder=self.holder, until=state.now + DAY)
                )


class Cursing(Command):
    """A command that may lay a curse."""

    holder: Who | None = option("For a Tormentor's Curse, the creature that holds it.", None)
    sense: Literal["blind", "deaf"] | None = option("For a Voyeur's Curse; blind unless given.", None)
    counter: Text = option("The Counter Curse, where the chapter gives none.", "")

    def curse_on(self, t: Table, who: int, text: str, lth: int) -> CurseLaid | None:
        """The curse as it would fall, unless it cannot."""
        sheet, name, victim = living(t, who), curse_called(text), t.state.name(who)
        curse = CURSES[name]
        if (name == "Tormentor") != (self.holder is not None) or self.holder == who:
            raise BadInput("A Tormentor's Curse, and no other, needs --holder NAME: the creature attacked.")
        if self.sense and name != "Voyeur":
            raise BadInput("Only a Voyeur's Curse takes --sense. Leave it out.")
        if self.holder is not None:
            KismetSheet.of(t.state, self.holder)
        if (borne := _borne(t.state, who, name, self.holder)) and borne.lth >= lth and not borne.betrayals:
            t.say(f"{victim} already bears the {curse.title} at LTH {borne.lth}, so nothing changes.")
            return None
        for immunity in sheet.immunities:
            if immunity.holder == self.holder and immunity.until is not None:
                until = t.state.calendar.when(immunity.until)
                t.refuse("kismet.curse-immunity", f"{victim} broke this curse, and is immune until {until}.")
        return CurseLaid(
            who=who,
            name=name,
            lth=lth,
            holder=self.holder,
            condition=self.sense.title() if self.sense else curse.condition,
            counter=self.counter or curse.counter,
        )

    def lay(self, t: Table, curse: CurseLaid) -> None:
        title, victim = CURSES[curse.name].title, t.state.name(curse.who)
        if borne := _borne(t.state, curse.who, curse.name, curse.holder):
            stacks = bool(borne.betrayals)
            t.emit(
                CurseDeepened(
                    who=curse.who, curse=curse.name, lth=curse.lth, holder=curse.holder, stacks=stacks
                )
            )
            t.say(f"{title}: " + ("the new guilt adds to the old." if stacks else "the stronger one counts."))
        else:
            t.emit(curse)
            t.say(f"{title}: {victim} {CURSES[curse.name].effect}.")
        warn_if_overloaded(t, curse.who)


class AddCurse(Cursing, name="kismet curse add"):
    """Curse a character with no roll."""

    example = "kismet curse add Azag reneger --lth 2"
    title = "{who} is cursed: {curse}"
    who: Who = argument("The character.")
    curse: str = argument(f"{', '.join(CURSES)}.")
    lth: int = option("Its Lethality Tier.", ge=1, le=5)

    def decide(self, t: Table) -> None:
        if curse := self.curse_on(t, self.who, self.curse, self.lth):
            self.lay(t, curse)


class TriggerCurse(Rolling, AddCurse, name="kismet curse trigger"):
    """Set off a curse: roll Resolve or be cursed."""

    example = "kismet curse trigger Azag tormentor --lth 2 --holder Vex"
    title = "{who} triggers a curse: {curse}"
    dice = dice_for("Resolve, to resist the curse")
    dl: int | None = option("The DL, if not that of its Lethality.", None, ge=0, le=100)

    def decide(self, t: Table) -> None:
        curse = self.curse_on(t, self.who, self.curse, self.lth)
        dl = difficulty(self.lth) if self.dl is None else self.dl
        if curse and not self.roll_defense(t, self.who, "Resolve", dl).passed:
            self.lay(t, curse)


def _curse_of(state: State, who: int, text: str, holder: int | None) -> Cursed:
    name = curse_called(text)
    curses = [each for each in KismetSheet.of(state, who).curses if holder in (None, each.holder)]
    if sum(each.name == name for each in curses) > 1:
        raise BadInput(f"{state.name(who)} bears more than one such curse. Say which with --holder NAME.")
    return find({each.name: each for each in curses}, name, f"curse on {state.name(who)}")


class IdentifyCurse(Rolling, name="kismet curse identify"):
    """Roll Lore to identify a curse and its Counter Curse."""

    example = "kismet curse identify Giles Azag reneger"
    title = "{scholar} studies the curse on {who}"
    dice = dice_for("the scholar's Lore, to identify the curse")
    scholar: Who = argument("Who rolls.")
    who: Who = argument("The one cursed.")
    curse: str = argument("The curse.")
    holder: Who | None = option("Which Tormentor's Curse, if there are several.", None)
    counter: Text = option("The Counter Curse, if none has been given yet.", "")

    def decide(self, t: Table) -> None:
        curse = _curse_of(t.state, self.who, self.curse, self.holder)
        if self.roll_skill(t, self.scholar, "Lore", difficulty(curse.lth)).passed:
            if self.counter or not curse.identified:
                t.emit(
                    CurseIdentified(who=self.who, curse=curse.name, holder=curse.holder, counter=self.counter)
                )
            t.say(f"{curse.title}. Counter Curse: {curse.counter or 'unknown; the GM chooses one'}.")


class CounterCurse(Command, name="kismet curse counter"):
    """Lift a curse by its Counter Curse, a potion or an Ability.

    Four curses have a remedy of their own, which needs no tier. The others must first be identified,
    unless they are purified, and need an RMD that reaches their Lethality.
    """

    example = "kismet curse counter Azag tormentor --rmd 2"
    title = "The curse on {who} is lifted: {curse}"
    who: Who = argument("The one cursed.")
    curse: str = argument("The curse.")
    rmd: int | None = option("The Remedial Tier of the ritual, potion or Ability.", None, ge=1, le=5)
    purify: bool = option("It is a potion or an Ability rather than the Counter Curse.", False)
    holder: Who | None = option("Which Tormentor's Curse, if there are several.", None)

    def decide(self, t: Table) -> None:
        curse = _curse_of(t.state, self.who, self.curse, self.holder)
        if self.purify or not CURSES[curse.name].counter:
            if self.rmd is None:
                raise BadInput(f"Give the remedy's tier with --rmd N. This curse needs {curse.lth} or more.")
            if self.rmd < curse.lth:
                t.refuse("kismet.weak-counter", f"RMD {self.rmd} cannot lift a curse of LTH {curse.lth}.")
            if not self.purify and not curse.identified:
                find_it = Action(
                    "Find it", "kismet curse identify", {"who": t.state.name(self.who), "curse": curse.name}
                )
                t.refuse("kismet.unidentified", "The Counter Curse must first be found.", find_it)
        t.emit(CurseLifted(who=self.who, curse=curse.name, holder=curse.holder))


class Vomit(Command, name="kismet curse vomit"):
    """Give a cursed Glutton a stage for seeing or smelling food."""

    example = "kismet curse vomit Giles"
    title = "{who} vomits under the Glutton's Curse"
    who: Who = argument("The one cursed.")

    def decide(self, t: Table) -> None:
        living(t, self.who)
        _curse_of(t.state, self.who, "Glutton", None)
        exhaust(t, self.who, 1)


@lists_due
def growing_guilt(state: State) -> Iterator[Due]:
    for sheet in KismetSheet.living(state):
        for curse in sheet.curses:
            if growth := [(state.now + DAY - (state.now - at) % DAY, lth) for at, lth in curse.betrayals]:
                soonest = min(growth)[0]
                more = sum(lth for at, lth in growth if at == soonest)
                stops = ", and Speed falls to 0" * (0 <= sheet.capacity(state) - sheet.load(state) < more)
                text = f"Reneger's Guilt grows to {curse.guilt(state) + more}{stops}"
                yield Due(soonest, text, sheet.who, secret=curse.origin.secret)
