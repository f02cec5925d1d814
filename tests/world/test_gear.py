"""A game's own gear is listed and handed over as any item is."""

import pytest

from tests import random_play
from tests.support import play

GEAR = {
    "edge": ("edge item add {} Kit --armor medium --free", "possessions"),
    "kismet": ("kismet item add {} Kit --encumbrance 3", "items"),
    "magic": ("magic item add {} Kit --kind wand --power 2", "items"),
    "guardians": ("guardians item add {} Kit --kind carried --charges 4", "items"),
}


def party(name):
    game = play(random_play.setup([name]) + "\nplace add Cave")
    return game, *(each["name"] for each in game.ask("character list") if not each["npc"])


def kit(game, who, name):
    record = getattr(game.state.called(who).sheets[name], GEAR[name][1]).get("Kit")
    return record and record.model_dump(exclude={"origin", "held", "ready"})


@pytest.mark.parametrize("name", GEAR)
def test_it_keeps_its_rules_through_a_stash_and_a_theft(name):
    game, one, other, *_ = party(name)
    game.do(GEAR[name][0].format(one))
    rules = kit(game, one, name)
    assert {"name": "Kit", "holder": one, "count": 1, "game": name}.items() <= next(
        each for each in game.ask("item list") if each["name"] == "Kit"
    ).items()
    game.do("item give kit Cave --secret")
    assert [each["name"] for each in game.ask("item list --of Cave")] == ["Kit"] and not kit(game, one, name)
    assert [each["holder"] for each in game.show("Kit", player=True)["holders"]] == [one]
    game.do(f"item give Kit {other} --no-secret")
    assert kit(game, other, name) == rules
    assert [each["holder"] for each in game.show("Kit", player=True)["holders"]] == [other]
    assert len(game.show("Kit")["story"]) == 3
    game.run("rename Kit Caboodle\nitem lose Caboodle")
    assert "Caboodle" not in str(game.ask("item list --all")) and game.ask("audit")["ok"]


def test_a_stack_is_shared_and_the_games_rules_are_heard():
    game, one, other, *_ = party("kismet")
    game.do(f"kismet item add {one} Anvil --encumbrance 50 --count 3")
    assert "Speed 0" in game.do(f"item give Anvil {other} --count 2")["warnings"][0]
    assert [(each["holder"], each["count"]) for each in game.show("Anvil")["holders"]] == [
        (one, 1),
        (other, 2),
    ]
    game, one, other, *_ = party("magic")
    game.do(f"magic item add {one} Cart --slots 50 --force Test")
    assert game.refused(f"item give Cart {other}").rule == "magic.no-room"
