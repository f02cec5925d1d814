import pytest

MAST = (
    "harn engrave start Torvald Mast --kind edifice --rune Ship --rune Weapon --craft woodworking --dice 3,4"
)
FATE = "harn fate Bran dodge --test-was F --dice 99"


def test_the_books_close_runecasting(game):
    game.do("harn sheet Bran --attr aura=8")
    cast = game.do("harn runecast Torvald Bran --scale close --dice 62")
    assert (cast["eml"], cast["level"], game.due()[0]["when"]) == (81, "S", "in 7 minutes")
    fate = game.do("harn fate Bran melee --test-was CF --dice 52")
    assert (fate["eml"], fate["outcome"], game.value("Bran", "harn.fp")) == (70, "F", 3)
    assert game.do(FATE)["eml"] == 50


@pytest.mark.parametrize(
    ("scale", "eml", "seconds"), [("close", 81, 420), ("near", 71, 25200), ("distant", 61, 604800)]
)
def test_a_casting_binds_the_reader_for_its_duration_even_if_it_fails(game, scale, eml, seconds):
    assert game.do(f"harn runecast Torvald Bran --scale {scale} --dice 99")["eml"] == eml
    game.do(f"time advance {seconds - 1}s")
    assert game.refused("harn runecast Torvald Bran --scale close").rule == "harn.reader-limit"
    game.do("time advance 1s")
    assert game.do("harn runecast Torvald Bran --scale close --dice 1")["level"] == "S"


def test_a_critical_success_is_a_pool_to_draw_on(game):
    game.do("harn runecast Torvald Bran --scale near --dice 5")
    assert [game.do(f"{FATE} {option}")["eml"] for option in ("", "--rune-bonus 12")] == [60, 72]
    assert game.refused(f"{FATE} --rune-bonus 19").rule == "harn.rune-bonus"
    assert game.do(f"{FATE} --rune-bonus 18")["eml"] == 78


def test_the_first_of_equal_castings_counts_even_once_spent(game):
    game.run(
        "harn runecast Torvald Bran --scale close --dice 1\nharn runecast Orsin Bran --scale near --dice 1"
    )
    assert [game.do(FATE)["eml"], game.do(FATE)["eml"]] == [80, 60]
    game.do("time advance 7m")
    assert game.do(FATE)["eml"] == 80


def test_the_books_mast(game):
    game.do("harn sheet Torvald --skill runecraft=75 --skill woodworking=40 --culture ivinian")
    assert game.do(MAST)["days"] == 22
    game.do("time advance 21d")
    assert game.refused("harn engrave end Mast").rule == "harn.not-due"
    game.do("time advance 1d")
    entry = game.do('harn engrave end Mast --dice "test=61 sr=8"')
    assert (entry["level"], entry["sv"], entry["stars"]) == ("S", 7, 3)
    assert (
        entry["working"][-1]
        == "Mast holds 3 FP for Seamanship, Shipwright and Melee, for those attuned within 75 feet."
    )


@pytest.mark.parametrize(
    ("ml", "dice", "objects"),
    [(70, "100 will=1", 1), (70, "100 will=99 blindness=1", 0), (69, "100 will=1", 0), (69, "99", 1)],
)
def test_an_engraving_needs_sv_five_and_after_a_cf_a_steady_will(game, ml, dice, objects):
    game.do(f"harn sheet Torvald --skill runecraft={ml}")
    game.run(f'{MAST}\ntime advance 22d\nharn engrave end Mast --dice "test={dice}"')
    assert len(game.value("campaign", "harn.rune_objects")) == objects
    assert game.value("campaign", "harn.engravings") == {}


@pytest.mark.parametrize(("kind", "days", "fp"), [("piece", 7, 1), ("device", 12, 3), ("edifice", 17, 5)])
def test_each_kind_has_its_days_and_its_most_fp(game, kind, days, fp):
    game.do("harn sheet Torvald --skill masonry=50")
    assert (
        game.do(f"harn engrave start Torvald It --kind {kind} --rune Wolf --craft masonry --dice 2")["days"]
        == days
    )
    game.run(f'time advance {days}d\nharn engrave end It --dice "test=5 sr=5"')
    assert game.value("campaign", "harn.rune_objects.It.fp") == fp


@pytest.mark.parametrize(
    ("allowed", "more", "rule"),
    [
        ("--kind piece --rune Wolf", "--rune Bear", "harn.rune-count"),
        ("--kind device --rune Wolf --rune Bear --rune Ice", "--rune Clan", "harn.rune-count"),
        ("--kind device --rune Ice", "--rune Maker", "harn.kinstones"),
        ("--kind device --rune Ice --pounds 35", "--pounds 36", "harn.device-weight"),
    ],
)
def test_limits_of_a_design(game, allowed, more, rule):
    start = "harn engrave start Torvald It --craft masonry"
    too_much = allowed.removesuffix(" --pounds 35")
    assert game.refused(f"{start} {too_much} {more}").rule == rule
    game.do(f"{start} {allowed}")
    assert game.refused(MAST).rule == "harn.engraving"


def test_a_crafter_keeps_to_their_own_kinstones(game):
    game.do("harn sheet Torvald --culture kuzhan")
    assert game.refused(MAST).rule == "harn.kinstones"


def test_a_shocked_crafter_does_not_hold_up_the_clock(game):
    game.run(f"{MAST}\nharn sheet Torvald --aural-shock 99\ntime advance 22d --roll")
    assert game.value("campaign", "harn.engravings.Mast.ready") == "2 Nolus 720"


def test_starting_objects_hold_half_the_index(game):
    add = "harn object add {} --kind device --rune Wolf --crafter Torvald --starting --fp {}"
    game.do(add.format("Knife", 2))
    assert game.refused(add.format("Horn", 2)).rule == "harn.starting-objects"
    game.do(add.format("Horn", 1))
    game.do("harn sheet Bran --skill runecraft=49")
    assert game.refused(add.replace("Torvald", "Bran").format("Cup", 1)).rule == "harn.starting-objects"


def test_an_object_serves_the_attuned_on_its_runes_tests_until_spent(game):
    game.run("harn fp spend Bran 4\nharn object add Axe --kind device --rune Weapon --fp 2 --crafter Torvald")
    fate = "harn fate Bran melee --test-was F --object axe --dice 11"
    assert game.refused(fate).rule == "harn.not-attuned"
    game.run("harn object attune Ylsa Axe\nharn object attune Bran Axe")
    assert game.value("campaign", "harn.rune_objects.Axe.attuned") == ["Torvald", "Bran"]
    assert game.refused(fate.replace("melee", "dodge")).rule == "harn.rune-power"
    game.run(f"{fate}\n{fate}")
    assert game.value("campaign", "harn.rune_objects") == {}


def test_players_do_not_see_a_secret_characters_attunement(game):
    game.run(
        "character add Zorn --npc --secret\n"
        "harn object add Mast --kind edifice --rune Ship --attune Bran\nharn object attune Zorn Mast"
    )
    assert game.value("campaign", "harn.rune_objects.Mast.attuned") == ["Bran", "Zorn"]
    assert game.value("campaign", "harn.rune_objects.Mast.attuned", player=True) == ["Bran"]


def test_a_retired_crafter_owes_no_engraving_roll(game):
    game.do("harn engrave start Torvald Haft --kind piece --rune Weapon --craft woodworking --dice 1")
    assert ["Engraving Roll" in due["text"] for due in game.due()] == [True]
    game.do("character retire Torvald")
    assert game.due() == []
