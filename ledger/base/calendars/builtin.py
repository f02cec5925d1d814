"""The calendars that need no file."""

from calendar import monthrange
from datetime import date

from ledger.base.calendars import DAY
from ledger.base.calendars.calendar import Calendar, Date, Period

TUZYN = "Tuzyn Reckoning"
_TUZYN_MONTHS = "Nuzyael Peonu Kelen Nolus Larane Agrazhar Azura Halane Savor Ilvin Navek Morgat"
_GREGORIAN_MONTHS = "January February March April May June July August September October November December"


def tuzyn() -> Calendar:
    seasons = ("spring", "summer", "autumn", "winter")
    months = tuple(
        Period(name=name, days=30, leap_days=30, season=seasons[index // 3])
        for index, name in enumerate(_TUZYN_MONTHS.split())
    )
    return Calendar(
        name=TUZYN, periods=months, eras=("TR",), era_before="BT", moon_cycle=30, opening_day=720 * 360
    )


def gregorian() -> Calendar:
    """It opens on today's real date."""
    months = tuple(
        Period(name=name, days=monthrange(2001, number)[1], leap_days=monthrange(2000, number)[1])
        for number, name in enumerate(_GREGORIAN_MONTHS.split(), 1)
    )
    calendar = Calendar(
        name="Gregorian",
        periods=months,
        leap_rule="gregorian",
        eras=("AD", "CE"),
        era_before="BC",
        weekdays=("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday"),
        epoch_year=1,
    )
    today = date.today()
    opening = calendar.moment_of(Date(today.year, today.month - 1, today.day))
    return calendar.model_copy(update={"opening_day": opening // DAY})


def days() -> Calendar:
    return Calendar(name="Numbered days")


BUILT_IN = {"tuzyn": tuzyn, "gregorian": gregorian, "days": days}
