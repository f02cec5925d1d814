"""The calendars of Calendarium, a plug-in for Obsidian."""

from contextlib import suppress
from itertools import accumulate
from pathlib import Path
from typing import Any, NamedTuple

from ledger.base.calendars.calendar import Calendar, Date, Holiday, Moon, Period, Season
from ledger.base.calendars.skies import days_in
from ledger.base.documents import Node
from ledger.base.errors import BadInput
from ledger.base.names import fold, quoted
from ledger.base.texts import read_name
from ledger.base.wording import listed

IN_VAULT = Path(".obsidian/plugins/calendarium/data.json")
_POINTS = ("New moon", "First quarter", "Full moon", "Last quarter")
_BETWEEN = ("Waxing crescent", "Waxing gibbous", "Waning gibbous", "Waning crescent")


class _Rule(NamedTuple):
    """The years that have a leap day or a month: one in every so many, less one in every so many if negative."""

    every: tuple[int, ...]
    offset: int

    @classmethod
    def of(cls, every: list[int], offset: Node) -> "_Rule":
        every = sorted(filter(None, every), key=abs)
        return cls(tuple(every), offset.number() % abs(every[-1]) if every else 0)


_ALWAYS, _NEVER = _Rule((1,), 0), _Rule((), 0)


def _leap_day_rule(leap: Node) -> _Rule:
    every = [
        each["interval"].number() * (-1 if each["exclusive"].flag() else 1)
        for each in leap["interval"].each()
    ]
    return _Rule.of(every, leap["offset"])


def _month_rule(month: Node) -> _Rule:
    return _Rule.of([month["interval"].number() or 1], month["offset"])


def _leap_years(static: Node) -> dict[str, Any]:
    names = {_month_rule(each): each["name"].text() for each in static["months"].each()}
    names |= {_leap_day_rule(each): each["name"].text() for each in static["leapDays"].each()}
    rules = [rule for rule in names if rule not in (_ALWAYS, _NEVER)]
    match rules:
        case []:
            return {}
        case [((4, -100, 400), offset)]:
            return {"leap_rule": "gregorian", "leap_offset": offset}
        case [((every,), offset)] if every > 0:
            return {"leap_rule": "interval", "leap_interval": every, "leap_offset": offset}
    raise BadInput(
        f"The ledger cannot follow the years of {listed(quoted(names[rule]) for rule in rules[:10])}. It has one rule for "
        "leap years: every so many years, or every 4 but not 100 unless 400. Give them one of those."
    )


def _periods(static: Node, index: int, month: Node) -> list[Period]:
    """A month, and after it those of its leap days that have no number in it."""
    name, length = month["name"].text(), month["length"].number()
    festival = month["type"].text() == "intercalary"
    if month["week"]:
        raise BadInput(
            f"{quoted(name)} has a week of its own, and the ledger has one for the whole year. Remove it."
        )
    rules = {name: [(length, _month_rule(month))]}
    in_week = {name: not festival}
    for leap in static["leapDays"].each():
        if leap["timespan"].number(-1) == index and (rule := _leap_day_rule(leap)) != _NEVER:
            apart = leap["intercalary"].flag()
            own = (leap["name"].text() or "Leap Day") if apart or festival else name
            if own != name and 0 < leap["after"].number() < length:
                raise BadInput(
                    f"{quoted(own)} breaks into {name}, and a festival can only follow a month. Move it to the end."
                )
            rules.setdefault(own, []).append((1, rule))
            in_week.setdefault(own, not apart)
    runs_on, weekday_after = static["overflow"].flag(), length % (len(static["weekdays"].each()) or 1)
    return [
        Period(
            name=own,
            abbreviation=month["short"].text() if own == name else "",
            days=sum(days for days, rule in parts if rule == _ALWAYS),
            leap_days=sum(days for days, _ in parts),
            festival=festival or own != name,
            in_week=in_week[own],
            first_weekday=None if runs_on else weekday_after * (own != name),
        )
        for own, parts in rules.items()
    ]


def _days_before(year: int, static: Node) -> int:
    """Calendarium's count from the year 1, by which its weeks and moons go. It leaves festivals out."""
    days = (year - 1) * sum(
        each["length"].number() for each in static["months"].each() if each["type"].text() != "intercalary"
    )
    for leap in static["leapDays"].each():
        for each in [] if leap["intercalary"].flag() else leap["interval"].each():
            years, every = (
                year - 1 + leap["offset"].number() * (not each["ignore"].flag()),
                each["interval"].number(),
            )
            days += years // every * (-1 if each["exclusive"].flag() else 1) if every else 0
    return days


def _first_weekday(year: int, static: Node) -> int:
    ended = [each["date"]["year"].number() for each in static["eras"].each() if each["endsYear"].flag()]
    year -= min((each for each in ended if each < year), default=0)
    first = (
        _days_before(year, static) + static["firstWeekDay"].number() + static["offset"].number() * (year != 1)
    )
    return first % (len(static["weekdays"].each()) or 1)


def _moon(moon: Node, lag: int) -> Moon:
    """Calendarium calls it full for a 24th of its cycle, about the very moment. Here that is at least a day."""
    cycle = days_in(moon["cycle"])
    point = min(max(1, cycle / 24), cycle / 4)
    phases: list[tuple[str, float]] = []
    for one, following in zip(_POINTS, _BETWEEN, strict=True):
        phases += [(one, point), (following, cycle / 4 - point)]
    new = days_in(moon["offset"], 0) % (cycle or 1)
    return Moon(
        name=moon["name"].text() or "Moon",
        cycle=cycle,
        new_day=round(new) + lag,
        phases=tuple(phases),
        lead=round(new) - new + point / 2,
    )


class _Year:
    """Calendarium's months, each as the periods that it has become."""

    def __init__(self, static: Node) -> None:
        self.months = [_periods(static, *each) for each in enumerate(static["months"].each())]
        self.periods = tuple(period for month in self.months for period in month)

    def place(self, date: Node) -> tuple[int, int]:
        """Months count from 0, and days from 1."""
        month, day = date["month"].number(), date["day"].number(1)
        if not 0 <= month < len(self.months):
            raise BadInput(f"{date['month'].path} is {month}, which is no month. Set the date again.")
        index = sum(map(len, self.months[:month]))
        for period in self.months[month][:-1]:
            if day <= period.leap_days:
                break
            index, day = index + 1, day - period.leap_days
        return index, day

    def holidays(self, events: Node) -> tuple[Holiday, ...]:
        """The events that fall on one day of every year, other than the festivals themselves."""
        found, taken = [], {fold(period.name) for period in self.periods}
        for event in events.each():
            with suppress(BadInput):  # a range of days or months, or no name
                date, name = event["date"], read_name(event["name"].text(), "A holiday's name")
                has_day = date["month"].is_given and date["day"].is_given
                yearly = has_day and date["year"].value in (None, [None, None])
                period, day = self.place(date)
                if yearly and fold(name) not in taken and 1 <= day <= self.periods[period].leap_days:
                    found.append(Holiday(name=name, period=period, day=day))
        return tuple(dict.fromkeys(found))

    def seasons(self, seasonal: Node, days_before: int) -> tuple[Season, ...]:
        """Those that go by lengths begin where they do in the current year, if together they make a year."""
        given = seasonal["seasons"].each()
        if seasonal["type"].text() == "Dated":
            starts = [self.place(each) for each in given]
        else:
            lengths = [days_in(each["duration"], 0) + days_in(each["peak"], 0) for each in given]
            counted = [index for index, each in enumerate(self.periods) if each.in_week and each.days]
            days = [
                (index, day + 1) for index in counted for day in range(min(self.periods[index].days, 1000))
            ]
            if not days or abs(sum(lengths) - len(days)) >= 1:
                return ()
            first = days_in(seasonal["offset"], 0) - days_before
            starts = [
                days[int((first + each) % sum(lengths) + 1) % len(days)]
                for each in accumulate([0, *lengths[:-1]])
            ]
        placed = sorted(zip(starts, (each["name"].text() for each in given), strict=True))
        return tuple(Season(name=name, period=period, day=day) for (period, day), name in placed)


def read_calendarium(root: Node, file_name: str) -> tuple[Calendar, Date]:
    """Calendarium's own count slips at some leap days, so weekdays and moons are matched at the current year."""
    static, now = root["static"], root["current"]["year"].number(1)
    year, days_before = _Year(static), _days_before(now, static)
    if not year.periods:
        raise BadInput("The calendar has no months, so it has no days to count. Add them.")
    calendar = Calendar(
        name=root["name"].text() or file_name[:80],
        periods=year.periods,
        weekdays=tuple(day["name"].text() for day in static["weekdays"].each()),
        epoch_year=now,
        epoch_weekday=_first_weekday(now, static),
        seasons=year.seasons(root["seasonal"], days_before),
        holidays=year.holidays(root["events"]),
        moons_keep_week=True,
        **_leap_years(static),
    )
    lag = calendar.days_in_weeks(Date(now, 0, 1)) - days_before
    moons = tuple(_moon(each, lag) for each in static["moons"].each())
    return calendar.model_copy(update={"moons": moons}), Date(now, *year.place(root["current"]))
