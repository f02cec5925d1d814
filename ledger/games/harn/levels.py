"""The arithmetic of a d100 test."""

from typing import Literal

Level = Literal["CF", "F", "S", "CS"]
TypedLevel = Literal["cf", "f", "s", "cs"]
LEVELS: tuple[Level, ...] = ("CF", "F", "S", "CS")
# A rank is a level's place in LEVELS. Fate can take one past CS, and each step beyond is a victory star.
SUCCESS, CRITICAL_SUCCESS = 2, 3


def typed_level(text: TypedLevel) -> Level:
    return LEVELS[rank(text.upper())]


def rank(level: str) -> int:
    return LEVELS.index(level)


def rank_name(of: int) -> str:
    return LEVELS[of] if of <= CRITICAL_SUCCESS else f"CS+{of - CRITICAL_SUCCESS}"


def succeeded(level: Level) -> bool:
    return level in ("S", "CS")


def effective(total: int) -> int:
    return max(5, min(95, total))


def level_of(roll: int, eml: int) -> Level:
    critical = roll % 5 == 0
    if roll <= eml:
        return "CS" if critical else "S"
    return "CF" if critical else "F"


def index(ml: int) -> int:
    return ml // 10


def secondary_modifier(ml: int) -> int:
    return 5 * (index(ml) - 5)


def secondary_succeeds(roll: int, ml: int) -> bool:
    return roll <= index(ml)


def success_value(ml: int, level: Level, sr_bonus: int = 0) -> int:
    """`sr_bonus` is what the Secondary Roll earned, which counts only if the test succeeded."""
    return index(ml) + rank(level) - SUCCESS + (sr_bonus if succeeded(level) else 0)


def stars(sv: int) -> int:
    return max(0, min(5, sv - 4))


def victory(own: int, rival: int, tiebreak: int) -> int:
    """The stars won in an opposed test, from two ranks. They are negative if the rival won."""
    if max(own, rival) < SUCCESS:
        return 0
    return own - rival or tiebreak
