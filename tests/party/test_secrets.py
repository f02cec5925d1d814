"""Who knows what."""

import json

import pytest

from ledger import BadInput
from tests.party.test_groups import APART, ROADS
from tests.support import play

START = """
init A --game harn --game edge --game kismet --game magic --game guardians
character add Bran
edge sheet Bran
character add Sefa
"""


def told(game, *questions, **viewer):
    return json.dumps([game.ask(each, **viewer) for each in questions or ("log", "show", "export")])


def numbers(game, **viewer):
    return [each["entry"] for each in game.ask("log", **viewer)]


def test_an_entry_that_names_a_secret_character_is_hidden():
    game = play(START + "character add Zed --secret\nedge sheet Zed\nedge bond add Bran Zed")
    assert "Zed" in told(game) and "Zed" not in told(game, player=True) + told(game, seen_by="Bran")
    game.do("reveal 5")
    assert "Bran has a Bond with Zed" in told(game, player=True)


def test_a_secret_name_leaves_the_old_one_in_use():
    game = play(START + "character add Stranger --npc\ncharacter rename Stranger Duke --known-to Sefa")
    names = [
        [each["name"] for each in game.ask("character list", **viewer)][-1]
        for viewer in ({"player": True}, {"seen_by": "Bran"}, {"seen_by": "Sefa"}, {})
    ]
    assert names == ["Stranger", "Stranger", "Duke", "Duke"]


def test_what_was_ever_made_secret_is_hidden_in_earlier_journals():
    game = play(START + "note plot")
    game.do("amend 5 --secret")
    game.do("void 5")
    assert "plot" in told(game, "log --as-recorded 5")
    assert "plot" not in told(game, "log --as-recorded 5", player=True)


def test_a_public_thing_may_share_a_secret_ones_name():
    game = play(START + "clock add Debt 4 --secret\ncounter add Debt 3 --of Bran")
    assert game.value("Bran", "counters.Debt", player=True) == 3


@pytest.mark.parametrize("line", ["amend 5 --no-secret", "reveal 5"])
def test_a_revealed_clock_comes_with_its_ticks(line):
    game = play(START + "clock add Doom 4 --secret\nclock tick Doom\nclock tick Doom")
    assert game.show(player=True)["clocks"] == {}
    game.do(line)
    assert game.show(player=True)["clocks"] == game.show()["clocks"]
    assert {5, 6, 7} <= set(numbers(game, player=True))


def test_a_reveal_is_dated():
    game = play(
        START + "note Forged --secret\ntime advance 1d\nreveal 5 --to Sefa\ntime advance 1d\nreveal 5"
    )
    knows = [
        [
            5 in numbers(game, as_of=f"entry:{entry}", **viewer)
            for viewer in ({"seen_by": "Sefa"}, {"seen_by": "Bran"}, {"player": True})
        ]
        for entry in (6, 7, 9)
    ]
    assert knows == [[False, False, False], [True, False, False], [True, True, True]]
    assert 7 not in numbers(game, seen_by="Bran")


def test_a_reveal_cannot_come_before_its_entry():
    game = play(START + "note Early\nnote Forged --secret")
    assert "before it happens" in str(game.rejected("reveal 6 --before 5"))


def test_an_exported_reveal_of_a_voided_entry_gives_no_other_away():
    game = play(START + "note One --secret\nnote Two --secret\nreveal 5")
    game.do("void 5")
    assert "Two" not in told(play(game.ask("export --format play")["text"]), player=True)


def test_a_secret_pc_hides_only_their_own_roll_at_a_sessions_end():
    game = play(
        "init A --game harn\ncharacter add Bran\ncharacter add Zed --secret\nharn sheet Bran --fp 1\nharn sheet Zed --fp 1"
    )
    game.run('session start\nsession end --dice "Bran=9 Zed=8"')
    ended = game.ask("log", player=True)[-1]
    assert (
        [each["label"] for each in ended["dice"]]
        == [each["character"] for each in ended["changes"]]
        == ["Bran"]
    )
    assert "Zed" not in json.dumps(ended)


def test_the_gms_views_mark_each_secret_and_who_knows_it(campaign, tmp_path):
    script = "session start\nnote Forged --known-to Sefa\nclock add Doom 4 --secret\n"
    script += "timer add Raid --every 3d --known-to Bran"
    play(START + script).save_as(tmp_path / "a.db")
    assert "Forged (secret, known to Sefa)" in campaign("recap").out
    assert "0/4  (secret)" in campaign("show").out
    assert "(secret, known to Bran)" in campaign("due").out
    assert "Forged  (secret, known to Sefa)" in campaign("log").out


def test_an_exported_script_gives_the_same_player_view():
    game = play(START + "clock add Doom 4 --secret\ncounter add Doom 3 --no-secret\nclock tick Doom")
    copy = play(game.ask("export --format play")["text"])
    assert (
        copy.show(player=True) == game.show(player=True)
        and copy.value("campaign", "counters.Doom", player=True) == 3
    )
    assert numbers(copy, player=True) == numbers(game, player=True) == [1, 2, 3, 4, 6]


def test_a_secret_split_warns_that_the_groups_name_is_public():
    assert "called thieves" in play(START).do("party split thieves Bran --secret")["warnings"][0]


def test_players_may_list_the_house_rules():
    game = play(START)
    assert game.ask("rules list", player=True) == game.ask("rules list")


def test_a_gm_note_is_hidden_and_its_entry_is_not():
    game = play(ROADS)
    assert "out of the way" in told(game, "log 16") and game.ask("search way")
    for viewer in ({"player": True}, {"seen_by": "Bran"}):
        assert "baron's letter" in told(game, **viewer) and "out of the way" not in told(game, **viewer)
        assert [each["entry"] for each in game.ask("search wants", **viewer)] == []


def test_a_character_hears_of_another_group_when_they_meet():
    apart, met = play(APART), play(ROADS)
    north, main = {21, 22, 25, 26, 27}, {28, 29, 30, 32, 33}
    assert set(numbers(apart, seen_by="Sefa")) & (north | main) == main
    assert set(numbers(apart, seen_by="Bran")) & (north | main) == north
    assert set(numbers(met, seen_by="Sefa")) >= north | main <= set(numbers(apart, player=True))
    apart.do("reveal 25 --to Sefa")
    assert 25 in numbers(apart, seen_by="Sefa") and 25 not in numbers(apart, seen_by="Odo")


def test_a_session_that_began_together_ends_for_both_groups():
    game = play(APART)
    assert 20 in numbers(game, seen_by="Maude") and 20 in numbers(game, seen_by="Sefa")


def test_maude_has_her_own_secrets_and_the_bribe_is_in_nobody_elses_recap():
    game = play(APART)
    assert {23, 24} <= set(numbers(game, seen_by="Maude"))
    paid = [
        [
            each["path"]
            for each in game.ask("recap 2", **viewer)["changes"]
            if each["path"] == "counters.pence"
        ]
        for viewer in ({"seen_by": "Maude"}, {"seen_by": "Bran"}, {"player": True})
    ]
    assert paid == [["counters.pence"], [], []]


def test_other_sheets_are_shown_only_under_a_house_rule():
    game = play(APART)
    assert "harn" not in game.show("Maude", seen_by="Bran")
    with pytest.raises(BadInput, match="cannot see Maude's sheet"):
        game.ask("harn almanac Maude", seen_by="Bran")
    game.do("rules set core.other-sheets all --before 15")
    assert game.value("Maude", "harn.skills.Awareness", seen_by="Bran") == 61
    assert "harn" not in game.show("Sefa", seen_by="Bran")


def test_one_command_writes_a_handout_for_each_pc(campaign, tmp_path):
    play(APART).save_as(tmp_path / "a.db")
    written = campaign("handouts table --json").json["handouts"]
    pages = {name: (tmp_path / path).read_text("utf-8") for name, path in written.items()}
    found = {
        name: [word in page for word in ("letter sends", "is forged", "steward", "patience")]
        for name, page in pages.items()
    }
    assert found == {
        "Bran": [True, False, False, False],
        "Maude": [True, True, False, False],
        "Sefa": [True, False, True, False],
        "Odo": [True, False, True, False],
    }


def test_an_unknown_viewer_is_rejected(campaign, tmp_path):
    play(APART).save_as(tmp_path / "a.db")
    assert "Did you mean Maude" in campaign("log --seen-by Maud3", 2).err
