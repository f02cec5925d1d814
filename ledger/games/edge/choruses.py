"""A Cantor's Chorus cults: founding one, leaning on it, and Devotion Sours (§41)."""

from typing import ClassVar

from ledger.game import Action, Command, Creation, Event, State, Table, Who, argument, find, match, option
from ledger.games.edge.corruption import CorruptionChanged
from ledger.games.edge.obligation import clear_obligation, mark_obligation
from ledger.games.edge.records import SOURS_SEGMENTS, Chorus
from ledger.games.edge.scenes import once
from ledger.games.edge.sheet import EdgeSheet, EdgeTable
from ledger.games.edge.talent_list import CANTOR, expect_talent


class ChorusGathered(Creation, name="edge.chorus-gathered"):
    """Founded, or deepened."""

    who: int
    scale: int
    owed_to: str

    def apply(self, state: State) -> None:
        fresh = Chorus(origin=state.origin, name=self.name, scale=self.scale, owed_to=self.owed_to)
        chorus = EdgeSheet.of(state, self.who).choruses.setdefault(self.name, fresh)
        chorus.scale, chorus.owed_to = self.scale, self.owed_to


class DevotionSoured(Event, name="edge.devotion-soured"):
    most: ClassVar[int] = 3

    who: int
    name: str
    by: int

    def apply(self, state: State) -> None:
        if chorus := EdgeSheet.of(state, self.who).choruses.get(self.name):
            chorus.sours = state.bound(chorus.sours + self.by, 0, self.most, f"Devotion Sours of {self.name}")


class ChorusEnded(Event, name="edge.chorus-ended"):
    who: int
    name: str

    def apply(self, state: State) -> None:
        EdgeSheet.of(state, self.who).choruses.pop(self.name, None)


class WithChorus(Command):
    who: Who = argument("The Cantor.")
    chorus: str = argument("The Chorus.")

    def led(self, t: Table) -> tuple[EdgeSheet, Chorus]:
        sheet = EdgeSheet.of(t.state, self.who)
        found = Action(
            "Found it", "edge chorus found", {"who": t.state.name(self.who), "chorus": self.chorus}
        )
        return sheet, find(sheet.choruses, self.chorus, "Chorus", found)


class FoundChorus(WithChorus, name="edge chorus found"):
    """Found a Chorus after a public Song, or deepen one.

    A segment of Corruption becomes one of Obligation. Its scale is the Cantor's Presence.
    """

    example = 'edge chorus found Jorel "The Reed Singers"'
    title = "{who} gathers {chorus}"

    patron: str | None = option("Who is owed for it, if not the Chorus itself.", None)

    def decide(self, t: Table) -> None:
        sheet = EdgeSheet.of(t.state, self.who)
        expect_talent(t, sheet, CANTOR)
        name = match(self.chorus, sheet.choruses) or self.chorus
        held = sheet.choruses.get(name)
        owed_to = sheet.patron_called(self.patron or (held.owed_to if held else name))
        if sheet.corruption > sheet.embraced:
            t.emit(CorruptionChanged(who=self.who, by=-1))
        else:
            spare = " above what was Embraced" * bool(sheet.embraced)
            message = f"{t.state.name(self.who)} has no Corruption{spare} to turn into Obligation."
            t.refuse("edge.chorus-corruption", message)
        t.emit(ChorusGathered(who=self.who, name=name, scale=sheet.rating("presence"), owed_to=owed_to))
        mark_obligation(t, sheet, owed_to, 1)


class UseChorus(WithChorus, name="edge chorus use"):
    """Lean on a Chorus, once a scene, for 1 Obligation."""

    example = 'edge chorus use Jorel "The Reed Singers"'
    title = "{who} leans on {chorus}"

    def decide(self, t: Table) -> None:
        sheet, chorus = self.led(t)
        once(t, sheet, "scene", f"leaned on {chorus.name}", "edge.chorus-once")
        t.say("+1 die to Performance or Sway, or a rumor or cover")
        mark_obligation(t, sheet, chorus.owed_to, 1)


class NeglectChorus(WithChorus, name="edge chorus neglect"):
    """Tick Devotion Sours. At 4 the Chorus fractures."""

    example = 'edge chorus neglect Jorel "The Reed Singers"'
    title = "{who} neglects {chorus}"

    segments: int = argument("How many segments.", 1, ge=1, le=SOURS_SEGMENTS)

    def decide(self, t: Table) -> None:
        _, chorus = self.led(t)
        if chorus.sours + self.segments < SOURS_SEGMENTS:
            t.emit(DevotionSoured(who=self.who, name=chorus.name, by=self.segments))
        else:
            t.warn(f"Devotion Sours fills, and {chorus.name} fractures: frame a complication.")
            t.emit(ChorusEnded(who=self.who, name=chorus.name))


class Vigil(WithChorus, name="edge chorus vigil"):
    """Hold a Vigil in downtime.

    It clears 1 Obligation to the Chorus, and 1 segment of Devotion Sours.
    """

    example = 'edge chorus vigil Jorel "The Reed Singers"'
    title = "{who} holds a Vigil for {chorus}"

    def decide(self, t: Table) -> None:
        sheet, chorus = self.led(t)
        if not EdgeTable.of(t.state).downtime:
            t.refuse(
                "edge.vigil-downtime",
                "A Vigil is held in downtime.",
                Action("Begin one", "edge downtime start"),
            )
        if sheet.obligation.get(name := sheet.patron_called(chorus.name)):
            clear_obligation(t, sheet, name, 1)
        else:
            t.say(f"Nothing is owed to {chorus.name} itself")
        if chorus.sours:
            t.emit(DevotionSoured(who=self.who, name=chorus.name, by=-1))


class RemoveChorus(WithChorus, name="edge chorus remove"):
    """Strike off a Chorus. What is owed stays."""

    example = 'edge chorus remove Jorel "The Reed Singers"'
    title = "{who} parts with {chorus}"

    def decide(self, t: Table) -> None:
        t.emit(ChorusEnded(who=self.who, name=self.led(t)[1].name))
