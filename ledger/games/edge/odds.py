"""The exact chance of each outcome of a roll."""

from fractions import Fraction
from functools import cache
from typing import Any

from ledger.game import Query, Report, State, argument, chance, counted, option
from ledger.games.edge import house_rules, pools
from ledger.games.edge.pools import DEFAULT_DV, OUTCOMES, Circumstances, Outcome, Pool
from ledger.games.edge.records import MOST_BOONS, Attribute

# The rules tell apart only four kinds of face, so one stands for each, with the number of faces like it.
FACES = {1: 1, 2: 4, 6: 4, 10: 1}
Hand = tuple[int, ...]  # whether a 1 has been seen, then the dice in order


class Odds(Circumstances, Query, name="edge odds"):
    """Give the exact chance of each outcome of a roll.

    Fatigue, Harm and every re-roll are counted.
    """

    example = "edge odds Kael wits craft --dv 3 --position dominant"

    attribute: Attribute = argument("The attribute.")
    skill: str | None = argument("The skill, or a second attribute.", None)
    dv: int = option("The successes needed.", DEFAULT_DV, ge=1, le=30)
    boons: int = option("The most Boons to spend on re-rolls while short of the DV.", 0, ge=0, le=MOST_BOONS)

    def answer(self, state: State) -> Report:
        pool = self.gather(state, [self.attribute, *filter(None, [self.skill])])
        chances = self._chances(pool, house_rules.TEN.of(state), house_rules.DESPERATE_TENS.of(state))
        success = chances["clean"] + chances["cost"]
        return Report(
            title=f"{state.name(self.who)} against DV {self.dv}",
            facts={
                "dice": pool.dice,
                "automatic": pool.automatic,
                "position": pool.position,
                "dv": self.dv,
                "outcomes": {outcome: chance(fraction) for outcome, fraction in chances.items()},
                "success": chance(success),
            },
            lines=pool.working + [f"Re-rolling for up to {counted(self.boons, 'Boon')}"] * bool(self.boons),
            chances=[(OUTCOMES[outcome], fraction) for outcome, fraction in chances.items()],
            footer=[f"A success of either kind: {float(success):.1%}"],
        )

    def _chances(self, pool: Pool, ten: int, desperate_tens: bool) -> dict[Outcome, Fraction]:
        from icepool import Die

        @cache
        def throws(count: int) -> Any:
            return Die(FACES).pool(count).expand()

        def hand(seen: int, dice: list[int]) -> Hand:
            return (int(seen or 1 in dice), *sorted(dice))

        def again(held: Hand, old: int | None, count: int = 1) -> Any:
            if not (old and count):
                return held
            return throws(count).map(
                lambda new: hand(held[0], pools.replaced(held[1:], old, new)), star=False
            )

        def hits(held: Hand) -> int:
            return pool.automatic + pools.successes(held[1:], ten)

        def describe(held: Hand) -> Any:
            return again(held, 1, pools.ones_rerolled(held[1:], self.description))

        def position(held: Hand) -> Any:
            if self.decline and pool.position == "dominant":
                return held
            return again(held, pools.position_die(held[1:], pool.position, desperate_tens))

        def boon(held: Hand) -> Any:
            return again(held, held[1] if hits(held) < self.dv and held[1] < 10 else None)

        hands = throws(pool.dice).map(lambda dice: hand(0, dice), star=False)
        for step in (describe, position, *[boon] * self.boons):
            hands = hands.map(step, star=False)
        outcomes = hands.map(lambda held: pools.outcome(hits(held), held[0], self.dv), star=False)
        return {outcome: Fraction(outcomes.quantity(outcome), outcomes.denominator()) for outcome in OUTCOMES}
