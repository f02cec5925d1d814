"""The commands of every campaign, whatever it plays."""

TOPICS = (
    "setup",
    "characters",
    "time",
    "sessions",
    "party",
    "notes",
    "rolls",
    "threads",
    "secrets",
    "purses",
    "counters",
    "clocks",
    "timers",
    "fights",
    "checks",
    "corrections",
)
