"""A game in its own package gets all that a built-in one has."""

import csv
import json
import os
import sqlite3
import subprocess
from contextlib import closing
from pathlib import Path
from random import Random

import pytest
from prompt_toolkit.document import Document

from cli.terminal.shell_prompt import ShellCompleter
from tests.plugins.packages import LANTERN, ROSTER, SOURCE
from tests.support import CAMPAIGN, play

# #5 is 2: lost, Dread 1. #6 burns the only flask. #7 is 2 + 2 - 1 = 3: lost, Dread 2.
STORY = """init Deeps --game lantern
character add Mara
lantern sheet Mara --oil 1
session start
lantern delve Mara --dice 2
lantern light Mara
lantern delve Mara --dice 2
"""
SHEET = {"oil": 0, "dread": 2, "lit": True}


class Sixes(Random):
    def getrandbits(self, k):
        return 5


@pytest.fixture
def deeps():
    return play(STORY, Sixes())


@pytest.fixture
def saved(campaign, deeps, tmp_path):
    deeps.save_as(tmp_path / "deeps.db")


def test_it_is_listed_with_its_package(campaign):
    listing = campaign("game list --json").json
    assert {each["name"]: each["package"] for each in listing["games"]}["lantern"] == LANTERN
    assert listing["troubles"] == []


@pytest.mark.parametrize(
    ("dice", "source", "total", "outcome"), [("--dice 3", "typed", 3, "lost"), ("", "ledger", 6, "through")]
)
def test_dice_are_typed_or_rolled(deeps, dice, source, total, outcome):
    entry = deeps.do(f"lantern delve Mara {dice}")  # the light's +2 cancels 2 Dread
    assert [(each["source"], each["values"]) for each in entry["dice"]] == [(source, [total])]
    assert (entry["total"], entry["outcome"]) == (total, outcome)


def test_a_refusal_is_overruled(deeps):
    assert deeps.refused("lantern light Mara").rule == "lantern.no-oil"
    entry = deeps.do("lantern light Mara --force Tallow")
    assert entry["overruled"] == {"lantern.no-oil": "Mara has no oil."}
    assert deeps.value("Mara", "lantern.oil") == 0


def test_an_amendment_flips_a_later_roll_and_is_undone(deeps):
    deeps.refused("amend 5 --dice 5")
    (difference,) = deeps.do("amend 5 --dice 5 --recompute")["differences"]
    assert (difference["entries"], difference["now"]) == ([7], ["Rolled 2, for 4 against 4: through."])
    assert deeps.value("Mara", "lantern.dread") == 0
    deeps.do("undo")
    assert deeps.value("Mara", "lantern") == SHEET


def test_why(deeps):
    steps = deeps.ask("why Mara lantern.oil")
    assert [(each["entry"], each["after"]) for each in steps] == [(3, 1), (6, 0)]


def test_due_lists_the_hook_and_the_flame_till_it_is_out(deeps):
    def due():
        return [(each["text"], each["time"]) for each in deeps.due()]

    deeps.do("time advance 5h59m")
    assert due() == [("Out of oil", None), ("The lantern's light ends", "06:00")]
    deeps.do("time advance 1m")
    assert due() == [("Out of oil", None)]
    assert deeps.value("Mara", "lantern.lit") is False


@pytest.mark.parametrize(("absent", "dread"), [("", 1), ("--absent Mara", 2)])
def test_the_end_of_a_session_calls_the_hook(deeps, absent, dread):
    deeps.do(f"session end {absent}")
    assert deeps.value("Mara", "lantern.dread") == dread


def test_search(deeps):
    assert [each["entry"] for each in deeps.ask("search delves")] == [5, 7]


def test_json_and_its_schema(deeps):
    assert deeps.ask("export --format json")["characters"][0]["lantern"] == SHEET
    kinds = deeps.ask("export --schema")["$defs"]
    assert kinds["Character"]["properties"]["lantern"] == {"$ref": "#/$defs/DelverView"}
    types = {key: each["type"] for key, each in kinds["DelverView"]["properties"].items()}
    assert types == {"oil": "integer", "dread": "integer", "lit": "boolean"}


def test_html(deeps):
    page = deeps.ask("export --format html")["text"]
    assert "Dread" in page and "Rolled 2, for 3 against 4: lost." in page


def test_csv(deeps):
    rows = csv.DictReader(deeps.ask("export --format csv")["text"].splitlines())
    dread = [(row["entry"], row["after"]) for row in rows if row["path"] == "lantern.dread"]
    assert dread == [("5", "1"), ("7", "2")]


def test_markdown(campaign, saved):
    campaign("export --format markdown --out vault")
    (note,) = Path("vault").rglob("Mara.md")
    assert "Lantern" in note.read_text("utf-8") and "Dread" in note.read_text("utf-8")


def test_sqlite(campaign, saved):
    campaign("export --out tables.sqlite")
    with closing(sqlite3.connect("tables.sqlite")) as tables:
        rows = tables.execute("select entry, amount from changes where path = 'lantern.dread' order by 1")
        assert rows.fetchall() == [(5, 1), (7, 1)]


def test_a_play_script_replays(deeps):
    deeps.do("lantern delve Mara")  # a 6, which the replay must not roll again
    again = play(deeps.ask("export --format play")["text"])
    assert again.value("Mara", "lantern") == SHEET
    assert [each["total"] for each in again.ask("log --kind delve")] == [2, 3, 6]


@pytest.mark.parametrize(
    ("name", "shown"),
    [
        ("", "Lantern: Oil, light and Dread."),
        ("lantern", "Burn a flask of oil"),
        ("lantern delve", "--dice delve: d6"),
        ("lantern delve", "lantern delve Mara --dice 5"),
    ],
)
def test_help(campaign, name, shown):
    assert shown in " ".join(campaign(f"{name} --help").out.split())


@pytest.mark.parametrize(
    ("typed", "offered"),
    [
        ("lan", "lantern"),
        ("lantern d", "delve"),
        ("lantern delve m", "Mara"),
        ("lantern sheet Mara --oi", "--oil"),
    ],
)
def test_the_shell_completes(deeps, typed, offered):
    found = ShellCompleter(deeps.state).get_completions(Document(typed), None)
    assert [each.text for each in found] == [offered]


@pytest.mark.parametrize(("typed", "offered"), [("lan", "lantern"), ("lantern delve M", "Mara")])
def test_bash_completes(site, saved, typed, offered):
    asked = {
        "_CAMPAIGN_COMPLETE": "complete_bash",
        "COMP_WORDS": f"campaign {typed}",
        "COMP_CWORD": str(len(typed.split())),
        "PYTHONPATH": os.pathsep.join(map(str, site.folders)),
    }
    done = subprocess.run([CAMPAIGN], capture_output=True, text=True, env=os.environ | asked)
    assert done.stdout.split() == [offered], done.stderr


def test_an_importer_brings_in_all_or_nothing_and_only_once(site, campaign, saved):
    site.install_lantern(SOURCE + ROSTER)
    assert "roster" in campaign("import --help").out
    odo, file = {"name": "Odo", "oil": 3}, Path("delvers.json")
    file.write_text(json.dumps([odo, {"name": "Pell", "oil": "some"}]))
    assert "Pell" in campaign("import roster delvers.json", expect=2).err
    campaign("show Odo", expect=2)
    file.write_text(json.dumps([odo]))
    counts = [campaign("import roster delvers.json --json").json for _ in range(2)]
    assert [(each["imported"], each["skipped"]) for each in counts] == [(1, 0), (0, 1)]
    assert campaign("show Odo --json").json["lantern"]["oil"] == 3
