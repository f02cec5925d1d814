"""Exact chances, from the same functions that the rules use."""

from fractions import Fraction
from functools import cache
from typing import Any

from ledger.game import State
from ledger.games.harn import levels, rolls
from ledger.games.harn.astromancy import Chart, is_ambiguous
from ledger.games.harn.fate_points import beats
from ledger.games.harn.house_rules import SR_BONUS
from ledger.games.harn.levels import LEVELS, Level, succeeded
from ledger.games.harn.oracles import Oracle, dice_earned
from ledger.games.harn.readings import fp_added
from ledger.games.harn.rolls import Target
from ledger.games.harn.sheet import HarnSheet

Die = Any  # an icepool die; the library is slow to import, so only the functions that roll one do


@cache
def _levels(eml: int) -> Die:
    import icepool

    return icepool.d100.map(lambda roll: levels.level_of(roll, eml))


def _test(against: Target) -> Die:
    return _levels(against.eml)


def level_chances(against: Target) -> dict[Level, Fraction]:
    test = _test(against)
    return {level: test.probability(level) for level in reversed(LEVELS)}


def failure(against: Target) -> Fraction:
    return sum((odds for level, odds in level_chances(against).items() if not succeeded(level)), Fraction())


def success_above(against: Target, floor: tuple[int, int]) -> Fraction:
    """The chance of a success that beats an earlier one's rank, or ties it with a higher roll."""
    import icepool

    def better(roll: int) -> bool:
        level = levels.level_of(roll, against.eml)
        return succeeded(level) and (levels.rank(level), roll) > floor

    return Fraction(icepool.d100.map(better).probability(True))


def _gains(state: State, querent: HarnSheet, dice: Die, extra: int, to_beat: int) -> dict[int, Fraction]:
    """The FP added by a number of d10 that is itself left to chance."""
    import icepool

    if state.character(querent.who).npc:
        return {0: Fraction(1)}
    hit = icepool.d10.map(lambda face: int(beats(face, querent.fp)))
    # Dropping the lowest dice only caps how many can count.
    increase = dice.map(lambda count: ((count + extra) @ hit).map(lambda hits: min(hits, count)))
    added = increase.map(lambda whole: fp_added(whole, to_beat))
    return {points: added.probability(points) for points in added.outcomes()}


def astromancy_gains(state: State, chart: Chart, to_beat: int) -> dict[int, Fraction]:
    import icepool

    reader, against = chart.reader, chart.target(state)
    will, empathy = (_test(rolls.target(state, reader, each)).map(succeeded) for each in ("Will", "Empathy"))
    sr = icepool.d10.map(lambda roll: levels.secondary_succeeds(roll, reader.skills.get("Mathematics", 0)))

    def dice(level: Level, sr_passed: bool, steady: bool, understood: bool) -> int:
        sv = levels.success_value(against.ml, level, SR_BONUS.of(state) if sr_passed else 0)
        if level == "CF" and not steady:
            return 0
        return int(understood) if is_ambiguous(sv) else levels.stars(sv)

    counts = icepool.map(dice, _test(against), sr, will, empathy)
    return _gains(state, chart.querent, counts, chart.querent.extra_dice, to_beat)


def oracle_gains(state: State, oracle: Oracle, querent: HarnSheet, outsider: bool) -> dict[int, Fraction]:
    import icepool

    against = oracle.target(state)
    counts = _test(against).map(lambda level: dice_earned(oracle.method, against.ml, level))
    if outsider:
        spirit = querent.skills.get("Spirit", 0)
        counts = counts @ icepool.d10.map(lambda roll: int(levels.secondary_succeeds(roll, spirit)))
    return _gains(state, querent, counts, 0, querent.increase_to_beat(state.now))


def mean(gains: dict[int, Fraction]) -> Fraction:
    return sum((points * odds for points, odds in gains.items()), Fraction())
