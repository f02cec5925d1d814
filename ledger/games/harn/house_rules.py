from ledger.game import HouseRule

FP_INCREASE = HouseRule(
    "harn.fp-increase",
    "session",
    "When Fate Point Increase rolls are made: at the end of a session, or as each in-world month begins.",
    ("session", "month"),
)
SR_BONUS = HouseRule(
    "harn.sr-bonus", 1, "What a successful Mathematics or Craft SR adds to a Success Value.", range(4)
)
