"""Reading the past, and what players may see."""

import json
from functools import partial

import pytest

from ledger import BadInput
from tests.support import play

CAMPAIGN = """
init T --game harn --date "1 Kelen 720"                                           # 1
character add Bran                                                                # 2
harn sheet Bran --sunsign Hirin --fp 3                                            # 3
character add Ylsa --npc                                                          # 4
harn sheet Ylsa --skill astrology=87 --skill drawing=52 --skill mathematics=66    # 5
character add Morgath --npc --secret                                              # 6
harn sheet Morgath --skill astrology=71 --skill drawing=52                        # 7
session start --played 2026-01-10                                                 # 8
harn astromancy Ylsa Bran --on "10 Kelen" --result fp=1 --note "In the attic"     # 9: 4 FP
session end --dice Bran=5                                                         # 10: 5 FP
session start                                                                     # 11
harn astromancy Morgath Bran --on "12 Kelen" --result fp=3                        # 12: 7 FP
clock add Betrayal 4 --secret                                                     # 13
clock tick betrayal                                                               # 14
harn fp spend Bran 1 --secret --note "The curse bites"                            # 15: 6 FP
note "A quiet night"                                                              # 16
"""


@pytest.fixture(scope="module")
def game():
    return play(CAMPAIGN)


@pytest.mark.parametrize(
    ("point", "fp"), [("9 Kelen", 3), ("10 Kelen 720", 5), ("entry:9", 4), ("session:1", 5), ("session:2", 6)]
)
def test_as_of(game, point, fp):
    assert game.show("Bran", as_of=point)["harn"]["fp"] == fp


@pytest.mark.parametrize("point", ["session:3", "entry:99", "1 Peonu", "soon"])
def test_a_point_that_the_story_does_not_have(game, point):
    with pytest.raises(BadInput):
        game.show(as_of=point)


def test_what_has_run_out_by_a_date_is_gone_as_of_that_date(game):
    def running(date):
        return len([due for due in game.due(as_of=date) if due["date"]])

    assert [running(date) for date in ("9 Nolus", "10 Nolus", "12 Nolus")] == [2, 1, 0]


def test_why_gives_the_running_total(game):
    found = game.campaign.why("bran", "harn.FP")
    assert [(each["entry"], each["after"]) for each in found] == [(3, 3), (9, 4), (10, 5), (12, 7), (15, 6)]
    assert [each["entry"] for each in game.campaign.why("campaign", "clocks.betrayal.filled")] == [14]
    with pytest.raises(BadInput):
        game.campaign.why("Bran", "harn.luck")


@pytest.mark.parametrize(
    ("wanted", "numbers"),
    [
        ("--character Ylsa", [4, 5, 9]),
        ("--character Bran --session 1", [9, 10]),
        ("--kind astromancy --kind note", [9, 12, 16]),
        ('--from "10 Kelen" --to "11 Kelen"', [9, 10, 11]),
        ("--from session:1 --to entry:11", [8, 9, 10, 11]),
        ("--since 2000-01-01 --last 2", [15, 16]),
        ("--until 2000-01-01", []),
    ],
)
def test_log_filters(game, wanted, numbers):
    assert [each["entry"] for each in game.ask(f"log {wanted}")] == numbers


def test_a_recap_gives_net_changes_notes_and_what_is_due(game):
    found = game.ask("recap 1")
    assert [(each["before"], each["after"]) for each in found["changes"] if each["path"] == "harn.fp"] == [
        (3, 5)
    ]
    assert [note["text"] for note in found["notes"]] == ["In the attic"]
    assert [due["date"] for due in found["due"]] == ["10 Nolus 720"]
    assert [(each["played"], each["open"]) for each in game.ask("session list")] == [
        ("2026-01-10", False),
        (None, True),
    ]


def test_a_player_view_has_no_trace_of_a_secret(game):
    players = partial(game.ask, player=True)
    assert players("show Bran")["harn"]["fp"] == 5  # as after session 1
    assert [each["entry"] for each in players("log")] == [1, 2, 3, 4, 8, 9, 10, 11, 16]
    due = players("due")
    everything = [
        players("show"),
        players("show Ylsa"),
        [each | {"recorded": ""} for each in players("log")],
        players("recap 2"),
        due,
    ]
    seen = json.dumps([*everything, [each["title"] for each in players("why Bran harn.fp")]]).lower()
    assert [word for word in ("morgath", "betrayal", "curse", "87") if word in seen] == []


def test_a_player_cannot_find_a_secret_character_by_a_near_miss(game):
    with pytest.raises(BadInput) as caught:
        game.show("Morgat", player=True)
    assert "Morgath" not in str(caught.value)


def test_secrecy_follows_the_thing_and_its_owner_not_the_bare_name():
    game = play(
        "init T\ncharacter add Bran\nclock add Doom 4\ncounter add Gold\ncounter add Gold --of Bran --secret"
    )
    game.run(
        "timer add Doom --in 3d\nclock tick Doom\ncounter gain Gold\ncounter gain Gold --of Bran\namend 3 --secret"
    )
    seen = [each["entry"] for each in game.ask("log --player")]
    assert 8 in seen and not {3, 5, 7, 9}.intersection(seen)


def test_an_entry_that_names_a_secret_thing_is_secret_unless_the_gm_says_otherwise():
    game = play("init T\nclock add Doom 4 --secret")
    assert [game.do(f"clock tick doom {flag}")["secret"] for flag in ("", "--no-secret")] == [True, False]


def test_what_was_made_secret_later_stays_hidden_as_recorded():
    game = play("init T\nnote 'The ferryman did it'\namend 2 --secret")
    assert [each["entry"] for each in game.ask("log --as-recorded 2 --player")] == [1]


def test_what_ran_out_before_an_entry_is_not_laid_at_its_door():
    game = play(CAMPAIGN)
    recorded = game.do('note Later --on "20 Nolus"')
    for view in (recorded, game.ask("log")[-1]):
        assert view["changes"] and all(each["text"].endswith("(by now)") for each in view["changes"])


def test_a_path_through_a_secret_thing_is_hidden_however_it_is_spelt():
    game = play('init T\nclock add "The Duke’s Wrath" 4\ncheck campaign "clocks.dukes wrath.filled" 0')
    game.do('check campaign "clocks.the duke\'s wrath.filled" 0')
    game.do("amend 2 --secret")
    assert [view["entry"] for view in game.ask("log --player")] == [1]


def test_why_does_not_blame_the_next_entry_for_what_ran_out():
    game = play(CAMPAIGN + 'note Later --on "20 Nolus"')
    steps = game.ask("why Bran harn.increase_to_beat")
    assert [(each["entry"], each["after"], each["lapsed"]) for each in steps] == [
        (9, 1, False),
        (12, 3, False),
        (17, 0, True),
    ]


def test_why_can_give_only_the_last_steps_and_any_depth_of_path(game):
    assert [(each["before"], each["after"]) for each in game.ask("why Bran harn.fp --last 2")] == [
        (5, 7),
        (7, 6),
    ]
    assert [each["after"] for each in game.ask("why campaign clocks")] == [
        {"Betrayal": {"filled": filled, "segments": 4}} for filled in (0, 1)
    ]


def test_what_was_made_secret_and_then_voided_stays_hidden_as_recorded():
    game = play("init T\nnote plot\namend 2 --secret\nvoid 2")
    assert [each["entry"] for each in game.ask("log --player --as-recorded 2")] == [1]
