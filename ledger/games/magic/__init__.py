"""Dice magic: arcane, divine and lyrical, on the core rules of Cairn and Block, Dodge, Parry."""

from ledger.game import Game, Layout
from ledger.games.magic import panels, view
from ledger.games.magic.house_rules import HOUSE_RULES
from ledger.games.magic.sheet import Homebrew, MagicSheet

GAME = Game(
    api=4,
    title="Dice magic",
    summary="Arcane, divine and lyrical.",
    sheet=Layout(MagicSheet, view.sheet_view, view.sheet_lines, panels.SHEET),
    table=Layout(Homebrew, view.homebrew_view, view.homebrew_lines),
    topics=(
        "characters",
        "health",
        "inventory",
        "deprivation",
        "rest",
        "saves",
        "critical",
        "effects",
        "rounds",
        "combat",
        "arcane",
        "implements",
        "gains",
        "faith",
        "miracles",
        "prayer",
        "study",
        "songs",
        "homebrew",
        "odds",
        "words",
    ),
    house_rules=HOUSE_RULES,
    labels={
        **{key: key.upper() for key in ("hp", "str", "dex", "wil", "md", "fd")},
        **{f"max_{key}": f"max {key.upper()}" for key in ("hp", "str", "dex", "wil")},
        **dict.fromkeys(("effects", "items", "miracles", "songs"), ""),
        "studies": "study of",
        "steps": "Steps",
        "wounds": "wound",
        "critical": "Critical Damage to",
        "innate_md": "innate MD",
        "exhausted_md": "exhausted MD",
        "fatigue": "Fatigue",
        "deprived": "Deprived",
        "power": "Power",
        "max_power": "max Power",
        "locked_until": "rearranging lock",
        "exalted_on": "Exaltation",
        "higher_power": "Higher Power",
    },
    charted=("hp", "wil", "fatigue"),
    vocabulary=lambda sheet: [*sheet.items, *sheet.miracles, *sheet.songs, *sheet.studies, *sheet.effects],
)
