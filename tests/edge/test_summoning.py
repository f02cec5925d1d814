def test_kestras_elemental(game, kael):
    game.run("edge sheet Kael --attr spirit=4 --boons 2\nedge spirit bind Kael Elemental --cap 3")
    assert kael("spirits.Elemental.leash", "boons") == (7, 1)
    game.run(
        "edge leash tick Kael elemental 2\nedge leash finesse Kael Elemental\nedge leash tick Kael Elemental --ward"
    )
    assert kael("spirits.Elemental.ticks", "boons") == (4, 0)
    assert "departs" in game.do("edge leash tick Kael Elemental 3")["warnings"][0]
    assert kael("spirits", "boons") == ({}, 0)


def test_a_favored_spirit_has_a_shorter_leash_and_leaves_a_boon(game, kael):
    game.run("edge spirit bond Kael Wisp 4\nedge spirit bind Kael wisp --pay fatigue")
    assert kael("spirits.Wisp.leash", "fatigue") == (2, 1)
    game.do("edge leash tick Kael Wisp 2")
    assert kael("boons") == 1


def test_a_second_spirit_tires_all_but_a_dual_pactwright(game, kael):
    game.run("edge boon gain Kael 3\nedge spirit bind Kael Ogre --cap 3\nedge spirit bind Kael Wisp")
    assert kael("fatigue") == 1
    game.run(
        'edge spirit dismiss Kael Wisp\nedge talent add Kael "Dual Pactwright" --free\nedge spirit bind Kael Wisp'
    )
    assert kael("fatigue", "boons") == (1, 1)


def test_a_near_miss_counts_once_a_session(game):
    game.do("edge spirit bond Kael Wisp --near-miss")
    assert game.refused("edge spirit bond Kael wisp --near-miss").rule == "edge.near-miss-once"


def test_downtime_ends_summons_that_are_not_sustained(game, kael):
    game.run("edge boon gain Kael 2\nedge spirit bind Kael Wisp\nedge spirit bind Kael Imp --sustained")
    game.do("edge downtime start")
    assert list(kael("spirits")) == ["Imp"]


def test_a_greater_spirit_takes_its_talent_and_a_leash_can_be_set(game, kael):
    game.do("edge talent add Kael Pact-Whisperer --free")
    bound = game.do("edge spirit bind Kael Djinn --cap 3 --pay fatigue --leash 3")
    assert "Greater Pactwright" in bound["warnings"][0]
    assert kael("spirits.Djinn.leash") == 3


def test_two_of_a_kind_share_a_bond_which_shortens_their_leashes_and_resets(game, kael):
    game.do("edge boon gain Kael 2")
    assert "Lesser Pactwright" in game.do("edge spirit bind Kael Imp")["warnings"][1]
    game.run("edge spirit bind Kael imp\nedge spirit bond Kael 'Imp 2' 4")
    assert [each["leash"] for each in kael("spirits").values()] == [2, 2]
    game.do("edge leash tick Kael 'Imp 2' 2")
    assert kael("spirit_bonds", "favored_spirits", "boons") == ({"Imp": 0}, ["Imp"], 1)
    game.run("edge leash tick Kael Imp 2\nedge spirit bind Kael Imp")
    assert kael("spirits.Imp.leash", "boons") == (2, 0)


def test_a_leash_that_shortens_to_its_ticks_is_full(game, kael):
    game.run(
        "edge spirit bind Kael Imp --pay fatigue\nedge leash tick Kael Imp 2\nedge spirit bond Kael Imp 4"
    )
    assert kael("spirits", "boons") == ({}, 1)
