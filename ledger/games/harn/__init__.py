"""HârnMaster divination: Fate Points, Astrology, Runecraft and Tarotry."""

from ledger.games.harn import house_rules, zodiac
from ledger.games.harn.sheet import HarnShared, HarnSheet
from ledger.kernel.game import Game

GAME = Game(
    name="harn",
    title="HârnMaster",
    sheet=HarnSheet,
    shared=HarnShared,
    topics=(
        "characters",
        "skill_tests",
        "fate",
        "fate_points",
        "fate_sources",
        "astromancy",
        "star_attunement",
        "sunsign_perception",
        "runecasting",
        "engraving",
        "rune_objects",
        "tarot",
        "incanting",
        "oracles",
        "readings",
        "past",
        "true_forms",
        "trauma",
        "odds",
        "almanac",
    ),
    house_rules=(house_rules.FP_INCREASE, house_rules.SR_BONUS),
    labels={
        "fp": "FP",
        "aural_shock": "Aural Shock",
        "psyche_stress": "Psyche Stress",
        "star_attunement": "Star Attunement dice",
        "true_forms": "True Forms known",
        "concealed": "True Form concealed",
        "rune_bonus": "Runecasting bonus",
    },
    charted=("fp",),
    calendar="tuzyn",
    sky=zodiac.sky,
    vocabulary=lambda sheet: [*sheet.skills, *sheet.attributes, *sheet.pools],
)
