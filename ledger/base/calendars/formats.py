"""Other tools' definitions, each as a calendar and its current date."""

from typing import Any

from ledger.base.calendars.builtin import gregorian
from ledger.base.calendars.calendar import Calendar, Date, Period
from ledger.base.calendars.calendarium import read_calendarium
from ledger.base.calendars.skies import with_sky
from ledger.base.documents import Node
from ledger.base.errors import BadInput
from ledger.base.names import match, pick, quoted, suggestion
from ledger.base.wording import listed

_CLOCK = {"minutesInHour": 60, "secondsInMinute": 60}
# Simple Calendar's presets have no name in their files, so each is known by two of its months.
_PRESETS = {
    ("Hammer", "Nightal"): "Calendar of Harptos",
    ("Abadius", "Kuthona"): "Absalom Reckoning",
    ("Fireseek", "Sunsebb"): "Calendar of Greyhawk",
    ("Zarantyr", "Vult"): "Galifar Calendar",
    ("Horisal", "Duscar"): "Exandrian Calendar",
    ("January", "December"): "Gregorian",
}
_SATURDAY = 6  # 1 January of the year 0, in a week that starts on Sunday


def read_definition(document: Node, file_name: str) -> tuple[Calendar, Date]:
    if isinstance(document.value, list) and any(
        isinstance(each, dict) and "static" in each for each in document.value
    ):
        return read_calendarium(_only(document.each()), file_name)
    if isinstance(document.value, dict):
        if document["static"]:
            return read_calendarium(document, file_name)
        if document["calendars"].is_given:
            calendars, default = document["calendars"].each(), document["defaultCalendar"].text()
            one = _only([each for each in calendars if default and each["id"].text() == default] or calendars)
            return (read_calendarium if one["static"] else _simple_calendar)(one, file_name)
        if document["calendar"]:
            return _simple_calendar(document["calendar"], file_name)
        if document["monthSettings"] or (document["currentDate"] and not document["translations"]):
            # The first version's exports count from 1. A calendar cut from a later one has an id.
            return _simple_calendar(document, file_name, counts_from=0 if document["id"] else 1)
        if document.first("translations", "baseCalendar", "months").is_given:
            return _seasons_and_stars(document, file_name)
    raise BadInput(
        "This is neither a Seasons & Stars, a Simple Calendar nor a Calendarium file. Export one from any of them."
    )


def _only(calendars: list[Node]) -> Node:
    if len(calendars) != 1:
        names = listed(quoted(calendar["name"].text()) for calendar in calendars[:10]) or "none"
        raise BadInput(
            f"A campaign has one calendar, and this file holds {names}. Give a file with just one."
        )
    return calendars[0]


def _hours(time: Node) -> int:
    for key, usual in _CLOCK.items():
        if (given := time[key].number(usual)) != usual:
            raise BadInput(
                f"{time[key].path} is {given}, but the ledger's clock counts {usual}. "
                f"Set it to {usual}: dates stay the same."
            )
    return time["hoursInDay"].number(24)


def _leap_rule(rule: Node, interval: Node, offset: Node) -> dict[str, Any]:
    name = pick(rule.text() or "none", ("none", "gregorian", "custom"), "leap year rule")
    if name == "gregorian":
        return {"leap_rule": "gregorian", "leap_offset": offset.number()}
    if name == "custom" and interval.number() > 0:
        return {"leap_rule": "interval", "leap_interval": interval.number(), "leap_offset": offset.number()}
    return {}


def _eras(*words: Node) -> tuple[str, ...]:
    return tuple(word.text() for word in words if any(map(str.isalpha, word.text())))


def _need_months(months: Node) -> list[Node]:
    if not months:
        raise BadInput("The calendar has no months, so it has no days to count. Add them.")
    return months.each()


def _simple_calendar(root: Node, file_name: str, counts_from: int = 0) -> tuple[Calendar, Date]:
    year, leap = root.first("year", "yearSettings"), root.first("leapYear", "leapYearSettings")
    rule = _leap_rule(leap["rule"], leap["customMod"], leap["startingYear"])
    months, now = _need_months(root.first("months", "monthSettings")), root["currentDate"]
    minutes = now["seconds"].number() // 60
    calendar = Calendar(
        name=_simple_name(root["name"].text(), months) or file_name[:80],
        periods=tuple(_simple_period(month, bool(rule)) for month in months),
        eras=_eras(year["prefix"], year["postfix"]),
        weekdays=tuple(day["name"].text() for day in root.first("weekdays", "weekdaySettings").each()),
        epoch_year=year["yearZero"].number(),
        epoch_weekday=year["firstWeekday"].number(),
        hours=_hours(root.first("time", "timeSettings")),
        # A few minutes past midnight is a clock that ran by itself, as the presets' did.
        opening_time=f"{minutes // 60}:{minutes % 60:02}" if minutes >= 60 else "",
        **rule,
    )
    calendar = with_sky(calendar, root, counts_from=counts_from, counts_festivals=True)
    index, day = (now[key].number(counts_from) - counts_from for key in ("month", "day"))
    if counts_from:
        numbers = [month["numericRepresentation"].number() for month in months]
        index = numbers.index(index + 1) if index + 1 in numbers else index
    if not 0 <= index < len(months):
        raise BadInput(
            f"{now['month'].path} is {now['month'].text()}, which is no month. Set the date again."
        )
    return calendar, Date(now["year"].number(year["numericRepresentation"].number(1)), index, day + 1)


def _simple_name(name: str, months: list[Node]) -> str:
    if name not in ("", "Default"):
        return name
    names = {month["name"].text() for month in months}
    return next((title for pair, title in _PRESETS.items() if names.issuperset(pair)), "")


def _simple_period(month: Node, has_leap_years: bool) -> Period:
    name, days, festival = month["name"].text(), month["numberOfDays"].number(), month["intercalary"].flag()
    if month["numericRepresentationOffset"].number():
        raise BadInput(
            f"{name} numbers its days from an offset, but the ledger numbers them from 1. "
            f"Set {month['numericRepresentationOffset'].path} to 0: the count of days stays the same."
        )
    first_weekday = month["startingWeekday"].number()
    return Period(
        name=name,
        abbreviation=month["abbreviation"].text(),
        days=days,
        leap_days=month["numberOfLeapYearDays"].number(days) if has_leap_years or not days else days,
        festival=festival,
        in_week=not festival or month["intercalaryInclude"].flag(),
        first_weekday=first_weekday - 1 if first_weekday > 0 else None,
    )


def _seasons_and_stars(root: Node, file_name: str) -> tuple[Calendar, Date]:
    """A section that is missing is the Gregorian calendar's, as in the module itself."""
    if not root["months"] and (root["baseCalendar"] or root["variants"]):
        base = root["baseCalendar"].text()
        raise BadInput(
            f"This holds only variants of {quoted(base) if base else 'another calendar'}, and no months. "
            "Give that calendar's own file."
        )
    usual, year, leap = gregorian(), root["year"], root["leapYear"]
    months = list(usual.periods)
    if root["months"].is_given:
        months = [_starry_month(month) for month in _need_months(root["months"])]
    names = [month.name for month in months]
    rule: dict[str, Any] = {"leap_rule": "gregorian"}
    if leap:
        offset = leap["offset"] if match(leap["rule"].text(), ["custom"]) else Node(0)
        rule = _leap_rule(leap["rule"], leap["interval"], offset)
    leap_month = match("February", names) if rule.get("leap_rule") == "gregorian" else None
    leap_month = _month(leap["month"], names) if rule and leap["month"] else leap_month
    extra = leap["extraDays"].number(1)
    for index, month in enumerate(months):
        leap_days = max(1, month.days + extra) if month.name == leap_month else month.days
        months[index] = month.model_copy(update={"leap_days": leap_days})
    weekdays = tuple(day["name"].text() for day in root["weekdays"].each())
    labels = [root["translations"]["en"], *root["translations"].parts().values()]
    calendar = Calendar(
        name=next((words["label"].text() for words in labels if words["label"]), file_name[:80]),
        periods=_with_festivals(months, root["intercalary"].each()),
        eras=_eras(year["prefix"], year["suffix"]),
        weekdays=weekdays if root["weekdays"].is_given else (usual.weekdays[-1], *usual.weekdays[:-1]),
        epoch_year=year["epoch"].number(),
        epoch_weekday=year["startDay"].number(_SATURDAY),
        hours=_hours(root["time"]),
        **rule,
    )
    calendar = with_sky(calendar, root, counts_from=1, counts_festivals=False)
    return calendar, Date(year["currentYear"].number(year["epoch"].number(1)), 0, 1)


def _starry_month(month: Node) -> Period:
    name, days = month["name"].text(), month.first("days", "length").number()
    return Period(name=name, abbreviation=month["abbreviation"].text(), days=days, leap_days=days)


def _month(named: Node, names: list[str]) -> str:
    found = match(named.text(), names)
    if found is None:
        advice = suggestion(named.text(), names)
        raise BadInput(f"{named.path} is {quoted(named.text())}, which is not one of the months.{advice}")
    return found


def _with_festivals(months: list[Period], festivals: list[Node]) -> tuple[Period, ...]:
    names = [month.name for month in months]
    beside: dict[tuple[str, str], list[Period]] = {}
    for festival in festivals:
        sides = [side for side in ("before", "after") if festival[side]]
        if len(sides) != 1:
            raise BadInput(f"{festival.path} needs one of before and after, naming a month.")
        days = festival["days"].number(1)
        beside.setdefault((sides[0], _month(festival[sides[0]], names)), []).append(
            Period(
                name=festival["name"].text(),
                days=0 if festival["leapYearOnly"].flag() else days,
                leap_days=days,
                festival=True,
                in_week=festival["countsForWeekdays"].flag(True),
            )
        )
    periods: list[Period] = []
    for month in months:
        periods += [*beside.get(("before", month.name), ()), month, *beside.get(("after", month.name), ())]
    return tuple(periods)
