from collections import Counter

import pytest

from ledger.base.calendars import DAY
from ledger.base.calendars.builtin import gregorian, tuzyn
from ledger.base.calendars.calendar import Calendar
from ledger.base.calendars.dates import parse_date
from ledger.games.harn import levels, zodiac
from ledger.games.harn.cards import CARDS, card_at
from ledger.games.harn.communication import language_modifier
from ledger.games.harn.fate_points import MONTH_DAYS, next_month
from ledger.games.harn.runes import KINSTONES, LIFESTONES
from ledger.games.harn.trauma import haze_of, healing_base

TUZYN = tuzyn()


def on(date, calendar=TUZYN):
    return parse_date(date, calendar, 720 * 360 * DAY).moment


@pytest.mark.parametrize(
    ("sign", "first", "last"),
    [
        ("Ulandus", "4 Nuzyael", "3 Peonu"),
        ("Aralius", "4 Peonu", "2 Kelen"),
        ("Feneri", "3 Kelen", "3 Nolus"),
        ("Ahnu", "4 Nolus", "4 Larane"),
        ("Angberelius", "5 Larane", "6 Agrazhar"),
        ("Nadai", "7 Agrazhar", "5 Azura"),
        ("Hirin", "6 Azura", "4 Halane"),
        ("Tarael", "5 Halane", "3 Savor"),
        ("Tai", "4 Savor", "2 Ilvin"),
        ("Skorus", "3 Ilvin", "2 Navek"),
        ("Masara", "3 Navek", "1 Morgat"),
        ("Lado", "2 Morgat", "3 Nuzyael"),
    ],
)
def test_each_sign_has_its_days_and_two_cusp_days_at_either_end(sign, first, last):
    assert zodiac.sign_on(on(first)) == zodiac.sign_on(on(last)) == sign
    assert [len(zodiac.born_under(on(first) + days * DAY)) for days in range(3)] == [2, 2, 1]
    assert [len(zodiac.born_under(on(last) - days * DAY)) for days in range(3)] == [2, 2, 1]


@pytest.mark.parametrize(
    ("position", "first", "last"),
    [
        (1, "18 Morgat", "17 Peonu"),
        (2, "18 Peonu", "19 Nolus"),
        (3, "20 Nolus", "21 Agrazhar"),
        (4, "22 Agrazhar", "19 Halane"),
        (5, "20 Halane", "17 Ilvin"),
        (6, "18 Ilvin", "17 Morgat"),
    ],
)
def test_position_edges(position, first, last):
    assert zodiac.position_on(on(first)) == zodiac.position_on(on(last) + DAY - 1) == position


def test_the_modifier_table_turns_with_the_wheel():
    # Each sign's row is that of the sign two before it, moved one column on.
    rows = [[zodiac.modifier([sign], column) for column in range(1, 7)] for sign in zodiac.SIGNS]
    assert rows[:2] == [[15, 5, -5, -15, -5, 5], [10, 10, 0, -10, -10, 0]]
    assert all(rows[place] == rows[place - 2][-1:] + rows[place - 2][:-1] for place in range(12))


def test_a_cusp_takes_the_better_sign_even_when_both_are_negative():
    cusp = zodiac.read_sunsign("Hir-Tar")
    assert zodiac.modifier(cusp, zodiac.position_on(on("21 Halane"))) == 10
    assert zodiac.modifier(cusp, 1) == -10


@pytest.mark.parametrize(
    ("text", "signs"),
    [("táræl-HÎRIN", ["Hirin", "Tarael"]), ("Feniri", ["Feneri"]), ("Ula-Lad", ["Lado", "Ulandus"])],
)
def test_sunsign_spellings(text, signs):
    assert zodiac.read_sunsign(text) == signs


@pytest.mark.parametrize(
    ("roll", "total", "level"),
    [
        (79, 79, "S"),
        (80, 79, "CF"),
        (81, 79, "F"),
        (95, 130, "CS"),
        (96, 130, "F"),
        (100, 130, "CF"),
        (5, -20, "CS"),
    ],
)
def test_success_levels(roll, total, level):
    assert levels.level_of(roll, levels.effective(total)) == level


def test_small_tables():
    assert [language_modifier(index) for index in (0, 2, 3, 5, 6, 8, 9)] == [-10, -10, 0, 0, 5, 5, 10]
    assert [levels.secondary_modifier(ml) for ml in (60, 40, 52)] == [5, -5, 0]
    assert [levels.stars(sv) for sv in (2, 4, 5, 9, 11)] == [0, 0, 1, 5, 5]
    assert [healing_base(13, 10), healing_base(10, 13)] == [12, 11]
    hazes = "minor crucial-minor serious crucial-serious grievous crucial-grievous"
    assert " ".join(haze_of(roll) for roll in (74, 75, 76, 95, 96, 100)) == hazes


def test_the_deck_has_72_cards_and_favours_no_group():
    assert len(CARDS) == 72
    assert {sum(card.points.values()) for card in CARDS.values() if card.meaning} == {9}
    totals = sum((Counter(card.bonuses) for card in CARDS.values()), Counter())
    assert list(totals.values()) == [21 + 54] * 6


@pytest.mark.parametrize(
    ("d12", "d6", "name", "bonuses"),
    [
        (6, 6, "King of Cups", "Social +6"),
        (7, 1, "The Prince", "Nature +5, Social +4"),
        (7, 3, "The Dog", "Nature +6, Social +2, Craft +1"),
        (8, 4, "The Smith", "Craft +6, Combat +2, Nature +1"),
        (9, 2, "The Wyrm", "Combat +6, Craft +3"),
        (10, 5, "Wealth", "Physical +6, Lore +3"),
        (11, 4, "The Eye", "Lore +6, Social +2, Physical +1"),
        (12, 6, "The Abyss", "Social +5, Nature +4"),
    ],
)
def test_cards(d12, d6, name, bonuses):
    assert (card_at(d12, d6).name, card_at(d12, d6).bonus_text) == (name, bonuses)


def test_each_culture_has_25_runes():
    assert [len(LIFESTONES | stones) for stones in KINSTONES.values()] == [25, 25]


def test_months_begin_on_any_calendar():
    real = gregorian()
    assert real.date(next_month(real, on("10 February 2024", real), MONTH_DAYS)) == "1 March 2024"
    assert TUZYN.date(next_month(TUZYN, on("1 Morgat 720"), MONTH_DAYS)) == "1 Nuzyael 721"
    assert [next_month(Calendar(name=""), day * DAY, MONTH_DAYS) // DAY for day in (1, 30, 31)] == [
        31,
        31,
        61,
    ]
