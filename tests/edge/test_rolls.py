from fractions import Fraction

import pytest


@pytest.mark.parametrize(
    ("dice", "dv", "successes", "story_beats", "outcome", "boons"),
    [
        pytest.param("8,6,3,1", 2, 2, 1, "cost", 0, id="14 lockpick"),
        pytest.param("10,9,7,6,3,1", 3, 5, 1, "cost", 0, id="14 Thane, which the book calls clean"),
        pytest.param("10,8,5,4,1", 4, 3, 1, "partial", 1, id="14 tags, which the book counts as 4"),
        pytest.param("10,8,5,4,1,1", 2, 3, 2, "cost", 0, id="20.9 lockpick, with the 10 as two"),
        pytest.param("7,6,6,2,1", 2, 3, 1, "cost", 0, id="20.9 captain"),
        pytest.param("9,7,5,2,1", 2, 2, 1, "cost", 0, id="33.10, which the book counts as 3"),
        pytest.param("9,7,5,3,1,1", 2, 2, 2, "cost", 0, id="43.4"),
        pytest.param("6,6", 2, 2, 0, "clean", 0, id="clean"),
        pytest.param("5,1", 2, 0, 1, "miss", 2, id="miss"),
    ],
)
def test_worked_examples(game, kael, beats, dice, dv, successes, story_beats, outcome, boons):
    entry = game.do(f"edge roll Kael wits craft --pool {dice.count(',') + 1} --dv {dv} --dice {dice}")
    assert (entry["successes"], entry["story_beats"], entry["outcome"]) == (successes, story_beats, outcome)
    assert (kael("boons"), beats()) == (boons, story_beats)


def test_intricate_rerolls_keep_their_story_beats(game):
    entry = game.do(
        'edge roll Kael body melee --mod 2 --description intricate --dice "pool=9,8,5,4,3,1,1 ones=6,2"'
    )
    assert (entry["successes"], entry["story_beats"]) == (3, 2)


def test_rerolls_come_in_order_and_every_one_counts(game, kael):
    game.do("edge boon gain Kael 2")
    dice = "pool=1,1,4,7 ones=1 position=6 boon=1,10"
    entry = game.do(f'edge roll Kael wits craft --description detailed --position dominant --dice "{dice}"')
    assert (entry["successes"], entry["story_beats"], kael("boons")) == (4, 4, 0)


@pytest.mark.parametrize(
    ("options", "successes"),
    [
        ('--position desperate --dice "pool=10,9,6,2 position=3"', 3),
        ("--position desperate --dice pool=10,5,4,2", 2),
        ("--position dominant --dice pool=9,8,7,6", 4),
        ("--position dominant --decline --dice pool=9,8,7,2", 3),
        ("--mod 8 --dice pool=6,2,2,2,2,2,2,2,2,2", 3),
        ("--mod -9 --dice pool=6", 1),
        ("--assist 5 --dice pool=6,2,2,2,2,2,2", 1),
    ],
)
def test_pool_and_position(game, options, successes):
    assert game.do(f"edge roll Kael wits craft {options}")["successes"] == successes


@pytest.mark.parametrize(
    ("sheet", "options", "dice", "position"),
    [
        ("--fatigue 1", "--position dominant", 4, "controlled"),
        ("--fatigue 2", "--position dominant", 4, "desperate"),
        ("--fatigue 2", "", 3, "desperate"),
        ("--fatigue 2", "--position desperate", 2, "desperate"),
        ("--fatigue 2", "--pool 6", 6, "desperate"),
        ("--fatigue 1", "--improve", 4, "controlled"),
        ("--harm 1", "", 4, "controlled"),
        ("--harm 1", "--hurt", 3, "controlled"),
        ("--harm 2", "", 3, "controlled"),
        ("--harm 2", "--no-hurt", 4, "controlled"),
    ],
)
def test_fatigue_and_harm_change_the_roll(game, sheet, options, dice, position):
    game.do(f"edge sheet Kael {sheet}")
    data = game.ask(f"edge odds Kael wits craft {options}")
    assert (data["dice"], data["position"]) == (dice, position)


def test_ratings_never_entered_are_announced(game):
    working = " ".join(game.do("edge roll Vessa wits lore --dice 7")["working"])
    assert "Wits is not on the sheet, so it is 1" in working
    assert "Lore is not on the sheet, so it is 0" in working


def test_a_boon_reroll_needs_a_boon(game):
    assert game.refused('edge roll Kael wits craft --dice "pool=2,2,2,2 boon=7"').rule == "edge.boons-held"


def test_chosen_boons_are_spent_only_while_short(game, kael):
    game.do("edge boon gain Kael 2")
    game.do("edge roll Kael wits craft --dice 7,7,7,2 --choose boon=2")
    assert kael("boons") == 2
    game.do("edge roll Kael wits craft --dv 9 --trivial --dice 2,2,2,2 --choose boon=2 --roll-rest")
    assert kael("boons") == 0


def test_promotion_costs_two_story_beats_and_earns_no_boon(game, kael, beats):
    assert game.do("edge roll Kael wits craft --dv 4 --promote --dice 8,7,6,2")["outcome"] == "cost"
    assert (beats(), kael("boons")) == (2, 0)


def test_a_critical_needs_a_success(game):
    assert game.do("edge roll Kael wits craft --dice 10,10,2,2")["critical"] == "Exceptional"
    assert game.do("edge roll Kael wits craft --dice 10,2,2,2")["critical"] is None


def test_a_roll_known_only_by_its_result(game, kael, beats):
    entry = game.do("edge roll Kael wits craft --position desperate --result pool=partial")
    assert (entry["successes"], kael("boons"), beats()) == (None, 1, 0)
    game.do("edge roll Kael wits craft --result pool=cost")
    assert beats() == 1
    assert game.do("edge roll Kael wits craft --result pool=3 --result beats=2")["outcome"] == "cost"
    game.rejected("edge roll Kael wits craft --result pool=clean --result beats=1")


@pytest.mark.parametrize(("defence", "winner"), [("8,7,1", "Vessa"), ("8,2,1", "Kael")])
def test_a_tied_contest_goes_to_the_defender(game, beats, defence, winner):
    entry = game.do(f'edge contest Kael body melee Vessa --dice "pool=9,6,3,2,1 defender={defence}"')
    assert (entry["winner"], entry["successes"], beats()) == (winner, 2, 2)


@pytest.mark.parametrize(
    ("options", "hundredths"),
    [
        ("--pool 1 --dv 2", [10, 0, 40, 50]),
        ("--pool 2 --dv 1", [65, 10, 0, 25]),
        ("--pool 1 --dv 1 --position dominant", [70, 5, 0, 25]),
        ("--pool 1 --dv 1 --boons 1", [70, 5, 0, 25]),
        ("--pool 1 --dv 1 --position desperate", [30, 0, 0, 70]),
        ("--pool 1 --dv 1 --description detailed", [50, 5, 0, 45]),
    ],
)
def test_odds_worked_by_hand(game, options, hundredths):
    chances = [chance for _, chance in game.report(f"edge odds Kael wits {options}").chances]
    assert chances == [Fraction(each, 100) for each in hundredths]


def test_odds_count_automatic_successes(game):
    assert dict(game.report("edge odds Kael wits --pool 11 --dv 2").chances)["Partial"] == Fraction(1, 1024)


def test_a_boon_cannot_improve_on_dominant(game, kael):
    line = "edge roll Kael body melee --position dominant --improve --result pool=clean"
    game.do("edge boon gain Kael")
    assert game.refused(line).rule == "edge.position-cap"
    game.run(f"edge fatigue gain Kael\n{line}")
    assert kael("boons") == 0


def test_an_npc_earns_no_boons_and_with_a_pool_needs_no_sheet(game, beats):
    game.run("character add Guard --npc\ncharacter add Thug --npc\nedge sheet Thug --attr body=2")
    for defender in ("Thug", "Guard --defender-pool 2", "Passer-by --defender-pool 2"):
        entry = game.do(f'edge contest Kael body melee {defender} --dice "pool=7,7,7,2,2 defender=2,1"')
        assert entry["winner"] == "Kael" and defender.split()[0] in entry["title"]
    assert (game.value("Thug", "edge.boons"), beats()) == (0, 3)
    assert "no edge sheet" in game.rejected("edge contest Kael body melee Guard").message
    game.rejected("edge contest Kael body melee")


def test_a_forgotten_desperate_reroll_can_be_overruled(game):
    roll = "edge roll Kael wits craft --position desperate --dice pool=8,7,6,2"
    assert "--decline --force" in game.rejected(roll).message
    assert game.refused(f"{roll} --decline").rule == "edge.desperate-reroll"
    assert game.do(f"{roll} --decline --force Forgot")["outcome"] == "clean"


def test_automatic_successes_count_where_the_dice_are_lost(game, kael):
    """Twelve dice are ten and two successes."""
    roll = "edge roll Kael body --pool 12 --result pool="
    assert (game.do(f"{roll}miss")["outcome"], kael("boons")) == ("partial", 1)
    assert game.do(f"{roll}partial --dv 2")["outcome"] == "clean"
    assert [game.do(f"{roll}{given}")["successes"] for given in (1, 5)] == [2, 5]


def test_the_decks_triggers_offer_a_draw(game):
    def offered(line):
        return any("allows a card" in each for each in game.do(line)["working"])

    game.do("edge beats gain 9")
    assert not offered("edge beats spend 1 Noise") and offered("edge beats spend 2 Alarm")
    assert offered("edge roll Kael body --position desperate --result pool=cost")
    game.do("edge deck draw 3")
    assert not offered("edge beats spend 2 Alarm")


def test_a_desperate_die_that_is_given_cannot_be_declined(game):
    rolled = game.do('edge roll Vessa body --position desperate --decline --dice "pool=7,7,7 position=2"')
    assert rolled["successes"] == 2
