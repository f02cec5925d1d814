"""A party that splits, with each group on its own clock."""

import json
from random import Random

import pytest

from ledger import BadInput, Refused
from tests import random_play
from tests.support import GAMES, ROOT, play

ROADS = (ROOT / "campaigns" / "two-roads.play").read_text("utf-8")
APART = ROADS.partition("# They meet")[0]
FOUR = """
init T --game harn --date "5 Kelen 720"
character add Bran
character add Maude
character add Sefa
character add Odo
character add Ylsa --npc
harn sheet Bran --sunsign Hirin --skill dodge=50 --fp 4
harn sheet Sefa --sunsign Hirin --skill dodge=50 --fp 4
harn sheet Ylsa --attr will=14 --skill prescience=64 --skill astrology=80 --skill drawing=50 --skill mathematics=50
harn true-form Ylsa Bran
harn true-form Ylsa Sefa
"""
SPLIT = FOUR + "party split north Bran Maude\n"  # it is #12


def groups(game, **viewpoint):
    return {each["name"]: (each["date"], each["characters"]) for each in game.ask("party list", **viewpoint)}


def dated(game, line="log", **viewpoint):
    return [(each["entry"], each["date"], each["group"]) for each in game.ask(line, **viewpoint)]


def test_each_evening_holds_its_own_entries():
    game = play(ROADS)
    held = {number: [each["entry"] for each in game.ask(f"log --session {number}")] for number in (2, 3)}
    assert held == {2: list(range(21, 28)), 3: list(range(28, 34))}
    assert [(each["start"], each["end"]) for each in game.ask("session list")[1:3]] == [
        ("5 Kelen 720", "22 Kelen 720"),
        ("5 Kelen 720", "10 Kelen 720"),
    ]
    assert [each["entry"] for each in game.ask("recap 3")["notes"]] == [30]
    assert groups(game) == {"main": ("22 Kelen 720", ["Bran", "Maude", "Sefa", "Odo"])}
    assert game.campaign.audit()["ok"]


def test_show_gives_the_date_of_the_group_in_play_and_a_sheet_its_own():
    game = play(APART)
    assert groups(game) == {
        "main": ("10 Kelen 720", ["Sefa", "Odo"]),
        "north": ("22 Kelen 720", ["Bran", "Maude"]),
    }
    assert game.show()["date"] == "10 Kelen 720"
    assert game.do("harn test Bran dodge")["date"] == "22 Kelen 720"
    assert game.do("note 'Still at court'")["date"] == "10 Kelen 720"
    game.do("party switch north")
    assert game.show()["date"] == "22 Kelen 720"


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("party split east Sefa Odo", "leave nobody in main"),
        ("party split north Sefa", "north"),
        ("party split main Sefa", "main"),
        ("party split east Ylsa", "NPC"),
        ("party split east Nobody", "Nobody"),
        ("party switch east", "party list"),
        ("party join east", "party list"),
        ("party join north --into north", "cannot join itself"),
        ("session start --group east", "party list"),
        ("note Hello --known-to Nobody", "Nobody"),
        ("reveal 99", "#99"),
    ],
)
def test_what_cannot_be_is_rejected(line, words):
    assert words in str(play(SPLIT).rejected(line))


@pytest.mark.parametrize(
    "line",
    [
        "harn opposed Bran dodge Sefa dodge",
        "note Hello --about Bran --about Sefa",
        "party split east Bran Sefa",
        "harn test Bran dodge --group main",
    ],
)
def test_an_entry_across_two_groups_is_refused(line):
    assert play(SPLIT).refused(line).rule == "core.two-groups"


def test_a_whole_party_cannot_join():
    assert "together" in str(play(FOUR).rejected("party join main"))


def test_a_reader_is_bound_in_both_directions():
    game = play(SPLIT + 'harn vision Ylsa Bran --on "20 Nolus 720" --dice test=41 --roll-rest')
    vision = 'harn vision Ylsa Sefa --on "{} 720" --dice test=41 --roll-rest --dry-run'
    # Thirty days before 20 Nolus is 20 Kelen, and thirty after it is 20 Larane.
    for day in ("21 Kelen", "8 Nolus", "19 Larane"):
        assert game.refused(vision.format(day)).rule == "harn.reader-limit"
    for day in ("20 Kelen", "20 Larane"):
        assert game.do(vision.format(day))["group"] == "main"


def test_an_effect_lapses_by_its_bearers_clock():
    game = play(
        FOUR + "harn modifier add Bran Luck --by 10 --for 3d\nharn modifier add Sefa Luck --by 10 --for 3d"
    )
    game.run("party split north Bran Maude\ntime advance 9d --group north")
    assert [len(game.value(name, "harn.modifiers")) for name in ("Bran", "Sefa")] == [0, 1]
    game.do("party join north")
    assert len(game.value("Sefa", "harn.modifiers")) == 0


def test_the_astrological_position_is_that_of_the_characters_own_date():
    game, alone = play(SPLIT + "time advance 60d --group north"), play(FOUR + "time advance 60d")
    odds = "harn odds astromancy Ylsa {}"
    assert game.ask(odds.format("Bran")) == alone.ask(odds.format("Bran"))
    assert (
        game.ask(odds.format("Sefa")) == play(FOUR).ask(odds.format("Sefa")) != alone.ask(odds.format("Sefa"))
    )


def test_a_sessions_end_rolls_are_for_those_who_played_it():
    def rollers(game, line):
        return {each["label"] for each in game.do(line)["dice"]}

    game = play(SPLIT + "session start --group north")
    assert rollers(game, "session end --dry-run") == {"Bran"}
    assert rollers(game, "session end --also main") == {"Bran", "Sefa"}
    parting = play(FOUR + "session start\nparty split north Bran Maude")
    assert rollers(parting, "session end") == {"Bran", "Sefa"}


def test_joining_lists_what_falls_due_on_the_way():
    joined = play(APART).do("party join north")
    assert joined["date"] == "22 Kelen 720"
    assert joined["working"] == ["main waits 12 days, from 10 Kelen 720.", "12 Kelen 720: Odo's lodging"]


def test_joining_can_make_the_rolls_that_fall_due():
    game = play(SPLIT + "harn sheet Sefa --attr aura=12 --aural-shock 1\ntime advance 9d --group north")
    rolls = game.do("party join north --roll")["rolls"]
    assert rolls and {(each["kind"], each["group"]) for each in rolls} == {("harn recover shock", "main")}


def test_an_open_table_takes_a_different_few_each_time():
    game = play(FOUR)
    for number, names in enumerate(["Bran Maude", "Sefa Bran", "Odo"]):
        game.run(
            f"party split t{number} {names}\nsession start --group t{number}\ntime advance 2d\nsession end"
        )
        game.do(f"party join t{number}")
    assert groups(game) == {"main": ("11 Kelen 720", ["Bran", "Maude", "Sefa", "Odo"])}


def test_three_groups_join_in_any_order():
    game = play(SPLIT + "party split east Odo\ntime advance 3d --group east\ntime advance 1d --group north")
    game.do("party join north --into east")
    assert groups(game) == {
        "main": ("5 Kelen 720", ["Sefa"]),
        "east": ("8 Kelen 720", ["Bran", "Maude", "Odo"]),
    }


def test_a_forgotten_split_can_be_put_in_the_past():
    game = play(
        FOUR
        + 'session start\nharn test Bran dodge --on "9 Kelen"\ntime set "22 Kelen"\nsession end --absent Sefa'
    )
    game.do("party split north Bran Maude --before 12")
    assert groups(game) == {
        "main": ("5 Kelen 720", ["Sefa", "Odo"]),
        "north": ("22 Kelen 720", ["Bran", "Maude"]),
    }
    game.run('session start --group main\nharn test Sefa dodge --on "6 Kelen"')
    assert dated(game, "log --session 2")[-1][1:] == ("6 Kelen 720", "main")
    assert game.campaign.audit()["ok"]


def test_a_split_cannot_be_put_before_an_entry_that_it_would_tear():
    game = play(FOUR + "note Early\nharn opposed Bran dodge Sefa dodge")
    assert "#13" in str(game.refused("party split north Bran --before 12"))
    game.run("party split north Bran --before 12\nparty join north --before 13")
    assert [each["kind"] for each in game.ask("log --last 4")] == [
        "party split",
        "note",
        "party join",
        "harn opposed",
    ]


def test_voiding_the_split_gives_one_clock_again():
    game = play(SPLIT + "time advance 2d --group north\nnote Later")
    assert [each["entries"] for each in game.do("void 12 --keep")["differences"]] == [[14]]
    assert dated(game)[-1] == (14, "7 Kelen 720", "main")


def test_a_backdated_entry_goes_by_its_own_groups_clock():
    game = play(ROADS)
    placed = [game.do(f'note Late --about {name} --on "7 Kelen 720" --dry-run') for name in ("Bran", "Sefa")]
    assert [(each["session"], each["group"]) for each in placed] == [(2, "north"), (3, "main")]


def test_a_date_cuts_each_groups_story_by_its_own_clock():
    game = play(ROADS)
    assert [each[0] for each in dated(game, as_of="8 Kelen 720")][20:] == [21, 28, 29, 30, 31]
    assert game.value("Maude", "counters.pence", as_of="8 Kelen 720") == 240
    assert game.value("Maude", "counters.pence", as_of="9 Kelen 720") == 180
    assert game.value("campaign", "clocks", as_of="8 Kelen 720") == game.value("campaign", "clocks")


def test_an_exported_script_plays_the_same_story():
    game = play(ROADS)
    copy = play(game.ask("export --format play")["text"])
    assert dated(copy) == dated(game) and copy.show() == game.show()
    assert dated(copy, seen_by="Sefa", as_of="session:3") == dated(game, seen_by="Sefa", as_of="session:3")


def test_a_split_journal_holds_an_event_that_format_1_does_not_know():
    """That release refuses a journal with an event that it does not know."""
    known = (ROOT / "tests/release/format-1/everything.db").read_bytes().decode("latin-1")
    ((name, _, _),) = json.loads(play(SPLIT).rows()[-1].effects)["events"]
    assert name not in known and "core.session-started" in known


def _twin(text):
    """The same play, by other characters."""
    for name in (*NAMES, "Haft", "Horn", "Heist"):
        text = text.replace(name, f"{name}x")
    return text


NAMES = [
    line.split()[2]
    for game in GAMES
    for line in random_play.PLAYERS[game].SETUP.splitlines()
    if line.startswith("character add")
]


@pytest.mark.parametrize("name", GAMES)
def test_a_groups_sheets_are_as_if_it_had_played_alone(name, story_seed):
    rng, setup = Random(story_seed), random_play.setup([name]).removesuffix("session start")
    dice = Random(0), Random(story_seed)
    both = play(setup + "character add Twin\nparty split twins Twin\n", dice[0])
    alone = play(setup, dice[1])
    for line in _twin(random_play.PLAYERS[name].SETUP).splitlines():
        if line.strip():
            _attempt(both, f"{line} --group twins")
    kept = 0
    for _ in range(6):
        both.do("party switch twins")
        for _ in range(15):
            if _twin(line := random_play.move(rng, [name])) != line:
                _attempt(both, _twin(line))
        _attempt(both, f"time advance {rng.randint(1, 40)}d")
        both.do("party switch main")
        for _ in range(15):
            line = random_play.move(rng, [name])
            if line.startswith("session"):
                continue
            # Both roll the same dice.
            for each in dice:
                each.seed(kept)
            outcomes = _attempt(alone, line), _attempt(both, line)
            # What is the table's, such as the GM's Story Beats, is shared.
            assert outcomes[0] == outcomes[1] or _twin(line) == line, line
            kept += 1
    for each in alone.show()["characters"]:
        if not each["npc"]:
            assert _unnumbered(both.show(each["name"])) == _unnumbered(alone.show(each["name"]))


def _attempt(game, line):
    try:
        return game.do(line)["kind"]
    except (BadInput, Refused):
        return None


def _unnumbered(value):
    if isinstance(value, dict):
        return {key: _unnumbered(each) for key, each in value.items() if key not in ("entry", "group")}
    return [_unnumbered(each) for each in value] if isinstance(value, list) else value
