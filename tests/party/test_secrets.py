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


@pytest.mark.parametrize("table", ["Storm", "Bog"])
def test_a_secret_row_of_a_table_stays_secret_when_it_is_drawn(table):
    game = play(START + f"kismet sheet Bran\nkismet table set {table} 16 Quicksand --half-speed --secret")
    game.do(f"kismet draw Bran --circumstance {table} --dice card=16")
    assert "Quicksand" not in told(game, player=True)
    assert (7 in numbers(game, player=True)) == (table == "Storm")  # that table is the rulebook's
    game.do("reveal 6")
    assert "Quicksand" in told(game, "show Bran", player=True)


def test_a_secret_that_changes_nothing_leaves_what_follows_unmarked(short_blocks):
    game = play(START + "note Plot --secret\n" * 4 + "timer add Dawn --in 1d\nclock add Doom 4 --secret")
    assert [each["known_to"] for each in game.ask("due", player=True)] == [None]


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


@pytest.mark.parametrize(
    "line",
    [
        "party split thieves Bran",
        "time advance 1d",
        "session start",
        "reveal 2",
        "amend 1",
        "purse coins gp=1",
    ],
)
@pytest.mark.parametrize("secrecy", ["--secret", "--known-to Sefa"])
def test_a_secret_that_cannot_be_kept_is_refused(line, secrecy):
    assert "cannot be secret" in str(play(START).rejected(f"{line} {secrecy}"))


def test_a_secret_pc_cannot_split_off_unnoticed():
    assert "Zed is secret" in str(play(START + "character add Zed --secret").rejected("party split far Zed"))


def test_a_secret_change_shows_only_once_it_is_revealed():
    game = play(START + "clock add Alarm 4\npurse gain Bran 50\nclock tick Alarm --secret")
    game.run(
        "purse spend Bran 20 --known-to Bran\nedge sheet Bran --skill melee=3 --secret\nedge sheet Bran --skill melee=+1"
    )

    def known(**viewer):
        bran = game.show("Bran", **viewer)
        return (
            game.show(**viewer)["clocks"]["Alarm"]["filled"],
            bran["purse"],
            bran["edge"]["skills"]["melee"],
        )

    assert [known(), known(player=True), known(seen_by="Bran")] == [(1, 30, 4), (0, 50, 1), (0, 30, 1)]
    game.run("reveal 7\nreveal 8\nreveal 9")
    assert known(player=True) == (1, 30, 4) and known(player=True, as_of="entry:10") == (0, 50, 1)


def test_a_known_spend_of_a_secret_gain_stops_at_zero():
    game = play(
        START
        + "counter add Gold 2\ncounter gain Gold 9 --secret\ncounter spend Gold 5\ncheck campaign counters.Gold 6"
    )
    assert game.value("campaign", "counters.Gold", player=True) == 0
    assert "Check" not in told(game, player=True)


def test_another_groups_doings_wait_until_they_meet():
    game = play(
        START + "counter add Gold 2\ntimer add Ship --in 3d\nparty split north Bran\nparty switch north"
    )
    game.run("timer done Ship\ncounter gain Gold 5\ntime advance 2d\nparty switch main")
    theirs = game.show(seen_by="Sefa")
    assert (theirs["counters"], list(theirs["timers"])) == ({"Gold": 2}, ["Ship"])
    assert "turns to main" not in told(game, seen_by="Bran")
    game.do("party join north")
    assert game.value("campaign", "counters.Gold", seen_by="Sefa") == 7


def test_an_npc_whom_another_group_met_first_is_known_once_met():
    game = play(START + "party split north Bran\ncharacter add Odo --npc --group north")
    assert "Odo" not in told(game, seen_by="Sefa")
    game.do("note Tall --about Odo")
    assert game.ask("log", seen_by="Sefa")[-1]["title"] == "Note on Odo: Tall"


@pytest.mark.parametrize(
    "script",
    [
        "thread open Debt --known-to Sefa\nnote Zork --thread Debt",
        "thread open Debt --secret\nnote Zork\namend 6 --thread Debt",
        "character add Zork --npc --secret\nthread open Plot --about Zork\nnote zork's the killer",
        "character add Zork --npc --secret\ntimer add 'Zork comes' --in 2d",
        "character add Zork --secret\ncounter add Gold --note 'From Zork'",
        "counter add Gold\ncharacter add Zork --secret\namend 5 --note 'From Zork'",
        "character add Zork --secret\nnote It was Zork --before 4",
        "character add Zork --secret\nnote It was Zork\nvoid 5",
        "character add Zork\nnote It was Zork\namend 5 --secret",
        "edge patron add Bran Zork --secret\nedge obligation mark Bran Zork 1\nvoid 5 --keep",
        "edge patron add Bran Zork --secret\nedge obligation mark Bran Zork 1\namend 6 --before 5 --recompute",
        "edge patron add Bran Zork --secret\nedge obligation mark Bran Zork 1 --before 5 --keep",
        "edge patron add Bran Zork --secret\nedge obligation mark Bran Zork 1\namend 5 --with 'note No' --keep",
        "note Harmless --secret\nreveal 5\namend 5 --with 'note Zork --secret'",
    ],
)
def test_what_refers_to_a_secret_stays_hidden(script):
    game = play(START + script)
    assert "Zork" in told(game)
    assert "zork" not in (told(game, player=True) + told(game, seen_by="Bran")).lower()
    assert game.ask("search zork", player=True) == []


def test_a_secret_name_hides_the_words_that_hold_it_and_no_more():
    game = play(START + "note Zed was here\ncharacter add Zed --npc --secret\nnote Zedekiah waves")
    assert "names a secret: Zed" in game.do("counter add Gold 3 --note 'From Zed'")["warnings"][0]
    assert [(each["entry"], each["note"]) for each in game.ask("log", player=True)[4:]] == [
        (5, None),
        (7, None),
        (8, None),
    ]
    game.do("reveal 6")
    assert game.ask("log 8", player=True)["note"] == "From Zed"


@pytest.mark.parametrize(
    "opening", ["note Tall --about Zed --no-secret", "note Tall --about Zed\namend 6 --no-secret"]
)
def test_no_secret_opens_an_entry_and_not_whom_it_is_about(opening):
    game = play(START + f"character add Zed --secret\n{opening}")
    assert game.ask("log 6", player=True)["title"] == "Note on someone: Tall"


def test_a_handout_is_named_and_given_as_the_players_would_expect(campaign, tmp_path):
    play(START + "character rename Bran Prince --secret\ncharacter retire Sefa --secret").save_as(
        tmp_path / "a.db"
    )
    campaign("handouts out")
    pages = {each.name: each.read_text("utf-8") for each in (tmp_path / "out").glob("*.html")}
    assert (
        sorted(pages) == ["Bran.html", "Sefa.html"] and "Prince" not in str(pages) and ">#" not in str(pages)
    )


def test_the_gm_sees_a_secret_change_marked_until_it_is_revealed(campaign, tmp_path):
    script = "session start\npurse gain Bran 50\npurse spend Bran 20 --known-to Sefa\n"
    script += "timer add Raid --in 3d --secret\nsession end"
    play(START + script).save_as(tmp_path / "a.db")
    assert "2s 6d (secret, known to Sefa)" in campaign("show Bran").out
    assert [each["known_to"] for each in campaign("recap --json").json["due"]] == [[]]
    campaign("reveal 8")
    assert [each["known_to"] for each in campaign("recap --json").json["due"]] == [None]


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
