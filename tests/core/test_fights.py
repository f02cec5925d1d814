import pytest

from tests.support import play

SHEETS = {"guardians": "--aspect yin", "magic": "--hp 6", "kismet": "--hp 9 --skill brawn=0"}


def table(game):
    cast = ("Ann", "Bo", "Wolf --npc", "Miller --npc")
    return play(
        f"init Test --game {game}\n"
        + "".join(f"character add {each}\n{game} sheet {each.split()[0]} {SHEETS[game]}\n" for each in cast)
    )


def standing(game, viewer=""):
    [fight] = game.ask(f"tonight {viewer}")["fights"]
    return fight["round"], fight["turn"], [each["name"] for each in fight["order"]]


@pytest.mark.parametrize("name", ["guardians", "magic"])
def test_turns_go_round_and_skip_those_who_left(name):
    game = table(name)
    assert game.rejected(f"{name} turn").remedies[0].command == f"{name} round start"
    game.do(f"{name} round start Wolf")
    assert standing(game) == (1, "Ann", ["Ann", "Bo", "Wolf"])
    assert game.do(f"{name} turn Bo")["turn"] == "Ann"
    game.rejected(f"{name} turn Bo")
    game.rejected(f"{name} turn Miller")
    assert game.do(f"{name} turn")["turn"] == "Wolf"
    game.run(f"{name} turn\n{name} turn Ann --leaves")
    assert standing(game)[:2] == (2, "Bo")
    game.run(f"{name} turn\n{name} turn")
    assert standing(game)[:2] == (3, "Bo")
    game.do("time advance 9m")
    assert standing(game)[0] == 3
    game.do("time advance 1m")
    assert standing(game) == (0, None, [])


@pytest.mark.parametrize(
    ("name", "attack"),
    [
        ("guardians", "Ann Wolf --result hit=1 --result damage=minor"),
        ("magic", "Ann d6 --target Wolf --dice 1"),
    ],
)
def test_an_attack_takes_the_turn_and_draws_its_target_in(name, attack):
    game = table(name)
    game.run(f"{name} round start\n{name} attack {attack}")
    assert standing(game) == (1, "Bo", ["Ann", "Bo", "Wolf"])
    game.do(f"{name} battle end")
    game.rejected(f"{name} battle end")


def test_a_kismet_fight_draws_again_for_each_round():
    game = table("kismet")
    game.do('kismet initiative Ann Bo --dice "Ann=3 Bo=20"')
    game.do("kismet initiative Wolf --dice Wolf=11")
    assert standing(game) == (1, "Bo", ["Bo", "Wolf", "Ann"])
    game.run('kismet turn\nkismet turn\nkismet turn --dice "Ann=9 Bo=1 Wolf=2"')
    assert standing(game) == (2, "Ann", ["Ann", "Wolf", "Bo"])
    game.run("kismet initiative Ann --dice Ann=0\nkismet initiative Bo --dice Bo=21")
    assert standing(game)[:2] == (3, "Bo")
    game.do("kismet fight end")
    assert (standing(game), game.value("Wolf", "kismet.initiative")) == ((0, None, []), None)


def test_a_kismet_encounter_keeps_its_own_rounds_and_a_fight_may_break_out_in_it():
    game = table("kismet")
    game.run("""
        kismet encounter start River --tier moderate
        kismet initiative --dice "Ann=3 Bo=20"
        kismet encounter ability Bo Trick
        kismet turn --dice "Ann=9 Bo=1"
    """)
    assert standing(game) == (2, "Ann", ["Ann", "Bo"])
    game.do('kismet initiative Ann Bo Wolf --dice "Ann=4 Bo=5 Wolf=6"')
    assert standing(game) == (1, "Wolf", ["Wolf", "Bo", "Ann"])
    assert game.value("campaign", "kismet.encounters.River.round") == 2


def test_players_do_not_learn_of_a_secret_foe_from_the_turns():
    game = table("magic")
    game.run("""
        character add Ghost --npc --secret
        magic sheet Ghost
        magic round start
        magic attack Ghost d6 --dice 1
        magic turn
        magic turn
        magic turn
        magic turn
    """)
    assert standing(game) == (2, "Ghost", ["Ann", "Bo", "Ghost"])
    assert standing(game, "--player") == (2, None, ["Ann", "Bo"])
    game.do("magic turn")
    assert "Ghost" not in str([game.ask(f"{each} --player") for each in ("log", "show", "tonight")])


def test_each_group_has_its_own_fight():
    game = table("magic")
    game.run("party split north Bo\nparty switch north\nmagic round start Wolf")
    assert standing(game) == (1, "Bo", ["Bo", "Wolf"])
    game.do("party switch main")
    assert standing(game) == (0, None, [])
