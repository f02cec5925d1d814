"""A month with its lanes, and the same month as a picker of dates."""

from contextlib import suppress
from typing import Any

from starlette.responses import HTMLResponse, Response

from cli.web.gm.visit import Visit
from ledger.base import limits
from ledger.base.calendars import DAY
from ledger.base.calendars.calendar import Calendar
from ledger.base.calendars.months import month_of
from ledger.base.errors import BadInput
from ledger.base.texts import read_number
from ledger.model.dates import read_date
from ledger.read.lanes import lanes

_WEEKS = range(4, 11)  # the lengths that can be drawn as rows
_TENDAY = 10


def _month(visit: Visit) -> dict[str, Any]:
    """That of a day's number, or of a date as it has been typed so far, or of today."""
    state = visit.state
    calendar, moment = state.calendar, state.now
    with suppress(BadInput):
        moment = read_date(visit.query.get("near", ""), state).moment
    if "day" in visit.query:
        farthest = limits.YEAR * 360
        moment = max(-farthest, min(farthest, read_number(visit.query["day"], "day"))) * DAY
    return page_of_month(calendar, moment)


def page_of_month(calendar: Calendar, moment: int) -> dict[str, Any]:
    month, week = month_of(calendar, moment), calendar.weekdays
    first = calendar.weekday(month.days[0] * DAY)
    if len(week) not in _WEEKS or first is None:
        return {"month": month, "columns": _TENDAY, "weekdays": (), "blanks": 0}
    return {"month": month, "columns": len(week), "weekdays": week, "blanks": week.index(first)}


def calendar(visit: Visit) -> Response:
    shown = _month(visit)
    began = visit.viewpoint.history.placed_at(0).moment // DAY
    return visit.page(
        "calendar.html", 200, began=began, lanes=lanes(visit.viewpoint, shown["month"].days), **shown
    )


def picker(visit: Visit) -> Response:
    return HTMLResponse(visit.part("picker.html", state=visit.state, **_month(visit)))
