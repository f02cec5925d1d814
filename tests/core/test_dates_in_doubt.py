"""Dates and spans that could mean two things, and what a calendar file holds beyond its months."""

import json
from shlex import quote

import pytest

from ledger import BadInput
from tests.support import play


def gregorian(date):
    return play(f'init A --calendar gregorian --date "{date}"')


def read(game, text):
    return game.ask(["time", "add", text, "--days", "0"])["date"]


def own(tmp_path, definition, options=""):
    (path := tmp_path / "calendar.json").write_text(json.dumps(definition))
    return play(f"init A --calendar {quote(str(path))} {options}")


MONTHS = [
    {"name": "Darkmoon", "abbreviation": "Drk", "days": 20},
    {"name": "Darkwater", "abbreviation": "S2", "days": 30},
    {"name": "Light", "days": 10},
]
PHASES = [
    {"name": "New Moon", "length": 1},
    {"name": "Waxing", "length": 4},
    {"name": "Full Moon", "length": 1},
    {"name": "Waning", "length": 4},
]
STARS = {"months": MONTHS, "year": {"currentYear": 5}, "leapYear": {"rule": "none"}}


@pytest.mark.parametrize("text", ["3/4/21", "18 Mar 21", "10-Mar-21"])
def test_a_short_year_names_the_doubt(text):
    with pytest.raises(BadInput, match="could be in 1921 or in the year"):
        read(gregorian("1 May 1921"), text)


def test_a_short_year_can_be_meant():
    assert [read(gregorian("1 May 1921"), text) for text in ("18 Mar 0021", "18 Mar 21 AD")] == [
        "18 March 21"
    ] * 2
    assert gregorian("24 August 79").show()["date"] == "24 August 79"
    with pytest.raises(BadInput, match="could be in 2021"):
        gregorian("3/4/21")


@pytest.mark.parametrize("text", ["15/03/2024", "3/15/2024", "15.03.2024"])
def test_numbers_with_one_reading_are_read(text):
    assert read(gregorian("1 May 2024"), text) == "15 March 2024"


def test_numbers_with_two_readings_need_the_setting():
    game = gregorian("1 May 2024")
    with pytest.raises(BadInput, match="3 April 2024 or 4 March 2024"):
        read(game, "3/4/2024")
    game.do("rules set core.date-order month-first")
    assert [read(game, text) for text in ("3/4/2024", "15/3/2024")] == ["4 March 2024", "15 March 2024"]


def test_what_can_only_look_forward_takes_the_next_such_day():
    game = gregorian("1 March 2024")
    game.do('timer add Tax --at "25 December"')
    assert (
        game.value("campaign", "timers.Tax") == game.do("time set 25 December")["date"] == "25 December 2024"
    )


def test_months_and_years_as_spans():
    game = gregorian("31 January 2024")
    game.run('timer add Rent --at today --every "1 month"\ntimer add Tax --every 1y')
    dates = [game.do("timer done Rent") and game.value("campaign", "timers.Rent") for _ in range(2)]
    assert dates == ["29 February 2024", "31 March 2024"]
    assert game.value("campaign", "timers.Tax") == "31 January 2025"
    assert game.do("time advance 1 year 1 month 1d")["date"] == "1 March 2025"
    assert game.do("timer add Egg --every 1m")["working"] == ["It comes round every 1 minute."]
    assert play(game.ask("export --format play")["text"]).show() == game.show()


def test_a_week_is_the_calendars_own(tmp_path):
    game = own(tmp_path, STARS | {"weekdays": [{"name": f"{each}day"} for each in "ABCDEFGH"]})
    assert game.do("time advance 1w")["date"] == "9 Darkmoon 5"


def test_abbreviations_and_a_prefix_that_fits_two(tmp_path):
    game = own(tmp_path, STARS)
    assert [read(game, text) for text in ("3 Drk 5", "3 S2 5")] == ["3 Darkmoon 5", "3 Darkwater 5"]
    with pytest.raises(BadInput, match="Darkmoon or Darkwater"):
        read(game, "3 Dark 5")


def test_moons_and_seasons_are_shown_and_set_timers(tmp_path):
    moon = {
        "name": "Sel",
        "cycleLength": 10,
        "firstNewMoon": {"year": 5, "month": 1, "day": 3},
        "phases": PHASES,
    }
    seasons = [{"name": "Wet", "startMonth": 3}, {"name": "Dry", "startMonth": 2, "startDay": 5}]
    game = own(tmp_path, STARS | {"moons": [moon], "seasons": seasons})
    assert (game.ask("time show")["moon"], game.ask("time show")["season"]) == ("Sel: Waning", "Wet")
    game.run('timer add Howl --at "full moon"\ntimer add Drought --at dry')
    assert game.show()["timers"] == {"Howl": "8 Darkmoon 5", "Drought": "5 Darkwater 5"}
    assert play(game.ask("export --format play")["text"]).ask("time show") == game.ask("time show")


def test_tuzyns_moon_stands_beside_the_date(campaign):
    campaign('init A --game harn --date "15 Kelen 720"')
    assert "15 Kelen 720 · full moon" in campaign("show").out


@pytest.mark.parametrize("hours", [20, 25])
def test_a_day_of_other_hours(tmp_path, hours):
    game = own(tmp_path, STARS | {"time": {"hoursInDay": hours}})
    assert game.do(f"time advance {hours - 1}h30m")["time"] == f"{hours - 1}:30"
    assert game.do("time advance 30m").items() >= {"date": "2 Darkmoon 5", "time": "00:00"}.items()
    assert game.do(f"time set {hours - 1}:59")["time"] == f"{hours - 1}:59"
    assert f"{hours - 1}:59" in str(game.rejected(f"time set {hours}:00"))
    assert play(game.ask("export --format play")["text"]).show() == game.show()


def test_simple_calendar_opens_at_its_own_time(tmp_path):
    now = {"year": 9, "month": 0, "day": 2, "seconds": 14 * 3600 + 15 * 60}
    game = own(tmp_path, {"calendar": {"months": [{"name": "One", "numberOfDays": 9}], "currentDate": now}})
    assert (game.show()["date"], game.show()["time"]) == ("3 One 9", "14:15")


def test_seasons_and_stars_defaults(tmp_path):
    weekdays = [{"name": f"{each}day"} for each in "ABCDEFG"]
    game = own(
        tmp_path,
        {"translations": {"en": {"label": "X"}}, "weekdays": weekdays, "leapYear": {"rule": "gregorian"}},
        '--date "1 January 0"',
    )
    assert game.ask("time show")["weekday"] == "Gday" and read(game, "29 February 4") == "29 February 4"
