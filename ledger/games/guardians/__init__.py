"""Interesting Times, 2nd edition: the Guardians of Fate and their decks."""

from ledger.games.guardians import house_rules
from ledger.games.guardians.sheet import Battle, GuardianSheet
from ledger.kernel.game import Game

GAME = Game(
    name="guardians",
    title="Interesting Times",
    sheet=GuardianSheet,
    shared=Battle,
    topics=(
        "training",
        "chi",
        "draws",
        "card_skills",
        "challenges",
        "concentration",
        "effects",
        "rounds",
        "actor",
        "timing",
        "attacks",
        "blows",
        "injuries",
        "items",
        "item_use",
        "odds",
        "lookups",
    ),
    house_rules=house_rules.ALL,
    labels={"minor": "minor injuries", "major": "major injuries", "focus": "Focus", "channel": "Channel"},
    charted=("yin", "yang", "minor", "major"),
    vocabulary=GuardianSheet.words,
)
