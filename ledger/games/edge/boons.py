"""Boons: earning, spending and the trim at a scene's end (§43.2)."""

from typing import Literal

from ledger.game import Character, Command, State, Table, Text, Who, argument, counted, on
from ledger.games.edge import house_rules
from ledger.games.edge.fatigue import mark_fatigue
from ledger.games.edge.records import MOST_BOONS
from ledger.games.edge.scenes import Tallied
from ledger.games.edge.sheet import EdgeSheet

Payment = Literal["boon", "fatigue"]
FROM_FAILURE = 2  # in one scene
KEPT = 2  # when the scene ends


def gain_boons(t: Table, sheet: EdgeSheet, boons: int) -> None:
    if (gained := t.change(sheet, "boons", max(0, boons))) < boons:
        t.say(f"A hand holds {MOST_BOONS} Boons: {boons - gained} lost")


def earns_boons(state: State, sheet: EdgeSheet) -> bool:
    """Boons are the players' reward. An NPC holds only those that the GM gives."""
    return sheet.who in state.characters and not state.character(sheet.who).npc


def earn_boon(t: Table, sheet: EdgeSheet, why: str = "") -> None:
    if earns_boons(t.state, sheet):
        if why:
            t.say(why)
        gain_boons(t, sheet, 1)


def afford_boons(t: Table, who: int, boons: int, held: int) -> int:
    message = f"{t.state.name(who)} holds {counted(held, 'Boon')}, and this takes {boons}."
    return t.afford(boons, held, "edge.boons-held", message)


def spend_boons(t: Table, sheet: EdgeSheet, boons: int) -> int:
    return -t.change(sheet, "boons", -afford_boons(t, sheet.who, boons, sheet.boons))


def pay(t: Table, sheet: EdgeSheet, payment: Payment, what: str) -> None:
    if payment == "boon":
        spend_boons(t, sheet, 1)
        t.say(f"{what}: 1 Boon")
    else:
        mark_fatigue(t, sheet, 1, what)


def reward_failure(t: Table, sheet: EdgeSheet, missed: bool) -> None:
    """Boons lost to a full hand still count toward the scene's two."""
    earned = paid = 2 if missed else 1
    if missed or house_rules.PARTIALS_CAPPED.of(t.state):
        paid = max(0, min(earned, FROM_FAILURE - sheet.this_scene.get("failed", 0)))
        if paid:
            t.emit(Tallied(who=sheet.who, period="scene", what="failed", by=paid))
    capped = f", since failure pays only {FROM_FAILURE} in a scene" if paid < earned else ""
    t.say(
        f"The {'Miss' if missed else 'Partial'} earns {counted(paid, 'Boon') if paid else 'no Boon'}{capped}"
    )
    gain_boons(t, sheet, paid)


class GainBoons(Command, name="edge boon gain"):
    """Award Boons, outside the scene's limit on Boons from failure."""

    example = 'edge boon gain Kael 1 "Held the door alone"'
    title = "{who} gains {boons:Boon}[: {reason}]"

    who: Who = argument("The character.")
    boons: int = argument("How many.", 1, ge=1, le=100)
    reason: Text | None = argument("What for.", None)

    def decide(self, t: Table) -> None:
        gain_boons(t, EdgeSheet.of(t.state, self.who), self.boons)


class SpendBoons(Command, name="edge boon spend"):
    """Spend Boons, as to assist an ally or bring in an asset."""

    example = 'edge boon spend Kael 1 "Assists Vessa"'
    title = "{who} spends {boons:Boon}[: {reason}]"

    who: Who = argument("The character.")
    boons: int = argument("How many.", 1, ge=1, le=100)
    reason: Text | None = argument("What on.", None)

    def decide(self, t: Table) -> None:
        spend_boons(t, EdgeSheet.of(t.state, self.who), self.boons)


@on("scene end")
def trim(t: Table, present: list[Character]) -> None:
    for sheet in EdgeSheet.active(t.state):
        if sheet.boons > KEPT:
            t.change(sheet, "boons", KEPT - sheet.boons)
