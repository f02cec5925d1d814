"""Reading the past, and what players may see."""

import json

import pytest

from ledger.errors import BadInput
from ledger.views.due import all_due
from ledger.views.log import Filter, log
from ledger.views.sessions import recap, sessions
from ledger.views.steps import secret_moves
from ledger.views.vantage import Vantage
from ledger.views.why import why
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
def book():
    return play(CAMPAIGN).book


@pytest.mark.parametrize(
    ("point", "fp"), [("9 Kelen", 3), ("10 Kelen 720", 5), ("entry:9", 4), ("session:1", 5), ("session:2", 6)]
)
def test_as_of(book, point, fp):
    assert Vantage(book, point).show("Bran")["harn"]["fp"] == fp


@pytest.mark.parametrize("point", ["session:3", "entry:99", "1 Peonu", "soon"])
def test_a_point_that_the_story_does_not_have(book, point):
    with pytest.raises(BadInput):
        Vantage(book, point).show(None)


def test_what_has_run_out_by_a_date_is_gone_as_of_that_date(book):
    def running(date):
        return len([due for due in all_due(Vantage(book, date).state) if due.at])

    assert [running(date) for date in ("9 Nolus", "10 Nolus", "12 Nolus")] == [2, 1, 0]


def test_why_gives_the_running_total(book):
    found = why(Vantage(book), "bran", "harn.FP")
    assert [(each["entry"], each["after"]) for each in found] == [(3, 3), (9, 4), (10, 5), (12, 7), (15, 6)]
    assert [each["entry"] for each in why(Vantage(book), "campaign", "clocks.betrayal.filled")] == [14]
    with pytest.raises(BadInput):
        why(Vantage(book), "Bran", "harn.luck")


@pytest.mark.parametrize(
    ("wanted", "numbers"),
    [
        (Filter(character="Ylsa"), [4, 5, 9]),
        (Filter(character="Bran", session=1), [9, 10]),
        (Filter(kinds=["astromancy", "note"]), [9, 12, 16]),
        (Filter(start="10 Kelen", end="11 Kelen"), [9, 10, 11]),
        (Filter(start="session:1", end="entry:11"), [8, 9, 10, 11]),
        (Filter(since="2000-01-01", last=2), [15, 16]),
        (Filter(until="2000-01-01"), []),
    ],
)
def test_log_filters(book, wanted, numbers):
    assert [each["entry"] for each in log(Vantage(book), wanted)] == numbers


def test_a_recap_gives_net_changes_notes_and_what_is_due(book):
    found = recap(Vantage(book), 1)
    assert [(each["before"], each["after"]) for each in found["changes"] if each["path"] == "harn.fp"] == [
        (3, 5)
    ]
    assert [note["text"] for note in found["notes"]] == ["In the attic"]
    assert [due["date"] for due in found["due"]] == ["10 Nolus 720"]
    assert [(each["played"], each["open"]) for each in sessions(Vantage(book))] == [
        ("2026-01-10", False),
        (None, True),
    ]


def test_a_player_view_has_true_totals_and_no_trace_of_a_secret(book):
    players = Vantage(book, player=True)
    assert players.show("Bran")["harn"]["fp"] == 6
    assert [each["entry"] for each in log(players)] == [1, 2, 3, 4, 8, 9, 10, 11, 16]
    due = [each.text for each in all_due(players.state)]
    everything = [
        players.show(None),
        players.show("Ylsa"),
        [each | {"recorded": ""} for each in log(players)],
        recap(players, 2),
        due,
    ]
    seen = json.dumps([*everything, [each["title"] for each in why(players, "Bran", "harn.fp")]]).lower()
    assert [word for word in ("morgath", "betrayal", "curse", "87") if word in seen] == []


def test_a_player_cannot_find_a_secret_character_by_a_near_miss(book):
    with pytest.raises(BadInput) as caught:
        Vantage(book, player=True).show("Morgat")
    assert "Morgath" not in str(caught.value)


def test_the_gm_is_told_where_a_secret_moved_a_visible_total(book):
    assert [line.split()[0] for line in secret_moves(Vantage(book, player=True))] == ["#12", "#15"]


def test_secrecy_follows_the_thing_and_its_owner_not_the_bare_name():
    game = play(
        "init T\ncharacter add Bran\nclock add Doom 4\ncounter add Gold\ncounter add Gold --of Bran --secret"
    )
    game.run(
        "timer add Doom --in 3d\nclock tick Doom\ncounter gain Gold\ncounter gain Gold --of Bran\namend 3 --secret"
    )
    seen = [each["entry"] for each in log(Vantage(game.book, player=True))]
    assert 8 in seen and not {3, 5, 7, 9}.intersection(seen)


def test_an_entry_that_names_a_secret_thing_is_secret_unless_the_gm_says_otherwise():
    game = play("init T\nclock add Doom 4 --secret")
    assert [game.do(f"clock tick doom {flag}")["secret"] for flag in ("", "--no-secret")] == [True, False]


def test_what_was_made_secret_later_stays_hidden_as_recorded():
    game = play("init T\nnote 'The ferryman did it'\namend 2 --secret")
    assert [each["entry"] for each in log(Vantage(game.book, as_recorded=2, player=True))] == [1]


def test_what_ran_out_before_an_entry_is_not_laid_at_its_door():
    game = play(CAMPAIGN)
    recorded = game.do('note Later --on "20 Nolus"')
    for view in (recorded, list(log(Vantage(game.book)))[-1]):
        assert view["changes"] and all(each["text"].endswith("(by now)") for each in view["changes"])


def test_a_path_through_a_secret_thing_is_hidden_however_it_is_spelt():
    game = play('init T\nclock add "The Duke’s Wrath" 4\ncheck campaign "clocks.dukes wrath.filled" 0')
    game.do('check campaign "clocks.the duke\'s wrath.filled" 0')
    game.do("amend 2 --secret")
    assert [view["entry"] for view in log(Vantage(game.book, player=True))] == [1]
