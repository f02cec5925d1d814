import pytest


def test_the_twenty_foot_fall(game, azag):
    game.do("kismet sheet Azag --armor 6")
    fall = game.do("kismet fall Azag 20 --dice 1")
    assert (fall["total"], fall["dl"], azag("hp"), azag("speed")) == (1, 9, 11, 0)
    assert list(azag("conditions")) == ["Prone", "Restrained (Broken ankles)"]
    game.do("kismet wound treat Giles Azag broken-ankles --dice 9")
    assert azag("speed") == 4


@pytest.mark.parametrize(
    ("feet", "die", "dl", "status"),
    [
        (39, 2, 11, "conscious"),
        (40, 2, 13, "must Trust Fate"),
        (60, 2, 17, "dead"),
        (50, 10, 15, "conscious"),
    ],
)
def test_longer_falls(game, azag, feet, die, dl, status):
    assert (game.do(f"kismet fall Azag {feet} --dice {die}")["dl"], azag("status")) == (dl, status)


def test_breath_runs_out_then_kills(game, azag):
    game.do("kismet breath hold Azag --rounds 3")
    assert [game.do(f"kismet breath hold Azag --dice {die}")["dl"] for die in (5, 7, 8)] == [5, 7, 9]
    assert azag("status") == "unconscious"
    game.do("kismet breath hold Azag")
    assert azag("status") == "dead"


def test_rescue_and_revival(game, azag):
    game.run("kismet sheet Azag --size 1/2\nkismet breath hold Azag --rounds 9 --dice 2")
    assert game.refused("kismet breath revive Giles Azag").rule == "kismet.no-air"
    game.run("kismet breath end Azag\nkismet breath revive Giles Azag --dice 7")
    assert azag("status") == "conscious"


@pytest.mark.parametrize(
    ("options", "ht"),
    [
        ("--quality poor", 10),
        ("--quality superior", 14),
        ("", 11),
        ("--material fragile", 5),
        ("--material strong", 22),
    ],
)
def test_hit_thresholds(game, options, ht):
    game.do(f"kismet object add Wall --encumbrance 10 {options}")
    assert game.value("campaign", "kismet.objects.Wall.ht") == ht


@pytest.mark.parametrize(
    ("how", "hits"), [("--dice 5", 3), ("--result roll=6", 4), ("--hits 2 --resistant", 3)]
)
def test_size_three_adds_two_hits(game, how, hits):
    game.run("kismet sheet Azag --size 3\nkismet object add Wall --encumbrance 10")
    game.do(f"kismet object hit Wall --by Azag {how}")
    assert game.value("campaign", "kismet.objects.Wall.ht") == 11 - hits


@pytest.mark.parametrize(
    ("how", "way"), [("--dice 3", "right"), ("--dice 10", "up"), ("--level --dice 9,7", "left")]
)
def test_random_direction(game, how, way):
    assert game.do(f"kismet direction {how}")["outcome"] == way


def test_a_fall_shows_how_its_damage_is_counted(game, azag):
    assert "3 True damage, at 1 for each 10 ft." in game.do("kismet fall Azag 30 --dice 2")["working"]
    assert azag("hp") == 10
