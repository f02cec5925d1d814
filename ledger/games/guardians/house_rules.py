"""What the rulebook leaves to the GM."""

from ledger.game import HouseRule

EXTRA_DAMAGE = HouseRule(
    "guardians.extra-damage",
    0,
    "Damage for each success on a hit after the first; the book suggests 3.",
    range(11),
)
ROUND_SECONDS = HouseRule("guardians.round-seconds", 6, "The length of a round.", range(1, 61))
ENHANCEMENT_MINUTES = HouseRule(
    "guardians.enhancement-minutes",
    5,
    "How long an enhancement lasts if no battle or scene ends first.",
    range(1, 121),
)
SESSION_SHUFFLE = HouseRule(
    "guardians.session-shuffle", False, "Shuffle every deck, set-aside cards included, when a session ends."
)

HOUSE_RULES = (EXTRA_DAMAGE, ROUND_SECONDS, ENHANCEMENT_MINUTES, SESSION_SHUFFLE)
