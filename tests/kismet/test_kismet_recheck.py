from tests.moves.corrections import flip


def test_a_skill_roll_that_now_fails_is_listed(game):
    sheet = "kismet sheet Azag --skill bluff="
    played, now = flip(game, f"{sheet}5", "kismet roll Azag bluff --dl 9 --dice 6", f"{sheet}1")
    assert [(each["total"], each["level"]) for each in (played, now)] == [(11, "pass"), (7, "fail")]
    assert now["working"] == ["Azag's Bluff: d10 6, Bluff +1 = 7 against DL 9: fail."]


def test_a_fatigue_roll_that_now_fails_is_listed_though_exhaustion_can_go_no_higher(game):
    game.run("kismet journey start Road --with Azag\nkismet exhaustion gain Azag 5")
    sheet = "kismet sheet Azag --defense fortitude="
    played, now = flip(game, f"{sheet}20", "kismet pace easy --dice Azag=5 --force dragged", f"{sheet}0")
    assert (played["successes"], now["successes"]) == (1, 0)
