"""The commands of every campaign, whatever it plays."""

TOPICS = (
    "setup",
    "characters",
    "time",
    "sessions",
    "party",
    "notes",
    "secrets",
    "counters",
    "clocks",
    "timers",
    "checks",
    "corrections",
)
