import pytest

ACT = "guardians act Mei 4 --result card=1"


def test_one_fast_action_a_round_and_no_limit_outside_rounds(table):
    game = table()
    game.run(f"{ACT}\n{ACT}\nguardians round start\n{ACT}\n{ACT} --speed free")
    assert game.refused(ACT).rule == "guardians.one-action"
    assert game.refused("guardians forgo Mei").rule == "guardians.one-action"
    game.run(f"guardians round start\n{ACT}\nscene end")
    assert game.value("campaign", "guardians.round") == 0


def test_flurry_costs_two_four_six_and_then_two_again(table, chi):
    game = table(warrior=6, seer=3, yang=15)
    game.do("guardians round start")
    assert game.refused("guardians flurry Mei").rule == "guardians.flurry"
    for left in (13, 9, 3):
        game.run(f"{ACT}\nguardians flurry Mei")
        assert chi(game)[1] == left
    game.run(f"guardians round start\n{ACT}\nguardians flurry Mei")
    assert chi(game)[1] == 1


@pytest.mark.parametrize(
    ("skill", "held"),
    [
        ("flash-force-of-will", (4, 7)),
        ("flash-feat", (7, 4)),
        ("flash-serendipity", (6, 8)),
        ("flash-sight", (8, 6)),
    ],
)
def test_only_two_flash_skills_are_cumulative(table, chi, skill, held):
    game = table(magician=5, warrior=5, geomancer=5, seer=5, yin=10, yang=10)
    game.run(f"guardians round start\nguardians use Mei {skill}\nguardians use Mei {skill}")
    assert chi(game) == held


def test_initiative_takes_only_speed_and_the_gm_declares_first_in_a_tie(table):
    game = table(warrior=2, seer=3)
    game.run("guardians damage Mei --injury major\nguardians round start")
    assert game.do("guardians initiative Mei Bandit --dice 'Mei=fire-6 Bandit=air-8'")["order"] == [
        "Bandit",
        "Mei",
    ]
    assert game.state.called("Mei").sheets["guardians"].turn.initiative == 8


def test_a_slow_action_takes_its_rounds_and_can_be_delayed(table):
    game, feat = table(warrior=2), "guardians use Mei feat --enhance hit"
    game.do("guardians round start")
    assert game.refused(feat).rule == "guardians.slow"
    game.run("guardians slow start Mei Feat\nguardians slow delay Mei\nguardians round start")
    assert game.refused(feat).rule == "guardians.slow"
    assert game.refused(ACT).rule == "guardians.busy"
    assert "round 3" in game.due()[0]["text"]
    game.run(f"guardians round start\n{feat}")
    assert (game.value("Mei", "guardians.hit"), game.value("Mei", "guardians.slow_action")) == (3, None)


def test_second_thoughts_lose_the_action_and_a_change_of_mind_keeps_it(table):
    game = table(geomancer=3, yang=1)
    game.run("guardians round start\nguardians draw Mei --dice air-1")
    assert game.refused("guardians change-of-mind Mei").rule == "guardians.change-of-mind"
    game.do("guardians second-thoughts Mei")
    assert game.value("Mei", "guardians.deck.in_play") == []
    assert game.refused(ACT).rule == "guardians.one-action"
    game.run("guardians round start\nguardians slow start Mei Fortune\nguardians change-of-mind Mei")
    assert game.do(ACT)["successes"] == 1


@pytest.mark.parametrize("ending", ["scene end", "session end", "guardians battle end"])
@pytest.mark.parametrize(
    "effect",
    [
        "use Mei force-of-will --enhance evasion",
        "attack Mei Bandit --magic air --result hit=1 --result damage=none",
        "attack Mei Bandit --magic water --result hit=1 --result damage=none",
        "attack Mei Bandit --hit-only --result hit=1",
    ],
)
def test_a_fight_without_rounds_leaves_nothing_running(table, effect, ending):
    game = table(magician=3, yin=4, yang=2)
    game.run(f"session start\nguardians {effect}")
    assert not game.do(ending)["warnings"]
    assert (game.value("Mei", "guardians.evasion"), game.value("Bandit", "guardians.hindrances")) == (4, [])
    assert "no hit waiting" in str(game.rejected("guardians strike Mei"))
    assert "nothing to end" in str(game.rejected("guardians battle end"))
