"""Calendarium's calendars, and timers that go by a calendar. Expected dates are worked by hand from that plug-in's rules."""

import json

import pytest

from ledger import BadInput
from ledger.syntax.words import quote
from tests.support import play


def leap_day(name, month, *every, **more):
    rule = [{"interval": abs(each), "exclusive": each < 0} for each in every]
    return {"name": name, "timespan": month, "interval": rule, "offset": 0} | more


def yearly(name, month, day):
    return {"name": name, "type": "Recurring", "date": {"year": [None, None], "month": month, "day": day}}


def fen(**changes):
    static = {
        "overflow": True,
        "firstWeekDay": 1,
        "weekdays": [{"name": name} for name in ("Reed", "Mud", "Fog", "Eel", "Pike", "Tern", "Coot")],
        "months": [
            {"name": "Flood", "type": "month", "length": 30, "interval": 1},
            {"name": "Lantern", "type": "intercalary", "length": 1, "interval": 1},
            {"name": "Ebb", "type": "month", "length": 30, "interval": 1},
        ],
        "leapDays": [leap_day("King Tide", 0, 4, intercalary=True), leap_day("Extra", 2, 4)],
        "moons": [{"name": "Wisp", "cycle": 24, "offset": -2.2}],
    }
    return {
        "id": "fen",
        "name": "Fen Reckoning",
        "current": {"year": 5, "month": 2, "day": 3},
        "static": static | changes,
        "seasonal": {
            "type": "Periodic",
            "offset": 10,
            "seasons": [{"name": "Wet", "duration": 40}, {"name": "Dry", "duration": 20}],
        },
        "events": [
            yearly("Drowning Rite", 2, 9),
            yearly("Market", [None, None], 1),
            {"name": "Battle", "date": {"year": 5, "month": 2, "day": 9}},
        ],
    }


@pytest.fixture
def begin(tmp_path):
    def begin(calendar):
        (folder := tmp_path / ".obsidian/plugins/calendarium").mkdir(parents=True)
        data = {"defaultCalendar": "fen", "calendars": [{"id": "other", "name": "Other"}, calendar]}
        (folder / "data.json").write_text(json.dumps(data))
        return play(f"init T --calendar {quote(str(tmp_path))}")

    return begin


def dates_of(game, timer, count):
    dates = []
    for _ in range(count):
        dates.append(game.state.calendar.date(game.state.timers[timer].at))
        game.do(f"timer done {timer}")
    return dates


def test_a_vault_gives_its_default_calendar(begin):
    # Four years of 60 days, one leap day, Flood and two days of Ebb: 273 days, or 39 weeks.
    # The moon is 275.2 days past a new one, which is 11.2 into its cycle: full tomorrow.
    game = begin(fen())
    assert game.ask("time show") == {
        "date": "3 Ebb 5",
        "time": "00:00",
        "calendar": "Fen Reckoning",
        "weekday": "Mud",
        "season": "Wet",
        "moon": "Wisp: Waxing gibbous",
    }
    game.do('timer add Wolf --every "full moon"')
    assert dates_of(game, "Wolf", 4) == ["4 Ebb 5", "28 Ebb 5", "22 Flood 6", "16 Ebb 6"]


def test_without_overflow_each_month_begins_a_week(begin):
    assert begin(fen(overflow=False)).ask("time show")["weekday"] == "Fog"


def test_leap_days_lengthen_a_month_or_follow_it(begin):
    game = begin(
        fen(leapDays=[leap_day("Tide", 0, 400, -100, 4, intercalary=True), leap_day("Always", 2, 1)])
    )
    for year, follows in ((96, "Tide"), (100, "Lantern"), (400, "Tide")):
        game.run(f'time set "30 Flood {year}" --force far\ntime advance 1d')
        assert game.ask("time show")["date"] == f"{follows} {year}"
    assert game.do('time set "31 Ebb 401"')["date"] == "31 Ebb 401"


def test_a_yearly_event_is_a_holiday_that_players_are_not_told(begin):
    game = begin(fen())
    game.run('time set "drowning rite"\ntimer add Rite --every "Drowning Rite" --secret')
    assert game.ask("time show")["holiday"] == "Drowning Rite"
    assert dates_of(game, "Rite", 2) == ["9 Ebb 6", "9 Ebb 7"]
    for question in ("time show", "show", "log", "replay", "export --format json"):
        assert "Drowning" not in json.dumps(game.ask(question, player=True))


def test_a_yearly_timer_waits_for_a_leap_festival(begin):
    game = begin(fen())
    game.run('timer add Toll --at "King Tide 8" --every 1y\ntime set "King Tide 8"\ntimer add Vow --every 3y')
    assert dates_of(game, "Toll", 3) == ["King Tide 8", "King Tide 12", "King Tide 16"]
    assert dates_of(game, "Vow", 2) == ["King Tide 20", "King Tide 32"]
    assert game.campaign.audit()["ok"]


def test_a_timer_goes_by_a_built_in_moon_or_season():
    game = play('init T --calendar tuzyn --date "20 Morgat 720"\ntimer add Wolf --every "full moon"')
    game.do("timer add Tax --every winter --in 1d")
    assert dates_of(game, "Wolf", 2) == ["15 Nuzyael 721", "15 Peonu 721"]
    assert dates_of(game, "Tax", 2) == ["21 Morgat 720", "1 Ilvin 721"]


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"leapDays": [leap_day("A", 0, 4), leap_day("B", 2, 7)]}, 'years of "A" and "B"'),
        ({"leapDays": [leap_day("A", 0, 4, intercalary=True, after=9)]}, "breaks into Flood"),
        ({"moons": [{"name": "Wisp", "cycle": 0}]}, "needs a cycle"),
        ({"moons": [{"name": "Wisp", "cycle": "inf"}]}, "must be a number"),
        ({"months": []}, "no months"),
    ],
)
def test_what_cannot_be_counted_is_refused_with_the_cause(begin, changes, cause):
    with pytest.raises(BadInput, match=cause):
        begin(fen(**changes))


def test_a_simple_calendar_preset_has_its_name_and_no_stray_time(tmp_path):
    months = [{"name": name, "numberOfDays": 30} for name in ("Hammer", "Nightal")]
    (file := tmp_path / "x.json").write_text(
        json.dumps({"calendar": {"months": months, "currentDate": {"seconds": 127}}})
    )
    shown = play(f"init T --calendar {quote(str(file))}").ask("time show")
    assert (shown["calendar"], shown["time"]) == ("Calendar of Harptos", "00:00")
