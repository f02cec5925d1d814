"""Buying talents, retraining one in an arc, and using what is on a sheet (§36.2, §37.6)."""

from typing import Any

from ledger.game import (
    Action,
    BadInput,
    Command,
    Event,
    State,
    Table,
    Who,
    argument,
    listed,
    match,
    option,
    quoted,
)
from ledger.games.edge.boons import spend_boons
from ledger.games.edge.corruption import mark_corruption
from ledger.games.edge.fatigue import mark_fatigue
from ledger.games.edge.obligation import perhaps_meant
from ledger.games.edge.possessions import Acquire, Acquired, Lost, count_use, owned
from ledger.games.edge.scenes import Tallied, once
from ledger.games.edge.sheet import EdgeSheet
from ledger.games.edge.talent_list import TALENTS, Talent, lacking, listed_talent

PRICED_IN_VERSION_1 = (
    *("Caster's Gift", "Familiar", "Codex", "Cantor's Path"),
    *("High Cantor", "Pact-Whisperer", "Conditioning"),
)


class Retrained(Event, name="edge.retrained"):
    who: int

    def apply(self, state: State) -> None:
        EdgeSheet.of(state, self.who).retrained = True


class ArcClosed(Event, name="edge.arc-closed"):
    def apply(self, state: State) -> None:
        for sheet in EdgeSheet.active(state):
            sheet.retrained = False


class RetrainingOpened(Event, name="edge.retraining-opened"):
    """For a PC of another group, whom the arc's end does not reach."""

    who: int

    def apply(self, state: State) -> None:
        EdgeSheet.of(state, self.who).retrained = False


def _as_entered(fields: dict[str, Any]) -> dict[str, Any]:
    """Version 1 took every other talent just as the GM entered it."""
    since_listed = listed_talent(fields["name"]) and not match(fields["name"], PRICED_IN_VERSION_1)
    return fields | {"homebrew": True} if since_listed else fields


class AddTalent(Acquire, name="edge talent add"):
    """Buy a talent.

    One from the SRD comes with its price and its limit of uses, and a warning for each prerequisite that
    is not met.
    """

    example = 'edge talent add Kael "Second Wind" --xp 4 --uses 1 --per scene'
    title = "{who} gains the talent {name}[ in place of {replaces}]"
    stored_version = 2
    upcasters = {1: _as_entered}

    homebrew: bool = option("It is the table's own, so take nothing from the SRD's of that name.", False)
    replaces: str | None = option("Retrain: give up this talent, whose price counts toward the new.", None)

    def decide(self, t: Table) -> None:
        sheet = EdgeSheet.of(t.state, self.who)
        known = None if self.homebrew else match(self.name, TALENTS)
        talent = TALENTS[known] if known else Talent(None)
        hint = "" if known or self.homebrew else perhaps_meant(self.name, TALENTS)
        if talent.xp is None and self.xp is None and not self.free:
            raise BadInput(
                f"The price of {quoted(self.name)} is not known.{hint} Give it with --xp, or use --free."
            )
        if hint:
            t.warn(f"The ledger has no rule for {quoted(self.name)}.{hint}")
        usual = Acquired(who=self.who, name=known or self.name, kind="talent", xp=talent.xp or 0)
        if talent.uses and not (self.uses or self.per):
            usual = usual.model_copy(update={"uses": talent.uses, "per": talent.per, "lenient": True})
        credit = self._give_up(t, sheet, self.replaces) if self.replaces else 0
        if unmet := list(lacking(talent, sheet, t.state)):
            t.warn(f"{known} takes {listed(unmet)}, which {t.state.name(self.who)} lacks.")
        self.acquire(t, usual, credit=credit)

    def _give_up(self, t: Table, sheet: EdgeSheet, name: str) -> int:
        old = owned(sheet, name, "talent")
        if sheet.retrained:
            message = f"{t.state.name(self.who)} has retrained in this arc, and may again in the next."
            t.refuse("edge.retrain-once", message, Action("If it is over", "edge arc end"))
        t.say(f"Retraining: {old.name} counts for {old.xp} XP")
        t.emit(Lost(who=self.who, name=old.name))
        t.emit(Retrained(who=self.who))
        return old.xp


class EndArc(Command, name="edge arc end"):
    """End a story arc, after which everyone may retrain a talent again."""

    example = "edge arc end"
    title = "The arc ends"

    def decide(self, t: Table) -> None:
        t.say("An arc's end is worth 8 to 12 XP each.", Action("Award them", "edge xp award"))
        t.emit(ArcClosed())
        for sheet in EdgeSheet.of_every_group(t.state):
            if sheet.retrained:
                t.emit(RetrainingOpened(who=sheet.who))


class Use(Command, name="edge use"):
    """Use a talent or anything else on the sheet.

    If its uses are limited, this counts one. A second Backstab or Deathblow in a scene marks 1 Fatigue.
    """

    example = 'edge use Kael "Second Wind"'
    title = "{who} uses {name}"

    who: Who = argument("The character.")
    name: str = argument("What is used.")
    pay: bool = option("Take the Boons, Fatigue or Corruption that the SRD's talent costs.", False)

    def decide(self, t: Table) -> None:
        sheet = EdgeSheet.of(t.state, self.who)
        thing = owned(sheet, self.name)
        talent = listed_talent(thing.name) if thing.kind == "talent" else None
        again = f"used {thing.name} again"
        if talent and thing.lenient and thing.used and sheet.this_scene.get(again, 0) < talent.again:
            t.emit(Tallied(who=self.who, period="scene", what=again))
            mark_fatigue(t, sheet, 1, f"{thing.name} again in this scene")
            return
        if talent and talent.once_a_session and thing.uses is None:
            once(t, sheet, "session", f"used {thing.name}", "edge.uses")
        count_use(t, sheet, thing)
        if not (talent and (talent.boons or talent.corruption or talent.tires)):
            if self.pay:
                raise BadInput(f"The ledger knows no cost for using {thing.name}. Leave out --pay.")
        elif self.pay:
            spend_boons(t, sheet, talent.boons)
            if talent.tires:
                mark_fatigue(t, sheet, sheet.rating(talent.tires), thing.name)
            mark_corruption(t, sheet, talent.corruption)
        elif thing.lenient:  # it came from the SRD's list, and is no homebrew of the same name
            t.warn(f"Using {thing.name} has a cost, which is taken only with --pay.")
