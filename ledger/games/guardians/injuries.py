"""The ladder of injuries, and healing."""

from collections.abc import Iterator, Mapping

from ledger.game import (
    Action,
    BadInput,
    Command,
    Due,
    Event,
    Span,
    State,
    Table,
    Who,
    argument,
    listed,
    lists_due,
    option,
)
from ledger.games.guardians.records import INJURIES, Injury
from ledger.games.guardians.sheet import Battle, GuardianSheet
from ledger.games.guardians.values import successes

# So many of an injury, and the next of its kind is one step worse.
_BEARABLE: dict[Injury, int] = {"minor": 3, "major": 3, "incapacitating": 1}
Cures = Mapping[Injury, Injury | None]  # what each treatable injury becomes


class InjuriesChanged(Event, name="guardians.injuries-changed"):
    who: int
    injury: Injury
    by: int

    def apply(self, state: State) -> None:
        sheet = GuardianSheet.of(state, self.who)
        most = 1 if self.injury in ("incapacitating", "fatal") else None
        what = f"{state.name(self.who)}'s {self.injury} injuries"
        sheet.injuries[self.injury] = state.bound(sheet.injuries[self.injury] + self.by, 0, most, what)
        if not sheet.injuries["fatal"]:
            sheet.treat_by = None
        if self.by > 0:
            Battle.of(state).join(self.who)


class DeadlineSet(Event, name="guardians.deadline-set"):
    who: int
    seconds: int

    def apply(self, state: State) -> None:
        sheet = GuardianSheet.of(state, self.who)
        if sheet.injuries["fatal"]:
            sheet.treat_by = state.now + self.seconds


def injury_from(value: int, resilience: int) -> Injury | None:
    count = min(successes(value, resilience), len(INJURIES))
    return INJURIES[count - 1] if count else None


def cascaded(injury: Injury, held: Mapping[Injury, int]) -> Injury:
    while injury != "fatal" and held[injury] >= _BEARABLE[injury]:
        injury = INJURIES[INJURIES.index(injury) + 1]
    return injury


def injure(t: Table, sheet: GuardianSheet, injury: Injury | None) -> None:
    if injury is None:
        t.report(outcome="unhurt")
        return
    name, suffered = t.state.name(sheet.who), cascaded(injury, sheet.injuries)
    if suffered != injury:
        t.say(f"On top of {name}'s other injuries, it is {suffered}.")
    if suffered != "fatal" or not sheet.injuries["fatal"]:
        t.emit(InjuriesChanged(who=sheet.who, injury=suffered, by=1))
    if suffered == "incapacitating":
        t.warn(f"{name} is incapacitated.")
    elif suffered == "fatal":
        t.warn(
            f"{name} will die without prompt treatment.",
            Action("Say how soon", "guardians deadline", {"who": name}),
            Action("Treat it", "guardians heal", {"who": name, "injury": "fatal", "to": "incapacitating"}),
            Action("If nobody does", "character die", {"name": name}),
        )
    t.report(outcome=suffered)


def need_injury(t: Table, sheet: GuardianSheet, injury: Injury) -> None:
    if not sheet.injuries[injury]:
        raise BadInput(f"{t.state.name(sheet.who)} has no {injury} injury.")


def treatable(t: Table, sheet: GuardianSheet, cures: Cures, wanted: Injury | None, means: str) -> Injury:
    """The injury that the GM named, or else the worst that can be treated."""
    if wanted is not None and wanted not in cures:
        given = {"who": t.state.name(sheet.who), "injury": wanted}
        raise BadInput(f"{means} treats only {listed(list(cures))} injuries.").offering(
            Action("Record other treatment", "guardians heal", given)
        )
    injury = wanted or next(
        (each for each in reversed(INJURIES) if each in cures and sheet.injuries[each]), None
    )
    if injury is None:
        raise BadInput(f"{t.state.name(sheet.who)} has no injury that {means} can treat.")
    need_injury(t, sheet, injury)
    return injury


def heal(t: Table, sheet: GuardianSheet, injury: Injury, to: Injury | None) -> None:
    """Healing never cascades, so it may leave a fourth minor injury."""
    t.emit(InjuriesChanged(who=sheet.who, injury=injury, by=-1))
    if to and not (to == "incapacitating" and sheet.injuries[to]):
        t.emit(InjuriesChanged(who=sheet.who, injury=to, by=1))


class Damage(Command, name="guardians damage"):
    """Deal damage that is not an attack's, such as a fall's."""

    example = "guardians damage Bao 9"
    title = "{who} takes[ {value}] damage[: {injury}]"

    who: Who = argument("Who is hurt.")
    value: int | None = argument("The damage value, before protection.", None, ge=0, le=1000)
    injury: Injury | None = option("The injury itself, instead of a value.", None)

    def decide(self, t: Table) -> None:
        sheet, injury = GuardianSheet.of(t.state, self.who), self.injury
        if (self.value is None) == (injury is None):
            raise BadInput("Give either a damage value or --injury.")
        if self.value is not None:
            protection, resilience = sheet.attribute("protection"), sheet.attribute("resilience")
            injury = injury_from(self.value - protection, resilience)
            t.say(
                f"{self.value} less protection {protection}, against resilience {resilience}: "
                f"{injury or 'no'} injury."
            )
        injure(t, sheet, injury)


class Heal(Command, name="guardians heal"):
    """Heal injuries by rest, medicine or the GM's word.

    Time alone heals nothing. Skills heal with `guardians use`, and items with `guardians item use`.
    """

    example = "guardians heal Bao major --to minor"
    title = "{who} is healed[: {injury}][ to {to}]"

    who: Who = argument("The patient.")
    injury: Injury | None = argument("One injury to heal.", None)
    to: Injury | None = option("The lesser injury that it becomes.", None)
    everything: bool = option("Heal every injury.", False, flag="all")

    def decide(self, t: Table) -> None:
        sheet = GuardianSheet.of(t.state, self.who)
        if self.everything == (self.injury is not None) or (self.everything and self.to):
            raise BadInput("Name one injury, or give --all by itself.")
        if self.injury is None:
            for injury, count in list(sheet.injuries.items()):
                if count:
                    t.emit(InjuriesChanged(who=self.who, injury=injury, by=-count))
            return
        if self.to and INJURIES.index(self.to) >= INJURIES.index(self.injury):
            raise BadInput(f"--to takes an injury that is less than {self.injury}.")
        need_injury(t, sheet, self.injury)
        heal(t, sheet, self.injury, self.to)


class Deadline(Command, name="guardians deadline"):
    """Say how soon a fatal injury must be treated."""

    example = "guardians deadline Bao 10m"
    title = "{who} must be treated within {span}"

    who: Who = argument("The patient.")
    span: Span = argument("The time left.")

    def decide(self, t: Table) -> None:
        need_injury(t, GuardianSheet.of(t.state, self.who), "fatal")
        t.emit(DeadlineSet(who=self.who, seconds=self.span))


@lists_due
def fatal_injuries(state: State) -> Iterator[Due]:
    for sheet in GuardianSheet.active(state):
        if sheet.injuries["fatal"]:
            treated = Heal(who=sheet.who, injury="fatal", to="incapacitating")
            yield Due(sheet.treat_by, "Dies unless the fatal injury is treated", sheet.who, done=treated)
