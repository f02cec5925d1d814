"""The world, when its past is changed."""

from tests.support import play


def holders(game, item):
    return {each["holder"]: each["count"] for each in game.show(item)["holders"]}


def test_an_item_is_one_whichever_entry_first_adds_it(game):
    note = game.do("note Barbed --about Arrows")["entry"]
    game.do("item add Arrows --count 3 --before 9")
    assert holders(game, "Arrows") == {"party": 3, "Bran": 20} and note in game.show("Arrows")["mentions"]
    game.do("item give Arrows Maude --from Bran"), game.do(f"void {note + 1}")
    assert holders(game, "Arrows") == {"Maude": 20} and note in game.show("Arrows")["mentions"]
    assert game.ask("audit")["ok"]


def test_the_coins_outlast_the_first_sum():
    game = play("init Test --game harn\npurse gain party 1s\npurse gain party 2s")
    assert game.do("void 2")["differences"] == [] and game.state.coins["s"] == 12


def test_a_script_that_gains_a_line_keeps_each_name_with_its_entry(game, tmp_path):
    (script := tmp_path / "evening.play").write_text("place add Inn\nnote Evening")
    game.do(f"run {script}"), game.do("tie Bran Inn --as owns")
    script.write_text("place add Town\nplace add Inn --in Town\nnote Evening")
    game.do(f"run {script} --update")
    assert [each["b"] for each in game.show("Bran")["ties"]] == ["Inn"]


def test_a_secret_name_is_not_given_away(game):
    game.run("lore rename Ring Doom --secret\nlore alias Maude Spymaster --secret")
    game.run("item give Ring Bran\nnote '[[Spymaster]] was here' --no-secret")
    assert {"Ring": "Bran"}.items() <= {
        each["name"]: each["holder"] for each in game.ask("item list --player")
    }.items()
    assert "Doom" not in str(game.ask("log --player")) and game.ask("show Maude --player")["mentions"] == []


def test_a_group_cannot_take_what_another_finds_later(game):
    game.run("party split north Bran\nparty switch north\ntime advance 5d\nitem add Gem\nparty switch main")
    assert game.refused("item give Gem Maude").rule == "core.not-yet"


def test_a_theft_that_is_made_secret_afterwards_does_not_show_in_the_next_move(game):
    theft = game.do("item give Ring Odo")["entry"]
    game.do("item give Ring Maude"), game.do(f"amend {theft} --secret --keep")
    assert game.ask("show Odo --player")["mentions"] == []
