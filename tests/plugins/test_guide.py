"""docs/writing-a-game.md is run, and names only what exists."""

import dataclasses
import re
import tomllib
from pathlib import Path

from ledger import game, testing
from ledger.model import registry
from ledger.model.game import API
from ledger.testing import freeze
from tests.plugins.packages import HEIST, HEIST_FURTHER, HEIST_IMPORTER, HEIST_TESTS, HERE
from tests.release import test_manual as manual
from tests.support import ROOT

PAGE = ROOT / "docs" / "writing-a-game.md"


def rows(heading):
    """The names in each row of a section's table, by the row's first cell."""
    section = PAGE.read_text("utf-8").split(f"\n## {heading}\n")[1].split("\n## ")[0]
    cells = re.findall(r"^\| (.*?) \|(.*)\|$", section, re.MULTILINE)[1:]
    return {first.strip("`"): re.findall(r"`(\w+)`", rest) for first, rest in cells}


def test_its_game_passes_its_own_tests(site, tmp_path, monkeypatch):
    project = tomllib.loads(manual.blocks(PAGE, "toml")[0])["project"]
    assert project["entry-points"] == {registry.GROUP: {"heist": "heist:GAME"}}
    site.install_heist()
    monkeypatch.chdir(tmp_path)
    freeze("heist", tmp_path / "schemas.json")
    exec(HEIST_TESTS.replace(", move)", ", move, stories=1)"), tests := {})
    tests["test_random_play"]()
    tests["test_old_journals_can_be_read"]()


def test_going_further(site, campaign):
    site.install_heist(HEIST + HEIST_FURTHER + HEIST_IMPORTER)
    Path("thieves.json").write_text('[{"name": "Mara", "stress": 2}]')
    for line in ("init Docks --game heist", "import roster thieves.json", "heist disguise Mara"):
        campaign(line)
    assert campaign("game list --json").json["troubles"] == []
    assert campaign("show Mara --json").json["heist"] == {"stress": 2, "hideout": None, "disguised": True}
    assert campaign("due --json").json[0]["time"] == "06:00"
    assert campaign("heist odds 2 --json").json["success"]["exact"] == "3/4"


def test_pinning_gives_the_schemas_file(tmp_path):
    freeze("lantern", tmp_path / "schemas.json")
    assert (tmp_path / "schemas.json").read_bytes() == (HERE / "lantern" / "schemas.json").read_bytes()


def test_the_console_session_prints_what_it_shows(site, campaign):
    site.install_heist()
    manual.test_a_page_that_starts_a_campaign_runs_and_prints_what_it_shows(campaign, PAGE)
    assert campaign("show Mara --json").json["heist"] == {"stress": 5, "hideout": "waits until Day 8"}


def test_the_game_uses_only_what_is_promised():
    assert set(re.findall(r"\bg\.(\w+)", HEIST + HEIST_FURTHER + HEIST_IMPORTER)) <= set(game.__all__)


def test_every_promised_name_is_listed_once():
    listed = [name for names in rows("What `ledger.game` offers").values() for name in names]
    assert sorted(listed) == sorted(game.__all__)
    assert sorted(rows("Testing it")) == sorted(testing.__all__)
    assert f"which today is {API}." in PAGE.read_text("utf-8")


def members(kind):
    if kind is game.Table:
        return dir(kind(game.State(), None))
    if dataclasses.is_dataclass(kind):
        return [field.name for field in dataclasses.fields(kind)]
    return [*dir(kind), *kind.model_fields, *kind.__class_vars__]


def test_every_promised_member_exists():
    promised = rows("Members that a game may rely on")
    assert {"State", "Character", "Calendar"} <= promised.keys()
    for name, listed in promised.items():
        assert set(listed) <= set(members(getattr(game, name))), name
