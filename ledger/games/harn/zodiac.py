"""Sunsigns, cusps and astrological positions, all dated in Tuzyn Reckoning."""

from bisect import bisect_right
from collections.abc import Sequence

from ledger.game import DAY, TUZYN, BadInput, State, fold, pick

YEAR_DAYS = 360
CUSP_DAYS = 2

# The month and day on which each sign begins, then its modifier in each position.
# The six columns also serve for the skill groups, from Nature to Social.
_ZODIAC = {
    "Ulandus": ((1, 4), (+15, +5, -5, -15, -5, +5)),
    "Aralius": ((2, 4), (+10, +10, 0, -10, -10, 0)),
    "Feneri": ((3, 3), (+5, +15, +5, -5, -15, -5)),
    "Ahnu": ((4, 4), (0, +10, +10, 0, -10, -10)),
    "Angberelius": ((5, 5), (-5, +5, +15, +5, -5, -15)),
    "Nadai": ((6, 7), (-10, 0, +10, +10, 0, -10)),
    "Hirin": ((7, 6), (-15, -5, +5, +15, +5, -5)),
    "Tarael": ((8, 5), (-10, -10, 0, +10, +10, 0)),
    "Tai": ((9, 4), (-5, -15, -5, +5, +15, +5)),
    "Skorus": ((10, 3), (0, -10, -10, 0, +10, +10)),
    "Masara": ((11, 3), (+5, -5, -15, -5, +5, +15)),
    "Lado": ((12, 2), (+10, 0, -10, -10, 0, +10)),
}
SIGNS = tuple(_ZODIAC)
_SIGN_STARTS = [start for start, _ in _ZODIAC.values()]
_SPELLINGS = {fold(sign)[:3]: sign for sign in SIGNS} | {"feniri": "Feneri"}

# Where the 2nd to the 6th positions begin, and then the 1st, which spans New Year.
_POSITION_STARTS = [(2, 18), (4, 20), (6, 22), (8, 20), (10, 18), (12, 18)]
ORDINALS = {1: "1st", 2: "2nd", 3: "3rd", 4: "4th", 5: "5th", 6: "6th"}


def _month_and_day(moment: int) -> tuple[int, int]:
    month, day = divmod(moment // DAY % YEAR_DAYS, 30)
    return month + 1, day + 1


def sign_on(moment: int) -> str:
    return SIGNS[bisect_right(_SIGN_STARTS, _month_and_day(moment)) - 1]


def position_on(moment: int) -> int:
    return bisect_right(_POSITION_STARTS, _month_and_day(moment)) % 6 + 1


def born_under(moment: int) -> list[str]:
    """One sign, or the two of a cusp in the order of the year."""
    before, after = sign_on(moment - CUSP_DAYS * DAY), sign_on(moment + CUSP_DAYS * DAY)
    return [before] if before == after else [before, after]


def read_sunsign(text: str) -> list[str]:
    """`Hirin`, or a cusp: `Hirin-Tarael`, `Tar-Hir`."""
    words = fold(text.replace("/", " ")).split() or [text]
    signs = list(dict.fromkeys(_SPELLINGS.get(word) or pick(word, SIGNS, "sunsign") for word in words))
    if len(signs) == 1:
        return signs
    for cusp in zip(SIGNS, SIGNS[1:] + SIGNS[:1], strict=True):
        if set(cusp) == set(signs):
            return list(cusp)
    raise BadInput(
        f"{'-'.join(signs)} is no cusp. A cusp joins two neighbouring signs, such as Hirin-Tarael."
    )


def modifier(signs: Sequence[str], column: int) -> int:
    """For a position or skill group, numbered from 1. A cusp takes the better of its signs."""
    return max(_ZODIAC[sign][1][column - 1] for sign in signs)


def has_zodiac(state: State) -> bool:
    return state.calendar.name == TUZYN


def position_now(state: State, stated: int | None) -> int:
    if stated is not None:
        return stated
    if not has_zodiac(state):
        raise BadInput(f"Only {TUZYN} dates give an astrological position. Add --position, from 1 to 6.")
    return position_on(state.now)


def sky(state: State) -> dict[str, object]:
    return {"sunsign": sign_on(state.now), "position": position_on(state.now)} if has_zodiac(state) else {}
