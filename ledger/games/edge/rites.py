"""A Runekeeper's Rites and an Invoker's rituals, with their surcharges (§38.4, §56, §57.1, §61)."""

from typing import Any

from ledger.game import Action, BadInput, Table, argument, itemised, match, option
from ledger.games.edge import house_rules
from ledger.games.edge.beats import bank
from ledger.games.edge.fatigue import mark_fatigue
from ledger.games.edge.known_rites import RiteLearned
from ledger.games.edge.obligation import (
    WithPatron,
    mark_obligation,
    perhaps_meant,
    query_new_patron,
    tires_first,
)
from ledger.games.edge.patrons import PatronTaken, grants_magic, one_patron, rivals
from ledger.games.edge.pools import Position
from ledger.games.edge.records import COMPROMISED, NEGLECTED, SHATTERED, Attribute, RiteTier
from ledger.games.edge.rolls import CHOICES, Result, Rolling
from ledger.games.edge.scenes import Tallied, once
from ledger.games.edge.sheet import EdgeSheet
from ledger.games.edge.sustaining import sustain
from ledger.games.edge.talent_list import expect_talent
from ledger.games.edge.upkeep import set_wear

TIERS = {"low": 1, "standard": 2, "high": 3}
LEAST_DV = 2
CHOIR = 4  # so many Symbols crowd a scene's first ritual
INVOKED = "invoked "

Charges = list[tuple[str, int]]


def rite_dv(cost: int, spirit: int, tier: int) -> int:
    return max(cost - spirit, tier, LEAST_DV)


def _unremembered(fields: dict[str, Any]) -> dict[str, Any]:
    """Version 1 wrote no Rite on the sheet."""
    return fields | {"one_off": True} if fields.get("rite") else fields


class Invocation(WithPatron, Rolling):
    """What Rites and rituals share."""

    stored_version = 2
    upcasters = {1: _unremembered}

    rite: str | None = argument("The Rite's name, under which the sheet keeps its cost and tier.", None)
    cost: int | None = option(
        "The Rite's listed Obligation; by default the sheet's, or 1.", None, ge=0, le=30
    )
    tier: RiteTier | None = option("The Rite's tier; by default the sheet's, or low.", None)
    one_off: bool = option("Write neither the Rite nor this cost and tier on the sheet.", False)
    dv: int | None = option(
        "The DV, if not the larger of the tier and the cost less Spirit.", None, ge=1, le=30
    )
    attribute: Attribute = option("The attribute rolled.", "spirit")
    skill: str = option("The skill rolled.", "lore")
    unrolled: bool = option("The GM calls for no roll: only mark the costs.", False)

    def terms(self, t: Table, sheet: EdgeSheet, patron: str) -> tuple[int, RiteTier]:
        """The cost and the tier, which the sheet keeps for a Rite with a name."""
        name = self.rite and (match(self.rite, sheet.rites) or self.rite)
        known = sheet.rites.get(name or "")
        usual: tuple[int, RiteTier] = (known.cost, known.tier) if known else (1, "low")
        cost, tier = usual[0] if self.cost is None else self.cost, self.tier or usual[1]
        if known and not match(patron, [known.patron]):
            t.warn(f"The sheet has {name} as another patron's Rite.")
        elif name and not known and (hint := perhaps_meant(name, sheet.without_secrets().rites)):
            t.warn(f"{name} is a new Rite for {t.state.name(self.who)}.{hint}")
        if name and not self.one_off and not (known and (cost, tier) == usual):
            owner = known.patron if known else patron
            t.emit(RiteLearned(who=self.who, name=name, patron=owner, cost=cost, tier=tier))
        return cost, tier

    def check_bar(self, t: Table, sheet: EdgeSheet, patron: str) -> None:
        if sheet.barred(t.state, patron):
            message = (
                f"{t.state.name(self.who)} went over capacity and owes {sheet.load(t.state, patron)}. "
                f"Rites and rituals are barred until Obligation is below {sheet.capacity}."
            )
            t.refuse("edge.over-capacity", message)

    def difficulty(self, t: Table, sheet: EdgeSheet, cost: int, tier: RiteTier, harder: bool = False) -> int:
        if self.dv is not None:
            return self.dv
        spirit, floor = sheet.rating("spirit"), TIERS[tier]
        dv = rite_dv(cost, spirit, floor)
        if not self.unrolled:
            symbol = ", then +1 for the Symbol" * harder
            t.say(f"DV {dv}: cost {cost} - Spirit {spirit}, but at least {max(floor, LEAST_DV)}{symbol}")
        return dv + harder

    def invoke(
        self, t: Table, sheet: EdgeSheet, patron: str, dv: int, charges: Charges
    ) -> tuple[Result | None, int]:
        """Roll, and reckon the Obligation, which is owed whatever the dice say."""
        rival = any(rivals(t.state, patron, other) for other in sheet.symbols)
        result = None if self.unrolled else self.attempt(t, [self.attribute, self.skill], dv, worse=rival)
        first = INVOKED + patron not in sheet.this_scene
        jealous = first and any(what.startswith(INVOKED) for what in sheet.this_scene)
        t.emit(Tallied(who=self.who, period="scene", what=INVOKED + patron))
        charges = [*charges, ("second patron this scene", jealous), ("rival Symbol", rival)]
        total = sum(segments for _, segments in charges)
        t.report(obligation=total)
        if total:
            t.say(f"Owed to {patron}: {itemised(charges)}")
        return result, total


class Rite(Invocation, name="edge rite"):
    """Invoke a Runekeeper's Rite, and mark its Obligation.

    The first Rite binds a Runekeeper to its patron. Over capacity, Rites are refused.
    """

    example = 'edge rite Vessa Ikasha "Cradle of Shadow" --push'
    title = "{who} invokes {patron}[: {rite}]"

    push: bool = option("Push It, once a scene, for 1 more Obligation.", False)

    def decide(self, t: Table) -> None:
        sheet, patron = self.parties(t)
        grants_magic(t, sheet, patron)
        one_patron(t, sheet, patron)
        self.check_bar(t, sheet, patron)
        if self.push:
            once(t, sheet, "scene", "Pushed a Rite", "edge.push-once")
        expect_talent(t, sheet, "Codex")
        if sheet.patron is None and patron not in sheet.terrestrial:
            query_new_patron(t, sheet, patron)
            t.emit(PatronTaken(who=self.who, patron=patron))
        cost, tier = self.terms(t, sheet, patron)
        dv = self.difficulty(t, sheet, cost, tier)
        _, owed = self.invoke(t, sheet, patron, dv, [("Rite", cost), ("Push", self.push)])
        mark_obligation(t, sheet, patron, owed)


class Ritual(Invocation, name="edge ritual"):
    """Perform an Invoker's ritual with a patron's Symbol.

    It takes DV + 1 rounds and marks 1 Obligation. Cracking the Seal makes it instant and Desperate, marks
    2 instead (3 for a High Rite), and leaves the Symbol Compromised; a second crack shatters it.
    """

    example = "edge ritual Vex Ikasha --crack"
    title = "{who} performs a ritual of {patron}[: {rite}]"
    choices = CHOICES | {
        "oldest": "with more sustained than Spirit: end the oldest, or keep it for 1 Obligation"
    }

    crack: bool = option("Crack the Seal.", False)
    sustain: bool = option("Keep it going until the scene ends, unless it is a Miss.", False)
    push: bool = option("Push It, which the rules forbid an Invoker.", False)
    position: Position | None = option(  # type: ignore[assignment]
        "The Position before Fatigue: Controlled, or Desperate with --crack.", None
    )

    def decide(self, t: Table) -> None:
        sheet, patron = self.parties(t)
        if self.sustain and not self.rite:
            raise BadInput("A sustained ritual needs a name. Give the Rite's after the patron's.")
        grants_magic(t, sheet, patron)
        name, symbol = t.state.name(self.who), sheet.symbol_of(patron)
        if symbol is None:
            hint = perhaps_meant(patron, sheet.symbols)
            add = Action("Add one", "edge symbol add", {"who": name, "name": patron})
            t.refuse(
                "edge.symbol-needed",
                f"{name} has no whole Symbol of {patron}.{hint}",
                *([] if hint else [add]),
            )
        elif symbol.wear == COMPROMISED and not self.crack:
            repair = Action("Repair it", "edge repair", {"who": name, "name": symbol.name})
            t.refuse("edge.symbol-inert", f"The {symbol.name} is Compromised, and inert.", repair)
        if self.push:
            t.refuse(
                "edge.invoker-push", "An Invoker's ritual cannot be Pushed. Crack the Seal with --crack."
            )
        self.check_bar(t, sheet, patron)

        cost, tier = self.terms(t, sheet, patron)
        neglected = symbol is not None and symbol.wear == NEGLECTED
        harder = neglected and house_rules.NEGLECTED_SYMBOL.of(t.state) == "dv"
        crowded = len(sheet.symbols) >= CHOIR and "performed a ritual" not in sheet.this_scene
        t.emit(Tallied(who=self.who, period="scene", what="performed a ritual"))
        charges = [
            ("cracked Seal", 3 if tier == "high" else 2)
            if self.crack
            else ("ritual", symbol is None or house_rules.RITUAL_OBLIGATION.of(t.state)),
            ("Push", self.push),
            ("no Symbol", symbol is None),
            ("Neglected Symbol", neglected and not harder),
            (f"{len(sheet.symbols)} Symbols", crowded),
        ]
        dv = self.difficulty(t, sheet, cost, tier, harder or symbol is None)
        t.say("The cracked Seal makes it instant" if self.crack else f"The ritual takes {dv + 1} rounds")
        placed = self.model_copy(
            update={"position": self.position or ("desperate" if self.crack else "controlled")}
        )
        result, owed = placed.invoke(t, sheet, patron, dv, charges)
        falters = result is not None and not result.succeeded
        if early := falters and tires_first(t.state, sheet, patron, owed):
            mark_fatigue(t, sheet, 1, "The ritual falters")
        mark_obligation(t, sheet, patron, owed)
        if symbol and self.crack:
            set_wear(t, self.who, symbol, SHATTERED if symbol.wear == COMPROMISED else COMPROMISED)
        if self.sustain and self.rite and not (result and result.outcome == "miss"):
            sustain(t, sheet, patron, match(self.rite, sheet.rites) or self.rite)
        if falters and not early:
            mark_fatigue(t, sheet, 1, "The ritual falters")
        if result and falters:
            bank(t, (result.outcome == "miss") + (symbol is None), "Its backlash")
        if result and result.outcome == "miss":
            t.warn(f"{name} now tests Spirit + Resolve against DV 3, or takes Harm {1 + self.crack}.")
