"""The cost, then the card with any Yin or Yang, then the boosts."""

import pytest

PROJECT = "guardians attack Mei Bandit --magic projection --hit-only"


def test_the_cost_comes_before_a_yin_that_was_drawn_ahead(table, chi):
    game = table(yin=3, magician=1)
    game.run(f"guardians draw Mei --dice card=yin,air-3\n{PROJECT}")
    assert chi(game) == (3, 0)
    game.run(f"guardians draw Mei --dice card=air-4\n{PROJECT}")
    assert chi(game) == (2, 0)


def test_that_yin_cannot_pay_the_cost(table):
    game = table(yin=0, magician=1)
    game.do("guardians draw Mei --dice card=yin,air-3")
    assert game.refused(PROJECT).rule == "guardians.chi"


def test_second_thoughts_pays_the_action_then_refills_then_pays_its_own(table, chi):
    """Magician 1 and Geomancer 2 hold 6 yin."""
    game = table(magician=1, geomancer=2)
    game.run(
        'guardians draw Mei --dice card=yin,air-3\nguardians second-thoughts Mei --skill "Chi projection"'
    )
    assert chi(game) == (5, 0)


@pytest.mark.parametrize(
    ("drawer", "line"),
    [
        ("Mei", "flawless Mei"),
        ("Mei", "attack Mei Bandit --charge fire"),
        ("Mei", "act Mei 4 --against Bandit --anticipation Mei"),
        ("Bandit", "act Mei 4 --against Bandit --anticipation Mei"),
    ],
)
def test_some_skills_come_before_any_card(table, drawer, line):
    game = table(yin=5, yang=5, magician=4, seer=4)
    game.do(f"guardians draw {drawer} --dice card=air-3")
    assert game.refused(f"guardians {line}").rule == "guardians.card-seen"


def test_yin_refills_before_boosts_are_paid(table, chi):
    """Magician 2 holds 5 yin."""
    game = table(yin=0, yang=0, magician=2)
    game.refused("guardians act Mei 4 --boost 2 --dice card=air-3")
    assert game.do("guardians act Mei 4 --boost 2 --dice card=yin,air-3")["total"] == 5
    assert chi(game) == (3, 0)


def test_without_rounds_fury_hinders_the_next_action(table):
    game = table(yin=0, yang=3, warrior=3)
    game.do('guardians attack Mei Bandit --fury --dice "hit=air-8 damage=air-1"')  # 6: a minor injury, -1
    assert [game.do(f"guardians act Bandit 4 --dice {card}")["total"] for card in ("air-8", "fire-8")] == [
        4,
        7,
    ]


@pytest.mark.parametrize("later", ["time advance 3d", 'time set "Day 4"'])
def test_a_round_and_banked_focus_end_as_time_passes(table, later):
    game = table(yin=0, yang=2, warrior=1)
    game.run(f"guardians round start\nguardians focus Mei\n{later}")
    assert (game.value("campaign", "guardians.round"), game.value("Mei", "guardians.focus")) == (0, 0)


def test_nor_do_they_reach_an_action_that_is_dated_later(table):
    game = table(yin=0, yang=2, warrior=1)
    game.run("guardians round start\nguardians focus Mei")
    assert game.do('guardians act Mei 4 --dice air-8 --on "Day 4"')["total"] == 8


def test_chi_that_does_not_fit_is_not_said_to_be_gained(table):
    entry = table().do("guardians chi gain Mei yin 1")
    assert "gains" not in entry["title"]
    assert entry["warnings"] == ["Mei has no room for 1 of the yin, and gains none."]
