"""The exact risks of arcane casting."""

from collections import Counter
from collections.abc import Callable, Iterator
from fractions import Fraction
from itertools import product

from ledger.game import Query, Report, State, argument, chance, option
from ledger.games.magic.house_rules import MD_CAP, MOST_DICE
from ledger.games.magic.magic_dice import BLAST_ABOVE, fatigue_from, feedback_from, may_add_die, spell_sum

Dice = tuple[int, ...]
FACES = range(1, 7)


def casts(invested: int, limit: int) -> Counter[Dice]:
    """Every way the dice can fall when all extra dice up to `limit` are taken, weighted out of 6 ** limit."""

    def grown(dice: Dice) -> Iterator[Dice]:
        if may_add_die(dice, invested, limit):
            for face in FACES:
                yield from grown((*dice, face))
        else:
            yield dice

    weights: Counter[Dice] = Counter()
    for first in product(FACES, repeat=invested):
        for dice in grown(first):
            weights[tuple(sorted(dice))] += 6 ** (limit - len(dice))
    return weights


def mean(weights: Counter[Dice], measure: Callable[[Dice], int]) -> Fraction:
    """For a test that holds or does not, this is its chance."""
    return Fraction(sum(measure(dice) * weight for dice, weight in weights.items()), weights.total())


class Odds(Query, name="magic odds"):
    """Give the exact chances of Feedback, Blast and Fatigue."""

    example = "magic odds 3 --extra"

    count: int | None = argument(
        "The MD invested. Without it, the table for 1 to 4.", None, ge=1, le=MOST_DICE
    )
    extra: bool = option("Take every extra die that 6s allow.", False)
    penalty: int = option("The armor penalty, 0 to 3.", 0, ge=0, le=3)
    against: int | None = option("An enemy's sum, for the chance to counter it.", None, ge=1, le=99)

    def answer(self, state: State) -> Report:
        counts = [self.count] if self.count else list(range(1, MOST_DICE + 1))
        columns = {count: self._column(state, count) for count in counts}
        chances = {count: self._chances(weights) for count, weights in columns.items()}
        sums = {
            count: mean(each, lambda dice: spell_sum(dice, self.penalty)) for count, each in columns.items()
        }
        data = {
            count: {"count": count, "mean_sum": chance(sums[count])}
            | {key: chance(value) for key, (_, value) in chances[count].items()}
            for count in counts
        }
        taken = "taking every extra die" if self.extra else "with no extra dice"
        if self.count:
            return Report(
                f"Casting with {self.count} MD, {taken}",
                data[self.count],
                chances=[(label, value) for label, value in chances[self.count].values() if value],
                footer=[f"[sum] averages {float(sums[self.count]):.1f}."],
            )
        rows = [
            [label, *(f"{float(chances[count][key][1]):.2%}" for count in counts)]
            for key, (label, _) in chances[1].items()
        ]
        return Report(
            f"The risks of casting, {taken}",
            {"casts": list(data.values())},
            table=[
                ["", *(f"{count} MD" for count in counts)],
                *rows,
                ["Average sum", *(f"{float(sums[count]):.1f}" for count in counts)],
            ],
            footer=["The chapter's tables drop the decimals."],
        )

    def _column(self, state: State, count: int) -> Counter[Dice]:
        return casts(count, max(count, MD_CAP.of(state)) if self.extra else count)

    def _chances(self, weights: Counter[Dice]) -> dict[str, tuple[str, Fraction]]:
        """Each label and chance, by its JSON key."""

        def at_least(measure: Callable[[Dice], int], lowest: int) -> Fraction:
            return mean(weights, lambda dice: measure(dice) >= lowest)

        def total(dice: Dice) -> int:
            return spell_sum(dice, self.penalty)

        chances = {
            "feedback": ("Feedback", at_least(feedback_from, 1)),
            "blast": ("Blast", at_least(feedback_from, BLAST_ABOVE + 1)),
        }
        for points in range(1, MOST_DICE + 1):
            chances[f"fatigue_{points}"] = (f"At least {points} Fatigue", at_least(fatigue_from, points))
        if self.penalty:
            chances["fizzle"] = ("Fizzle", 1 - at_least(total, 1))
        if self.against:
            chances["counter"] = (f"Counters a sum of {self.against}", at_least(total, self.against))
        return chances
