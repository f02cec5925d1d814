import pytest

from ledger.games.guardians.skills import SKILLS
from ledger.syntax.catalogue import CATALOGUE


def test_meditation(table, chi):
    game = table(magician=3, seer=1, yin=2, yang=0)
    entry = game.do("guardians meditate Mei --dice water-7 --choose yin=1")
    assert (entry["total"], entry["successes"], chi(game)) == (10, 2, (3, 1))
    game.do("guardians meditate Mei --result card=5")
    assert chi(game) == (7, 1)


@pytest.mark.parametrize(
    ("options", "value"),
    [
        ("--dice air-7", 7 + 3),
        ("--dice air-8", 8 + 4),
        ("--mental --physical --mod -2 --dice air-1", 1 + 1 + 2 + 3 - 2),
    ],
)
def test_discipline_bonuses(table, options, value):
    game = table(magician=1, warrior=2, geomancer=3, seer=4)
    assert game.do(f"guardians act Mei 4 {options}")["total"] == value


def test_a_contest_with_anticipation_and_precognition(table, chi):
    game = table(seer=3, yin=1, yang=2)
    entry = game.do(
        "guardians act Mei 2 --against Bandit --anticipation Mei --precognition Mei "
        "--dice 'card=air-1 opposing=air-3'"
    )
    assert (entry["total"], entry["difficulty"], entry["successes"], chi(game)) == (10, 5, 2, (0, 0))


@pytest.mark.parametrize(("yin", "left", "outcome"), [(6, 0, "success"), (5, 3, "failure")])
def test_dispel_charges_again_for_each_shared_element(table, chi, yin, left, outcome):
    game = table(magician=4, yin=yin, yang=0)
    game.do("guardians sheet Bandit --level magician=3 --yin 1")
    entry = game.do(
        "guardians use Mei iron-will --against Bandit --dispel --dice 'card=primal-7 opposing=earth-4'"
    )
    assert (entry["outcome"], chi(game)[0], chi(game, "Bandit")[0]) == (outcome, left, 0)


def test_focus_is_limited_by_level_and_spent_by_the_next_action(table):
    game = table(warrior=2, yang=4)
    game.run("guardians focus Mei\nguardians focus Mei")
    assert game.refused("guardians focus Mei").rule == "guardians.focus"
    assert game.do("guardians act Mei 4 --dice air-1")["total"] == 5
    assert game.do("guardians act Mei 4 --dice fire-1")["total"] == 1


@pytest.mark.parametrize(("aspect", "held"), [("yin", (3, 1)), ("yang", (2, 2))])
def test_channel_discounts_the_aspect_chosen(table, chi, aspect, held):
    game = table(magician=4, yin=4, yang=2)
    game.do("guardians channel Mei --dice air-1")
    game.do(f"guardians use Mei quick-force-of-will --pay {aspect}")
    assert (chi(game), game.value("Mei", "guardians.channel")) == (held, 0)


def test_projection_costs_one_yin_more_than_is_sent(table, chi):
    game = table(magician=2, yin=4, yang=1)
    game.do("guardians chi spend Bandit yang 2")
    assert game.refused("guardians project Mei Bandit --yin 3").rule == "guardians.projection"
    game.do("guardians project Mei Bandit --yin 1 --yang 1")
    assert (chi(game), chi(game, "Bandit")) == ((2, 0), (1, 1))


@pytest.mark.parametrize(
    ("skill", "held"),
    [
        ("Serendipity", (9, 10)),
        ("Quick serendipity", (9, 9)),
        ("Fortune", (8, 10)),
        ("Quick fortune", (8, 9)),
        ("Sight", (10, 9)),
        ("Prophecy", (10, 8)),
        ("Quick prophecy", (9, 8)),
    ],
)
def test_a_narrative_skill_pays_its_cost(table, chi, skill, held):
    game = table(geomancer=5, seer=5, yin=10, yang=10)
    game.do(f"guardians use Mei '{skill}' 'A ladder stands by the wall'")
    assert chi(game) == held


def test_a_skill_needs_its_level_and_its_whole_cost(table):
    game = table(magician=3, yang=0)
    assert game.refused("guardians use Mei iron-will").rule == "guardians.level"
    assert game.refused("guardians use Mei quick-force-of-will").rule == "guardians.chi"
    assert "guardians luck" in str(game.rejected("guardians use Mei luck"))


def test_every_skill_names_a_real_command():
    for skill in SKILLS.values():
        command, _, flag = skill.command.partition(" --")
        assert (flag or "who") in CATALOGUE.named(f"guardians {command}").model_fields


def test_only_the_best_enhancement_counts_and_each_runs_out(table):
    game = table(magician=4, warrior=2, yin=6, yang=2)
    game.run("guardians use Mei feat --enhance evasion\ntime advance 2m")
    game.do("guardians use Mei iron-will --enhance evasion --target Mei --target Bandit")
    assert [game.value(name, "guardians.evasion") for name in ("Mei", "Bandit")] == [7, 6]
    assert len(game.due()) == 3
    game.do("time advance 3m")
    assert game.value("Mei", "guardians.evasion") == 6
    game.run("guardians round start\nguardians battle end")
    assert game.value("Mei", "guardians.evasion") == 4
    assert game.refused("guardians use Mei feat --enhance hit --target Bandit").rule == "guardians.self-only"


def test_a_failed_effect_is_still_paid_for(table, chi):
    game = table(magician=2)
    game.do("guardians use Mei force-of-will --enhance speed --difficulty 9 --dice air-1")
    assert (game.value("Mei", "guardians.speed"), chi(game)) == (2, (4, 0))
