"""Exact chances, from the same functions that the rules use."""

from collections import defaultdict
from collections.abc import Iterable
from fractions import Fraction
from functools import cache
from itertools import product
from typing import Any

from ledger.game import State
from ledger.games.harn import levels, rolls
from ledger.games.harn.astromancy import Chart, is_ambiguous
from ledger.games.harn.engraving import engraving_target
from ledger.games.harn.fate_points import beats
from ledger.games.harn.house_rules import SR_BONUS
from ledger.games.harn.levels import LEVELS, Level, succeeded
from ledger.games.harn.oracles import Oracle, dice_earned
from ledger.games.harn.readings import fp_added
from ledger.games.harn.rolls import Target
from ledger.games.harn.runes import KINDS, Kind
from ledger.games.harn.sheet import HarnSheet
from ledger.games.harn.star_attunement import EXTRA_DICE
from ledger.games.harn.trauma import SHOCK_RECOVERED

Die = Any  # an icepool die; the library is slow to import, so only the functions that roll one do
Odds = tuple[tuple[int, Fraction], ...]  # each outcome with its chance


@cache
def _levels(eml: int) -> Die:
    import icepool

    return icepool.d100.map(lambda roll: levels.level_of(roll, eml))


def _test(against: Target) -> Die:
    return _levels(against.eml)


def level_chances(against: Target) -> dict[Level, Fraction]:
    test = _test(against)
    return {level: test.probability(level) for level in reversed(LEVELS)}


def success_above(against: Target, floor: tuple[int, int]) -> Fraction:
    """The chance of a success that beats an earlier one's rank, or ties it with a higher roll."""
    import icepool

    def better(roll: int) -> bool:
        level = levels.level_of(roll, against.eml)
        return succeeded(level) and (levels.rank(level), roll) > floor

    return Fraction(icepool.d100.map(better).probability(True))


def _odds(die: Die) -> Odds:
    return tuple(
        (outcome, die.probability(outcome)) for outcome in die.outcomes() if die.probability(outcome)
    )


def _passes(ml: int) -> Die:
    """A Secondary Roll."""
    import icepool

    return icepool.d10.map(lambda roll: int(levels.secondary_succeeds(roll, ml)))


def _eml(state: State, sheet: HarnSheet, attribute: str) -> int:
    return rolls.target(state, sheet, attribute).eml


@cache
def _shock(eml: int, will: int) -> Fraction:
    return Fraction(_levels(eml).probability("CF") * _levels(will).map(succeeded).probability(False))


def shock(state: State, reader: HarnSheet, against: Target) -> Fraction:
    """The chance of a CF, and then of failing Will."""
    return _shock(against.eml, _eml(state, reader, "Will"))


def days_of_shock(state: State, sheet: HarnSheet) -> int:
    """After how many daily tests an Aural Shock is more likely gone than not."""
    will = _levels(rolls.target(state, sheet, "Will")._replace(terms=()).eml)
    step, left, days = (
        _odds(will.map(lambda level: SHOCK_RECOVERED.get(level, 0))),
        {sheet.aural_shock: 1.0},
        0,
    )
    while sum(left.values()) > 0.5:
        before, left, days = left, defaultdict(float), days + 1
        for (level, odds), (recovered, share) in product(before.items(), step):
            if level > recovered:
                left[level - recovered] += odds * float(share)
    return days


@cache
def _stars(ml: int, eml: int, sr_ml: int, bonus: int, will: int, empathy: int | None) -> Odds:
    """Of a Success Value test that Divinatory Blindness spoils. With `empathy`, ambiguity may earn a star."""
    import icepool

    def stars(level: Level, sr_passed: int, steady: bool, understood: bool) -> int:
        sv = levels.success_value(ml, level, bonus if sr_passed else 0)
        if level == "CF" and not steady:
            return 0
        return int(understood) if is_ambiguous(sv) else levels.stars(sv)

    understood = False if empathy is None else _levels(empathy).map(succeeded)
    return _odds(icepool.map(stars, _levels(eml), _passes(sr_ml), _levels(will).map(succeeded), understood))


def astromancy_dice(state: State, chart: Chart) -> Odds:
    reader, against = chart.reader, chart.target(state)
    sr, will, empathy = (
        reader.known_ml("Mathematics") or 0,
        _eml(state, reader, "Will"),
        _eml(state, reader, "Empathy"),
    )
    return _stars(against.ml, against.eml, sr, SR_BONUS.of(state), will, empathy)


def engraving_fp(
    state: State, crafter: HarnSheet, kind: Kind, craft: str, mod: int = 0
) -> dict[int, Fraction]:
    against, sr = engraving_target(state, crafter, mod), crafter.known_ml(craft.title()) or 0
    stars = _stars(against.ml, against.eml, sr, SR_BONUS.of(state), _eml(state, crafter, "Will"), None)
    return _summed((KINDS[kind].installed(count), odds) for count, odds in stars)


def attunement_dice(against: Target) -> Odds:
    return _odds(_test(against).map(lambda level: EXTRA_DICE.get(level, 0)))


def oracle_dice(state: State, oracle: Oracle, querent: HarnSheet, outsider: bool) -> Odds:
    against = oracle.target(state)
    counts = _test(against).map(lambda level: dice_earned(oracle.method, against.ml, level))
    return _odds(counts @ _passes(querent.skills.get("Spirit", 0)) if outsider else counts)


@cache
def increases(count: int, extra: int, fp: int) -> Odds:
    """How many of `count` d10 beat the FP. Dropping the lowest of the `extra` dice only caps how many can."""
    import icepool

    hit = icepool.d10.map(lambda face: int(beats(face, fp)))
    return _odds(((count + extra) @ hit).map(lambda hits: min(hits, count)))


def _summed(outcomes: Iterable[tuple[int, Fraction]]) -> dict[int, Fraction]:
    sums: dict[int, Fraction] = defaultdict(Fraction)
    for outcome, odds in outcomes:
        sums[outcome] += odds
    return dict(sorted(sums.items()))


def gains(state: State, querent: HarnSheet, dice: Odds, extra: int = 0) -> dict[int, Fraction]:
    """The FP added by a number of d10 that is itself left to chance."""
    if state.character(querent.who).npc:
        return {0: Fraction(1)}
    to_beat = querent.increase_to_beat(state.now)
    return _summed(
        (fp_added(increase, to_beat), odds * share)
        for count, odds in dice
        for increase, share in increases(count, extra, querent.fp)
    )


def astromancy_gains(state: State, chart: Chart) -> dict[int, Fraction]:
    return gains(state, chart.querent, astromancy_dice(state, chart), chart.querent.extra_dice)


def mean(gains: dict[int, Fraction]) -> Fraction:
    return sum((points * odds for points, odds in gains.items()), Fraction())
