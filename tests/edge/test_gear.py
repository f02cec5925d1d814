import pytest


@pytest.fixture(autouse=True)
def _xp(game):
    game.do("edge sheet Kael --xp 30")


@pytest.mark.parametrize(
    ("options", "xp"),
    [
        ("--weapon light", 4),
        ("--weapon medium --tag hook", 12),
        ("--weapon heavy --tag reach --tag two-handed", 20),
        ("--shield buckler", 4),
        ("--shield heater", 8),
        ("--shield pavise", 12),
    ],
)
def test_prices(game, kael, options, xp):
    game.do(f"edge item add Kael Gear {options}")
    assert kael("xp_unspent") == 30 - xp


def test_what_gear_cannot_be(game):
    add = "edge item add Kael Axe"
    assert (
        game.refused(f"{add} --weapon light --tag hook --tag brutal --tag close").rule == "edge.weapon-tags"
    )
    assert "Did you mean Reach?" in str(game.rejected(f"{add} --weapon light --tag reech"))
    assert "--weapon" in str(game.rejected(f"{add} --tag hook"))
    assert "only one" in str(game.rejected(f"{add} --weapon light --armor light"))
    game.do(f"{add} --weapon heavy")
    assert "heavy weapon" in game.do("edge item add Kael Targe --shield buckler")["warnings"][0]


def test_a_heater_turns_one_harm_into_fatigue(game, kael):
    game.run("edge item add Kael Targe --shield heater\nedge damage Kael 2 --using Targe")
    assert kael("harm", "fatigue") == (1, 1)


def test_a_light_weapon_holds_one_enchantment_until_it_is_removed(game, kael):
    game.run("edge item add Kael Dirk --weapon light\nedge item enchant Kael Dirk 6")
    assert game.refused("edge item enchant Kael Dirk 2").rule == "edge.enchantments"
    game.do("edge item disenchant Kael Dirk --result pool=3")
    assert kael("items.Dirk.enchantments", "xp_unspent") == (1, 20)
    game.do("edge item disenchant Kael Dirk --result pool=4")
    assert kael("items.Dirk.xp", "xp_unspent") == (4, 18)
    assert "no enchantment" in str(game.rejected("edge item disenchant Kael Dirk"))


def test_compromised_enchanted_gear_is_mended_against_dv_4(game, kael):
    game.run(
        "edge item add Kael Axe --free\nedge item enchant Kael Axe 2 --free\nedge state Kael Axe compromised"
    )
    entry = game.do("edge repair Kael Axe --result pool=3")
    assert (entry["dv"], kael("items.Axe.state")) == (4, "Neglected")
    assert game.do("edge repair Kael Axe --result pool=3")["outcome"] == "clean"


def test_a_rest_mends_neglected_arms_that_are_not_enchanted(game, kael):
    for name, state in (("Axe", "neglected"), ("Bow", "compromised"), ("Wand", "neglected")):
        game.run(f"edge item add Kael {name} --weapon light --free\nedge state Kael {name} {state}")
    game.run("edge item enchant Kael Wand 2 --free\nedge rest")
    assert [each["state"] for each in kael("items").values()] == ["Maintained", "Compromised", "Neglected"]
