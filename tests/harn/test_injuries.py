import pytest

ENGRAVING = "harn engrave start Torvald Haft --kind piece --rune Weapon --craft woodworking --dice 1"


def eml(game, line):
    return game.do(f"{line} --dry-run")["eml"]


def test_injuries_add_up_on_the_skills_that_they_impair_until_they_end(game):
    game.run(
        "harn injury add Torvald Gash --impairment 10 --skill melee\n"
        "harn injury add Torvald Bruise --impairment 5 --skill melee --for 2d"
    )
    assert [eml(game, f"harn test Torvald {each}") for each in ("melee", "block", "tarotry")] == [57, 57, 70]
    game.run("time advance 2d\nharn injury add Torvald gash --impairment 5 --skill melee")
    assert game.value("Torvald", "harn.injuries") == {"Gash": 5}
    game.do("harn injury remove Torvald Gash")
    assert eml(game, "harn test Torvald melee") == 72


def test_no_injury_affects_a_fate_roll(game):
    game.do("harn injury add Bran Gash --impairment 10 --skill dodge --skill aura --disabling")
    assert eml(game, "harn fate Bran dodge --test-was F") == 50 + 5 + 5


def test_a_hurt_hand_impairs_engraving_and_not_runecasting(game):
    game.run(f"{ENGRAVING}\ntime advance 6d\nharn injury add Torvald Cut --impairment 10 --hands")
    assert eml(game, "harn engrave end Haft") == 61
    assert eml(game, "harn runecast Torvald Bran --scale near") == 71


@pytest.mark.parametrize(
    ("who", "line"),
    [
        ("Ylsa", "harn astromancy Ylsa Bran"),
        ("Bran", "harn astromancy Ylsa Bran"),
        ("Bran", "harn runecast Torvald Bran --scale near"),
        ("Torvald", "harn tarot Torvald Bran"),
        ("Torvald", "harn incant Torvald"),
        ("Torvald", "harn rite Torvald Bran"),
        ("Torvald", ENGRAVING),
        ("Ylsa", "harn attune Ylsa"),
        ("Ylsa", "harn perceive Ylsa Bran"),
    ],
)
def test_divination_needs_concentration(game, who, line):
    game.do(f"harn injury add {who} Stun --disabling --for 1h")
    assert game.refused(line).rule == "harn.concentration"
    game.run(f"time advance 1h\n{line}")


def test_a_disabled_crafter_does_not_hold_up_the_clock(game):
    game.run(f"{ENGRAVING}\nharn injury add Torvald Skull --disabling\ntime advance 7d --roll")
    assert list(game.value("campaign", "harn.engravings")) == ["Haft"]


def test_players_do_not_see_a_secret_injury(game):
    game.run("harn injury add Bran Venom --impairment 5 --skill dodge --secret\nharn test Bran dodge")
    assert game.value("Bran", "harn.injuries", player=True) == {}
    assert "Venom" not in str(game.campaign.log(player=True))


@pytest.mark.parametrize(
    ("options", "remedy"), [("", "--impairment"), ("--hands", "--impairment"), ("--impairment 5", "--skill")]
)
def test_an_injury_must_do_something(game, options, remedy):
    assert remedy in str(game.rejected(f"harn injury add Bran Gash {options}"))


def test_an_injury_is_in_the_overview_and_in_tonight(game):
    game.do("harn injury add Bran Gash --impairment 10 --skill dodge")
    assert game.line("Bran", "harn", "Injury").headline
    assert "Bran is hurt: Gash (-10 to Dodge)." in game.ask("tonight")["games"]
