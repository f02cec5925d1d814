from tests.moves.corrections import flip


def test_a_roll_that_is_now_partial_is_listed(game):
    """Past ten dice, each further die is a success."""
    roll = "edge roll Kael body melee --dv 2 --trivial --dice pool=6,2,2,2,2,2,2,2,2,2"
    played, now = flip(game, "edge sheet Kael --skill melee=8", roll, "edge sheet Kael --skill melee=7")
    assert (played["outcome"], now["outcome"]) == ("clean", "partial")
    assert "1 success against DV 2: Partial" in now["working"]


def test_a_contest_that_the_defender_now_wins_is_listed(game):
    dice = "pool=6,6,2,2,2 defender=6,2,2,2,2,2,2,2,2,2"
    contest = f'edge contest Kael body melee Vessa --dv 1 --dice "{dice}"'
    played, now = flip(game, "edge sheet Vessa --skill melee=7", contest, "edge sheet Vessa --skill melee=8")
    assert (played["level"], now["level"]) == ("won, defender met the DV", "lost, defender met the DV")
    assert now["working"][-1] == "2 against 2: Vessa wins, as the defender"


def test_a_spell_that_now_lashes_back_is_listed(game):
    rule, cast = "rules set edge.backlash-ones ", "edge cast Kael Burning --push --dv 1 --dice pool=8,1"
    played, now = flip(game, f"{rule}2", cast, f"{rule}1")
    assert (played["backlash"], now["backlash"]) == (None, "minor")


def test_the_working_of_a_later_mark_follows_a_recomputed_story(game):
    first = game.do("edge obligation mark Kael Ik 1")["entry"]
    second = game.do("edge obligation mark Kael Ik 2")
    assert second["working"] == ["Obligation 3 against capacity 5 (Spirit 2 + Presence 3)"]
    game.do(f"void {first} --recompute")
    now = game.ask(f"log {second['entry']}")
    assert now["working"] == ["Obligation 2 against capacity 5 (Spirit 2 + Presence 3)"]
