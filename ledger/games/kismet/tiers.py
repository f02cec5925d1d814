"""Difficulty Tiers. Lethality (LTH) and Remedial (RMD) tiers use the same scale."""

from ledger.game import fold, pick

TIERS = ("Extremely Easy", "Easy", "Average", "Moderate", "Difficult", "Extreme")
TIER_HELP = "0 to 5, or extremely-easy, easy, average, moderate, difficult or extreme."
_OTHER_NAMES = {
    "very easy": 0,
    "very slow": 0,
    "slow": 1,
    "fast": 4,
    "very fast": 5,
    "extremely difficult": 5,
}
_SPELLINGS = _OTHER_NAMES | {str(tier): tier for tier in range(len(TIERS))}


def difficulty(tier: int) -> int:
    return 5 + 2 * tier


def tier_called(text: str) -> int:
    if fold(text) in _SPELLINGS:
        return _SPELLINGS[fold(text)]
    return TIERS.index(pick(text, TIERS, "Difficulty Tier"))
