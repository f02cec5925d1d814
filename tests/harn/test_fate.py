import pytest


@pytest.mark.parametrize(
    ("answers", "outcome", "fp"),
    [
        ("--dice 65", "F", 3),
        ("--dice 61", "F", 4),
        ("--dice 59", "S", 3),
        ("--dice 60", "S", 4),
        ("--dice 60 --choose cs=two", "CS", 3),
        ("--result fate=S", "S", 3),
    ],
)
def test_the_fate_roll_table(game, answers, outcome, fp):
    entry = game.do(f"harn fate Bran dodge --test-was F {answers}")
    assert (entry["eml"], entry["outcome"], game.value("Bran", "harn.fp")) == (60, outcome, fp)


def test_the_books_dodge_wins_the_tie_once_fated(game):
    game.do("harn sheet Bran --sunsign Feneri")
    opposed = game.do('harn opposed Bran dodge Torvald melee --dice "test=55 rival=62"')
    assert (opposed["level"], opposed["winner"], opposed["victory_stars"]) == ("CF", "Torvald", 2)
    fate = game.do("harn fate Bran dodge --dice 15 --choose cs=two")
    assert (fate["eml"], fate["level"], fate["outcome"]) == (60, "CS", "S")
    assert (fate["winner"], fate["victory_stars"], game.value("Bran", "harn.fp")) == ("Bran", 1, 3)


@pytest.mark.parametrize(
    ("dice", "winner", "stars"),
    [
        ("52 rival=51", "Bran", 1),
        ("51 rival=51", "Torvald", 1),
        ("54 rival=100", None, 0),
        ("5 rival=75", "Bran", 3),
    ],
)
def test_opposed_tests(game, dice, winner, stars):
    entry = game.do(f'harn opposed Bran dodge Torvald melee --dice "test={dice}"')
    assert (entry["winner"], entry["victory_stars"]) == (winner, stars)


def test_when_both_sides_are_fated_the_rolls_break_the_tie(game):
    game.run("character add Sefa\nharn sheet Sefa --sunsign Tai --skill melee=40")
    game.do('harn opposed Bran dodge Sefa melee --dice "test=71 rival=62"')
    assert game.do("harn fate Bran dodge --result fate=S")["winner"] == "Bran"
    entry = game.do("harn fate Sefa melee --result fate=S")
    assert (entry["winner"], entry["victory_stars"]) == ("Bran", 1)


def test_levels_above_cs_are_victory_stars(game):
    entry = game.do("harn fate Bran dodge --test-was CS --dice 15 --choose cs=two")
    assert entry["outcome"] == "CS+2"
    assert any("2 victory stars" in line for line in entry["working"])


@pytest.mark.parametrize(("roll", "mended"), [(11, True), (99, False)])
def test_only_a_successful_fate_roll_mends_a_secondary_roll(game, roll, mended):
    game.do('harn test Bran dodge --sr mathematics --dice "test=11 sr=1"')
    working = game.do(f"harn fate Bran dodge --dice {roll}")["working"]
    assert any("Secondary Roll" in line for line in working) == mended


def test_fate_attunement_is_the_highest_index_and_attributes_need_no_sunsign(game):
    game.run(
        "character add Sefa\nharn sheet Sefa --skill astrology=39 --skill prescience=78 --skill trance=90"
    )
    assert game.do("harn fate Sefa agility --test-was F --dice 99")["eml"] == 57
    assert game.do("harn fate Sefa healing --test-was F --dice 99")["eml"] == 57
    assert "sunsign" in str(game.rejected("harn fate Sefa dodge --test-was F"))


@pytest.mark.parametrize(
    ("before", "roll", "rule"),
    [
        ("harn fp spend Bran 4", "Bran dodge", "harn.no-fp"),
        ("harn sheet Bran --aural-shock 1", "Bran dodge", "harn.aural-shock"),
        ("scene end", "Bran aura", "harn.aura-test"),
        ("scene end", "Bran prescience", "harn.aura-test"),
        ("scene end", "Torvald melee", "harn.npc-fate"),
    ],
)
def test_prohibitions(game, before, roll, rule):
    game.do(before)
    assert game.refused(f"harn fate {roll} --test-was F").rule == rule


def test_an_overruled_roll_takes_no_point_that_is_not_there(game):
    game.do("harn fp spend Bran 4")
    assert game.do('harn fate Bran dodge --test-was F --dice 11 --force "A boon"')["outcome"] == "S"
    assert game.value("Bran", "harn.fp") == 0


def test_one_fate_roll_for_each_recorded_test(game):
    assert "--test-was" in str(game.rejected("harn fate Bran dodge"))
    first = game.do("harn test Bran dodge --dice 55")["entry"]
    game.do("harn test Bran dodge --dice 54")
    assert game.do("harn fate Bran dodge --dice 99")["outcome"] == "F"
    assert game.refused("harn fate Bran dodge").rule == "harn.one-fate-roll"
    assert game.do(f"harn fate Bran dodge --test {first} --dice 99")["outcome"] == "CF"


def test_a_test_cannot_be_voided_from_under_its_fate_roll(game):
    game.do("harn test Bran dodge --dice 54")
    test = game.do("harn test Bran dodge --dice 55")["entry"]
    fate = game.do("harn fate Bran dodge --dice 11")["entry"]
    assert f"#{fate}" in str(game.refused(f"void {test}"))


def test_a_pool_serves_at_no_personal_fp(game):
    game.run("harn fp spend Bran 4\nharn pool gain Bran Nagarith 2\nharn pool spend Bran nagarith 1")
    assert '--pool "Nagarith"' in str(game.refused("harn fate Bran dodge --test-was F"))
    game.do("harn fate Bran dodge --test-was F --pool nagarith --dice 11")
    assert game.value("Bran", "harn.pools.Nagarith") == 0
    assert game.refused("harn fate Bran dodge --test-was F --pool Nagarith").rule == "harn.no-fp"


def test_every_bonus_is_gathered_and_itemised(game):
    game.run("""
        harn tarot Torvald Bran --dice "test=11 d12=3 d6=4"
        harn runecast Torvald Bran --scale distant --dice 11
        harn modifier add Bran Harmony --by 10 --for 6h
        harn modifier add Bran Curse --by -5 --group lore
    """)
    entry = game.do("harn fate Bran dodge --test-was F --mod 2 --dice 96")
    assert entry["working"][0] == (
        "Fate 50, Aura 12 +5, Hirin in Combat +5, Knight of Flames +4, Runecasting +20, Harmony +10, "
        "modifier +2: EML 95 (limited from 96). Rolled 96: F."
    )
    game.do("time advance 6h")
    assert game.do("harn fate Bran law --test-was F --dice 96")["eml"] == 50 + 5 + 5 - 5
    game.do("harn modifier remove Bran curse")
    assert game.value("Bran", "harn.modifiers") == {}


@pytest.mark.parametrize(("sr", "sv"), [("mathematics", 6), ("spirit", 5), ("aura", 5)])
def test_fate_reworks_a_success_value_but_mends_no_sr_of_aura_or_esoterica(game, sr, sv):
    assert game.do(f'harn test Bran dodge --sr {sr} --sv --dice "test=61 sr=10"')["sv"] == 4
    assert game.do("harn fate Bran dodge --dice 11")["sv"] == sv


@pytest.mark.parametrize(("sr", "index"), [("aura", 6), ("Melee (Sword)", 4)])
def test_a_secondary_roll_may_be_of_an_attribute_or_a_familys_skill(game, sr, index):
    game.do("harn sheet Bran --skill melee=45")
    line = f'harn test Bran dodge --sr "{sr}" --sv --dice test=11 --dice sr='
    assert [game.do(f"{line}{roll}")["sv"] for roll in (index, index + 1)] == [6, 5]


@pytest.mark.parametrize("between", ["time advance 20d", "session start"])
def test_improving_an_old_test_brings_a_warning_with_its_date(game, between):
    game.run(f"harn test Bran dodge --dice 91\n{between}")
    entry = game.do("harn fate Bran dodge --dice 11")
    assert entry["outcome"] == "S" and "was made on 10 Kelen 720" in entry["warnings"][0]


def test_improving_the_test_just_made_brings_no_warning(game):
    game.run("session start\nharn test Bran dodge --dice 91")
    assert game.do("harn fate Bran dodge --dice 11")["warnings"] == []


@pytest.mark.parametrize(
    ("rival", "name"), [("", "Rival"), ("--rival-name Gargun", "Gargun"), ("Thug melee", "Thug")]
)
def test_a_rival_with_a_stated_ml_needs_no_sheet(game, rival, name):
    game.do("character add Thug --npc")
    entry = game.do(f'harn opposed Bran dodge {rival} --rival-ml 72 --dice "test=55 rival=62"')
    assert (entry["winner"], entry["victory_stars"]) == (name, 2) and name in entry["title"]
    fated = game.do("harn fate Bran dodge --dice 15 --choose cs=two")
    assert (fated["winner"], fated["victory_stars"]) == ("Bran", 1)
    assert game.state.called("Thug").sheets == {}


@pytest.mark.parametrize(
    ("rest", "remedy"),
    [
        ("", "give --rival-ml"),
        ("Torvald", "Say what Torvald tests"),
        ("Torvald melee --rival-name Gargun", "Leave it out"),
        ("--rival-ml 60 --persuade", "Only a character"),
    ],
)
def test_an_opposed_test_says_what_its_rival_lacks(game, rest, remedy):
    assert remedy in str(game.rejected(f"harn opposed Bran dodge {rest}"))


def test_a_rival_who_is_no_character_keeps_their_name(game):
    game.do('harn opposed Bran dodge --rival-ml 60 --rival-name Brigand --dice "test=95 rival=10"')
    assert game.do("harn fate Bran dodge --result fate=S")["winner"] == "Brigand"
