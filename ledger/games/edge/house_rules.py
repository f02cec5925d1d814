"""Where the SRD disagrees with itself and a table could fairly read it either way."""

from typing import Any

from ledger.game import HouseRule

TEN = HouseRule("edge.ten", 2, "How many successes a 10 is worth.", range(1, 3))
DESPERATE_TENS = HouseRule("edge.desperate-tens", False, "Desperate re-rolls a 10 if no die shows 6 to 9.")
FATIGUE_DICE = HouseRule("edge.fatigue-dice", True, "Fatigue left over at Desperate removes dice.")
PARTIALS_CAPPED = HouseRule("edge.partials-capped", True, "A Partial's Boon counts toward the scene's two.")
CONVERSION = HouseRule("edge.conversion-xp", 2, "The most XP that Boons may buy in a session.", range(1, 3))
COMPLICATIONS = HouseRule(
    "edge.complication-beats",
    "complication",
    "A scene opens with a Story Beat for each complication, or each character who has any.",
    ("complication", "character"),
)
SHORT_REST = HouseRule("edge.short-rest", 2, "The Fatigue that a short rest clears.", range(1, 3))
CAPACITY = HouseRule(
    "edge.capacity", "total", "Test the total against capacity, or each patron's tally.", ("total", "patron")
)
INTRUSION = HouseRule(
    "edge.intrusion",
    "above-double",
    "A patron intrudes above twice capacity, or on reaching it.",
    ("above-double", "at-double"),
)
TERRESTRIAL = HouseRule(
    "edge.terrestrial-counts", True, "Debts to terrestrial patrons count against capacity."
)
RITUAL_OBLIGATION = HouseRule("edge.ritual-obligation", True, "A ritual with its Symbol marks 1 Obligation.")
NEGLECTED_SYMBOL = HouseRule(
    "edge.neglected-symbol", "obligation", "What a Neglected Symbol adds 1 to.", ("obligation", "dv")
)
GIFT_COST = HouseRule(
    "edge.gift-cost", "boon", "Patron's Gift costs a Boon, or a Story Beat.", ("boon", "beat")
)
GRACE_OBLIGATION = HouseRule("edge.grace-obligation", True, "Borrowed Grace marks 1 Obligation.")
SPELL_CAP = HouseRule("edge.spell-dv-cap", False, "A spell's tags give a DV of at most 6.")
BACKLASH = HouseRule(
    "edge.backlash-ones", 2, "How many 1s bring Backlash to a spell that succeeds.", range(1, 3)
)
HARM_CASTING = HouseRule("edge.harm-casting", True, "Harm makes a Weave harder, and at 3 stops casting.")
CORRUPTION_RESET = HouseRule(
    "edge.corruption-reset", "tier", "Corruption resets and fades to the Tier, or to zero.", ("tier", "zero")
)
PUSHES = HouseRule("edge.pushes-per-segment", 1, "How many Pushed Songs mark 1 Corruption.", range(1, 3))
LEASH = HouseRule("edge.leash", "spirit", "A Leash is Cap plus this rating.", ("spirit", "command"))
STARTING_XP = HouseRule("edge.most-starting-xp", 34, "The most XP in a starting build.", range(30, 37))
TIER_XP = HouseRule("edge.tier-xp", "earned", "The XP that sets the Tier.", ("earned", "spent"))
UPKEEP = HouseRule("edge.upkeep-rounding", "up", "How a third of the price is rounded.", ("up", "down"))
HARM_SUIT = HouseRule(
    "edge.harm-suit", "spades", "The suit of harm: spades as in §11, or clubs as in §66.", ("spades", "clubs")
)
JOKERS = HouseRule("edge.jokers", False, "The Deck of Consequences has its two jokers.")

ALL: tuple[HouseRule[Any], ...] = (
    *(TEN, DESPERATE_TENS, FATIGUE_DICE, PARTIALS_CAPPED, CONVERSION, COMPLICATIONS, SHORT_REST),
    *(CAPACITY, INTRUSION, TERRESTRIAL, RITUAL_OBLIGATION, NEGLECTED_SYMBOL, GIFT_COST, GRACE_OBLIGATION),
    *(SPELL_CAP, BACKLASH, HARM_CASTING),
    *(CORRUPTION_RESET, PUSHES, LEASH, STARTING_XP, TIER_XP, UPKEEP, HARM_SUIT, JOKERS),
)
