"""The arithmetic of Magic Dice, which casting and the odds share."""

from collections import Counter
from collections.abc import Sequence

BLAST_ABOVE = 6


def spell_sum(dice: Sequence[int], penalty: int) -> int:
    """At 0 the spell fizzles."""
    return max(0, sum(dice) - penalty)


def fatigue_from(dice: Sequence[int]) -> int:
    return sum(die >= 4 for die in dice)


def matched_sets(dice: Sequence[int]) -> list[list[int]]:
    """The dice that have a match, with the most harmful set first."""
    sets = [[face] * count for face, count in Counter(dice).items() if count > 1]
    return sorted(sets, key=sum, reverse=True)


def feedback_from(dice: Sequence[int]) -> int:
    return sum(map(sum, matched_sets(dice)))


def absorptions(dice: Sequence[int], power: int) -> dict[int, int]:
    """The Feedback left for each amount of Power that can be spent: 1 a die, on whole sets."""
    spent, left = 0, feedback_from(dice)
    choices = {spent: left}
    for matched in matched_sets(dice):
        spent, left = spent + len(matched), left - sum(matched)
        if spent <= power:
            choices[spent] = left
    return choices


def may_add_die(dice: Sequence[int], invested: int, limit: int) -> bool:
    """Each 6 earns one extra die, and so does a 6 on an extra die."""
    return len(dice) < limit and dice.count(6) > len(dice) - invested
