"""Editing a session as a script, and running a mended script again."""

import json
import re
import sys
from random import Random
from shlex import quote

import pytest

from ledger import BadInput, Refused
from tests import random_play
from tests.support import GAMES, play

START = """init A --game harn --date "1 Kelen 720"
character add Bran
harn sheet Bran --skill dodge=50 --fp 4
counter add silver 10
"""
EVENING = """session start --played 2026-01-31
note The ferry is late
counter gain silver 5
roll 3d6
time advance 2d
counter spend silver 3
session end --dice Bran=1
"""


@pytest.fixture
def played(campaign, tmp_path):
    """Session 1 is #5 to #11."""
    play(START).save_as(tmp_path / "a.db")
    (tmp_path / "s.play").write_text(EVENING)
    campaign("run s.play")


def titles(campaign):
    return [(each["entry"], each["title"]) for each in campaign("log --json").json[4:]]


def silver(campaign):
    return campaign("show --json").json["counters"]["silver"]


def head(campaign):
    return campaign("verify --json").json["entries"]


@pytest.fixture
def edit(campaign, played, tmp_path):
    def changed(*pairs, options="", expect=0):
        text = campaign("edit session:1 --print").out
        for old, new in zip(pairs[::2], pairs[1::2], strict=True):
            assert old in text
            text = text.replace(old, new)
        (tmp_path / "e.play").write_text(text)
        return campaign(f"edit session:1 --from e.play {options}", expect)

    return changed


def test_a_recorded_line_begins_with_its_number(campaign, played):
    assert "\n7: counter gain silver 5\n" in campaign("edit session:1 --print").out


def test_saving_it_unchanged_records_nothing(campaign, edit):
    assert (
        "nothing was recorded" in edit("7: counter gain", "7:   counter   gain").out and head(campaign) == 11
    )


def test_changed_added_deleted_and_moved_lines_are_one_correction(campaign, edit):
    before = campaign("log --json").json
    edit(
        *("silver 5", "silver 7"),
        *('6: note "The ferry is late"\n', "character add Hobb --npc\nnote Hobb rows --about Hobb\n"),
        *("10: counter spend silver 3\n", ""),
        *("9: time", "10: counter spend silver 3\n9: time"),
        options="--recompute",
    )
    assert [number for number, _ in titles(campaign)] == [5, 12, 13, 7, 8, 10, 9, 11]
    assert silver(campaign) == 10 + 7 - 3 and campaign("audit --json").json["ok"]
    assert campaign("log --as-recorded 12 --json").json == campaign("log --json").json
    campaign("undo")
    assert campaign("log --json").json == before


def test_what_follows_is_previewed_and_needs_a_decision(campaign, edit):
    refused = edit("time advance 2d", "time advance 4d", expect=1)
    assert "would differ" in refused.err and "5 Kelen" in refused.err and head(campaign) == 11
    edit("time advance 2d", "time advance 4d", options="--keep --dry-run")
    assert head(campaign) == 11


def test_every_wrong_line_is_reported_at_once(campaign, edit):
    error = edit(
        "gain silver",
        "gain sliver",
        "8: roll",
        "99: roll",
        'late"',
        'late" --about Bren',
        "2d",
        "2d --nonsense",
        expect=2,
    ).err
    assert re.findall(r"line (\d+)", error) == ["5", "6", "7", "8"] and head(campaign) == 11


def test_a_session_that_has_changed_meanwhile_is_not_overwritten(campaign, played, tmp_path):
    (tmp_path / "e.play").write_text(campaign("edit session:1 --print").out + "note More\n")
    campaign("note Forgotten --session 1")
    assert "has changed since" in campaign("edit session:1 --from e.play", 1).err


def editor(tmp_path, monkeypatch, old, new):
    code = f"import sys, pathlib; p = pathlib.Path(sys.argv[1]); p.write_text(p.read_text().replace({old!r}, {new!r}))"
    (tmp_path / "editor.py").write_text(code)
    monkeypatch.setenv("VISUAL", f"{quote(sys.executable)} editor.py")


def test_the_editor_and_the_text_that_an_error_leaves(campaign, played, tmp_path, monkeypatch):
    editor(tmp_path, monkeypatch, "gain silver 5", "gain sliver 6")
    assert "a-session-1.play" in campaign("edit session:1", 2).err
    editor(tmp_path, monkeypatch, "gain silver 5", "gain silver 6")
    campaign("edit")
    assert silver(campaign) == 13
    assert ["sliver 6" in each.read_text() for each in tmp_path.glob("a-session*")] == [True]


def test_an_editor_that_returns_at_once_keeps_its_draft(campaign, played, tmp_path, monkeypatch):
    monkeypatch.setenv("VISUAL", "true")
    campaign("edit")
    advice = campaign("-f a.db edit").err.partition("with: campaign ")[2]
    (draft,) = tmp_path.glob("a-session*")
    assert draft.stat().st_mode & 0o777 == 0o600
    draft.write_text(draft.read_text().replace("gain silver 5", "gain silver 6"))
    campaign(advice)
    assert silver(campaign) == 13


def test_entries_inside_a_span_keep_their_dates(campaign, played, edit):
    campaign('note Midway --on "2 Kelen"')
    edit("time advance 1d", "time advance 3d", options="--keep")
    assert [each["date"] for each in campaign("log --json").json[8:10]] == ["2 Kelen 720", "5 Kelen 720"]


def test_a_mended_script_is_caught_and_can_update(campaign, played, tmp_path):
    rolled = campaign("log 8 --json").json["dice"]
    (tmp_path / "s.play").write_text(
        EVENING.replace("silver 5", "silver 6").replace("late", "late\nnote So is Bran")
    )
    assert re.search("--update.*--again", " ".join(campaign("run s.play", 1).err.split()))
    campaign("run s.play --update")
    assert silver(campaign) == 13 and campaign("log 8 --json").json["dice"] == rolled
    assert [number for number, _ in titles(campaign)] == [5, 6, 12, 7, 8, 9, 10, 11]
    assert "run already" in campaign("run s.play", 1).err
    assert "nothing was recorded" in campaign("run s.play --update").out
    (tmp_path / "s.play").write_text(EVENING)
    campaign("run s.play --update")
    assert silver(campaign) == 12 and [number for number, _ in titles(campaign)] == list(range(5, 12))


def test_an_update_leaves_what_the_script_did_not_write(campaign, played, tmp_path):
    campaign("note Forgotten --before 8")
    campaign("note Afterwards")
    (tmp_path / "s.play").write_text(EVENING.replace("counter gain silver 5\n", ""))
    campaign("run s.play --update")
    assert [number for number, _ in titles(campaign)] == [5, 6, 12, 8, 9, 10, 11, 13]


def test_an_update_keeps_the_rolls_that_time_brought(campaign, tmp_path):
    script = START + "harn sheet Bran --attr aura=12 --aural-shock 2\nnote Rest\ntime advance 9d --roll\n"
    (tmp_path / "s.play").write_text(script)
    campaign("run s.play")
    before = [each["kind"] for each in campaign("log --json").json]
    (tmp_path / "s.play").write_text(script.replace("Rest", "A long rest"))
    campaign("run s.play --update")
    assert [each["kind"] for each in campaign("log --json").json] == before and "harn recover shock" in before


def test_a_new_evening_in_the_same_file_runs(campaign, played, tmp_path):
    (tmp_path / "s.play").write_text(EVENING.replace("01-31", "02-07"))
    campaign("run s.play")
    assert silver(campaign) == 14


def test_there_must_be_something_to_update(campaign, played, tmp_path):
    (tmp_path / "s.play").write_text("character add Odo\nscene end")
    assert "leave out --update" in " ".join(campaign("run s.play --update", 2).err.split())


def _session(game, rng, name, length):
    for _ in range(length):
        line = random_play.move(rng, [name])
        if not line.startswith("session"):
            try:
                game.do(line)
            except (BadInput, Refused):
                continue


def _sheets(game):
    return re.sub(r"#\d+|\"entry\": \d+", "", json.dumps([game.show(), game.due()]))


@pytest.mark.parametrize("name", GAMES)
def test_editing_gives_what_playing_the_script_would_have(name, story_seed, campaign, tmp_path, short_blocks):
    rng, setup = Random(story_seed), random_play.setup([name])
    ours, theirs = play(setup, Random(story_seed)), play(setup, Random(-story_seed))
    for game in (ours, theirs):
        _session(game, rng, name, 30)
    own, other = (game.do("edit --print")["text"].splitlines()[4:] for game in (ours, theirs))
    lines = [each for each in own if rng.random() < 0.8]
    for line in rng.sample(other, len(other) // 2):
        lines.insert(rng.randint(0, len(lines)), line.partition(": ")[2])
    for _ in range(3):
        lines.insert(rng.randrange(len(lines)), lines.pop(rng.randrange(len(lines))))
    # Only what can be played in this order is a valid script.
    afresh, valid = play(setup, Random(story_seed)), []
    for line in lines:
        words = re.sub(r"^\d+: ", "", line)
        try:
            trial = afresh.do(f"{words} --dry-run")
            if "differences" not in trial and all(each["source"] != "ledger" for each in trial["dice"]):
                afresh.do(words)
                valid.append(line)
        except (BadInput, Refused):
            continue
    ours.save_as(tmp_path / "a.db")
    first = ours.do("edit --print")["text"].splitlines()[3]
    (tmp_path / "e.play").write_text("\n".join([first, *valid]), "utf-8")
    campaign("edit session:1 --from e.play --recompute")
    assert len(valid) > 10
    assert re.sub(
        r"#\d+|\"entry\": \d+", "", json.dumps([campaign("show --json").json, campaign("due --json").json])
    ) == _sheets(afresh)
    assert campaign("audit --json").json["differences"] == []
    campaign("undo")
    assert campaign("show --json").json == ours.show()


def test_a_line_whose_targets_the_rules_filled_in_is_unchanged_too(tmp_path):
    game = play("""init A --game magic
        character add Ann
        character add Bo
        magic sheet Bo --hp 8
        magic sheet Ann --hp 8 --wil 14
        magic song learn Ann Hearth
        session start
        magic sing Ann Hearth --dice save=16""")
    (page := tmp_path / "e.play").write_text(game.ask("edit --print")["text"])
    assert game.do(["edit", "--from", str(page)]) == {"changed": False}
