from ledger.game import HouseRule

FP_INCREASE = HouseRule(
    "harn.fp-increase",
    "session",
    "When Fate Point Increase rolls are made: at the end of a session, or as each in-world month begins.",
    ("session", "month"),
)
LANGUAGES = HouseRule(
    "harn.languages",
    "stated",
    "Where a reading's shared language comes from: --language alone, or else the two sheets' Language skills.",
    ("stated", "sheets"),
)
SR_BONUS = HouseRule(
    "harn.sr-bonus", 1, "What a successful Mathematics or Craft SR adds to a Success Value.", range(4)
)
