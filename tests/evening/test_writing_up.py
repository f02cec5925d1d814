"""Scripts, loose typing, money, and mending one thing at a time."""

import re

import pytest

from ledger import BadInput
from tests.support import play

START = """init A --game harn --game edge --date "1 Kelen 720"
character add Bran
harn sheet Bran --sunsign Hirin --skill dodge=50 --skill melee=60 --fp 4
character add Ylsa --npc
harn sheet Ylsa --skill astrology=84 --skill drawing=52 --skill mathematics=66
edge sheet Bran --skill melee=2
"""
READING = "harn astromancy Ylsa Bran --result fp=0"


@pytest.fixture
def game():
    return play(START)


def test_a_script_reports_every_error_and_warning_with_its_line(game):
    script = "note A --about Bren\nnonsense\nedge roll Bran body mele --dv 3\ncounter gain gold\nnote B --about Ylse"
    with pytest.raises(BadInput) as caught:
        game.run(script)
    assert re.findall(r"line (\d)", str(caught.value)) == ["1", "2", "4", "5", "3"]
    assert "Did you mean melee" in game.run("\nedge roll Bran body mele --dv 3")["warnings"][0]


def test_a_script_takes_the_correction_options(campaign, tmp_path):
    play(START + "harn fp spend Bran 4").save_as(tmp_path / "a.db")
    (tmp_path / "s.play").write_text("harn fp spend Bran 1 --before 7")
    assert "--keep" in campaign("run s.play", 1).err
    campaign("run s.play --keep")


@pytest.mark.parametrize(
    ("loose", "quoted"),
    [
        ("note Party meets at dawn --about Bran", 'note "Party meets at dawn" --about Bran'),
        ("time advance 4 days", "time advance 4d"),
        ("time set 10 Kelen 720 14:30", 'time set "10 Kelen 720 14:30"'),
        ("roll 3d6 + 2 --dice 1,2,3", 'roll "3d6+2" --dice 1,2,3'),
        (
            "harn opposed Bran dodge Bran2 melee --rival-ml 60 --dice test=7 rival=1",
            'harn opposed Bran dodge --rival-name Bran2 --rival-ml 60 --dice "test=7 rival=1"',
        ),
        ("purse gain Bran £1 2s 6d 1f", "purse gain Bran '£1 2s 6d 1f'"),
        ("note Two \\\n  lines", "note 'Two lines'"),
    ],
)
def test_words_need_no_quotes_where_they_can_mean_one_thing(loose, quoted):
    one, other = (play(START + line).ask("log")[-1] | {"recorded": ""} for line in (loose, quoted))
    assert one == other


def test_a_path_may_be_given_by_its_end(game):
    assert game.ask("why Bran fp") == game.ask("why Bran harn.fp")


def test_a_walk_on_gets_the_remedy(game):
    assert "character add Hobb --npc" in str(game.rejected("note Rows --about Hobb"))


@pytest.mark.parametrize(
    ("text", "pence"), [("180", 180), ("180d", 180), ("15s", 180), ("'£1 2s 6d 1f'", 270.25), ("1,200", 1200)]
)
def test_sums_on_harn(game, text, pence):
    game.do(f"purse gain Bran {text}")
    assert game.value("Bran", "purse") == pence


@pytest.mark.parametrize("text", ["1.5", "5gp", "'3 4'", "£", "-5", "'£1 5'"])
def test_what_is_no_sum(game, text):
    assert "£1 1s 1d 1f" in str(game.rejected(f"purse gain Bran {text}"))


def test_payments_and_the_party_fund(game):
    game.run("purse gain Bran £1\npay Bran party 5s\npay party Ylsa 1s")
    assert [game.value(name, "purse") for name in ("Bran", "campaign", "Ylsa")] == [180, 48, 12]
    assert [(each["title"], each["after"]) for each in game.ask("why party purse")] == [
        ("Bran pays the party 5s", 60),
        ("The party pays Ylsa 1s", 48),
    ]
    assert game.ask("log")[-1]["changes"][0]["text"] == "purse 5s → 4s"
    assert "holds 15s, and this takes 16s" in str(game.refused("purse spend Bran 16s"))
    game.do("purse spend Bran 16s --force Credit")
    assert game.value("Bran", "purse") == 0


def test_other_campaigns_name_their_coins():
    game = play("init A --game kismet\ncharacter add K\npurse coins sp=10 gp=100 cp=1\npurse gain K 2gp 3 sp")
    assert game.value("K", "purse") == 230 and game.do("purse spend K 105")["title"] == "K spends 1gp 5cp"
    assert "--before" in str(game.rejected("purse coins bits=1"))


def test_a_fee_is_paid_from_a_purse_if_there_is_one(game):
    assert "takes nothing" in " ".join(game.do(f"{READING} --fee 180d --dry-run")["working"])
    game.do("purse gain Bran 179")
    assert game.refused(f"{READING} --fee 180").rule == "core.purse-short"
    game.run(f"purse gain Bran 2\n{READING} --fee 15s")
    assert game.value("Bran", "purse") == 1


def test_several_entries_are_voided_by_one_correction(game):
    game.run("note A\nnote B\nnote C\nnote D\ncharacter add Odo\nnote E --about Odo")
    game.do("void 8")
    game.do("void 7-9 11 12")
    assert [each["entry"] for each in game.ask("log")[6:]] == [10]
    game.do("undo")
    assert [each["entry"] for each in game.ask("log")[6:]] == [7, 9, 10, 11, 12]


def test_one_option_can_be_changed(game):
    game.do('amend 3 --change "--fp 2 --skill dodge=55"')
    sheet = game.value("Bran", "harn")
    assert (sheet["fp"], sheet["skills"], sheet["sunsign"]) == (2, {"Dodge": 55, "Melee": 60}, "Hirin")


def test_notes_can_be_corrected_and_taken_off(game):
    game.run("session start\nnote Wrong words\nroll d6 --note Stray")
    game.do('amend 8 --note "Right words"')
    game.do("amend 9 --no-note")
    assert [each["text"] for each in game.ask("recap")["notes"]] == ["Right words"]


@pytest.mark.parametrize(
    ("script", "path", "value"),
    [
        (
            "counter add Old 3 --of Bran\ncounter gain old 2 --of Bran\ncheck Bran counters.Old 5",
            "counters.New",
            5,
        ),
        ("clock add Old 4 --of Bran\nclock tick Old --of Bran", "clocks.New.filled", 1),
        ("edge obligation mark Bran Old 1\nedge obligation mark Bran Old 1", "edge.obligation.New", 2),
        ("harn pool gain Bran Old 2", "harn.pools.New", 2),
    ],
)
def test_anything_with_a_name_can_be_renamed(game, script, path, value):
    game.run(script + "\nnote Old")
    game.do("rename old New")
    assert game.value("Bran", path) == value and game.campaign.audit()["ok"]
    assert [each["title"] for each in game.ask("search old")] == ["Note: Old"]


def test_a_rename_needs_a_thing_and_a_free_name(game):
    game.run("counter add silver\ncounter add gold")
    assert "Did you mean silver" in str(game.rejected("rename sliver tin"))
    assert "Something else" in str(game.rejected("rename silver gold"))


def test_the_dead_are_refused_and_nothing_is_said_of_them_at_a_sessions_end(game):
    game.run("session start\nharn modifier add Bran Luck --by 5 --for 10m\ncharacter die Bran")
    assert game.show("Bran")["dead"] and game.refused("harn test Bran dodge").rule == "core.dead"
    assert game.do("session end")["warnings"] == []
    assert [each["text"] for each in game.do("character restore Bran")["changes"]] == [
        "retired yes → no",
        "alive again",
    ]
