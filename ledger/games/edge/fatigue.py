"""Fatigue, its overflow into Harm, and recovery from both (§33)."""

from ledger.game import Command, Event, State, Table, Who, argument
from ledger.games.edge.records import LAST_STAND, MOST_HARM
from ledger.games.edge.sheet import EdgeSheet


class FatigueChanged(Event, name="edge.fatigue-changed"):
    """It measures the track for itself, so that mending `fatigue_track` moves nothing that was played."""

    who: int
    by: int

    def apply(self, state: State) -> None:
        sheet = EdgeSheet.of(state, self.who)
        talent = sheet.possessions.get("Conditioning")
        track = max(1, sheet.attributes.get("body", 1)) + bool(talent and talent.kind == "talent")
        most = max(track - 1, sheet.fatigue)
        sheet.fatigue = state.bound(sheet.fatigue + self.by, 0, most, f"{state.name(self.who)}'s Fatigue")


class SpellReleased(Event, name="edge.spell-released"):
    who: int

    def apply(self, state: State) -> None:
        EdgeSheet.of(state, self.who).spell = None


def take_harm(t: Table, sheet: EdgeSheet, levels: int) -> None:
    name = t.state.name(sheet.who)
    if levels and LAST_STAND in sheet.conditions:
        t.say("A Last Stand ignores new Harm")
        return
    if levels and sheet.spell:
        if not sheet.spell.origin.secret:  # players may read the entry
            t.warn(f"{name} is harmed before the Cast, so the woven spell fails.")
        t.emit(SpellReleased(who=sheet.who))
    t.change(sheet, "harm", max(0, levels))
    notice = f"{name} is at Harm {MOST_HARM}, where Harm stops: incapacitated or dying."
    if levels and sheet.harm >= MOST_HARM and notice not in t.warnings:
        t.warn(notice)


def clear_fatigue(t: Table, sheet: EdgeSheet, points: int) -> None:
    if cleared := min(points, sheet.fatigue):
        t.emit(FatigueChanged(who=sheet.who, by=-cleared))


def worse_first(sheet: EdgeSheet, between: int = 0) -> bool:
    """Whether 1 Fatigue is worse before something that empties the track than after it (§19.7).

    It is if it fills the track, with the single points that come `between`. Otherwise it would be wiped out.
    """
    return (min(sheet.fatigue, sheet.fatigue_track - 1) + between + 1) % sheet.fatigue_track == 0


def mark_fatigue(t: Table, sheet: EdgeSheet, points: int, why: str = "") -> None:
    """A track that fills becomes one level of Harm at once, and the excess is lost."""
    if why:
        t.say(f"{why}: {points} Fatigue")
    if sheet.fatigue + points < sheet.fatigue_track:
        t.emit(FatigueChanged(who=sheet.who, by=points))
        return
    t.say(f"Fatigue fills its track of {sheet.fatigue_track}: it clears, and becomes 1 Harm")
    clear_fatigue(t, sheet, sheet.fatigue)
    take_harm(t, sheet, 1)


class GainFatigue(Command, name="edge fatigue gain"):
    """Mark Fatigue. A full track clears and becomes a level of Harm."""

    example = "edge fatigue gain Kael 1"
    title = "{who} gains {points} Fatigue"

    who: Who = argument("The character.")
    points: int = argument("How much.", 1, ge=1, le=100)

    def decide(self, t: Table) -> None:
        mark_fatigue(t, EdgeSheet.of(t.state, self.who), self.points)


class ClearFatigue(Command, name="edge fatigue clear"):
    """Clear Fatigue by some means other than rest."""

    example = "edge fatigue clear Kael 1"
    title = "{who} clears {points} Fatigue"

    who: Who = argument("The character.")
    points: int = argument("How much.", 1, ge=1, le=100)

    def decide(self, t: Table) -> None:
        sheet = EdgeSheet.of(t.state, self.who)
        if self.points > sheet.fatigue:
            t.say(f"Only {sheet.fatigue} Fatigue is marked")
        clear_fatigue(t, sheet, self.points)


class Heal(Command, name="edge heal"):
    """Remove levels of Harm."""

    example = "edge heal Kael 1"
    title = "{who} heals {levels} Harm"

    who: Who = argument("The character.")
    levels: int = argument("How many levels.", 1, ge=1, le=100)

    def decide(self, t: Table) -> None:
        sheet = EdgeSheet.of(t.state, self.who)
        if self.levels > sheet.harm:
            t.say(f"Only {sheet.harm} Harm is marked")
        t.change(sheet, "harm", -self.levels)
