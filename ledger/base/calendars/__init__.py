"""In-world time. A moment is a count of seconds in the campaign's calendar."""

MINUTE = 60
HOUR = 60 * MINUTE
DAY = 24 * HOUR


def day_start(moment: int, days_later: int = 0) -> int:
    """Midnight at the start of a moment's day, or of a day so many later."""
    return (moment // DAY + days_later) * DAY
