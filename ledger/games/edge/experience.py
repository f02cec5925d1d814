"""XP: the starting build, awards, Boons converted, and Tier (§62, §63)."""

from ledger.game import (
    Action,
    BadInput,
    Command,
    Event,
    State,
    Table,
    Text,
    Who,
    argument,
    itemised,
    limits,
    listed,
    option,
)
from ledger.games.edge import house_rules
from ledger.games.edge.boons import spend_boons
from ledger.games.edge.characters import SheetSet
from ledger.games.edge.records import ATTRIBUTES, TIERS
from ledger.games.edge.scenes import Tallied, need_downtime
from ledger.games.edge.sheet import EdgeSheet

STARTING_XP = 30
STARTING_ATTRIBUTE, STARTING_SKILL = 3, 2
BOONS_PER_XP = 2


class XpGained(Event, name="edge.xp-gained"):
    who: int
    by: int

    def apply(self, state: State) -> None:
        EdgeSheet.of(state, self.who).xp += self.by


class XpSpent(Event, name="edge.xp-spent"):
    who: int
    by: int

    def apply(self, state: State) -> None:
        sheet = EdgeSheet.of(state, self.who)
        most = max(sheet.xp, sheet.xp_spent)
        sheet.xp_spent = state.bound(sheet.xp_spent + self.by, 0, most, f"{state.name(self.who)}'s spent XP")


def price(rating: str, level: int) -> int:
    """The XP for one step up to this level."""
    return level * (3 if rating in ATTRIBUTES else 2)


def _record(t: Table, sheet: EdgeSheet, event: Event) -> None:
    before = sheet.tier(t.state)
    t.emit(event)
    if (tier := sheet.tier(t.state)) > before:
        t.warn(f"{t.state.name(sheet.who)} reaches Tier {TIERS[tier - 1]}.")


def gain_xp(t: Table, sheet: EdgeSheet, xp: int) -> None:
    _record(t, sheet, XpGained(who=sheet.who, by=xp))


def spend_xp(
    t: Table, sheet: EdgeSheet, xp: int, *remedies: Action, hint: str = "", at_once: bool = False
) -> None:
    if not at_once:
        need_downtime(t, "Spending XP")
    message = f"That costs {xp} XP, and {t.state.name(sheet.who)} has {sheet.xp_unspent} unspent. {hint}"
    if spent := t.afford(xp, max(0, sheet.xp_unspent), "edge.xp-held", message.strip(), *remedies):
        _record(t, sheet, XpSpent(who=sheet.who, by=spent))


class Build(Command, name="edge build"):
    """Price a new character's sheet, and grant the starting XP.

    Enter the ratings, complications and Bonds first, and add talents and gear with --free.
    The budget is 30 XP, with 1 for each Bond and 2 for each complication, up to two of each.
    """

    example = "edge build Kael"
    title = "{who}'s starting build"

    who: Who = argument("The character.")

    def decide(self, t: Table) -> None:
        sheet, name = EdgeSheet.of(t.state, self.who), t.state.name(self.who)
        if sheet.xp:
            t.refuse("edge.built", f"{name} already has {sheet.xp} XP, which a starting build would replace.")
        costs = {
            "attributes": sum(
                price(each, n) for each, top in sheet.attributes.items() for n in range(2, top + 1)
            ),
            "skills": sum(price(each, n) for each, top in sheet.skills.items() for n in range(1, top + 1)),
            "talents and the rest": sum(thing.xp for thing in sheet.possessions.values()),
        }
        extras = [("Bonds", min(len(sheet.bonds), 2)), ("complications", 2 * min(sheet.complications, 2))]
        most = house_rules.STARTING_XP.of(t.state)
        cost, budget = sum(costs.values()), min(STARTING_XP + sum(xp for _, xp in extras), most)
        t.say(f"Cost {cost}: {', '.join(f'{part} {xp}' for part, xp in costs.items())}")
        t.say(
            f"Budget {budget}"
            + f": {STARTING_XP}, {itemised(extras)}, at most {most}" * (budget > STARTING_XP)
        )
        t.emit(SheetSet(who=self.who, values={"xp": budget, "xp_spent": cost}))
        if cost > budget:
            t.warn(f"{name}'s build costs {cost} XP, which is {cost - budget} over the budget.")
        high = [f"{each.title()} {n}" for each, n in sheet.attributes.items() if n > STARTING_ATTRIBUTE]
        high += [f"{each} {n}" for each, n in sheet.skills.items() if n > STARTING_SKILL]
        if high:
            tops = f"attributes start at {STARTING_ATTRIBUTE} at most, and skills at {STARTING_SKILL}"
            t.warn(f"{name} has {listed(high)}, though {tops}.")


class GainXp(Command, name="edge xp gain"):
    """Award XP to one character."""

    example = 'edge xp gain Kael 2 "A hard choice"'
    title = "{who} gains {xp} XP[: {reason}]"

    who: Who = argument("The character.")
    xp: int = argument("How much.", ge=1, le=limits.COUNT)
    reason: Text | None = argument("What for.", None)

    def decide(self, t: Table) -> None:
        gain_xp(t, EdgeSheet.of(t.state, self.who), self.xp)


class AwardXp(Command, name="edge xp award"):
    """Award XP to every player character, in whichever group."""

    example = 'edge xp award 8 "The lantern is relit" --absent Thane'
    title = "The party gains {xp} XP[: {reason}]"
    crosses_groups = True

    xp: int = argument("How much each.", ge=1, le=limits.COUNT)
    reason: Text | None = argument("What for.", None)
    absent: list[Who] = option("A character who gets none.", [])

    def decide(self, t: Table) -> None:
        if not (
            present := [each for each in EdgeSheet.of_every_group(t.state) if each.who not in self.absent]
        ):
            raise BadInput("No player character with an edge sheet is present to gain XP.")
        for sheet in present:
            gain_xp(t, sheet, self.xp)


class SpendXp(Command, name="edge xp spend"):
    """Spend XP on something that has no command of its own."""

    example = 'edge xp spend Kael 4 "A keen edge for the sabre"'
    title = "{who} spends {xp} XP[: {reason}]"

    who: Who = argument("The character.")
    xp: int = argument("How much.", ge=1, le=limits.COUNT)
    reason: Text | None = argument("What on.", None)

    def decide(self, t: Table) -> None:
        spend_xp(t, EdgeSheet.of(t.state, self.who), self.xp)


class ConvertBoons(Command, name="edge boon convert"):
    """Turn Boons into XP at two for one.

    The limit is 2 XP from one session's start to the next.
    """

    example = "edge boon convert Kael 1"
    title = "{who} converts Boons into {xp} XP"

    who: Who = argument("The character.")
    xp: int = argument("The XP to gain.", 1, ge=1, le=10)

    def decide(self, t: Table) -> None:
        sheet = EdgeSheet.of(t.state, self.who)
        need_downtime(t, "Converting Boons")
        most, done = house_rules.CONVERSION.of(t.state), sheet.this_session.get("converted", 0)
        if done + self.xp > most:
            message = f"Boons may buy {most} XP in a session, and {t.state.name(self.who)} has had {done}."
            t.refuse("edge.conversion-limit", message)
        spend_boons(t, sheet, BOONS_PER_XP * self.xp)
        t.emit(Tallied(who=self.who, period="session", what="converted", by=self.xp))
        gain_xp(t, sheet, self.xp)
