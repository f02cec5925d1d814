"""docs/writing-a-game.md shows the files that are tested, and names only what exists."""

import dataclasses
import re

from ledger import game, testing
from ledger.model.game import API
from ledger.testing import freeze
from tests.plugins.packages import HERE, SOURCE
from tests.release import test_manual as manual
from tests.support import ROOT

PAGE = ROOT / "docs" / "writing-a-game.md"


def rows(heading):
    """The names in each row of a section's table, by the row's first cell."""
    section = PAGE.read_text("utf-8").split(f"\n## {heading}\n")[1].split("\n## ")[0]
    cells = re.findall(r"^\| (.*?) \|(.*)\|$", section, re.MULTILINE)[1:]
    return {first.strip("`"): re.findall(r"`(\w+)`", rest) for first, rest in cells}


def test_the_code_blocks_are_the_files():
    files = ["lantern/pyproject.toml", "lantern/lantern.py", "lantern/test_lantern.py", "roster.py"]
    shown = manual.blocks(PAGE, "toml") + manual.blocks(PAGE, "python")
    assert shown == [(HERE / name).read_text("utf-8") for name in files]


def test_pinning_gives_the_schemas_file(tmp_path):
    freeze("lantern", tmp_path / "schemas.json")
    assert (tmp_path / "schemas.json").read_bytes() == (HERE / "lantern" / "schemas.json").read_bytes()


def test_the_console_session_prints_what_it_shows(campaign):
    manual.test_a_page_that_starts_a_campaign_runs_and_prints_what_it_shows(campaign, PAGE)
    assert campaign("show Mara --json").json["lantern"] == {"oil": 0, "dread": 0, "lit": True}


def test_the_game_imports_only_what_is_promised():
    assert re.findall(r"^.*(?:from|import) (?:ledger|cli)\b.*", SOURCE, re.M) == [
        "from ledger import game as g"
    ]
    assert set(re.findall(r"\bg\.(\w+)", SOURCE)) <= set(game.__all__)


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
