import pytest

from ledger.games.edge.talents import AddTalent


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
    assert "Pell stays Wary until it is repaired." in game.do("edge upkeep Kael Pell")["working"]
    assert kael("followers.Pell.state") == "Wary"


@pytest.mark.parametrize(
    ("talent", "xp", "lacks"),
    [
        ("Weapon Master", 5, None),
        ("Flurry Strike", 7, "Melee 3"),
        ("Backstab", 8, "Stealth 2 and a light weapon"),
        ("Deathblow", 12, "Stealth 4, Melee or Ranged 3 and Shadow Dance"),
        ("Song Weaver", 4, "Cantor's Path and 4 Songs"),
        ("High Cantor", 18, "Performance 3, Cantor's Path and Tier II Seasoned"),
        ("Bonded Summoner", 3, "Pact-Whisperer and 1 Spirit Bond at 2 or more"),
    ],
)
def test_a_talent_has_its_price_and_warns_of_prerequisites(game, kael, talent, xp, lacks):
    warnings = game.do(["edge", "talent", "add", "Kael", talent])["warnings"]
    assert warnings == ([f"{talent} takes {lacks}, which Kael lacks."] if lacks else [])
    assert kael("xp_unspent") == 30 - xp


def test_a_codex_stands_for_subtle_castings_ratings(game):
    game.do("edge talent add Kael Codex")
    assert not game.do('edge talent add Kael "Subtle Casting"')["warnings"]


def test_a_talent_stored_by_version_1_is_as_it_was_entered(game, kael):
    assert AddTalent.restore(1, {"who": 1, "name": "backstab"}).homebrew
    assert not AddTalent.restore(1, {"who": 1, "name": "codex"}).homebrew
    assert not game.do("edge talent add Kael backstab --homebrew --free")["warnings"]
    assert kael("talents") == {"backstab": {"xp": 0}}


def test_a_use_is_counted_and_paid_for(game, kael):
    game.run("edge talent add Kael Inspire\nedge boon gain Kael 2\nedge use Kael Inspire --pay")
    assert kael("boons", "talents.Inspire.uses_left") == (1, 0)
    assert "no uses left" in game.do("edge use Kael Inspire --pay")["warnings"][0]
    game.run('edge talent add Kael "Berserker Rage"\nedge use Kael "Berserker Rage" --pay')
    assert kael("fatigue") == 2


@pytest.mark.parametrize(
    ("talent", "levels", "harm", "fatigue"),
    [
        ("Disciplined Body", 2, 1, 1),
        ("Untouchable Way", 3, 1, 1),
        ("Duelist's Edge", 2, 0, 0),
        ("Duelist's Edge", 3, 3, 0),
    ],
)
def test_a_talent_lessens_a_blow(game, kael, talent, levels, harm, fatigue):
    game.run(f'edge talent add Kael "{talent}"\nedge damage Kael {levels} --using "{talent}"')
    assert kael("harm", "fatigue") == (harm, fatigue)


def test_one_retraining_in_an_arc(game, kael):
    game.run('edge talent add Kael Inspire\nedge talent add Kael "Weapon Master" --replaces Inspire')
    assert (list(kael("talents")), kael("xp_unspent")) == (["Weapon Master"], 25)
    back = 'edge talent add Kael Inspire --replaces "Weapon Master"'
    assert game.refused(back).rule == "edge.retrain-once"
    game.run(f"edge arc end\n{back}")
    assert (list(kael("talents")), kael("xp_unspent")) == (["Inspire"], 25)


def test_an_unpaid_use_warns_unless_the_talent_is_homebrew(game):
    game.run("edge talent add Kael Inspire\nedge talent add Vessa Inspire --homebrew --free")
    assert "--pay" in game.do("edge use Kael Inspire")["warnings"][0]
    assert not game.do("edge use Vessa Inspire")["warnings"]


def test_a_backstab_or_one_deathblow_more_marks_fatigue(game, kael):
    game.do("edge sheet Kael --attr body=5")
    for talent, fatigue in (("Backstab", 2), ("Deathblow", 3)):
        game.run(f"edge talent add Kael {talent} --free\n" + f"edge use Kael {talent}\n" * 2)
        third = game.do(f"edge use Kael {talent}")
        assert (kael("fatigue"), bool(third["warnings"])) == (fatigue, talent == "Deathblow")


def test_transcendent_harmony_makes_immune_once_a_session(game):
    harmony = 'Kael "Transcendent Harmony"'
    game.run(f"edge talent add {harmony} --free\nedge use {harmony}\nscene end")
    assert game.refused(f"edge use {harmony}").rule == "edge.uses"
    game.run(f"session start\nedge use {harmony}")
