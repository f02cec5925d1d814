"""Obligation: a tally for each patron, a capacity, and what comes of passing it (§19.5, §57, §58)."""

from collections.abc import Iterable
from typing import Self

from ledger.game import Action, Command, State, Table, Text, Who, argument, find, suggestion
from ledger.games.edge import house_rules
from ledger.games.edge.boons import spend_boons
from ledger.games.edge.fatigue import clear_fatigue, mark_fatigue, take_harm, worse_first
from ledger.games.edge.overdrawn import MovesBar
from ledger.games.edge.scenes import need_downtime, once
from ledger.games.edge.sheet import EdgeSheet
from ledger.games.edge.talent_list import expect_talent

TERRESTRIAL_ACTS = 6


class ObligationChanged(MovesBar, name="edge.obligation-changed"):
    who: int
    patron: str
    by: int

    def apply(self, state: State) -> None:
        sheet = EdgeSheet.of(state, self.who)
        patron = sheet.meet(state, self.patron)
        what = f"{state.name(self.who)}'s Obligation to {patron}"
        sheet.obligation[patron] = state.bound(sheet.obligation.get(patron, 0) + self.by, 0, None, what)
        if self.by > 0:
            sheet.this_scene[f"owed {patron}"] = sheet.this_scene.get(f"owed {patron}", 0) + self.by
        self.review_bar(state, sheet)


def perhaps_meant(name: str, known: Iterable[str]) -> str:
    """Patrons and skills may have any name, so a slip of the pen can only be pointed out."""
    hint = suggestion(name, known)
    return hint if hint.endswith("?") else ""


def query_new_patron(t: Table, sheet: EdgeSheet, patron: str) -> None:
    if patron not in sheet.obligation and (hint := perhaps_meant(patron, sheet.obligation)):
        t.warn(f"{patron} is a new patron for {t.state.name(sheet.who)}.{hint}")


def _intrusion(state: State, sheet: EdgeSheet) -> int:
    """The segment that brings one."""
    above = house_rules.INTRUSION.of(state) == "above-double"
    return max(2 * sheet.capacity + above, sheet.capacity + 1)


def tires_first(state: State, sheet: EdgeSheet, patron: str, segments: int) -> bool | None:
    """Whether 1 Fatigue is worse before these segments than after them. None if the order does not matter."""
    before, intrusion = sheet.load(state, patron), _intrusion(state, sheet)
    if sheet.is_exempt(state, patron) or not before < intrusion <= before + segments:
        return None
    return worse_first(sheet, intrusion - max(before, sheet.capacity) - 1)


def mark_obligation(t: Table, sheet: EdgeSheet, patron: str, segments: int) -> None:
    """Each segment is taken in turn, so that marking 2 is marking 1 twice."""
    if not segments:
        return
    name, capacity = t.state.name(sheet.who), sheet.capacity
    query_new_patron(t, sheet, patron)
    before, was_barred = sheet.load(t.state, patron), sheet.barred(t.state, patron)
    t.emit(ObligationChanged(who=sheet.who, patron=patron, by=segments))
    after = sheet.load(t.state, patron)
    if after > before:
        spirit, presence = sheet.rating("spirit"), sheet.rating("presence")
        t.say(f"Obligation {after} against capacity {capacity} (Spirit {spirit} + Presence {presence})")
    for segment in range(max(before, capacity) + 1, after + 1):
        if segment == _intrusion(t.state, sheet):
            t.say(f"Segment {segment} brings an intrusion: Fatigue clears, and 1 Harm")
            clear_fatigue(t, sheet, sheet.fatigue)
            take_harm(t, sheet, 1)
            t.warn(f"{patron} intrudes on {name}: frame a demand or a complication.")
        else:
            mark_fatigue(t, sheet, 1, f"Segment {segment} is over capacity")
    if sheet.barred(t.state, patron) and not was_barred:
        t.warn(f"{name} can invoke no Rites until Obligation is below {capacity}.")
    if patron in sheet.terrestrial and sheet.obligation[patron] >= TERRESTRIAL_ACTS:
        collect = Action("Once that has landed", "edge patron collect", {"who": name, "patron": patron})
        t.warn(f"{patron} acts against {name}.", collect)


def clear_obligation(t: Table, sheet: EdgeSheet, patron: str, segments: int) -> None:
    """This heals nothing."""
    name = t.state.name(sheet.who)
    owed = find(sheet.obligation, patron, f"patron of {name}")
    message = f"{name} owes {patron} {owed} Obligation, so {segments} cannot be cleared."
    if cleared := t.afford(segments, owed, "edge.obligation-held", message):
        t.emit(ObligationChanged(who=sheet.who, patron=patron, by=-cleared))
    if sheet.barred(t.state, patron):
        t.say(
            f"Obligation is {sheet.load(t.state, patron)}: Rites stay barred until it is below {sheet.capacity}"
        )


class WithPatron(Command):
    who: Who = argument("The character.")
    patron: str = argument("The patron.")

    def resolve(self, state: State) -> Self:
        """Store the sheet's spelling, so that the entry reads the same if an earlier one is voided."""
        sheet = state.character(self.who).sheets.get(EdgeSheet.game)
        return self.model_copy(update={"patron": sheet.patron_called(self.patron)}) if sheet else self

    def parties(self, t: Table) -> tuple[EdgeSheet, str]:
        sheet = EdgeSheet.of(t.state, self.who)
        return sheet, sheet.patron_called(self.patron)


class MarkObligation(WithPatron, name="edge obligation mark"):
    """Mark Obligation to a patron.

    Each segment over capacity (Spirit + Presence) marks 1 Fatigue. The one that passes twice capacity
    clears Fatigue, adds 1 Harm and brings the patron's intrusion. Marking is never refused.
    """

    example = "edge obligation mark Vessa Ikasha 2"
    title = "{who} marks {segments} Obligation to {patron}"

    segments: int = argument("How many segments.", 1, ge=1, le=100)

    def decide(self, t: Table) -> None:
        mark_obligation(t, *self.parties(t), self.segments)


class ClearObligation(WithPatron, name="edge obligation clear"):
    """Clear Obligation to a patron. Fatigue and Harm stay."""

    example = "edge obligation clear Vessa Ikasha 1"
    title = "{who} clears {segments} Obligation to {patron}"

    segments: int = argument("How many segments.", 1, ge=1, le=1000)

    def decide(self, t: Table) -> None:
        clear_obligation(t, *self.parties(t), self.segments)


class Serve(WithPatron, name="edge obligation serve"):
    """Clear one segment by an act of service, in downtime."""

    example = 'edge obligation serve Vessa Ikasha "Puts out every lamp on the quay"'
    title = "{who} serves {patron}[: {act}]"

    act: Text | None = argument("What was done.", None)

    def decide(self, t: Table) -> None:
        sheet, patron = self.parties(t)
        need_downtime(t, "An act of service")
        clear_obligation(t, sheet, patron, 1)


class Devote(WithPatron, name="edge obligation devote"):
    """Focused Devotion: spend a Boon to clear a segment.

    It works once a scene, on a segment from an earlier scene.
    """

    example = "edge obligation devote Vessa Ikasha"
    title = "{who} shows Focused Devotion to {patron}"

    def decide(self, t: Table) -> None:
        sheet, patron = self.parties(t)
        name = t.state.name(self.who)
        owed = find(sheet.obligation, patron, f"patron of {name}")
        if 0 < owed <= sheet.this_scene.get(f"owed {patron}", 0):
            message = (
                f"All that {name} owes {patron} was marked in this scene. It can be cleared in the next."
            )
            t.refuse("edge.devotion-fresh", message)
        expect_talent(t, sheet, "Focused Devotion")
        once(t, sheet, "scene", "used Focused Devotion", "edge.devotion-once")
        spend_boons(t, sheet, 1)
        clear_obligation(t, sheet, patron, 1)
