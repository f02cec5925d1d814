"""What the command line prints and how it exits."""

import io
import shutil
import subprocess
import sys

import pytest
from prompt_toolkit.document import Document

from cli.terminal.shell_prompt import ShellCompleter
from tests.support import CAMPAIGN, GAMES, ROOT, play

READERS = [
    "show",
    "show Bran",
    "log",
    "log 9",
    "log --all",
    "due",
    "why Bran harn.fp",
    "recap",
    "replay",
    "audit",
    "audit --dice",
    "verify",
    "session list",
    "character list",
    "rules list",
    "time show",
]


def test_a_first_reading_prints_its_number_date_working_and_changes(campaign, tmp_path):
    campaign('init Aleath --game harn --date "10 Kelen 720"')
    assert (tmp_path / "campaigns" / "Aleath.db").exists()
    for line in (
        "character add Ylsa --npc",
        "harn sheet Ylsa --skill astrology=84 --skill drawing=52",
        "character add Bran",
        "harn sheet Bran --sunsign Hirin --fp 4",
    ):
        campaign(line)
    out = campaign('harn astromancy Ylsa Bran --dice "test=37 sr=8 fp=10,9,4,5"').out
    assert out.startswith("#6  10 Kelen 720")
    assert "EML 79" in out and "Bran: FP 4 → 7" in out
    refusal = campaign("harn astromancy Ylsa Bran", expect=1)
    assert refusal.out == ""
    assert (
        refusal.err == "Ylsa read for Bran on 10 Kelen 720 (#6) and may again on 10 Nolus 720, in 30 days. "
        "Overrule with --force REASON.\n"
    )


@pytest.mark.parametrize("line", READERS)
def test_reading_fits_80_columns_has_json_and_never_writes(campaign, journal, line):
    before = journal.read_bytes()
    assert 0 < max(map(len, campaign(line).out.splitlines())) <= 80 or line == "verify"
    assert campaign(f"{line} --json").json
    assert journal.read_bytes() == before


@pytest.mark.parametrize(
    ("line", "code"),
    [
        ("harn test Bren dodge", 2),
        ('note x --on "31 Kelen"', 2),
        ("roll d10 --dice 11", 2),
        ("roll 50000000d8", 2),
        ("harn fp spend Bran 9", 1),
        ("harn fp gain Bran -3", 2),
        ("check Bran harn.fp 9", 1),
        ("amend 9 --dice fp=1,1,1,1", 1),
        ("session end", 2),
        ("harn nonsense", 2),
        ("shw", 2),
        ("show --nonsense", 2),
        ("note x --nonsense", 2),
        ("run missing.play", 2),
        ("-f demo.db init Again", 2),
        ("-f missing.db show", 3),
    ],
)
def test_bad_input_gets_a_message_and_leaves_the_file_as_it_was(campaign, journal, line, code):
    before = journal.read_bytes()
    printed = campaign(line, expect=code)
    assert printed.err.strip() and "Traceback" not in printed.err
    assert journal.read_bytes() == before
    assert {each.name for each in journal.parent.iterdir()} - {"cache"} == {"demo.db"}


def test_finding_the_journal(campaign, journal, monkeypatch):
    shutil.copy(journal, "what?#%.db")
    assert "demo.db, what?#%.db" in campaign("show", expect=2).err
    campaign("-f 'what?#%.db' note one")
    campaign("note two --file 'what?#%.db'")
    monkeypatch.setenv("CAMPAIGN_FILE", "what?#%.db")
    assert len(campaign("log --json").json) == len(campaign("log --json -f demo.db").json) + 2


def test_users_text_stays_text(campaign, journal):
    name, note = "[/b] :skull: [wounded]", "\x1b[31mred\u202e " + "long " * 30
    campaign(f"character add '{name}'")
    campaign(f"note '{note}' --about '{name}'")
    for line in ("show", "log --last 2", f"show '{name}'", "character list"):
        out = campaign(line).out
        assert name in out and "\x1b" not in out and "\u202e" not in out
    assert campaign("log --json --last 1").json[0]["title"].endswith(note)


def test_the_hint_repeats_a_correction_with_the_dice_just_rolled(campaign, journal, dice, monkeypatch):
    monkeypatch.setattr(dice, "randint", lambda low, high: 9)
    err = campaign("harn fp roll Bran --before 9", expect=1).err
    assert "campaign harn fp roll Bran --dice fp=9 --rolled fp --before 9 --recompute" in err


def test_the_hint_runs_and_keeps_the_ledgers_dice_marked(campaign, journal, dice):
    for line in (
        "amend 9 --dice=sr=1 --dice fp=10,9,1,1,1",
        "harn fp roll --before 9 -- Bran",
    ):
        with pytest.MonkeyPatch.context() as loaded:
            loaded.setattr(dice, "randint", lambda low, high: high)
            hint = campaign(line, expect=1).err.splitlines()[-1]
        campaign(hint.strip().removeprefix("campaign "))
    assert [die["source"] for die in campaign("log 31 --json").json["dice"]] == ["ledger"]


@pytest.mark.parametrize("switch", ["--dry-run", "--dry-run=true", "--dry-run=1", "--dry-run=Yes"])
def test_a_switch_may_be_spelled_out(campaign, journal, switch):
    assert campaign(f"note x {switch} --json=on").json["dry_run"]


def test_ask_prompts_for_each_die_by_name_and_asks_again_after_a_slip(campaign, journal, monkeypatch):
    monkeypatch.setattr("sys.stdin", io.StringIO("101\n15\ntwo\n"))
    printed = campaign("harn fate Bran dodge --test-was F --ask --json")
    assert "fate (1d100)" in printed.err and "cannot show 101" in printed.err
    assert [(each["label"], each["values"]) for each in printed.json["dice"]] == [
        ("fate", [15]),
        ("cs", ["two"]),
    ]


def test_the_shell_runs_lines_survives_errors_and_notices_another_writer(campaign, journal, monkeypatch):
    class Typist(io.StringIO):
        def readline(self):
            line = super().readline()
            if line.startswith("check"):
                subprocess.run(
                    [CAMPAIGN, "counter", "set", "silver", "7", "--of", "Bran"],
                    check=True,
                    capture_output=True,
                )
            return line

    monkeypatch.setattr(
        "sys.stdin",
        Typist(
            "note 'open\nharn test Bren dodge\nnote fine\ncheck Bran counters.silver 7\nexit\nnote never\n"
        ),
    )
    printed = campaign("shell")
    assert "Another program has recorded" in printed.err
    assert [each["kind"] for each in campaign("log --json --last 3").json] == ["note", "counter set", "check"]


@pytest.mark.parametrize(
    ("typed", "offered"),
    [
        ("har", ["harn"]),
        ("harn astrom", ["astromancy"]),
        ("harn test b", ["Bran"]),
        ("harn test Bran mel", ["Melee"]),
        ("show v", ["Vessa"]),
        ("roll d6 --b", ["--by", "--before"]),
        ("counter gain s", ["silver"]),
    ],
)
def test_shell_completion(typed, offered):
    state = play((ROOT / "tests" / "data" / "salt-road.play").read_text("utf-8")).state
    assert [each.text for each in ShellCompleter(state).get_completions(Document(typed), None)] == offered


def test_ordinary_completion_completes_names(journal, monkeypatch):
    for name, value in {
        "_CAMPAIGN_COMPLETE": "complete_bash",
        "COMP_WORDS": "campaign harn test B",
        "COMP_CWORD": "3",
    }.items():
        monkeypatch.setenv(name, value)
    assert subprocess.run([CAMPAIGN], capture_output=True, text=True).stdout.split() == ["Bran"]


def test_ordinary_completion_offers_what_the_shell_does(campaign, monkeypatch, tmp_path):
    play("init T\ncounter add silver 4\ncounter add 'si\\\\k' 1").save_as(tmp_path / "a.db")
    monkeypatch.setenv("_CAMPAIGN_COMPLETE", "complete_bash")
    monkeypatch.setenv("COMP_WORDS", "campaign -f a.db counter gain si")
    monkeypatch.setenv("COMP_CWORD", "5")
    assert campaign("").out.split() == ["silver"]


def imported_by(*words):
    traced = subprocess.run(
        [sys.executable, "-v", "-m", "cli", *words], capture_output=True, text=True, check=True
    )
    return {line.split("'")[1] for line in traced.stderr.splitlines() if line.startswith("import '")}


def test_a_command_loads_only_what_it_needs(journal):
    assert not {"sqlalchemy", "alembic"} & imported_by("--help")
    everyday = imported_by("harn", "test", "Bran", "dodge")
    assert "ledger.games.harn.skill_tests" in everyday
    assert (
        not {"alembic", "pendulum", "icepool", "jinja2", "ledger.games.kismet", "ledger.games.edge.rolls"}
        & everyday
    )


@pytest.mark.parametrize("line", ["show", "log"])
def test_reading_an_indexed_campaign_imports_no_heavy_library(campaign, journal, line):
    campaign(line)
    imported = imported_by(line)
    assert "ledger.games.harn" in imported
    assert {"sqlalchemy", "sqlmodel", "alembic", "jinja2", "openpyxl"} & imported == set()


def test_the_demo_tours_and_leaves_nothing(campaign, tmp_path):
    out = campaign("demo").out
    assert (
        "FP 4 → 7" in out
        and "Dry run" in out
        and "Met here  Odo and Wren" in out
        and "Overrule with --force" in out
    )
    assert [each.name for each in tmp_path.iterdir()] == ["cache"]
    assert list((tmp_path / "cache").iterdir()) == []


@pytest.mark.parametrize("script", sorted((ROOT / "campaigns").glob("*.play")), ids=lambda path: path.stem)
def test_every_example_survives_the_jsonl_and_play_round_trips(campaign, script):
    campaign(f"-f a.db run '{script}'")
    campaign("-f a.db audit")
    campaign("-f a.db export --format jsonl --out a.jsonl")
    campaign("-f b.db import journal a.jsonl")
    assert campaign("-f b.db verify --json").json == campaign("-f a.db verify --json").json
    campaign("-f a.db export --format play --out a.play")
    campaign("-f c.db run a.play")
    assert campaign("-f c.db show --json").json == campaign("-f a.db show --json").json


def test_import_journal_extends_a_prefix_and_reports_a_fork(campaign, journal):
    campaign("backup laptop.db")
    campaign("-f laptop.db note 'On the train'")
    campaign("-f laptop.db export --format jsonl --out laptop.jsonl")
    assert [campaign("-f demo.db import journal laptop.jsonl --json").json["added"] for _ in range(2)] == [
        1,
        0,
    ]
    campaign("-f demo.db note here")
    campaign("-f laptop.db note there")
    campaign("-f laptop.db export --format jsonl --out laptop.jsonl")
    before = journal.read_bytes()
    assert "fork" in campaign("-f demo.db import journal laptop.jsonl", expect=1).err
    assert journal.read_bytes() == before


def test_import_journal_refuses_an_edited_file(campaign, journal, tmp_path):
    (tmp_path / "edited.jsonl").write_text(
        campaign("export --format jsonl").out.replace("Vessa", "Tessa"), "utf-8"
    )
    assert "#6" in campaign("-f new.db import journal edited.jsonl", expect=2).err
    assert not (tmp_path / "new.db").exists()


def test_a_play_export_needs_force_where_accepted_differences_would_replay_otherwise(campaign, journal):
    campaign("amend 9 --dice fp=10,9,4,3 --keep")
    assert "Session 3 ends" in campaign("export --format play", expect=1).err
    campaign("export --format play --force --out forced.play")
    campaign("-f again.db run forced.play")
    assert campaign("-f again.db show Bran --json").json["harn"]["fp"] == 4  # 3, and his 4 now beats it


def test_hostile_names_survive_a_play_round_trip(campaign):
    campaign("-f a.db init T --game harn")
    for name in ('Odo "Ash" Venn', "=1+1", "--note", "a,b=c", "O'Neil $HOME", "# 2"):
        quoted = "'" + name.replace("'", "'\\''") + "'"
        campaign(f"-f a.db character add -- {quoted}")
        campaign(f"-f a.db harn sheet --fp 0 --note=$'--two\\nlines' -- {quoted}")
    campaign("-f a.db session start")
    campaign("-f a.db session end")
    campaign("-f a.db export --format play --out a.play")
    campaign("-f b.db run a.play")
    assert campaign("-f b.db show --json").json == campaign("-f a.db show --json").json


@pytest.mark.parametrize("game", GAMES)
def test_a_game_can_be_added_to_a_running_campaign(campaign, game):
    campaign("-f a.db init T")
    campaign(f"-f a.db game add {game}")
    assert campaign("-f a.db show --json").json["games"] == [game]


def test_at_a_terminal_the_log_is_of_the_latest_entries_unless_filtered(campaign, journal, monkeypatch):
    journal.with_name("notes.play").write_text("note More\n" * 40)
    campaign("run notes.play")
    assert "begins" in campaign("log").out
    monkeypatch.setattr("cli.terminal.is_watched", lambda: True)
    latest = campaign("log")
    assert (latest.out.count("#"), "--last N" in latest.err) == (40, True)
    assert "begins" in campaign("log --from entry:1").out
    assert campaign("log --json").json[0]["entry"] == 1
