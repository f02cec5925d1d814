"""Changing a rule's constant cannot move what was played."""

import shutil
from contextlib import suppress
from importlib import import_module
from pkgutil import walk_packages
from random import Random

import pytest

import ledger.games
from ledger import BadInput, Campaign, Refused
from ledger.game import HouseRule, Record
from ledger.games.edge import conditions, records, summoning
from ledger.games.edge.sheet import EdgeSheet
from ledger.games.guardians.chi import BoundsChi
from ledger.games.guardians.records import DISCIPLINES
from ledger.games.guardians.sheet import GuardianSheet
from ledger.games.kismet.creatures import BoundsHp
from ledger.games.kismet.exhaustion import ExhaustionChanged
from ledger.games.kismet.sheet import LAST_STAGE, KismetSheet
from ledger.games.kismet.sizes import SIZES
from ledger.model.tracks import Track, declared
from ledger.story.order import StoryOrder
from ledger.story.replay import replay
from tests import random_play
from tests.release import freeze
from tests.support import GAMES, play

MODULES = [import_module(each.name) for each in walk_packages(ledger.games.__path__, "ledger.games.")]
UNITS = {"MINUTE", "HOUR", "DAY"}
# What short random play seldom reaches.
CORNERS = """
init Corners --game harn --game edge --game kismet --game magic
character add Ox
kismet sheet Ox --size 3 --hp 4
kismet damage Ox 13
kismet exhaustion resist Ox --sleepless --dice 10
time advance 2d
kismet exhaustion resist Ox --sleepless --dice 10
kismet disease add Ox "Common Chill" --lth 1 --dormant
rules set kismet.infection-time dawn
kismet disease roll Ox "Common Chill" --dice 10 --force early
kismet exhaustion gain Ox 5
edge sheet Ox
edge fear mark Ox 3
harn sheet Ox --fp 0
rules set harn.fp-increase month
harn fp month --dice Ox=5 --force early
"""


def changed(value, change):
    """A constant with every number in it changed, however deep in a table."""
    if type(value) is int:
        return change(value)
    if type(value) is dict:
        return {key: changed(each, change) for key, each in value.items()}
    if isinstance(value, tuple | list):
        parts = [changed(each, change) for each in value]
        return value._make(parts) if hasattr(value, "_make") else type(value)(parts)
    if isinstance(value, HouseRule):
        other = next(each for each in value.options if str(each) != value.default_text)
        return HouseRule(value.key, not value.default if type(value.default) is bool else other, "")
    return value


def change_constants(monkeypatch, change, only=None):
    """In every module, so also where a constant was imported by name."""
    for module in MODULES:
        for name, value in list(vars(module).items()):
            if name.isupper() and name not in UNITS and only in (None, name):
                monkeypatch.setattr(module, name, changed(value, change))


def states(story):
    """Along the way too, since much that is played lapses before the end."""
    state, found = None, []
    for start in range(0, len(story), 3):
        state = replay(story[start : start + 3], state)
        found.append(state.model_dump())
    return found


def random_story(game):
    playing, rng = play(random_play.setup([game])), Random(0)
    for _ in range(100):
        with suppress(BadInput, Refused):
            playing.do(random_play.move(rng, [game]))
    return list(StoryOrder.of(playing.opened.store))


@pytest.fixture
def story(request, tmp_path):
    if request.param == "released":
        with Campaign(shutil.copy(freeze.PINNED / "everything.db", tmp_path)) as opened:
            return list(StoryOrder.of(opened._workspace.campaign().store))
    if request.param == "corners":
        return list(StoryOrder.of(play(CORNERS).opened.store))
    return random_story(request.param)


@pytest.mark.parametrize("story", ["released", "corners", *GAMES], indirect=True)
def test_a_story_replays_the_same_with_every_constant_changed(story):
    played = states(story)
    for change in (lambda number: 2 * number + 1, lambda number: number // 3):
        with pytest.MonkeyPatch.context() as monkeypatch:
            change_constants(monkeypatch, change)
            assert states(story) == played


def test_a_shorter_window_holds_for_new_readings_only_and_the_audit_tells(tmp_path, monkeypatch):
    play("""
        init Test --game harn --date "1 Kelen 720"
        character add Ylsa
        character add Bran
        harn sheet Ylsa --sunsign Tai --skill astrology=80 --skill drawing=50
        harn sheet Bran --sunsign Hirin
        harn astromancy Ylsa Bran --result fp=1
    """).save_as(tmp_path / "played.db")
    change_constants(monkeypatch, lambda days: 10, only="WINDOW_DAYS")
    with Campaign(tmp_path / "played.db") as opened:
        opened.record("harn astromancy Ylsa Ylsa --result fp=1")
        ends = {each["character"]: each["date"] for each in opened.due()}
        assert ends == {"Bran": "1 Nolus 720", "Ylsa": "11 Kelen 720"}
        report = opened.audit()
    assert not report["ok"]
    assert [each["entry"] for each in report["differences"]] == [6]


def test_the_bounds_that_events_keep_are_the_rules_of_today():
    """When this fails a rule has changed, and its event needs a new version, or new play is cut short."""
    tops = {field: each.most for field, each in declared(EdgeSheet, Track).items()}
    assert tops == {"boons": records.MOST_BOONS, "harm": records.MOST_HARM, "fear": conditions.PANICKED}
    assert summoning.SpiritBondMarked.most == records.BOND_SEGMENTS
    assert ExhaustionChanged.most == LAST_STAGE
    for size in SIZES:
        sheet = KismetSheet(who=1, size=size, base_hp=7)
        assert BoundsHp().most_hp(sheet) == sheet.max_hp
    rng = Random(0)
    for _ in range(200):
        base, aspect, held = *rng.choices(["yin", "yang"], k=2), rng.randrange(15)
        sheet = GuardianSheet(who=1, aspect=base, levels={each: rng.randrange(7) for each in DISCIPLINES})
        assert BoundsChi().most(sheet, aspect, held) == sheet.slots.most(aspect, held)


def test_the_numbers_that_a_sheet_or_record_starts_with_stay():
    """No event holds them, so every journal rests on them."""
    kinds = {
        kind
        for module in MODULES
        for kind in vars(module).values()
        if isinstance(kind, type) and issubclass(kind, Record) and kind.__module__ == module.__name__
    }
    numbers = {
        f"{kind.__name__}.{name}": field.default
        for kind in kinds
        for name, field in kind.model_fields.items()
        if changed(field.default, lambda number: 0) != field.default
    }
    ordinary = {"hp": 4, "str": 10, "dex": 10, "wil": 10}
    assert numbers == {
        "Encounter.round": 1,
        "Gear.amount": 1,
        "MagicSheet.scores": ordinary,
        "MagicSheet.maxima": ordinary,
        "MagicSheet.slots": 10,
    }
