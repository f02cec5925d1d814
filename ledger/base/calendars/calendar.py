"""One model for every calendar: a year is a list of periods, which are months or festivals."""

from bisect import bisect_right
from typing import Literal, NamedTuple

from pydantic import BaseModel, ConfigDict

from ledger.base.calendars import DAY, HOUR, MINUTE


class _Fixed(BaseModel):
    model_config = ConfigDict(frozen=True, defer_build=True, extra="forbid")


class Period(_Fixed):
    name: str
    days: int
    leap_days: int
    festival: bool = False
    in_week: bool = True
    first_weekday: int | None = None
    season: str = ""
    abbreviation: str = ""

    def length(self, leap: bool) -> int:
        return self.leap_days if leap else self.days

    @property
    def is_one_day(self) -> bool:
        return self.festival and max(self.days, self.leap_days) == 1


class Moon(_Fixed):
    name: str
    cycle: float  # days
    new_day: int  # a day on which it is new, as `Calendar.moon_day` counts
    phases: tuple[tuple[str, float], ...]  # each with its length in days
    lead: float = 0  # days by which its first phase begins before that one

    def phase(self, day: int) -> str:
        age = (day - self.new_day + self.lead) % self.cycle
        for name, length in self.phases:
            if (age := age - length) < 0:
                return name
        return self.phases[-1][0]


class Season(_Fixed):
    name: str
    period: int  # where it starts
    day: int


class Holiday(_Fixed):
    name: str
    period: int
    day: int


class Date(NamedTuple):
    """`year` is astronomical: the year before 1 is 0 whatever the calendar calls it."""

    year: int
    period: int
    day: int


class Calendar(_Fixed):
    """Without periods it is a plain count of days."""

    name: str
    periods: tuple[Period, ...] = ()
    leap_rule: Literal["none", "gregorian", "interval"] = "none"
    leap_interval: int = 4
    leap_offset: int = 0
    eras: tuple[str, ...] = ()
    era_before: str = ""  # set where there is no year 0
    weekdays: tuple[str, ...] = ()
    epoch_year: int = 0
    epoch_weekday: int = 0
    moon_cycle: int = 0  # days; the moon is new on the last and full halfway
    opening_day: int = 1  # where a campaign starts unless told otherwise
    opening_time: str = ""
    moons: tuple[Moon, ...] = ()
    seasons: tuple[Season, ...] = ()  # in the order of the year, where they do not go by whole months
    hours: int = 24  # a day is `DAY` seconds whatever they are, so that every rule in days holds
    holidays: tuple[Holiday, ...] = ()  # the GM's alone, since a file does not say which are secret
    moons_keep_week: bool = False  # their cycles pass over the days that are outside the week

    @property
    def hour(self) -> float:
        return DAY / self.hours

    def time(self, moment: int) -> str:
        on_the_dial = moment % DAY if self.hours == 24 else round(moment % DAY / self.hour * 60) * MINUTE
        hour, minute, second = on_the_dial // HOUR, on_the_dial % HOUR // MINUTE, on_the_dial % MINUTE
        return f"{hour:02}:{minute:02}" + (f":{second:02}" if second else "")

    def months_after(self, moment: int, months: int) -> int:
        """The same day and time so many months on, or that month's last day. A festival stays one over whole years."""
        year, index, day = self.date_of(moment)
        plain = [place for place, period in enumerate(self.periods) if not period.festival]
        if months % len(plain):
            day = day if index in plain else max(period.leap_days for period in self.periods)
            years, place = divmod(bisect_right(plain, index) - 1 + months, len(plain))
            year, index = year + years, plain[place]
        else:
            year += months // len(plain)
        day = min(day, max(1, self.periods[index].length(self.is_leap(year))))
        return self.moment_of(Date(year, index, day)) + moment % DAY

    def is_leap(self, year: int) -> bool:
        return self._leaps_before(year + 1) > self._leaps_before(year)

    def _leaps_before(self, year: int) -> int:
        last = year - 1 - self.leap_offset
        if self.leap_rule == "gregorian":
            return last // 4 - last // 100 + last // 400
        return last // self.leap_interval if self.leap_rule == "interval" else 0

    def _days_before(self, year: int, periods: tuple[Period, ...]) -> int:
        plain = sum(period.days for period in periods)
        extra = sum(period.leap_days for period in periods) - plain
        return year * plain + (self._leaps_before(year) - self._leaps_before(0)) * extra

    def moment_of(self, date: Date) -> int:
        leap = self.is_leap(date.year)
        earlier = sum(period.length(leap) for period in self.periods[: date.period])
        return (self._days_before(date.year, self.periods) + earlier + date.day - 1) * DAY

    def date_of(self, moment: int) -> Date:
        days = moment // DAY
        cycle = self.leap_interval if self.leap_rule == "interval" else 400
        year = days * cycle // self._days_before(cycle, self.periods)
        while self._days_before(year, self.periods) > days:
            year -= 1
        while self._days_before(year + 1, self.periods) <= days:
            year += 1
        left, leap, index = days - self._days_before(year, self.periods), self.is_leap(year), 0
        while left >= (length := self.periods[index].length(leap)):
            left -= length
            index += 1
        return Date(year, index, left + 1)

    def year_name(self, year: int) -> str:
        return f"{1 - year} {self.era_before}" if self.era_before and year < 1 else str(year)

    def date(self, moment: int) -> str:
        """`10 Kelen 720`, `Shieldmeet 1492` or `Day 12`."""
        if not self.periods:
            return f"Day {moment // DAY}"
        year, index, day = self.date_of(moment)
        period = self.periods[index]
        return f"{'' if period.is_one_day else f'{day} '}{period.name} {self.year_name(year)}"

    def when(self, moment: int) -> str:
        """The date, with the time unless it is midnight."""
        return f"{self.date(moment)} {self.time(moment)}" if moment % DAY else self.date(moment)

    def days_in_weeks(self, date: Date) -> int:
        """From the year 0 to a date, without the earlier festivals that are outside the week."""
        counted, leap = tuple(each for each in self.periods if each.in_week), self.is_leap(date.year)
        earlier = sum(each.length(leap) for each in self.periods[: date.period] if each.in_week)
        return self._days_before(date.year, counted) + earlier + date.day - 1

    def weekday(self, moment: int) -> str | None:
        if not self.weekdays:
            return None
        date = self.date_of(moment)
        period = self.periods[date.period]
        if not period.in_week:
            return None
        if period.first_weekday is None:
            since_epoch = self.days_in_weeks(date) - self.days_in_weeks(Date(self.epoch_year, 0, 1))
            place = self.epoch_weekday + since_epoch
        else:
            place = period.first_weekday + date.day - 1
        return self.weekdays[place % len(self.weekdays)]

    def holidays_on(self, moment: int) -> list[str]:
        today = self.date_of(moment)[1:] if self.holidays else None
        return [each.name for each in self.holidays if (each.period, each.day) == today]

    def season(self, moment: int) -> str | None:
        if self.seasons:
            today = self.date_of(moment)[1:]
            begun = [season for season in self.seasons if (season.period, season.day) <= today]
            return (begun or self.seasons)[-1].name
        return (self.periods[self.date_of(moment).period].season or None) if self.periods else None

    def moon_day(self, moment: int) -> int:
        return self.days_in_weeks(self.date_of(moment)) if self.moons_keep_week else moment // DAY

    def moon(self, moment: int) -> str | None:
        if not self.moon_cycle:
            return (
                ", ".join(f"{moon.name}: {moon.phase(self.moon_day(moment))}" for moon in self.moons) or None
            )
        age, half = (moment // DAY + 1) % self.moon_cycle, self.moon_cycle // 2
        return "new" if age == 0 else "full" if age == half else "waxing" if age < half else "waning"

    def moon_in_words(self, moment: int) -> str | None:
        return f"{self.moon(moment)} moon" if self.moon_cycle else self.moon(moment)
