import json

import pytest

from ledger import BadInput
from ledger.base.calendars import DAY
from ledger.base.calendars.builtin import BUILT_IN
from ledger.base.calendars.dates import parse_date
from ledger.base.calendars.files import read_calendar
from ledger.syntax.words import quote
from tests.support import play

STARS = {
    "id": "marsh",
    "translations": {"en": {"label": "Marsh Reckoning"}},
    "year": {"epoch": 0, "currentYear": 8, "suffix": " M.R.", "startDay": 1},
    "leapYear": {"rule": "custom", "interval": 4, "month": "Ebb", "extraDays": -1},
    "months": [{"name": "Flood", "days": 10}, {"name": "Ebb", "days": 10}],
    "intercalary": [
        {"name": "Eel Night", "after": "Flood", "countsForWeekdays": False},
        {"name": "King Tide", "after": "Flood", "days": 2, "leapYearOnly": True},
        {"name": "Dawn", "before": "Flood"},
    ],
    "weekdays": [{"name": "Reed"}, {"name": "Mud"}, {"name": "Fog"}],
}
SIMPLE = {
    "year": {"yearZero": 0, "firstWeekday": 0, "postfix": " MR"},
    "leapYear": {"rule": "custom", "customMod": 5, "startingYear": 2},
    "months": [
        {"name": "Flood", "numberOfDays": 10, "numberOfLeapYearDays": 10, "numericRepresentation": 1},
        {"name": "King Tide", "numberOfDays": 0, "numberOfLeapYearDays": 1, "intercalary": True},
        {"name": "Ebb", "numberOfDays": 10, "numericRepresentation": 2, "startingWeekday": 2},
    ],
    "weekdays": STARS["weekdays"],
    "currentDate": {"year": 7, "month": 2, "day": 3},
}


@pytest.fixture
def read(tmp_path):
    def read(definition):
        (tmp_path / "marsh.json").write_text(json.dumps(definition))
        return read_calendar(str(tmp_path / "marsh.json"))

    return read


def days_from_opening(calendar, count):
    return [(calendar.opening_day + day) * DAY for day in range(count)]


def test_festivals_fall_in_the_order_of_the_file(read):
    calendar = read(STARS)
    dates = [calendar.date(moment) for moment in days_from_opening(calendar, 24)]
    assert dates[:2] == ["Dawn 8", "1 Flood 8"]
    assert dates[11:15] == ["Eel Night 8", "1 King Tide 8", "2 King Tide 8", "1 Ebb 8"]
    assert dates[22:] == ["9 Ebb 8", "Dawn 9"]


def test_a_festival_outside_the_week_does_not_advance_it(read):
    calendar = read(STARS)
    days = ("Dawn 0", "10 Flood 0", "Eel Night 0", "1 King Tide 0")
    weekdays = [calendar.weekday(parse_date(day, calendar, 0).moment) for day in days]
    assert weekdays == ["Mud", "Fog", None, "Reed"]


def test_missing_sections_are_gregorian(read):
    calendar = read({"id": "plain", "translations": {"en": {"label": "Plain"}}})
    assert calendar.weekday(parse_date("29 February 2000", calendar, 0).moment) == "Tuesday"


@pytest.mark.parametrize(
    ("definition", "today"),
    [
        ({"calendar": SIMPLE}, "4 Ebb 7"),
        ({"exportVersion": 2, "calendars": [SIMPLE]}, "4 Ebb 7"),
        (SIMPLE, "3 Ebb 7"),
    ],
)
def test_simple_calendar_opens_on_its_current_date(read, definition, today):
    calendar = read(definition)
    assert calendar.date(calendar.opening_day * DAY) == today
    assert [year for year in range(13) if calendar.is_leap(year)] == [2, 7, 12]
    assert calendar.weekday(parse_date("1 Ebb 3 MR", calendar, 0).moment) == "Mud"


@pytest.mark.parametrize("definition", [STARS, {"calendar": SIMPLE}])
def test_every_date_reads_back(read, definition):
    calendar = read(definition)
    for moment in range(-150 * DAY, 150 * DAY, DAY):
        assert parse_date(calendar.when(moment), calendar, 0).moment == moment


def test_the_ledgers_own_json_is_read_unchanged(read):
    for calendar in (read(STARS), *(make() for make in BUILT_IN.values())):
        game = play(f"init Test --calendar {quote(calendar.model_dump_json())}")
        assert game.state.calendar == calendar


def months(*pairs):
    return STARS | {"months": [{"name": n, "days": d} for n, d in pairs], "intercalary": [], "leapYear": {}}


@pytest.mark.parametrize(
    ("definition", "cause"),
    [
        ([], "neither a Seasons & Stars"),
        (months(), "no months"),
        (months(("Flood", 0)), "Flood has no days"),
        (months(("Flood", 10**6)), "length of Flood"),
        (months(("Flood", "many")), r"months\[0\].days"),
        (months(("Flood", 5), ("flood", 5)), "Two months"),
        (months(("1", 5), ("2", 5)), "could not be told"),
        (STARS | {"intercalary": [{"name": "Fair", "after": "Flod"}]}, "Did you mean Flood"),
        (STARS | {"time": {"minutesInHour": 50}}, "minutesInHour is 50"),
        (STARS | {"months": "Flood"}, "months should be a list"),
        (STARS | {"year": {"currentYear": 10**8}}, "current year"),
        ({"id": "x", "baseCalendar": "marsh", "variants": {}}, "only variants"),
        ({"calendars": [SIMPLE | {"name": "A"}, SIMPLE | {"name": "B"}]}, '"A" and "B"'),
        ({"calendar": SIMPLE | {"currentDate": {"year": 1, "month": 3}}}, "no month"),
        ({"calendar": SIMPLE | {"months": SIMPLE["months"][1:2], "currentDate": {}}}, "ordinary year has no"),
    ],
)
def test_what_cannot_be_counted_is_refused(read, definition, cause):
    with pytest.raises(BadInput, match=cause):
        read(definition)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('{"name": "A", "leap_interval": 0}', "between leap years"),
        ('{"name": "A", "weekdays": ["Reed"]}', "no months"),
        ('{"name": "A", "colour": 1}', "colour"),
        ('{"name": "A"', "not valid JSON"),
    ],
)
def test_inline_json_is_bounded_too(text, cause):
    with pytest.raises(BadInput, match=cause):
        read_calendar(text)
