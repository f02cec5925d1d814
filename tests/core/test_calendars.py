import pendulum
import pytest
from hypothesis import given
from hypothesis import strategies as st

from ledger import BadInput
from ledger.base.calendars import DAY
from ledger.base.calendars.builtin import days, gregorian, tuzyn
from ledger.base.calendars.calendar import Calendar, Period
from ledger.base.calendars.dates import parse_date
from ledger.base.calendars.real import parse_day
from ledger.base.calendars.spans import long_span, parse_span, short_span
from tests.support import play

TUZYN, GREGORIAN = tuzyn(), gregorian()
NOW = parse_date("1 Kelen 720", TUZYN, 0).moment


def read_span(text):
    return parse_span(text, days(), 0)


def read(text, calendar=TUZYN, now=NOW):
    return calendar.when(parse_date(text, calendar, now).moment)


@pytest.mark.parametrize(
    "text",
    [
        "10 Kelen 720",
        "10th of Kelén, TR 720",
        "Kelen 10, 720",
        "10 Kel 720",
        "720/3/10",
        "720-03-10",
        "10 KELEN",
        "10 kelen 720TR",
    ],
)
def test_the_spellings_of_a_date(text):
    assert read(text) == "10 Kelen 720"
    assert read(f"{text} 14:30") == "10 Kelen 720 14:30"


def test_accents_and_ligatures_do_not_matter():
    assert read("4 núzyæl 720") == "4 Nuzyael 720"


def test_without_a_year_the_nearest_date_is_meant():
    assert read("30 Morgat") == "30 Morgat 719"
    assert read("1 Azura") == "1 Azura 720"


@pytest.mark.parametrize(
    "text",
    [
        "31 Kelen",
        "0 Kelen",
        "10 Kelan",
        "10 N 720",
        "720/13/1",
        "1 Kelen 0",
        "10/3/720",
        "1 Kelen 24:00",
        "",
        "1 Kelen 9999999",
    ],
)
def test_dates_that_do_not_exist(text):
    with pytest.raises(BadInput):
        read(text)


def test_there_is_no_year_0_in_tuzyn_reckoning():
    game = play("init T --calendar tuzyn")
    assert game.ask('time add "1 Nuzyael 1" --days -1') == {"date": "30 Morgat 1 BT"}
    assert game.ask('time between "30 Morgat 720" "1 Nuzyael 721"') == {"days": 1}
    assert game.ask('time add "10 Kelen 720" --days 36000') == {"date": "10 Kelen 820"}


@pytest.mark.parametrize(
    ("date", "season", "moon"),
    [
        ("15 Nuzyael", "spring", "full"),
        ("30 Nolus", "summer", "new"),
        ("1 Azura", "autumn", "waxing"),
        ("16 Morgat", "winter", "waning"),
    ],
)
def test_season_and_moon(date, season, moon):
    sky = play(f'init T --calendar tuzyn --date "{date} 720"').ask("time show")
    assert (sky["season"], sky["moon"]) == (season, moon)


@given(st.dates())
def test_the_gregorian_calendar_agrees_with_pendulum(day):
    real = pendulum.date(day.year, day.month, day.day)
    moment = parse_date(real.isoformat(), GREGORIAN, 0).moment
    assert GREGORIAN.date(moment) == f"{real.day} {real.format('MMMM')} {real.year}"
    assert GREGORIAN.weekday(moment) == real.format("dddd")
    assert (moment - parse_date("1 January 1", GREGORIAN, 0).moment) // DAY == real.toordinal() - 1


def test_a_leap_day_needs_a_leap_year():
    assert read("29 Feb 2000", GREGORIAN) == "29 February 2000"
    with pytest.raises(BadInput, match="28 days"):
        read("29 Feb 1900", GREGORIAN)


@given(st.sampled_from([TUZYN, GREGORIAN, days()]), st.integers(-(10**12), 10**12))
def test_printing_then_parsing_a_date_is_the_identity(calendar, moment):
    assert parse_date(calendar.when(moment), calendar, 0).moment == moment


date_like = st.text() | st.lists(
    st.sampled_from([*"0129:/-,. ", "Kel", "th", "of", "BT", "pm", "Day", "٣", "²"])
).map("".join)


@given(st.sampled_from([TUZYN, GREGORIAN, days()]), date_like)
def test_any_text_is_a_date_or_is_refused_cleanly(calendar, text):
    try:
        moment = parse_date(text, calendar, NOW).moment
    except BadInput as error:
        assert error.message
    else:
        assert parse_date(calendar.when(moment), calendar, NOW).moment == moment


@pytest.mark.parametrize(
    ("text", "seconds"),
    [("30d", 2_592_000), ("2 hours", 7_200), ("1d6h", 108_000), ("1 week and 10 min", 605_400), ("0d", 0)],
)
def test_spans(text, seconds):
    assert read_span(text) == seconds


@pytest.mark.parametrize("text", ["", "3", "-1d", "1.5h", "1,5h", "1 month", "99999999d"])
def test_spans_that_cannot_be_read(text):
    with pytest.raises(BadInput):
        read_span(text)


@given(st.integers(0, 10**11))
def test_printing_then_parsing_a_span_is_the_identity(seconds):
    assert read_span(short_span(seconds)) == read_span(long_span(seconds)) == seconds


@given(st.text() | st.text("0123456789dhms ,and"))
def test_any_text_is_a_span_or_is_refused_cleanly(text):
    try:
        assert read_span(text) >= 0
    except BadInput as error:
        assert error.message


def test_real_dates():
    assert parse_day("10 jan 2026") == parse_day("2026/1/10") == parse_day("January 10, 2026") == "2026-01-10"
    with pytest.raises(BadInput):
        parse_day("01/10/2026")


@pytest.mark.parametrize("text", ["3 The King’s Thaw 5", "the kings thaw 3, 5", "3rd of King's Thaw, 5"])
def test_a_month_is_known_without_its_article_or_apostrophe(text):
    calendar = Calendar(name="Own", periods=(Period(name="The King's Thaw", days=10, leap_days=10),))
    assert calendar.date(parse_date(text, calendar, 0).moment) == "3 The King's Thaw 5"


def test_a_point_may_be_so_long_ago():
    game = play('init T --game harn --date "1 Kelen 720"\ntime set "14 Larane 720 21:00"')
    dates = [game.show(as_of=f"{span} ago")["date"] for span in ("a month", "14d", "22 hours")]
    assert dates == ["14 Nolus 720", "30 Nolus 720", "13 Larane 720"]
    for span in ("9 years", "999999999999999 months", "999999999999999d", "long"):
        with pytest.raises(BadInput):
            game.show(as_of=f"{span} ago")
