"""What the command line offers, known without importing any of it."""

from ledger.games import GAMES

# Commands written as Typer functions, by their module in `cli.commands`. The rest come from the library's forms.
FUNCTIONS = {
    "show": "sheets",
    "due": "sheets",
    "character list": "sheets",
    "rules list": "sheets",
    "log": "history",
    "why": "history",
    "replay": "history",
    "recap": "history",
    "session list": "history",
    "audit": "history",
    "run": "scripts",
    "demo": "scripts",
    "shell": "shell",
    "verify": "upkeep",
    "backup": "upkeep",
    "recover": "upkeep",
    "export": "exports",
    "import journal": "upkeep",
    "import rows": "imports",
    "import foundry": "imports",
    "import edge": "imports",
}
PANELS = {
    "Start": ("demo", "init", "game", "rules", "character"),
    "Play": (
        "session",
        "scene",
        "time",
        "roll",
        "note",
        "counter",
        "clock",
        "timer",
        "check",
        "run",
        "shell",
    ),
    "Games": tuple(GAMES),
    "Read": ("show", "due", "log", "why", "recap", "replay"),
    "Correct": ("undo", "redo", "void", "amend", "audit"),
    "Keep and share": ("verify", "backup", "recover", "export", "import"),
}
GROUPS = GAMES | {
    "game": "Choose the games that the campaign plays.",
    "rules": "List and change house rules.",
    "character": "Add, rename, retire and list characters.",
    "session": "Start, end and list sessions of play.",
    "scene": "End a scene.",
    "time": "Move the in-world clock, and ask the calendar.",
    "counter": "Count anything: silver, rations, arrows.",
    "clock": "Clocks of segments that fill.",
    "timer": "Reminders for in-world dates.",
    "import": "Bring in a journal, a spreadsheet or another tool's characters.",
}
