"""The library's commands, with those that only a terminal has, and the headings that they are listed under."""

from ledger.model.topics import Topics
from ledger.syntax.catalogue import Catalogue

_OWN = {"terminal.shell": ("shell",), "demo": ("demo",), "screen": ("screen",)}
CATALOGUE = Catalogue(Topics("cli", list(_OWN), _OWN))
PANELS = {
    "Start": ("screen", "demo", "init", "game", "rules", "character"),
    "Play": (
        "session",
        "scene",
        "party",
        "time",
        "roll",
        "note",
        "thread",
        "reveal",
        "purse",
        "pay",
        "counter",
        "clock",
        "timer",
        "check",
        "run",
        "shell",
    ),
    "The world": ("place", "faction", "item", "lore", "tie", "untie"),
    "Games": (),
    "Read": ("show", "tonight", "due", "log", "search", "why", "recap", "replay"),
    "Correct": ("undo", "redo", "edit", "void", "amend", "rename", "audit"),
    "Keep and share": (
        "verify",
        "backup",
        "backups",
        "restore",
        "merge",
        "recover",
        "export",
        "handouts",
        "import",
    ),
}
