import pytest

RITUAL = "edge ritual Kael Ikasha --unrolled"


@pytest.fixture(autouse=True)
def symbol(game):
    game.do("edge symbol add Kael Ikasha --free")


def test_a_pushed_rite_marks_two_and_binds_the_runekeeper(game, kael):
    game.do("edge rite Kael Ikasha --push --dice 8,7")
    assert kael("obligation.Ikasha", "patron") == (2, "Ikasha")
    assert game.refused("edge rite Kael Ikasha --push").rule == "edge.push-once"
    assert game.refused("edge rite Kael Mab").rule == "edge.one-patron"
    assert game.refused("edge patron add Kael Mab").rule == "edge.one-patron"


@pytest.mark.parametrize(("options", "dv"), [("", 2), ("--tier high", 3), ("--cost 6", 4), ("--dv 1", 1)])
def test_rite_dv(game, options, dv):
    assert game.do(f"edge rite Kael Ikasha {options} --dice 8,7")["dv"] == dv


@pytest.mark.parametrize(("dice", "fatigue", "story_beats"), [("8,7", 0, 0), ("8,2", 1, 0), ("3,2", 1, 1)])
def test_ritual_outcomes(game, kael, beats, dice, fatigue, story_beats):
    game.do(f"edge ritual Kael Ikasha --dice {dice}")
    assert (*kael("obligation.Ikasha", "fatigue"), beats()) == (1, fatigue, story_beats)


def test_cracking_the_seal_and_a_shaky_repair(game, kael):
    game.do('edge ritual Kael Ikasha --crack --dice "pool=8,7 position=9"')
    assert kael("obligation.Ikasha", "symbols.Ikasha.state") == (2, "Compromised")
    assert game.refused(RITUAL).rule == "edge.symbol-inert"
    game.run(f"edge repair Kael Ikasha --dice 7,2,2,2\n{RITUAL}")
    assert kael("obligation.Ikasha", "symbols.Ikasha.state") == (4, "Neglected")
    game.run("edge xp gain Kael 1\nedge repair Kael Ikasha --pay")
    assert kael("xp_unspent", "symbols.Ikasha.state") == (0, "Maintained")


def test_a_second_crack_shatters(game, kael):
    game.run(f"{RITUAL} --crack --tier high\n{RITUAL} --crack")
    assert kael("obligation.Ikasha", "symbols.Ikasha.state") == (5, "Shattered")
    assert game.refused(RITUAL).rule == "edge.symbol-needed"
    assert game.refused("edge repair Kael Ikasha --pay").rule == "edge.shattered"
    game.do("edge symbol add Kael Ikasha --free")
    assert kael("symbols.Ikasha.state") == "Maintained"


def test_an_invoker_cannot_push(game):
    assert game.refused(f"{RITUAL} --push").rule == "edge.invoker-push"


def test_the_second_patron_of_a_scene_is_jealous(game, kael):
    game.run(
        f"edge symbol add Kael Mab --free\n{RITUAL}\nedge ritual Kael Mab --unrolled\nscene end\n{RITUAL}"
    )
    assert kael("obligation") == {"Ikasha": 2, "Mab": 2}


def test_a_rival_symbol_costs_obligation_and_position(game, kael):
    game.run("edge symbol add Kael Mab --free\nedge rivalry add mab ikasha")
    game.do('edge ritual Kael Ikasha --dice "pool=8,7 position=9"')
    assert kael("obligation.Ikasha") == 2


def test_four_symbols_surcharge_a_scenes_first_ritual(game):
    game.run("\n".join(f"edge symbol add Kael {patron} --free" for patron in ("Mab", "Raéyn", "Inaea")))
    assert [game.do(RITUAL)["obligation"] for _ in range(2)] == [2, 1]


def test_a_pushed_gift_lasts_a_second_scene(game, kael):
    game.run("edge patron add Kael Ikasha\nedge boon gain Kael 2\nedge gift Kael")
    assert game.refused("edge gift Kael").rule == "edge.gift-once"
    game.run("edge gift Kael --push\nscene end")
    assert kael("boons", "obligation.Ikasha", "gift_scenes") == (1, 1, 1)
    game.do("scene end")
    assert kael("gift_scenes") == 0


def test_borrowed_grace(game, kael):
    assert game.refused("edge grace Kael Mab --pay fatigue").rule == "edge.symbol-needed"
    game.do("edge grace Kael Ikasha --pay fatigue")
    assert kael("fatigue", "obligation.Ikasha") == (1, 1)
    assert game.refused("edge grace Kael Ikasha --pay fatigue").rule == "edge.grace-once"


def test_magus_vex_at_a_table_that_plays_his_example(game, kael):
    """§38.4.2 spares the ritual's Obligation and lets him Push, both against the rest of the book."""
    game.run(f"rules set edge.ritual-obligation off\n{RITUAL} --crack --push --force example")
    assert kael("obligation.Ikasha", "symbols.Ikasha.state") == (3, "Compromised")


def test_a_terrestrial_patron_grants_no_magic(game):
    game.do("edge patron add Kael Guild --terrestrial")
    for line in ("rite Kael Guild", "ritual Kael Guild", "grace Kael Guild", "rites add Kael Guild Toll"):
        assert game.refused(f"edge {line}").rule == "edge.terrestrial-magic"
