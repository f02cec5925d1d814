"""Fate's Edge, from its System Reference Document. Section numbers (§) in this package are the SRD's."""

from ledger.games.edge import house_rules
from ledger.games.edge.sheet import EdgeShared, EdgeSheet
from ledger.kernel.game import Game

GAME = Game(
    name="edge",
    title="Fate's Edge",
    sheet=EdgeSheet,
    shared=EdgeShared,
    topics=(
        "characters",
        "scenes",
        "beats",
        "boons",
        "fatigue",
        "obligation",
    ),
    house_rules=house_rules.ALL,
    labels={
        "fatigue": "Fatigue",
        "harm": "Harm",
        "boons": "Boons",
        "xp": "XP",
        "xp_unspent": "unspent XP",
        "tier": "Tier",
        "obligation": "Obligation",
        "capacity": "Obligation capacity",
        "rites_barred": "Rites barred",
        "corruption": "Corruption",
        "spirit_bonds": "Spirit Bond",
        "story_beats": "Story Beats",
    },
    charted=("boons", "fatigue", "harm", "xp"),
    vocabulary=EdgeSheet.words,
)
