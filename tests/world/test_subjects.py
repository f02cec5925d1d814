import pytest

from tests.support import play


def ties(game, name, **viewpoint):
    return [
        (each["a"], each["verb"], each["b"])
        for each in game.show(name, **viewpoint)["ties"]
        if each["current"]
    ]


@pytest.mark.parametrize("name", ["Odo", "odo the ferryman", "Old Oar", "ferryman"])
def test_a_subject_answers_to_an_alias_or_to_words_that_only_its_name_has(game, name):
    assert game.do(f"note Seen --about '{name}'")["characters"] == ["Odo the Ferryman"]
    assert game.do(f"counter add oars --of '{name}'")["characters"] == ["Odo the Ferryman"]


def test_words_that_two_names_have_mean_neither(game):
    game.do("character add 'Odo the Younger' --npc")
    assert 'called "Odo"' in str(game.rejected("note Seen --about Odo"))


def test_a_tie_has_a_beginning_and_an_end(game):
    game.run("""
        time set 10
        tie Bran Hand --as "Member Of" --since -300
        tie Bran Maude --as owes --until 20
        untie Hand Bran --on 30
    """)
    member, owes = ("Bran", "member of", "The Red Hand"), ("Bran", "owes", "Maude")
    assert [ties(game, "Bran", as_of=day) for day in ("9", "19", "20", "30")] == [
        [],
        [member, owes],
        [member],
        [],
    ]
    assert game.show("Hand")["ties"][0]["since"] == "Day -300"


def test_nothing_is_in_two_places_or_within_itself(game):
    game.run("place add Crypt --in Mill\ntie Odo Aleath --as in\ntie Odo Crypt --as in")
    assert game.show("Odo")["where"] == ["Crypt", "The Old Mill", "Aleath"]
    assert ties(game, "Odo") == [("Odo the Ferryman", "in", "Crypt")]
    assert "Crypt is in The Old Mill, which is in Aleath" in str(game.rejected("tie Aleath Crypt --as in"))
    assert "not a place" in str(game.rejected("tie Odo Hand --as in"))


def test_a_viewer_who_missed_a_move_may_believe_in_a_circle(game):
    game.run("untie Mill Aleath --secret\ntie Aleath Mill --as in")
    assert game.show("Mill", player=True)["where"] == ["Aleath", "The Old Mill"]


def test_a_secret_is_known_to_a_factions_members_as_they_were(game):
    game.run("tie Bran Hand --as 'member of'\nnote Eel --known-to Hand\ntie Maude Hand --as 'member of'")
    assert [len(game.ask(f"search eel --seen-by {name}")) for name in ("Bran", "Maude")] == [1, 0]
    game.do("faction add Guild")
    assert "has no members" in str(game.rejected("note Eel --known-to Guild"))


def test_what_names_a_secret_subject_comes_out_with_it(game):
    made = game.do("place add Lair --secret --alias Den")["entry"]
    hidden = [
        "tie Odo Lair --as in",
        "note Damp --about Lair",
        "note 'Off to the den'",
        "place add 'Lair Cellar'",
    ]
    assert [game.do(line)["secret"] for line in hidden] == [True] * 4
    assert "Lair" not in str(
        [game.ask(each, player=True) for each in ("log", "lore list", "show Odo", "tonight")]
    )
    game.do(f"reveal {made}")
    assert game.show("Lair", player=True)["mentions"] == list(range(made, made + 4))
    assert game.show("Lair Cellar", player=True)["kind"] == "place"


def test_making_a_subject_secret_afterwards_hides_what_names_it(game):
    game.run("party go Mill\nnote Burnt --about Mill\namend 6 --secret --keep")
    assert "Mill" not in str(game.ask("log", player=True)) + str(game.ask("tonight", player=True))


def test_ending_a_secret_tie_does_not_give_it_away(game):
    game.do("tie Odo Hand --as 'spies for' --secret")
    assert game.do("untie Odo Hand")["secret"]


def test_a_new_name_may_be_secret_and_the_old_one_still_answers(game):
    game.run("note 'We reach Aleath'\nlore rename Aleath Ashfall --secret")
    assert [game.show("Aleath", player=player)["name"] for player in (False, True)] == ["Ashfall", "Aleath"]
    assert 10 in game.show("Ashfall")["mentions"]
    assert play(game.ask("export --format play")["text"]).show("Ashfall") == game.show("Ashfall")


def test_a_mended_name_stays_as_an_alias_only_if_a_note_uses_it(game):
    game.run("note 'To [[Aleath]]'\nrename Aleath Alath\nrename 'Red Hand' 'Black Hand'")
    assert [game.show(name)["aliases"] for name in ("Alath", "Black Hand")] == [["Aleath"], []]
    assert 10 in game.show("Alath")["mentions"]
    assert game.ask("audit")["differences"] == []


def test_each_group_is_somewhere(game):
    game.run("""
        tie Odo Mill --as in
        party go Aleath
        party split north Bran
        place add Pass --group north
        party go Pass --group north
    """)
    assert [each["place"] for each in game.ask("party list")] == ["Aleath", "Pass"]
    tonight = game.ask("tonight", seen_by="Maude")
    assert (tonight["where"], [each["name"] for each in tonight["here"]]) == (
        ["Aleath"],
        ["Odo the Ferryman"],
    )
    assert "Pass" not in str(game.ask("lore list", seen_by="Maude"))
    game.do("note 'Word of it' --about Pass --group main")
    assert game.show("Pass", seen_by="Maude")["ties"] == []
    game.do("party join north")
    assert game.show("Bran")["where"] == ["Aleath"]


def test_a_place_knows_whom_the_party_met_there(game):
    game.run("""
        character add Sly --npc
        tie Sly Mill --as in --secret
        tie Odo Mill --as in
        session start
        party go Mill
        character add Wat --npc
        place add Road
        party go Road
        character add Tinker --npc
    """)
    assert game.show("Aleath")["met"] == game.show("Mill")["met"] == ["Odo the Ferryman", "Wat"]
    assert game.show("Road")["met"] == ["Tinker"]


def test_search_finds_a_subject_by_an_alias(game):
    game.do("party go Mill")
    assert game.show("Mill")["mentions"] == [6, 10]
    assert [each["entry"] for each in game.ask("search millhouse")] == [6, 10]
