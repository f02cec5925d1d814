import pytest


@pytest.mark.parametrize(
    ("purchase", "xp", "days"),
    [
        ("raise Kael body", 12, 4),
        ("raise Kael Melee", 6, 3),
        ("raise Kael lore", 2, 1),
        ('talent add Kael "caster’s gift"', 6, 0),
        ('talent add Kael "Cantor\'s Path"', 8, 0),
        ("follower add Kael Pell --cap 3", 9, 3),
        ("asset add Kael Shed", 4, 1),
        ("asset add Kael Inn --size standard", 8, 7),
        ("asset add Kael Keep --size major", 12, 30),
        ("item add Kael Plate --armor heavy", 12, 0),
        ("symbol add Kael Mab", 4, 1),
    ],
)
def test_prices_and_days(game, kael, purchase, xp, days):
    game.do(f"edge xp gain Kael {xp - 1}")
    assert game.refused(f"edge {purchase}").rule == "edge.xp-held"
    game.do("edge xp gain Kael 1")
    assert (game.do(f"edge {purchase}")["days"], kael("xp_unspent")) == (days, 0)


def test_sable_saves_for_a_symbol(game, kael):
    """§37.8 reaches 4 XP from 2 and 1, so Sable must have had 1; and it prices the Gift at 2."""
    game.run("""
        edge sheet Kael --xp 1 --boons 2
        edge xp gain Kael 2
        edge boon convert Kael
        edge talent add Kael "Caster's Gift" --xp 2
    """)
    assert kael("xp", "xp_unspent") == (4, 2)


def test_downtime_days_run_one_after_another(game):
    game.run("edge xp gain Kael 20\nedge raise Kael body\nedge raise Kael melee\ntime advance 6d")
    assert [due["text"] for due in game.due()] == ["Downtime for Melee 3 ends"]
    game.do("time advance 1d")
    assert game.due() == []


def test_rush_starts_a_haste_clock_instead(game, kael):
    game.run("edge xp gain Kael 6\nedge raise Kael melee --rush")
    assert game.show("Kael")["clocks"]["Haste: Melee 3"]["segments"] == 4
    assert (kael("skills.melee"), game.due()) == (3, [])


def test_ratings_stop_at_five(game):
    game.do("edge sheet Kael --skill melee=5 --xp 99")
    assert game.refused("edge raise Kael melee").rule == "edge.top-rating"


def test_tier_edges(game, kael):
    for xp, tier in {40: 1, 41: 2, 90: 2, 91: 3, 150: 3, 151: 4, 220: 4, 221: 5}.items():
        game.do(f"edge sheet Kael --xp {xp}")
        assert kael("tier") == tier


def test_the_starting_build(game, kael):
    game.run("edge sheet Vessa --skill melee=2 --complications 1\nedge talent add Vessa Codex --free")
    assert not game.do("edge build Vessa")["warnings"]
    assert (game.value("Vessa", "edge.xp"), game.value("Vessa", "edge.xp_unspent")) == (32, 32 - 15 - 6 - 4)
    assert game.refused("edge build Vessa").rule == "edge.built"
    assert "24 over" in game.do("edge build Kael")["warnings"][0]


def test_uses_come_back_when_their_period_ends(game, kael):
    game.run("""
        edge talent add Kael Parry --free --uses 1
        edge item add Kael Flask --uses 1 --per session
        session start
        edge use Kael Parry
        edge use Kael Flask
        scene end
        edge use Kael Parry
    """)
    assert game.refused("edge use Kael Flask").rule == "edge.uses"
    game.do("session end")
    assert kael("talents.Parry.uses_left", "items.Flask.uses_left") == (1, 1)


@pytest.mark.parametrize(
    ("size", "option", "xp"),
    [("minor", "", 2), ("standard", "", 3), ("major", "", 4), ("major", "--intensive", 1)],
)
def test_upkeep_is_paid_once(game, kael, size, option, xp):
    game.run(f"edge xp gain Kael {xp}\nedge asset add Kael Inn --size {size} --free\nedge downtime start")
    game.do(f"edge upkeep Kael Inn {option}")
    assert game.refused("edge upkeep Kael Inn").rule == "edge.upkeep-not-due"
    game.do("edge downtime end")
    assert kael("xp_unspent", "assets.Inn.state") == (0, "Maintained")


def test_unpaid_holdings_decay_twice(game, kael):
    game.run("edge asset add Kael Inn --free\nedge follower add Kael Pell --free")
    for states in [("Neglected", "Wary"), ("Compromised", "Seized"), ("Compromised", "Seized")]:
        game.run("edge downtime start\nedge downtime end")
        assert kael("assets.Inn.state", "followers.Pell.state") == states


def test_the_end_of_downtime_says_what_is_unfinished(game):
    game.run("""
        edge sheet Kael --skill melee=4 --xp 30
        edge downtime start
        edge raise Kael melee
        edge asset add Kael Hideout --secret
        time advance 2d
    """)
    (warning,) = game.do("edge downtime end")["warnings"]
    assert "Melee 5 is unfinished, with 3 days to go" in warning
    game.run("edge downtime start\ntime advance 3d")
    assert not game.do("edge downtime end")["warnings"]


def test_what_takes_downtime_is_refused_in_a_scene(game):
    game.run("""
        edge sheet Kael --xp 90 --boons 2 --obligation Mab=1
        edge symbol add Kael Mab --free
        edge state Kael Mab compromised
        session start
        edge raise Kael craft --rush
    """)
    lines = [
        "repair Kael Mab --result pool=miss",
        "repair Kael Mab --pay",
        "corruption cleanse Kael contrition",
    ]
    lines += ["obligation serve Kael Mab", "boon convert Kael", "raise Kael melee", "talent add Kael Codex"]
    assert {game.refused(f"edge {line}").rule for line in lines} == {"edge.needs-downtime"}
    game.do("edge downtime start")
    assert all(game.do(f"edge {line}")["entry"] for line in lines)


def test_an_award_and_an_arcs_end_reach_every_group(game, kael):
    game.run("""
        edge talent add Kael Codex --free
        edge talent add Kael Familiar --replaces Codex
        party split north Kael
        edge xp award 8 --group main
        edge arc end --group main
        edge xp award 1 --absent Kael
    """)
    assert (kael("xp"), game.value("Vessa", "edge.xp")) == (8, 9)
    game.do("edge talent add Kael Codex --replaces Familiar")
