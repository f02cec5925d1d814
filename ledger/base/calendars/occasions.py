"""What comes round under a name of its own: a moon's phase, a season or a holiday."""

from ledger.base.calendars import DAY, day_start
from ledger.base.calendars.calendar import Calendar
from ledger.base.errors import BadInput
from ledger.base.names import fold, quoted
from ledger.base.wording import listed

MOST_DAYS = 20_000  # looked through for the next


def occasion_called(text: str, calendar: Calendar) -> str | None:
    """The calendar's own name for `winter`, `full moon` or `Catha new moon`."""
    wanted = fold(text)
    phases = {f"{moon.name} {name}": name for moon in calendar.moons for name, _ in moon.phases}
    names = {*phases, *(each.name for each in calendar.seasons), *(each.name for each in calendar.holidays)}
    names |= {period.season for period in calendar.periods if period.season}
    names |= {"new moon", "full moon"} if calendar.moon_cycle else set()
    found = [name for name in phases if fold(phases[name]) == wanted]
    found = sorted(found or (name for name in names if fold(name) == wanted))
    if len(found) > 1:
        raise BadInput(f"{quoted(text)} could be {listed(found, 'or')}. Say which.")
    return found[0] if found else None


def next_occasion(name: str, calendar: Calendar, now: int) -> int | None:
    """The first day after today on which it begins."""

    def holds(day: int) -> bool:
        count = calendar.moon_day(day)
        moons = (f"{moon.name} {moon.phase(count)}" for moon in calendar.moons)
        return name in (calendar.season(day), calendar.moon_in_words(day), *moons, *calendar.holidays_on(day))

    days = range(day_start(now, 1), day_start(now, MOST_DAYS), DAY)
    return next((day for day in days if holds(day) and not holds(day - DAY)), None)
