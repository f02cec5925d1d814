"""Interesting Times, 2nd edition: the Guardians of Fate and their decks."""

from ledger.game import Game, Layout
from ledger.games.guardians import panels, view
from ledger.games.guardians.house_rules import HOUSE_RULES
from ledger.games.guardians.records import DISCIPLINES
from ledger.games.guardians.sheet import Battle, GuardianSheet

GAME = Game(
    api=4,
    title="Interesting Times",
    summary="The Guardians' Deck of Fate.",
    sheet=Layout(GuardianSheet, view.of_sheet, view.sheet_lines, panels.SHEET),
    table=Layout(Battle, view.of_battle, Battle.fight_lines, panels.TABLE),
    topics=(
        "training",
        "chi",
        "draws",
        "card_skills",
        "challenges",
        "concentration",
        "effects",
        "rounds",
        "declarations",
        "actor",
        "timing",
        "attacks",
        "blows",
        "injuries",
        "items",
        "item_use",
        "odds",
        "lookups",
        "words",
    ),
    house_rules=HOUSE_RULES,
    labels={
        **dict.fromkeys(("deck", "items", "levels"), ""),
        **{key: key.title() for key in (*DISCIPLINES, "focus", "channel")},
        "minor": "minor injuries",
        "major": "major injuries",
        "moves": "move",
        "slots": "chi slots",
    },
    charted=("yin", "yang", "minor", "major"),
    vocabulary=GuardianSheet.words,
)
