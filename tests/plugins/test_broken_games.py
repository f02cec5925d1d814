"""A game that cannot be used says why and what to do, and harms nothing else.

An error that would print a traceback escapes from the `campaign` fixture, and so fails the test.
"""

import shutil
from pathlib import Path

import pytest

from cli.catalogue import CATALOGUE
from ledger.model import registry
from tests.plugins.packages import LANTERN, ROSTER, SOURCE, edited, renamed
from tests.support import play

TORCH = renamed("torch")
UPGRADE, UNINSTALL = "pip install --upgrade torch-game", "pip uninstall torch-game"
DEEPS = "init Deeps --game lantern\ncharacter add Mara\nlantern sheet Mara --oil 1"


def with_topic(topic, contents=None):
    files = {
        "torch_game/__init__.py": edited("api=1,", 'api=1, topics=["more"],', TORCH),
        "torch_game/more.py": topic,
    }
    return files | ({"torch_game/contents.json": contents} if contents else {})


def importer(name):
    return ROSTER.replace("import roster", f"import {name}")


def files():
    return {
        path: path.read_bytes() for path in Path().rglob("*") if path.is_file() and path.parts[0] != "cache"
    }


def assert_says(text, *parts):
    text = " ".join(text.split())
    assert [part for part in parts if part not in text] == [], text


def trouble(campaign):
    (only,) = campaign("game list --json").json["troubles"]
    return only


@pytest.fixture(autouse=True)
def other_campaign(campaign, tmp_path):
    play("init Aleath --game harn\ncharacter add Bran\nharn sheet Bran --fp 3").save_as(tmp_path / "other.db")


def assert_the_rest_works(campaign):
    assert "HârnMaster" in campaign("--help").out
    campaign("-f other.db harn fp gain Bran 1")
    assert campaign("-f other.db show Bran --json").json["harn"]["fp"] == 4


def assert_refused(campaign, lines, *parts):
    before = files()
    for line in lines:
        assert_says(campaign(line, expect=3).err, *parts)
    assert files() == before


def assert_unusable(campaign, game, *parts):
    assert_refused(campaign, [f"init New --game {game}", f"-f other.db game add {game}"], *parts)
    assert_says(trouble(campaign), *parts)
    assert_the_rest_works(campaign)


FAULTS = {
    "import": ("import no_such_library", "no_such_library", UPGRADE),
    "exit": ("raise SystemExit('no licence')", "no licence", UPGRADE),
    "topic": (with_topic("import no_such_library"), "no_such_library", UPGRADE),
    "listed topic": (with_topic("import no_such_library", '{"more": []}'), "no_such_library", UPGRADE),
    "contents": (with_topic("", "{"), "contents.json", UPGRADE),
    "shape of contents": (with_topic("", "[]"), "contents.json", UPGRADE),
    "not a Game": ("GAME = 7", "torch_game:GAME is not a Game", UPGRADE),
    "newer api": (edited("api=1", "api=99", TORCH), "version 99", "Install a newer campaign-ledger"),
    "newer name": ("from ledger.game import Novelty", "Novelty", "Install a newer campaign-ledger"),
    "duplicate": (edited('"torch.lit"', '"torch.oil-changed"', TORCH), '"torch.oil-changed" twice', UPGRADE),
    "bare event": (edited('"torch.lit"', '"lit"', TORCH), '"lit" does not begin with "torch."', UPGRADE),
    "bare command": (edited('"torch light"', '"light"', TORCH), 'does not begin with "torch "', UPGRADE),
    "another's sheet": (edited('game = "torch"', 'game = "harn"', TORCH), 'game = "torch"', UPGRADE),
}


@pytest.mark.parametrize("fault", FAULTS)
def test_a_game_that_cannot_be_loaded(site, campaign, fault):
    source, cause, remedy = FAULTS[fault]
    site.install("torch-game", "torch", source)
    assert_unusable(campaign, "torch", "game torch", "package torch-game", cause, remedy)


@pytest.mark.parametrize("name", ["log", "date", "Torch"])
def test_a_name_that_a_game_may_not_have(site, campaign, name):
    site.install("torch-game", name, renamed(name))
    assert_unusable(campaign, name, f"torch-game calls its game {name}", UNINSTALL)
    assert campaign("-f other.db log --json").json[1]["kind"] == "character add"
    assert campaign("-f other.db show --json").json["date"].endswith("720")


def test_two_packages_with_one_name(site, campaign):
    site.install("torch-game", "lantern", SOURCE)
    assert_unusable(campaign, "lantern", LANTERN, "a game called lantern", UNINSTALL)


def test_a_built_in_game_keeps_its_name(site, campaign):
    site.install("torch-game", "harn", renamed("harn"))
    assert_says(campaign("game list").out, "a game called harn", UNINSTALL)
    assert_the_rest_works(campaign)


def test_two_games_with_one_importer(site, campaign, tmp_path):
    site.install_lantern(SOURCE + ROSTER)
    site.install("torch-game", "torch", renamed("torch", SOURCE + ROSTER))
    play(DEEPS).save_as(tmp_path / "deeps.db")
    Path("delvers.json").write_text('[{"name": "Odo"}]')
    parts = "import roster", f"lantern ({LANTERN})", "torch (torch-game)", UNINSTALL
    assert_refused(campaign, ["-f deeps.db import roster delvers.json"], *parts)
    assert_says(trouble(campaign), *parts)
    assert "foundry" in campaign("import --help").out
    assert campaign("-f deeps.db lantern delve Mara --dice 4 --json").json["outcome"] == "through"
    assert_the_rest_works(campaign)


@pytest.mark.parametrize("name", ["rows", "rows wide", "foundry"])
def test_the_ledger_keeps_its_own_importers(site, campaign, name):
    site.install("torch-game", "torch", TORCH + renamed("torch", importer(name)))
    word = name.split()[0]
    assert_says(trouble(campaign), f"import {word}", "torch (torch-game)", UNINSTALL)
    assert CATALOGUE.named(f"import {word}").__module__.startswith("ledger.")
    assert "delvers" not in campaign("import --help").out
    assert_the_rest_works(campaign)


def test_every_word_of_the_ledgers_own_is_reserved():
    assert set(CATALOGUE.next_words("")) - set(registry.names()) <= registry.RESERVED
    imports = [CATALOGUE.named(name) for name in CATALOGUE.names("import")]
    own = {each.stored_name for each in imports if not each.__module__.startswith("ledger.games.")}
    assert own == set(registry.OWN_IMPORTS)


@pytest.fixture
def indexed(campaign, tmp_path):
    play(DEEPS).save_as(tmp_path / "deeps.db")
    campaign("-f deeps.db lantern light Mara")
    assert list((tmp_path / "cache").glob("*.index"))


@pytest.mark.parametrize("index", ["kept", "gone"])
def test_a_journal_whose_game_is_not_installed(site, campaign, indexed, index):
    site.uninstall(LANTERN)
    if index == "gone":
        shutil.rmtree("cache")
    lines = [
        f"-f deeps.db {each}" for each in ("show", "log", "note Hello", "undo", "export --out page.html")
    ]
    assert_refused(campaign, lines, "plays lantern", f"pip install {LANTERN}")
    assert_the_rest_works(campaign)
    site.install_lantern()
    assert campaign("-f deeps.db show Mara --json").json["lantern"]["lit"] is True


def test_a_journal_whose_game_has_broken(site, campaign, indexed):
    site.install_lantern("import no_such_library")
    lines = ["-f deeps.db show", "-f deeps.db lantern delve Mara"]
    assert_refused(campaign, lines, "game lantern", f"pip install --upgrade {LANTERN}")


def test_a_journal_with_an_event_that_the_installed_version_lacks(site, campaign, indexed):
    site.install_lantern(edited('"lantern.lit"', '"lantern.kindled"'))
    assert_refused(campaign, ["-f deeps.db show"], "lantern.lit", f"pip install --upgrade {LANTERN}")


def test_the_index_is_not_used_once_the_source_has_changed(site, campaign, indexed):
    def oil():
        return [each["after"] for each in campaign("-f deeps.db why Mara lantern.oil --json").json]

    assert oil() == [1, 0]
    before = files()
    site.install_lantern(edited("sheet.oil + self.by", "sheet.oil + self.by + 10"))
    assert oil() == [11, 20]
    assert campaign("-f deeps.db show Mara --json").json["lantern"]["oil"] == 20
    assert files() == before
