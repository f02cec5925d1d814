"""What every campaign has, whatever it plays."""

from ledger.kernel.game import Rulebook

GAME = Rulebook(
    name="core",
    topics=(
        "setup",
        "characters",
        "time",
        "sessions",
        "notes",
        "counters",
        "clocks",
        "timers",
        "checks",
        "corrections",
    ),
)
