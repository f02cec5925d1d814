"""Corruption: a clock of Body segments, with a floor that it resets and fades to (§41)."""

from typing import Literal

from ledger.game import Command, Event, State, Table, Text, Who, argument, option
from ledger.games.edge.beats import bank, spend_beats
from ledger.games.edge.experience import spend_xp
from ledger.games.edge.scenes import need_downtime
from ledger.games.edge.sheet import EdgeSheet

UNNAMED = "Unnamed patron"
EMBRACE_XP, EMBRACE_FROM = 6, 2
OCCULT_BEATS = 3  # to a segment


class CorruptionChanged(Event, name="edge.corruption-changed"):
    who: int
    by: int = 0
    pushes: int = 0
    occult_beats: int = 0

    def apply(self, state: State) -> None:
        sheet = EdgeSheet.of(state, self.who)
        most, what = (
            max(sheet.attributes.get("body", 1) - 1, sheet.corruption),
            f"{state.name(self.who)}'s Corruption",
        )
        sheet.corruption = state.bound(sheet.corruption + self.by, 0, most, what)
        sheet.pushes = max(0, sheet.pushes + self.pushes)
        sheet.occult_beats = max(0, sheet.occult_beats + self.occult_beats)


class TraitChanged(Event, name="edge.trait-changed"):
    who: int
    patron: str
    by: int

    def apply(self, state: State) -> None:
        sheet = EdgeSheet.of(state, self.who)
        patron = sheet.meet(state, self.patron)
        what = f"{state.name(self.who)}'s traits from {patron}"
        sheet.traits[patron] = state.bound(sheet.traits.get(patron, 0) + self.by, 0, None, what)


class Embraced(Event, name="edge.corruption-embraced"):
    who: int
    floor: int

    def apply(self, state: State) -> None:
        EdgeSheet.of(state, self.who).embraced = self.floor


def _move(t: Table, sheet: EdgeSheet, level: int) -> None:
    if level != sheet.corruption:
        t.emit(CorruptionChanged(who=sheet.who, by=level - sheet.corruption))


def mark_corruption(t: Table, sheet: EdgeSheet, segments: int, patron: str | None = None) -> None:
    patron = sheet.patron_called(patron or sheet.last_patron or sheet.patron or UNNAMED)
    level, fills = sheet.corruption, 0
    for _ in range(segments):
        level += 1
        if level >= sheet.corruption_track:
            level, fills = sheet.corruption_floor(t.state), fills + 1
    if fills:
        times = f" {fills} times" if fills > 1 else ""
        t.say(
            f"Corruption fills{times} at {sheet.corruption_track} segments, and resets to {sheet.corruption_floor(t.state)}"
        )
        t.emit(TraitChanged(who=sheet.who, patron=patron, by=fills))
        source = "their last patron" if patron == UNNAMED else patron
        t.warn(
            f"{t.state.name(sheet.who)} and any followers gain a benefit and a burden from {source}{times}."
        )
    _move(t, sheet, level)


def ease(t: Table, sheet: EdgeSheet) -> None:
    """Take back a step of progress toward the next segment."""
    if sheet.pushes:
        t.emit(CorruptionChanged(who=sheet.who, pushes=-1))
    elif sheet.occult_beats:
        t.emit(CorruptionChanged(who=sheet.who, occult_beats=-1))


def fade(t: Table, sheet: EdgeSheet) -> None:
    ease(t, sheet)
    if sheet.corruption > sheet.corruption_floor(t.state):
        _move(t, sheet, sheet.corruption - 1)


def cleanse(t: Table, sheet: EdgeSheet, segments: int) -> None:
    """Deliberate cleansing can pass the Tier, but not what was Embraced."""
    floor = min(sheet.embraced, sheet.corruption)
    if sheet.corruption - segments < floor:
        t.say(f"Corruption stops at {floor}" + ", where it was Embraced" * bool(floor))
    _move(t, sheet, max(floor, sheet.corruption - segments))


class MarkCorruption(Command, name="edge corruption mark"):
    """Mark Corruption.

    A full clock brings a patron's benefit and burden, and resets to its floor.
    """

    example = "edge corruption mark Jorel 1"
    title = "{who} marks {segments} Corruption"

    who: Who = argument("The character.")
    segments: int = argument("How many segments.", 1, ge=1, le=20)
    patron: str | None = option("Whose it is, if not the patron of the last Song.", None)

    def decide(self, t: Table) -> None:
        mark_corruption(t, EdgeSheet.of(t.state, self.who), self.segments, self.patron)


class SpendOccultBeats(Command, name="edge beats occult"):
    """Spend Story Beats on a Cantor's occult doings.

    Every third marks 1 Corruption.
    """

    example = 'edge beats occult Jorel 2 "The reeds sing back"'
    title = "The GM spends {beats:Story Beat} on {who}: {reason}"

    who: Who = argument("The Cantor.")
    beats: int = argument("How many.", ge=1, le=20)
    reason: Text = argument("What they buy.")
    climax: bool = option("The scene is a climax, with a limit of 16 rather than 12.", False)

    def decide(self, t: Table) -> None:
        sheet = EdgeSheet.of(t.state, self.who)
        spend_beats(t, self.beats, self.climax)
        segments, over = divmod(sheet.occult_beats + self.beats, OCCULT_BEATS)
        if over != sheet.occult_beats:
            t.emit(CorruptionChanged(who=self.who, occult_beats=over - sheet.occult_beats))
        mark_corruption(t, sheet, segments)


class ClearCorruption(Command, name="edge corruption clear"):
    """Clear Corruption, as by a bargain with the patron."""

    example = "edge corruption clear Jorel 2"
    title = "{who} clears {segments} Corruption"

    who: Who = argument("The character.")
    segments: int = argument("How many segments.", 1, ge=1, le=20)

    def decide(self, t: Table) -> None:
        cleanse(t, EdgeSheet.of(t.state, self.who), self.segments)


class Cleanse(Command, name="edge corruption cleanse"):
    """Cleanse Corruption and its traits.

    Contrition clears 1 segment and one trait; purification clears 2 and every trait.
    """

    example = "edge corruption cleanse Jorel contrition"
    title = "{who} undergoes {means}"

    who: Who = argument("The character.")
    means: Literal["contrition", "purification"] = argument("How.")

    def decide(self, t: Table) -> None:
        sheet, whole = EdgeSheet.of(t.state, self.who), self.means == "purification"
        need_downtime(t, self.means.title())
        cleanse(t, sheet, 2 if whole else 1)
        held = [(patron, count) for patron, count in sheet.traits.items() if count]
        for patron, count in held if whole else held[-1:]:
            t.emit(TraitChanged(who=self.who, patron=patron, by=-count if whole else -1))


class Embrace(Command, name="edge corruption embrace"):
    """Embrace Corruption, which gives it a lasting floor.

    It takes Corruption of 2 or more, costs 6 XP and banks a Story Beat.
    """

    example = "edge corruption embrace Jorel --floor 2"
    title = "{who} Embraces Corruption"

    who: Who = argument("The character.")
    floor: int | None = option("The floor, if not the present level.", None, ge=0, le=20)
    xp: int = option("The price.", EMBRACE_XP, ge=0, le=100)

    def decide(self, t: Table) -> None:
        sheet = EdgeSheet.of(t.state, self.who)
        if sheet.corruption < EMBRACE_FROM:
            message = (
                f"{t.state.name(self.who)} has Corruption {sheet.corruption}; Embracing takes {EMBRACE_FROM}."
            )
            t.refuse("edge.embrace-early", message)
        spend_xp(t, sheet, self.xp, at_once=True)  # a turn of the story, with nothing to train
        t.emit(Embraced(who=self.who, floor=sheet.corruption if self.floor is None else self.floor))
        bank(t, 1, "The patron's claim")
