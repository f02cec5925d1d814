"""Kismet's adventuring rules."""

from ledger.game import Game, Layout
from ledger.games.kismet import panels
from ledger.games.kismet.house_rules import HOUSE_RULES
from ledger.games.kismet.sheet import KismetSheet
from ledger.games.kismet.sheet_view import sheet_lines, sheet_view
from ledger.games.kismet.table_state import KismetTable
from ledger.games.kismet.table_view import table_lines, table_view

GAME = Game(
    api=4,
    title="Kismet",
    summary="Encounters, journeys, diseases and curses.",
    sheet=Layout(KismetSheet, sheet_view, sheet_lines, panels.SHEET),
    table=Layout(KismetTable, table_view, table_lines, panels.TABLE),
    topics=(
        "creatures",
        "load",
        "rolls",
        "conditions",
        "damage",
        "exhaustion",
        "rest",
        "effort",
        "circumstances",
        "initiative",
        "encounters",
        "progress",
        "setbacks",
        "mounts",
        "journeys",
        "pace",
        "diseases",
        "contagion",
        "symptoms",
        "cures",
        "poisons",
        "curses",
        "hazards",
        "breath",
        "strangling",
        "objects",
        "odds",
        "words",
    ),
    house_rules=HOUSE_RULES,
    labels={
        "hp": "HP",
        "max_hp": "maximum HP",
        "exhaustion": "Exhaustion",
        "speed": "Speed",
        "armor": "Armor",
        "size": "Size",
        "dl": "DL",
        "lth": "LTH",
        "ht": "HT",
        "max_ht": "full HT",
        "resist_dl": "resist DL",
        "defenses": "Defenses",
        "exposures": "exposure to",
        "immunities": "immunity to the curse of",
        "setbacks": "Set-Back from",
        "contacts": "stays near",
        "initiative": "Initiative",
        "pending": "next roll",
        "rivals": "rival",
        # A thing's own name says what kind it is.
        **dict.fromkeys(("encounters", "journeys", "landmarks", "objects"), ""),
        **dict.fromkeys(("conditions", "diseases"), ""),
    },
    charted=("exhaustion", "hp"),
    vocabulary=lambda sheet: [*sheet.skills, *sheet.defenses, *sheet.diseases, *sheet.items],
)
