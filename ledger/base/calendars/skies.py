"""The moons and seasons of a calendar file."""

from contextlib import suppress
from math import isfinite, nan

from ledger.base.calendars import DAY
from ledger.base.calendars.calendar import Calendar, Date, Moon, Season
from ledger.base.documents import Node
from ledger.base.errors import BadInput


def days_in(node: Node, default: float = nan) -> float:
    with suppress(ValueError):
        if isfinite(days := float(node.text() or default)):
            return days
    raise BadInput(f"{node.path} must be a number of days.")


def with_sky(calendar: Calendar, root: Node, *, counts_from: int, counts_festivals: bool) -> Calendar:
    """Simple Calendar counts months from 0, festivals among them. Seasons & Stars counts months alone, from 1."""
    months = [index for index, each in enumerate(calendar.periods) if counts_festivals or not each.festival]

    if not any(each.days for each in calendar.periods) or not months:
        return calendar  # it is refused for that

    def place(month: Node, day: Node) -> tuple[int, int]:
        # Presets overshoot the last month, and their modules take that as the last.
        index = min(max(month.number(counts_from) - counts_from, 0), len(months) - 1)
        return months[index], max(1, day.number(counts_from) - counts_from + 1)

    def moon(node: Node) -> Moon:
        first = node["firstNewMoon"]
        new = calendar.moment_of(Date(first["year"].number(), *place(first["month"], first["day"])))
        phases = tuple((each["name"].text(), days_in(each["length"])) for each in node["phases"].each())
        return Moon(
            name=node["name"].text(), cycle=days_in(node["cycleLength"]), new_day=new // DAY, phases=phases
        )

    def season(node: Node) -> Season:
        period, day = place(node.first("startMonth", "startingMonth"), node.first("startDay", "startingDay"))
        return Season(name=node["name"].text(), period=period, day=day)

    seasons = map(season, root.first("seasons", "seasonSettings").each())
    moons = tuple(map(moon, root.first("moons", "moonSettings").each()))
    return calendar.model_copy(
        update={"moons": moons, "seasons": tuple(sorted(seasons, key=lambda each: (each.period, each.day)))}
    )
