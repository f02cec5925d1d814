"""Where the chapter contradicts itself or offers a choice."""

from ledger.game import HouseRule

CAPACITY = HouseRule("kismet.capacity-per-size", 10, "Carrying Capacity for each Size above 1.", range(5, 11))
INFECTION_TIME = HouseRule(
    "kismet.infection-time",
    "24h",
    "When Infection Rolls fall due: every 24 hours from catching the disease, or each day at 06:00.",
    ("24h", "dawn"),
)
INITIATIVE = HouseRule(
    "kismet.initiative",
    "high",
    "Which Initiative card acts first: the highest or the lowest.",
    ("high", "low"),
)
RESHUFFLE = HouseRule(
    "kismet.reshuffle",
    "encounter",
    "When drawn cards go back: as an encounter or journey ends, after each round or Pace, or at once.",
    ("encounter", "round", "draw"),
)
TOUGH_LUCK = HouseRule(
    "kismet.tough-luck",
    False,
    "Tough Luck takes back a success from Surprisingly Effective, as Recovery restores a lost one.",
)
TRACK_SLEEP = HouseRule(
    "kismet.track-sleep", False, "A roll against Exhaustion falls due for each night without a recorded rest."
)
HOUSE_RULES = (CAPACITY, INFECTION_TIME, INITIATIVE, RESHUFFLE, TOUGH_LUCK, TRACK_SLEEP)
