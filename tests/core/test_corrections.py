"""Mending the past. Bran's FP and the dice beside each line are worked by hand."""

from random import Random, SystemRandom

import pytest

from tests.support import play

CAMPAIGN = """
init Test --game harn --date "1 Kelen 720"                                        # 1
character add Ylsa --npc                                                          # 2
harn sheet Ylsa --skill astrology=84 --skill drawing=52 --skill mathematics=66    # 3
character add Bran                                                                # 4
harn sheet Bran --sunsign Hirin --fp 3                                            # 5
session start                                                                     # 6
harn fp gain Bran 1 --on "3 Kelen" --note "A gift"                                # 7: 4 FP
time advance 3d                                                                   # 8: 6 Kelen
session end --dice Bran=4                                                         # 9: 4 does not beat 4
session start                                                                     # 10
harn astromancy Ylsa Bran --on "20 Kelen" --dice "test=37 sr=8 fp=10,9,4,1"       # 11: two beat 4, so 6 FP
check Bran harn.fp 6                                                              # 12
"""


@pytest.fixture
def game():
    return play(CAMPAIGN)


def order(game):
    return [view["entry"] for view in game.ask("log")]


def dates(game):
    return {view["entry"]: view["date"] for view in game.ask("log")}


def standings(view):
    return {number: each["standing"] for each in view["differences"] for number in each["entries"]}


def test_a_correction_that_changes_nothing_later_is_simply_recorded(game):
    view = game.do('note "Rain" --on "4 Kelen"')
    assert (view["entry"], view["session"], view["differences"]) == (13, 1, [])
    assert order(game) == [1, 2, 3, 4, 5, 6, 7, 13, 8, 9, 10, 11, 12]


def test_an_entry_backdated_into_a_span_moves_neither_its_start_nor_its_end(game):
    game.do('note "Rain" --on "4 Kelen"')
    assert (dates(game)[13], dates(game)[8]) == ("4 Kelen 720", "6 Kelen 720")


def test_voiding_the_span_leaves_the_entry_inside_it_on_its_date(game):
    game.do('note "Rain" --on "4 Kelen"')
    game.do("void 8 --keep")
    game.do("time advance 1d --before 10 --keep")
    assert (dates(game)[9], dates(game)[10]) == ("4 Kelen 720", "5 Kelen 720")


def test_a_correction_that_changes_a_later_roll_needs_a_decision(game):
    preview = game.refused('void 7 --note "It never happened"')
    assert "--keep" in str(preview) and "--recompute" in str(preview)


def test_recompute_gives_later_entries_their_new_results(game):
    view = game.do('amend 7 --with "note Nothing" --recompute')
    (difference,) = view["differences"]
    assert difference["played"] == ["Bran's 4 did not beat 4 FP."]
    assert difference["now"] == ["Bran's 4 beats 3 FP (+1)."]
    assert game.value("Bran", "harn.fp") == 6  # 3, +1 at the session's end, +2 from the reading
    assert game.ask("audit")["accepted"] == []


def test_keep_lets_results_stand_and_audit_lists_them_as_accepted(game):
    game.do('amend 7 --with "note Nothing" --keep')
    assert game.value("Bran", "harn.fp") == 5  # 3, nothing at the session's end, +2 as played
    report = game.ask("audit")
    assert report["ok"]
    assert [each["entry"] for each in report["accepted"]] == [9, 11]
    assert [each["entry"] for each in report["failed_checks"]] == [12]


def test_an_accepted_difference_does_not_come_up_again(game):
    game.do('amend 7 --with "note Nothing" --keep')
    assert game.do("note Again --before 7")["differences"] == []


def test_a_backdated_reading_puts_a_later_one_inside_the_limit(game):
    view = game.do('harn astromancy Ylsa Bran --on "10 Kelen" --result fp=0 --recompute')
    assert standings(view) == {11: "refused"}
    assert "#13" in view["differences"][0]["now"][0]
    assert game.value("Bran", "harn.fp") == 6


@pytest.mark.parametrize("dice", [Random(1), Random(2), SystemRandom()])
def test_missing_dice_are_rolled_for_the_preview_and_those_are_recorded(dice):
    game = play(CAMPAIGN + "session end", dice)  # 13: at 6 FP no die is due
    change = 'amend 11 --dice "fp=1,1,1,1" --recompute'
    preview, done = game.do(f"{change} --dry-run"), game.do(change)
    assert standings(preview)[13] == "recomputed"
    assert [preview[key] for key in ("differences", "net_changes")] == [
        done["differences"],
        done["net_changes"],
    ]
    (die,) = game.ask("log 13")["dice"]
    assert (die["label"], die["source"]) == ("Bran", "ledger")


def test_a_spare_die_stays_with_its_entry_for_later_corrections(game):
    game.do('amend 7 --with "harn fp gain Bran 2" --recompute')  # at 5 FP the session-end die is spare
    game.do('amend 7 --with "note Nothing" --recompute')
    (die,) = game.ask("log 9")["dice"]
    assert (die["values"], die["source"]) == ([4], "typed")


def test_a_roll_known_by_its_result_keeps_it():
    game = play(CAMPAIGN.replace("--dice Bran=4", "--result Bran=0"))
    game.do('amend 7 --with "note Nothing" --recompute')
    assert game.ask("log 9")["changes"] == []


def test_amend_replaces_only_the_labels_given_and_keeps_number_date_and_note(game):
    game.do("amend 11 --dice fp=10,9,8,7 --note Mended --keep")
    entry = game.ask("log 11")
    assert {die["label"]: die["values"] for die in entry["dice"]} == {
        "test": [37],
        "sr": [8],
        "fp": [10, 9, 8, 7],
    }
    assert (entry["date"], len(entry["earlier_versions"])) == ("20 Kelen 720", 1)
    game.do('amend 7 --with "harn fp gain Bran 1" --secret')
    assert game.ask("log 7")["note"] == "A gift"


def test_amend_invents_no_die_for_a_roll_that_was_played(game):
    assert "fp" in str(game.rejected("amend 11 --dice sr=1 --recompute"))  # SV 9 needs a fifth die
    game.do("roll 2d6 --dice 3,4")
    game.rejected('amend 13 --with "roll 3d6" --recompute')


def test_a_longer_voyage_carries_later_entries_along(game):
    view = game.do('amend 8 --with "time advance 13d" --keep')
    assert standings(view) == {9: "moved", 10: "moved"}
    assert (dates(game)[10], dates(game)[11]) == ("16 Kelen 720", "20 Kelen 720")


def test_time_may_not_run_backward_unless_pinned_dates_shift(game):
    assert "--shift" in str(game.refused('amend 8 --with "time advance 23d" --keep'))
    game.do('amend 8 --with "time advance 23d" --keep --shift')
    assert dates(game)[11] == "10 Nolus 720"


def test_a_mistyped_year_noticed_five_entries_later():
    game = play(
        'init T --calendar tuzyn\ntime set "10 Kelen 721"\nnote a\nnote b --on "12 Kelen"\ntime advance 2d\nnote c\nnote d'
    )
    game.do('amend 2 --on "10 Kelen 720" --shift --recompute')
    assert [dates(game)[number] for number in (3, 4, 7)] == ["10 Kelen 720", "12 Kelen 720", "14 Kelen 720"]


def test_a_mistyped_starting_date(game):
    game.do('amend 1 --on "1 Kelen 719" --shift --keep')
    assert game.show()["date"] == "20 Kelen 719"


def test_a_new_date_moves_an_entry_when_it_has_to():
    game = play("init T\nnote a --on 3\nnote b --on 5\nnote c --on 7")
    game.do("amend 4 --on 4")
    assert order(game) == [1, 2, 4, 3]
    game.do("amend 2 --on 6")
    assert order(game) == [1, 4, 3, 2]


def test_a_forgotten_session_end():
    game = play("init T\nsession start\nnote a\nnote b\nsession end")
    game.do("session end --before 4 --keep")
    game.do("session start --before 4")
    assert [view["session"] for view in game.ask("log")] == [None, 1, 1, 1, 2, 2, 2]
    assert game.ask("audit")["accepted"] == []


def test_the_ledger_does_not_guess_the_side_of_a_session_edge(game):
    assert "--session" in str(game.rejected('note x --on "6 Kelen"'))
    game.do('note x --on "6 Kelen" --session 1')
    game.do('note y --on "6 Kelen" --session 2')
    assert order(game)[7:12] == [8, 13, 9, 10, 14]


@pytest.mark.parametrize(
    "line",
    [
        'note x --on "1 Peonu"',
        'note x --on "9 Kelen" --session 1',
        "note x --session 7",
        "note x --before 1",
        "void 1",
        "void 99",
        "amend 7",
        "void 7 --keep --recompute",
        'amend 7 --with "undo"',
        'time set "2 Kelen"',
    ],
)
def test_impossible_corrections(game, line):
    assert game.rejected(line).exit_code == 2


@pytest.mark.parametrize(("number", "named"), [(4, "#5"), (5, "#7")])
def test_a_correction_may_not_leave_an_entry_naming_what_never_existed(game, number, named):
    assert named in str(game.refused(f"void {number} --keep"))


def test_a_thing_that_never_existed_is_refused_but_one_that_ended_is_a_difference():
    game = play("init T\ncounter add silver 5\ncounter spend silver 1")
    assert game.refused("void 2 --keep").rule == "core.orphans"
    assert standings(game.do("counter remove silver --before 3 --keep")) == {3: "refused"}


def test_a_kept_event_stays_within_what_play_could_reach():
    game = play("init T\ncounter add silver 1\ncounter gain silver 4\ncounter spend silver 3")
    game.do("void 3 --keep")
    assert game.value("campaign", "counters.silver") == 0
    assert "would have gone to -2" in game.ask("audit")["accepted"][0]["now"][-1]


def test_undo_takes_back_a_whole_batch_and_redo_restores_it_until_something_new(game):
    game.run("harn fp gain Bran 1\nharn fp gain Bran 2")
    game.do("harn fp spend Bran 1")
    fp = []
    for line in ("undo", "undo", "redo", "redo", "undo"):
        game.do(line)
        fp.append(game.value("Bran", "harn.fp"))
    assert fp == [9, 6, 9, 8, 9]
    game.do("note new")
    game.rejected("redo")


def test_undo_never_takes_back_the_batch_that_holds_init(game):
    game.rejected("undo")


def test_as_recorded_gives_the_journal_before_later_corrections(game):
    game.do('amend 7 --with "note Nothing" --keep')
    assert game.ask("show Bran --as-recorded 12")["harn"]["fp"] == 6
    assert game.show("Bran", as_of="entry:12")["harn"]["fp"] == 5


def test_log_all_shows_what_was_struck_out_and_by_what(game):
    game.run("note a\nvoid 13\namend 7 --note Reworded")
    struck = [
        (each["entry"], each["status"], each["corrected_by"])
        for each in game.ask("log --all")
        if each["status"] != "standing"
    ]
    assert struck == [
        (7, "replaced", 15),
        (13, "voided", 14),
        (14, "correction", None),
        (15, "correction", None),
    ]


def test_audit_fails_when_a_rule_has_changed_under_a_recorded_entry(game, monkeypatch):
    monkeypatch.setattr("ledger.games.harn.fate_points.GainFp.decide", lambda self, t: None)
    report = game.ask("audit")
    assert not report["ok"]
    assert [each["entry"] for each in report["differences"]] == [7]
    game.do("amend 7 --keep")
    assert game.ask("audit")["ok"]
    assert game.value("Bran", "harn.fp") == 6


def test_a_new_note_or_secrecy_leaves_an_accepted_result_as_it_was_played(game):
    game.do('amend 7 --with "note Nothing" --keep')
    game.run("amend 9 --note Reworded\namend 12 --secret")
    assert game.value("Bran", "harn.fp") == 5
    assert [each["accepted_by"] for each in game.ask("audit")["accepted"]] == [13, 13]


def test_a_correction_may_not_give_two_characters_one_name(game):
    game.run("character rename Bran Old\ncharacter add Bran")
    assert "#14" in str(game.refused("void 13 --recompute"))


@pytest.mark.parametrize("mode", ["--keep", "--recompute"])
def test_shift_moves_the_later_dates_inside_commands_and_no_birthday(mode):
    game = play('init T --game harn --date "1 Kelen 720"\ntime advance 3d\ntimer add Ship --at "9 Kelen"')
    game.run('character add Bran\nharn sheet Bran --born "2 Azura 698"')
    game.do(f'amend 2 --with "time advance 13d" --shift {mode}')
    assert (game.show()["timers"], game.value("Bran", "harn.born")) == (
        {"Ship": "19 Kelen 720"},
        "2 Azura 698",
    )
    assert game.campaign.audit()["ok"]


def test_backdating_among_the_rolls_of_a_span_leaves_its_end_alone():
    shocked = "".join(f"character add {name}\nharn sheet {name} --aural-shock 9\n" for name in "ABC")
    game = play(f'init T --game harn --date "1 Kelen 720"\n{shocked}time advance 4d --roll')
    game.do('note x --on "2 Kelen"')
    assert game.show()["date"] == "5 Kelen 720"


def test_a_thing_named_after_its_kind_keeps_its_kind_when_it_is_renamed():
    game = play(
        "init A --game magic\ncharacter add Ann\nmagic sheet Ann --hp 8\nmagic item add Ann Staff --kind staff"
    )
    game.do("rename Staff Rod")
    assert game.value("Ann", "magic.items.Rod.kind") == "staff"


def test_a_word_of_the_rulebooks_is_not_renamed():
    game = play("init A --game harn\ncharacter add Ann\nharn sheet Ann --sunsign Hirin")
    assert "not a known sunsign" in str(game.rejected("rename Hirin Zed --keep"))
