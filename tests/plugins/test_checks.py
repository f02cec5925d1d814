"""The checks of `ledger.testing` catch the faults that they are for."""

import json
import shutil

import pytest

from ledger.testing import check_frozen, check_random_play, freeze
from tests.plugins.packages import HERE, SOURCE, edited

LIT = 'class Lit(g.Event, name="lantern.lit"):\n'
SECOND_VERSION = edited(LIT, f"{LIT}    stored_version = 2\n")
UPCAST = edited(LIT, f"{LIT}    upcasters = {{1: dict}}\n", SECOND_VERSION)
SETUP = "character add Mara\ncharacter add Odo\nlantern sheet Mara --oil 50\nlantern sheet Odo"
# Mara's light costs Odo Dread, though the entry names only her.
REACHING = edited(
    "        Delver.of(state, self.who).flames",
    "        for other in Delver.active(state):\n"
    "            other.dread += other.who != self.who\n"
    "        Delver.of(state, self.who).flames",
)


@pytest.fixture
def pinned(tmp_path):
    shutil.copy(HERE / "lantern" / "schemas.json", tmp_path)
    return tmp_path / "schemas.json"


@pytest.mark.parametrize(
    ("source", "message"),
    [
        (edited("21600", "3600"), "event lantern.lit has changed"),
        (edited(LIT, f"{LIT}    colour: str\n"), "event lantern.lit has changed"),
        (edited(', name="lantern.lit"', ""), "event lantern.lit is gone"),
        (SECOND_VERSION, "event lantern.lit has no upcaster from version 1"),
    ],
    ids=["changed default", "required field", "removed event", "missing upcaster"],
)
def test_a_break_fails_and_pinning_does_not_hide_it(site, pinned, source, message):
    site.install_lantern(source)
    with pytest.raises(AssertionError, match=message):
        check_frozen("lantern", pinned)
    freeze("lantern", pinned)
    with pytest.raises(AssertionError, match=message):
        check_frozen("lantern", pinned)


@pytest.mark.parametrize(
    "source", [edited(LIT, f"{LIT}    bright: bool = False\n"), UPCAST], ids=["new field", "upcaster"]
)
def test_a_safe_change_passes_once_it_is_pinned(site, pinned, source):
    site.install_lantern(source)
    with pytest.raises(AssertionError, match=r"Pin what is new \(event lantern.lit"):
        check_frozen("lantern", pinned)
    freeze("lantern", pinned)
    check_frozen("lantern", pinned)


def test_a_version_may_not_go_back(site, pinned):
    site.install_lantern(UPCAST)
    freeze("lantern", pinned)
    site.install_lantern()
    with pytest.raises(AssertionError, match=r"lantern\.lit .* version 2"):
        check_frozen("lantern", pinned)


def test_pinning_lists_the_topics(site, pinned):
    topic = "from ledger import game as g\n@g.on('scene end')\ndef rest(t, present): ...\n"
    files = {
        "lantern/__init__.py": edited("api=1,", 'api=1, topics=["rest"],', SOURCE),
        "lantern/rest.py": topic,
    }
    site.install_lantern(files)
    freeze("lantern", pinned)
    (folder,) = site.folders
    assert json.loads((folder / "lantern" / "contents.json").read_bytes())["rest"] == ["@scene end"]


def light(rng):
    return "lantern light Mara"


def test_random_play_finds_an_event_that_reaches_others_unannounced(site):
    site.install_lantern(REACHING)
    with pytest.raises(AssertionError, match="reaches_others"):
        check_random_play("lantern", SETUP, light, stories=1)
    site.install_lantern(edited(LIT, f"{LIT}    reaches_others = True\n", REACHING))
    check_random_play("lantern", SETUP, light, stories=1)


def test_random_play_finds_a_command_that_changes_state_without_an_event(site):
    site.install_lantern(
        edited("t.emit(OilChanged(who=self.who, by=-1))", "Delver.of(t.state, self.who).oil -= 1")
    )
    with pytest.raises(AssertionError, match="against a plain replay"):
        check_random_play("lantern", SETUP, light, stories=1)


def test_random_play_fails_if_no_move_is_accepted():
    with pytest.raises(AssertionError, match="No move of lantern was accepted"):
        check_random_play("lantern", SETUP, lambda rng: "lantern light Nobody", stories=1, steps=3)
