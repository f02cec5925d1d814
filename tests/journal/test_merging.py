"""Two copies of one campaign, played apart and brought together."""

import shutil
import subprocess
import sys
from collections import Counter
from contextlib import suppress
from random import Random

import pytest

from ledger import BadInput, Campaign, Refused
from ledger.store.journal.upkeep import verify
from ledger.story.order import StoryOrder
from tests import random_play
from tests.moves import world
from tests.support import GAMES, ROOT, Playing, play

START = """
init Test --game harn --date "1 Kelen 720"
character add Ylsa --npc
harn sheet Ylsa --attr will=14 --attr empathy=12 --skill astrology=84 --skill drawing=52 --skill mathematics=66
character add Bran
harn sheet Bran --born "20 Azura 698" --attr aura=12 --skill dodge=53 --fp 4
counter add silver 10
note Shared
"""
READING = 'harn astromancy Ylsa Bran --dice "test=37 sr=8 fp=10,9,4,5 hours=2,3,3"'


class Copy(Playing):
    def __init__(self, path, seed):
        super().__init__(Campaign(path, dice=Random(seed)))
        self.path = path

    def merge(self, other, options=""):
        return self.do(f"merge '{other.path}' {options}")

    def titles(self, options=""):
        return [each["title"] for each in self.ask(f"log --from entry:7 {options}")][1:]

    def is_sound(self):
        return self.ask("audit")["ok"] and self.ask("verify")["ok"]


@pytest.fixture
def fork(tmp_path):
    opened = []

    def copies(script=START, count=2):
        play(script).save_as(tmp_path / f"{len(opened)}.db")
        paths = [
            shutil.copy(tmp_path / f"{len(opened)}.db", tmp_path / f"copy{len(opened) + each}.db")
            for each in range(count)
        ]
        opened.extend(Copy(path, seed) for seed, path in enumerate(paths))
        return opened[-count:]

    yield copies
    for each in opened:
        each.campaign.close()


def test_a_note_on_each_computer(fork):
    desk, laptop = fork()
    desk.do("note Desk")
    laptop.run(
        "character add Maude\ncounter add rope 3 --of Maude\nnote 'Laptop, on [[Maude]]' --known-to Maude"
    )
    before = desk.latest
    assert desk.merge(laptop, "--dry-run")["added"] == [9, 10, 11] and desk.latest == before
    assert desk.merge(laptop)["numbers"] == {"8": 9, "9": 10, "10": 11}
    assert desk.value("Maude", "counters.rope") == 3
    assert [len(desk.ask(f"search laptop --seen-by {name}")) for name in ("Maude", "Bran")] == [1, 0]
    assert desk.merge(laptop)["changed"] is False and desk.latest == before + 4
    assert laptop.merge(desk)["numbers"] == {"8": 9, "9": 10, "10": 11}
    assert laptop.rows() == desk.rows() and laptop.is_sound()
    desk.do("undo")
    assert desk.titles() == ["Note: Desk"]
    desk.do("redo")
    assert len(desk.titles()) == 4


def test_a_merge_that_was_undone_can_be_made_again(fork):
    desk, laptop = fork()
    desk.do("note Desk"), laptop.do("note Laptop")
    desk.merge(laptop), desk.do("undo"), desk.merge(laptop)
    assert sorted(desk.titles()) == ["Note: Desk", "Note: Laptop"]


def test_a_copy_that_is_only_behind_catches_up(fork):
    desk, laptop = fork()
    laptop.run("note One\nvoid 7")
    assert desk.merge(laptop)["changed"] and desk.rows() == laptop.rows()


def test_corrections_renames_and_undos_come_across(fork):
    desk, laptop = fork(START + "note Second\nnote Third\n")
    desk.run("counter gain silver 5\namend 8 --gm-note Mine")
    laptop.run("rename silver gold\nvoid 7\namend 8 --secret\namend 9 --before 8")
    laptop.do("note Slip"), laptop.do("undo")
    done = desk.merge(laptop)
    assert (done["added"], done["removed"]) == ([], [7])
    assert desk.show()["counters"] == {"gold": 15}
    assert [(each["entry"], each["secret"], each["gm_note"]) for each in desk.ask("log --kind note")] == [
        (9, False, None),
        (8, True, "Mine"),
    ]
    assert desk.is_sound()


def test_two_readings_of_one_querent_meet_the_limit(fork):
    desk, laptop = fork()
    desk.do(f"{READING} --on '10 Kelen'"), laptop.do(f"{READING} --on '5 Kelen'")
    assert desk.refused(f"merge {laptop.path}").rule == "core.correction"
    (difference,) = desk.merge(laptop, "--keep")["differences"]
    assert (difference["entries"], difference["standing"]) == ([8], "refused")
    assert "may again on 5 Nolus" in difference["now"][0] and desk.is_sound()


def test_a_dated_entry_falls_inside_the_others_span_and_two_spans_add_up(fork):
    desk, laptop = fork()
    desk.do("time advance 20d"), laptop.do("note Midway --on '10 Kelen'")
    assert desk.merge(laptop)["differences"] == [] and desk.show()["date"] == "21 Kelen 720"
    desk, laptop = fork()
    desk.do("time advance 3d"), laptop.run("time advance 5d\nnote Next --on '7 Kelen'")
    assert desk.refused(f"merge {laptop.path} --keep").rule == "core.time-backward"
    assert "3 days and 5 days" in desk.merge(laptop, "--keep --shift")["warnings"][0]
    assert desk.ask("log --last 1")[0]["date"] == "9 Kelen 720"


def test_where_both_changed_one_thing_the_gm_is_asked(fork):
    desk, laptop = fork()
    desk.do("amend 7 --note Desk"), laptop.do("amend 7 --note Laptop")
    asked = str(desk.refused(f"merge {laptop.path}"))
    assert "Mine: Note: Desk" in asked and "Theirs: Note: Laptop" in asked and "--choose 7=theirs" in asked
    desk.merge(laptop, "--choose 7=theirs")
    assert desk.ask("log 7")["title"] == "Note: Laptop"
    desk, laptop = fork()
    desk.do("void 7"), laptop.do("amend 7 --note Laptop")
    assert desk.merge(laptop, "--choose 7=theirs")["added"] == [9]


@pytest.mark.parametrize(("answer", "counts"), [("--same Odo", [2]), ("--choose Odo=different", [1, 1])])
def test_one_name_added_by_both(fork, answer, counts):
    desk, laptop = fork()
    desk.run("character add Odo --npc\nnote Desk --about Odo")
    laptop.run("note First\ncharacter add Odo --npc --secret\nnote Laptop --about Odo")
    assert "Both copies added Odo" in str(desk.refused(f"merge {laptop.path}"))
    desk.merge(laptop, answer)
    assert [len(desk.show(each["name"])["mentions"]) for each in desk.ask("character list")[2:]] == counts
    assert "Laptop" not in str(desk.ask("log --player"))
    laptop.do("note Again --about Odo")
    assert len(desk.merge(laptop)["added"]) == 1 and desk.is_sound()


@pytest.mark.parametrize(
    ("answer", "counters"),
    [("--same rope", {"rope": 15}), ("--choose rope=different", {"rope": 4, "rope 2": 16})],
)
def test_a_counter_that_both_add_is_not_started_again(fork, answer, counters):
    desk, laptop = fork("init Test")
    desk.run("game add edge\ncounter add rope 3\ncounter gain rope")
    laptop.run("counter add rope 5\ncounter gain rope\ngame add edge")
    assert "Theirs: New counter: rope; value: 5" in str(desk.refused(f"merge {laptop.path} --keep"))
    desk.merge(laptop, answer), laptop.do("counter gain rope 10"), desk.merge(laptop)
    assert desk.show()["counters"] == counters


def test_an_item_that_both_add_is_one_stack(fork):
    desk, laptop = fork()
    desk.do("item add Arrows --count 5"), laptop.run("note First\nitem add Arrows --count 3 --to Bran")
    desk.merge(laptop), laptop.do("note Barbed --about Arrows"), desk.merge(laptop)
    arrows = desk.show("Arrows")
    assert [each["count"] for each in arrows["holders"]] == [5, 3] and len(arrows["mentions"]) == 3
    assert desk.is_sound()


def test_first_sums_add_up_unless_the_coins_differ(fork):
    desk, laptop = fork("init Test")
    desk.run("purse coins gp=100 cp=1\npurse gain party 5gp"), laptop.do("purse gain party 2")
    assert desk.refused(f"merge {laptop.path} --keep").rule == "core.merge-coins"
    laptop.do("purse coins gp=100 cp=1 --before 2")
    assert desk.merge(laptop)["differences"] == [] and desk.show()["purse"] == 502


@pytest.mark.parametrize("telling", ["reveal 8", "amend 8 --no-secret"])
@pytest.mark.parametrize("teller", ["mine", "theirs"])
def test_words_written_as_a_secret_are_not_told_by_the_other_copy(fork, telling, teller):
    desk, laptop = fork(START + "note Ill --secret")
    one, other = (desk, laptop) if teller == "mine" else (laptop, desk)
    one.do(telling), other.do("amend 8 --note Poisoned")
    assert "has let players know #8" in str(desk.refused(f"merge {laptop.path} --keep"))
    for side in ("mine", "theirs"):
        desk.merge(laptop, f"--choose 8={side}")
        seen = str(desk.ask("log --player"))
        assert "Poisoned" not in seen and ("Ill" in seen) == (side == teller)
        desk.do("undo")


def test_what_both_import_or_run_comes_in_once(fork, tmp_path):
    desk, laptop = fork()
    (tmp_path / "sums.csv").write_text("Name,Amount\nBran,200\n")
    (tmp_path / "vault/Places").mkdir(parents=True)
    (tmp_path / "vault/Places/Mill.md").write_text("Burnt")
    desk.do("note Desk")
    for copy in (desk, laptop):
        copy.run("purse gain Bran 1d")
        copy.do(f"import rows {tmp_path / 'sums.csv'} --as 'purse gain'")
        copy.do(f"import obsidian {tmp_path / 'vault'}")
    assert "Both copies ran one script" in str(desk.refused(f"merge {laptop.path}"))
    assert len(desk.merge(laptop, "--choose 9=twice --dry-run")["added"]) == 1
    assert desk.merge(laptop, "--choose 9=once")["added"] == [] and desk.value("Bran", "purse") == 201


def test_a_rename_that_is_undone_or_made_by_both_reaches_the_entries_of_both(fork):
    desk, laptop = fork()
    desk.do("note Desk"), laptop.do("rename silver gold"), desk.merge(laptop)
    desk.do("counter gain gold"), laptop.do("undo"), desk.merge(laptop)
    assert desk.show()["counters"] == {"silver": 11}
    desk.run("rename silver tin\ncounter gain tin"), laptop.run("rename silver lead\ncounter gain lead")
    desk.merge(laptop)
    assert desk.show()["counters"] == {"lead": 13}


def test_what_a_group_did_apart_comes_before_the_other_copys_reunion(fork):
    desk, laptop = fork(START + "character add Maude\nparty split north Bran")
    desk.run("party switch north\ntime advance 5d")
    laptop.run("party switch main\ntime advance 2d\nparty join north")
    assert not desk.merge(laptop, "--keep").get("warnings") and desk.show()["date"] == "6 Kelen 720"


def test_sessions_stay_whole(fork):
    desk, laptop = fork()
    desk.run("session start\nnote A\nsession end\nsession start\nnote C")
    laptop.run("note Prep\nsession start\nnote B\nsession end")
    desk.merge(laptop)
    notes = {each["title"][6:]: each["session"] for each in desk.ask("log --kind note")}
    assert (notes["Prep"], {notes["A"], notes["B"]}, notes["C"]) == (None, {1, 2}, 3)


def test_a_session_that_both_have_open_or_both_end(fork):
    desk, laptop = fork()
    desk.run("session start\nnote A"), laptop.run("session start\nnote B")
    assert "still open" in str(desk.refused(f"merge {laptop.path}"))
    desk.merge(laptop, "--choose sessions=one")
    laptop.merge(desk)
    desk.do("session end --dice Bran=1"), laptop.run("note C\nsession end --dice Bran=6")
    assert "Whose end stands" in str(desk.refused(f"merge {laptop.path}"))
    desk.merge(laptop, f"--choose {desk.latest}=theirs")
    assert [each["session"] for each in desk.ask("log --from entry:8")] == [1] * 5
    assert desk.ask("log --last 1")[0]["dice"][0]["values"] == [6]


def test_words_do_not_give_away_the_other_copys_secret(fork):
    desk, laptop = fork()
    desk.run("note 'Zed did it'\ntime advance 1d\ncharacter add Yan --npc --secret")
    laptop.run("note 'Yan did it'\ncharacter add Zed --npc --secret --on '5 Kelen'")
    desk.merge(laptop, "--keep")
    assert "did it" not in str(desk.ask("log --player"))


def test_seals_stay_valid_and_merges_do_not_nest(fork):
    desk, laptop = fork()
    laptop.do("session start")
    seal = laptop.do("session end")["seal"]
    for turn in range(6):
        one, other = (desk, laptop) if turn % 2 else (laptop, desk)
        one.do(f"note One{turn}"), other.do(f"note Other{turn}")
        one.merge(other)
    laptop.merge(desk)
    assert laptop.rows() == desk.rows() and len(desk.ask("log --kind note")) == 13
    assert desk.ask(f"verify --seal {seal}")["sealed_entry"]
    assert max(len(row.effects) for row in desk.rows()) < 5_000


def test_three_copies_and_two_that_merge_each_other_unawares(fork, tmp_path):
    a, b, c = fork(count=3)
    for name, copy in zip("ABC", (a, b, c), strict=True):
        copy.do(f"note {name}")
    old_a = shutil.copy(a.path, tmp_path / "old.db")
    a.merge(b), b.do(f"merge {old_a}"), c.merge(b)
    b.do("amend 8 --note B2")
    a.merge(c), a.merge(b), b.merge(a), c.merge(a)
    assert sorted(a.titles()) == ["Note: A", "Note: B2", "Note: C"] and a.rows() == b.rows() == c.rows()


def test_another_campaign_or_a_damaged_copy_is_refused(fork, tmp_path):
    desk, laptop = fork()
    play("init Other").save_as(tmp_path / "other.db")
    assert "another campaign" in str(desk.rejected(f"merge {tmp_path / 'other.db'}"))
    laptop.do("note Laptop")
    (tmp_path / "bad.db").write_bytes(laptop.path.read_bytes().replace(b"Shared", b"Shaded"))
    assert "damaged" in str(desk.rejected(f"merge {tmp_path / 'bad.db'}"))
    assert "cannot be read" in str(desk.rejected("merge nowhere.db"))


@pytest.mark.parametrize(
    "mark", [" (Ann's conflicted copy 2026-01-10)", ".sync-conflict-20260110-1-ABC", " (1)"]
)
def test_a_conflicted_copy_is_noticed_until_it_is_merged(campaign, journal, mark):
    copy = shutil.copy(journal, journal.with_stem(journal.stem + mark))
    assert "Merge" not in campaign("note Here").err
    with Campaign(copy) as there:
        there.record("note There")
    assert "Merge it: merge" in campaign("show").err
    assert "Added #" in campaign(f'merge "{copy}"').out
    assert "Merge" not in campaign("show").err


def test_what_has_nothing_to_stand_on_is_named_by_its_number_there(fork):
    desk, laptop = fork()
    desk.run("note Desk\nvoid 6"), laptop.do("counter gain silver")
    assert "In the other copy, #10 is #8." in str(desk.refused(f"merge {laptop.path} --keep"))
    desk, laptop = fork(START + "character add Odo")
    desk.do("void 8"), laptop.do("note Hello --about Odo")
    assert "Note on Odo: Hello" in str(desk.refused(f"merge {laptop.path}"))


def test_killed_at_any_point_it_is_whole_or_not_begun(fork, tmp_path):
    desk, laptop = fork("init Test")
    desk.do("note Desk"), laptop.do("note Laptop")
    killing = [
        sys.executable,
        "-m",
        "tests.journal.killed",
        desk.path,
        tmp_path / "tries",
        "merge",
        laptop.path,
    ]
    subprocess.run(killing, check=True, capture_output=True, cwd=ROOT)
    assert {verify(copy)[0].number for copy in tmp_path.glob("tries/*/journal.db")} == {2, 4}


def _marks(copy):
    """Every entry is marked with words of its own, by which it is known in any copy."""
    return Counter(filter(None, (each.remarks.gm_note for each in StoryOrder.of(copy.opened.store))))


def _play(copy, rng, games, serial):
    for _ in range(rng.randint(1, 8)):
        story = [
            each
            for each in StoryOrder.of(copy.opened.store)
            if each.remarks.gm_note and not each.session_edge
        ]
        number, mode = rng.choice(story).number if story else 0, rng.choice(["--keep", "--recompute"])
        mark, luck = f"--gm-note m{next(serial)}", rng.random()
        line = random_play.move_apart(rng, games) if luck < 0.1 else random_play.move(rng, games)
        corrections = [
            f"void {number}",
            f"amend {number} --secret",
            f"amend {number} --note N",
            f"{line} {mark} --before {number}",
        ]
        corrections += [
            f"amend {number} --before {rng.choice(story).number if story else 0}",
            f"rename {rng.choice(['silver gold', 'gold silver'])}",
        ]
        with suppress(BadInput, Refused):
            if luck < 0.55:
                copy.do(f"{line} {mark}{' --secret' * (luck > 0.5)}")
            elif luck < 0.68:
                copy.do(f"{world.move(rng, ['Wat', 'Pip'])} {mark}".replace(" %%aside%%", ""))
            elif luck < 0.76:
                copy.do(
                    f"{rng.choice(['character add Pip', 'counter add rope --of Pip', 'counter gain rope --of Pip'])} {mark}"
                )
            else:
                copy.do("undo" if luck > 0.96 else f"{rng.choice(corrections)} {mode}")


def _merged(one, other, rng):
    """As a GM would: answer what is asked, and take out what the other copy has left with nothing to stand on."""
    options, dropped = ["merge", str(other.path), rng.choice(["--keep", "--recompute"]), "--shift"], False
    for _ in range(12):
        try:
            one.do(options)
            return dropped
        except Refused as refusal:
            if refusal.rule != "core.merge":
                assert refusal.rule in ("core.orphans", "core.two-groups", "core.time-backward"), refusal
                return None
            label, answer = list(rng.choice(refusal.remedies).given["choose"].items())[-1]
            options, dropped = [*options, "--choose", f"{label}={answer}"], True
    raise AssertionError("The questions never end.")


@pytest.mark.parametrize("games", [*([game] for game in GAMES), list(GAMES)], ids="+".join)
def test_copies_that_are_played_and_merged_at_random_agree(fork, games, short_blocks, request):
    merges = 0
    for seed in range(max(1, request.config.getoption("--stories") // 6)):
        rng, serial = Random(f"{games} {seed}"), iter(range(10**6))
        copies = fork(f"{random_play.setup(games)}\ncharacter add Wat\n{world.SETUP}")
        shared = Counter()
        for _ in range(4):
            for copy in copies:
                _play(copy, rng, games, serial)
            one, other = rng.sample(copies, 2)
            ours, theirs, rows = _marks(one), _marks(other), one.rows()
            if (asked := _merged(one, other, rng)) is None:
                assert one.rows() == rows
                break
            wanted = (ours & theirs) | ((ours | theirs) - shared)
            assert max(_marks(one).values(), default=1) == 1, seed
            assert asked or _marks(one) == wanted, seed
            assert one.merge(other)["changed"] is False
            other.merge(one)
            assert one.rows() == other.rows() and one.show() == other.show(), seed
            assert one.is_sound() and other.is_sound(), (seed, one.ask("audit")["differences"])
            shared, merges = _marks(one), merges + 1
    assert merges
