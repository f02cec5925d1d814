"""The core's own commands."""

import pytest

from ledger.base.names import completes
from ledger.core.counters import CounterAdded
from tests.support import play


@pytest.fixture
def game():
    return play('init T --game harn --date "1 Kelen 720"\ncharacter add "Ra’én"\ncharacter add Bran')


def test_names_match_whatever_the_case_accents_or_apostrophe(game):
    assert game.do('roll d6 --by "RA\'EN"')["characters"] == ["Ra’én"]
    assert "taken" in str(game.rejected('character add "ra\'en"'))


def test_names_match_without_their_apostrophe_or_article(game):
    game.run('clock add "The Wizard’s Wrath" 4\nclock tick "wizards wrath"\nroll d6 --by raen')
    assert game.value("campaign", "clocks.the wizard's wrath.filled") == 1
    assert "taken" in str(game.rejected('clock add "Wizards Wrath" 6'))


@pytest.mark.parametrize(("begun", "fits"), [("th", True), ("The A", True), ("al", True), ("larm", False)])
def test_a_name_is_completed_with_or_without_its_article(begun, fits):
    assert completes(begun, "The Alarm") is fits


def test_a_near_miss_gets_a_suggestion_never_a_guess(game):
    assert "Did you mean Bran?" in str(game.rejected("roll d6 --by Bren"))


def test_a_renamed_character_keeps_their_sheet(game):
    game.run("harn sheet Bran --fp 2\ncharacter rename Bran Brannoc")
    assert game.value("Brannoc", "harn.fp") == 2


def test_a_retired_character_makes_no_session_end_roll(game):
    game.run("harn sheet Bran --fp 2\ncharacter retire Bran\nsession start")
    assert game.do("session end")["dice"] == []
    game.run("character restore Bran\nsession start")
    assert [die["label"] for die in game.do("session end")["dice"]] == ["Bran"]


def test_a_retired_character_acts_with_a_warning(game):
    game.run("harn sheet Bran --fp 2\ncharacter retire Bran")
    assert "Bran has left play" in game.do("harn fp spend Bran 1")["warnings"][0]
    assert not game.do("check Bran harn.fp 1")["warnings"]


def test_a_missing_die_is_asked_for_with_the_working_so_far(game):
    game.do("harn sheet Bran --sunsign Tai --skill astrology=84 --skill drawing=52 --skill mathematics=66")
    game.do('harn sheet "Ra’én" --sunsign Tai --fp 2')
    error = str(game.rejected("harn astromancy Bran raen --position 4 --dice test=11"))
    assert "which was not given" in error
    assert "Rolled 11: S" in error.partition("So far:")[2]


@pytest.mark.parametrize(
    ("name", "tire", "path"),
    [
        ("edge", "edge fatigue gain", "edge.fatigue"),
        ("magic", "magic fatigue gain", "magic.fatigue"),
        ("kismet", "kismet exhaustion gain", "kismet.exhaustion"),
    ],
)
def test_with_no_name_the_player_characters_rest(game, name, tire, path):
    game.run(f"game add {name}\ncharacter add Vex --npc")
    assert "No player character" in str(game.rejected(f"{name} rest"))
    sheet = {"edge": "--attr body=3", "magic": "--hp 4", "kismet": "--hp 4 --speed 4"}[name]
    for who in ("Bran", "raen", "Vex"):
        game.run(f"{name} sheet {who} {sheet}\n{tire} {who} 1")
    game.do(f"{name} rest")
    assert [game.value(who, path) for who in ("Bran", "raen", "Vex")] == [0, 0, 1]


def test_sessions_come_in_pairs_and_count_from_the_first(game):
    game.rejected("session end")
    late = play("init T --first-session 14\nsession start")
    late.rejected("session start")
    assert late.show()["session"] == 14


def test_a_game_must_be_played_before_its_commands_work(game):
    assert "game add edge" in str(game.rejected("edge sheet Bran"))
    game.run("game add edge\nedge sheet Bran")
    assert game.value("Bran", "edge.harm") == 0


def test_a_later_date_moves_the_clock_and_today_leaves_it(game):
    game.run('note a --on "3 Kelen 14:30"\nnote b --on "3 Kelen"')
    assert (game.show()["date"], game.show()["time"]) == ("3 Kelen 720", "14:30")


def test_a_date_more_than_180_days_ahead_is_a_likely_slip(game):
    assert game.refused('note a --on "2 Savor 720"').rule == "core.far-ahead"
    game.do('note a --on "1 Savor 720"')
    assert game.do('note b --on "1 Savor 721" --force "A year passes"')["overruled"].keys() == {
        "core.far-ahead"
    }


def test_a_dry_run_records_nothing(game):
    assert game.do("counter add silver 3 --dry-run")["changes"][0]["after"] == 3
    assert game.latest == 3


def test_a_failed_check_gives_expected_actual_and_the_gap(game):
    game.do("harn sheet Bran --fp 2")
    assert "is 2, not 5: 3 less" in str(game.refused("check Bran harn.fp 5 --force please"))
    assert "Did you mean fp?" in str(game.rejected("check Bran harn.fps 2"))
    game.do("check bran NPC no")


def test_house_rules_take_only_their_options(game):
    game.rejected("rules set harn.nothing on")
    rule = game.ask("rules list")[0]
    game.rejected(f"rules set {rule['key']} sometimes")


def test_counters(game):
    game.run(
        "counter add Silver 10 --of Bran\ncounter gain silver 5 --of Bran\ncounter spend silver 3 --of Bran"
    )
    assert game.value("Bran", "counters.silver") == 12
    game.refused("counter spend silver 13 --of Bran")
    assert "--of" in str(game.rejected("counter spend silver 1"))
    game.do("counter spend silver 13 --of Bran --force credit")
    assert game.value("Bran", "counters.silver") == 0


def test_a_clock_says_when_it_fills(game):
    game.do("clock add Alarm 4")
    assert game.do("clock tick alarm 3")["warnings"] == []
    assert game.do("clock tick alarm 3")["warnings"] == ["The clock Alarm is full."]
    assert [due["text"] for due in game.due()] == ["The clock Alarm is full"]
    game.do("clock clear alarm")
    assert game.value("campaign", "clocks.alarm.filled") == 0


def test_a_timer_stays_due_until_it_is_done_and_may_come_round_again(game):
    game.run('timer add Rent --every 30d --of Bran\ntimer add Ship --at "3 Azura"\ntime advance 31d')
    assert [(due["date"], due["now"]) for due in game.due()] == [
        ("1 Nolus 720", True),
        ("3 Azura 720", False),
    ]
    game.run("timer done rent --of Bran\ntimer done ship")
    assert [due["date"] for due in game.due()] == ["1 Larane 720"]


def test_a_timer_set_by_a_span_follows_its_entry_when_dates_are_mended(game):
    game.run("time advance 3d\ntimer add Again --in 30d")
    game.do('amend 4 --with "time advance 13d" --keep')
    assert game.value("campaign", "timers.again") == "14 Nolus 720"


def test_a_check_reads_numbers_and_dotted_names_as_typed(game):
    game.run("counter add St.Elmo 5\ncheck campaign counters.st.elmo +05")
    assert game.refused("check campaign counters.st.elmo +-5").rule == "core.check"


def test_an_event_is_a_whole_model_when_it_is_replayed(monkeypatch):
    usual = CounterAdded.apply
    monkeypatch.setattr(
        CounterAdded, "apply", lambda self, state: usual(self.model_copy(update={"value": 7}), state)
    )
    assert play("init T\ncounter add Gold\nnote Later").show(as_of="entry:2")["counters"] == {"Gold": 7}
