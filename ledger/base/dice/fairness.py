"""Pearson's chi-squared test of whether a die favours some faces."""

from collections.abc import Sequence
from math import erfc, exp, lgamma, log, sqrt

LEAST_EXPECTED = 5  # rolls for each band, below which the test means nothing
MOST_BANDS = 20


def bands(sides: int) -> list[range]:
    """A band for each face, or ten of them for a die with many faces."""
    count = sides if sides <= MOST_BANDS else 10
    return [range(sides * index // count + 1, sides * (index + 1) // count + 1) for index in range(count)]


def rolls_needed(sides: int) -> int:
    return -(-LEAST_EXPECTED * sides // min(map(len, bands(sides))))


def p_value(counts: Sequence[int], sides: int) -> float:
    """How often a fair die would give counts at least this uneven."""
    expected = [sum(counts) * len(band) / sides for band in bands(sides)]
    statistic = sum((seen - due) ** 2 / due for seen, due in zip(counts, expected, strict=True))
    half, freedom = statistic / 2, len(counts) - 1
    if not half:
        return 1.0
    # The closed form of the upper tail for whole degrees of freedom, which spares a dependency on SciPy.
    shapes = [freedom / 2 - step for step in range(1, freedom // 2 + 1)]
    tail = sum(exp(shape * log(half) - half - lgamma(shape + 1)) for shape in shapes)
    return min(1.0, tail + (erfc(sqrt(half)) if freedom % 2 else 0.0))
