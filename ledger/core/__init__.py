"""The commands of every campaign, whatever it plays."""

TOPICS = (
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
)
