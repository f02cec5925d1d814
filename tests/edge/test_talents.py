import pytest


@pytest.fixture(autouse=True)
def _xp(game):
    game.do("edge sheet Kael --xp 30")


def test_conditioning_lengthens_the_fatigue_track(game, kael):
    game.run("edge talent add Kael conditioning\nedge fatigue gain Kael 3")
    assert kael("fatigue", "harm", "xp_unspent") == (3, 0, 26)
    game.do("edge fatigue gain Kael 1")
    assert kael("fatigue", "harm") == (0, 1)


def test_conditioning_leaves_the_corruption_clock_at_body(game, kael):
    game.run("edge talent add Kael Conditioning\nedge corruption mark Kael 2\nedge corruption mark Kael 1")
    assert kael("corruption") == 1


def test_a_near_miss_of_a_talent_with_rules_is_pointed_out(game):
    assert "Did you mean Cantor's Path?" in str(game.rejected('edge talent add Kael "Cantor Path"'))
    assert "Cantor's Path?" in game.do('edge talent add Kael "Cantor Path" --free')["warnings"][0]
    assert not game.do('edge talent add Kael "Second Wind" --free')["warnings"]


def test_a_near_miss_of_a_runekeepers_patron_is_pointed_out(game):
    game.do("edge patron add Kael Ikasha")
    assert "Did you mean Ikasha?" in str(game.refused("edge rite Kael Ikasah --unrolled"))


def test_an_enchanted_item_takes_upkeep_on_its_whole_price(game, kael):
    game.run("""
        edge item add Kael Mail --armor medium --free
        edge item add Kael Rope
        edge item enchant Kael Mail 4
        edge downtime start
        edge upkeep Kael Mail
    """)
    assert kael("xp_unspent") == 30 - 4 - (8 + 4) // 3
    assert "enchanted" in str(game.refused("edge upkeep Kael Rope"))
    game.run("edge downtime end\nedge downtime start\nedge downtime end")
    assert kael("items.Mail.state", "items.Rope.state") == ("Neglected", "Maintained")


@pytest.mark.parametrize(("armor", "most"), [("light", 1), ("medium", 2), ("heavy", 3)])
def test_armor_holds_enchantments_by_its_class(game, kael, armor, most):
    game.do(f"edge item add Kael Mail --armor {armor} --free")
    for _ in range(most):
        game.do("edge item enchant Kael Mail 2 --free")
    assert game.refused("edge item enchant Kael Mail 2").rule == "edge.enchantments"
    assert kael("items.Mail.enchantments", "xp_unspent") == (most, 30)


def test_upkeep_says_that_it_restores_nothing(game, kael):
    game.run("edge follower add Kael Pell --free\nedge state Kael Pell wary\nedge downtime start")
    assert "Pell stays Wary until: edge repair" in game.do("edge upkeep Kael Pell")["working"]
    assert kael("followers.Pell.state") == "Wary"
