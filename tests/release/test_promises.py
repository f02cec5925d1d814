"""A release's journals keep opening, and its programs keep working but for the breaks that the changelog names."""

import json
import re
import shutil

import pytest

from ledger import Campaign, JournalError
from ledger.core.counters import CounterAdded
from ledger.store.journal import upkeep
from ledger.story import replay
from ledger.story.order import StoryOrder
from ledger.testing import check_frozen
from ledger.testing.frozen import stored_kinds
from tests.release import freeze
from tests.support import GAMES, ROOT, play

CHANGELOG = (ROOT / "CHANGELOG.md").read_text("utf-8")


@pytest.fixture
def frozen(tmp_path):
    return shutil.copy(freeze.PINNED / "everything.db", tmp_path / "everything.db")


def unannounced(breaks, changelog=CHANGELOG):
    """Each break is some words, which one step under the latest "Upgrading" must all give as code."""
    latest = changelog.split("\n## ")[1].partition("### Upgrading")[2]
    steps = [{*re.findall(r"[\w-]+", " ".join(re.findall("`(.+?)`", step)))} for step in latest.split("\n- ")]
    return [words for words in breaks if not any({*words} <= step for step in steps)]


def test_a_break_fails_until_the_changelog_names_it():
    changelog = (
        "#\n## 3\n`due`\n### Upgrading\n- `log --all` is gone.\n- `why`\n## 2\n### Upgrading\n- `show`"
    )
    breaks = [["log", "--all"], ["why", "--all"], ["due"], ["show"]]
    assert unannounced(breaks, changelog) == breaks[1:]


def holds(actual, expected):
    """Later releases may add keys, and may change nothing else."""
    if isinstance(expected, dict):
        return isinstance(actual, dict) and all(
            key in actual and holds(actual[key], each) for key, each in expected.items()
        )
    if isinstance(expected, list):
        return len(actual) == len(expected) and all(map(holds, actual, expected))
    return actual == expected


def test_the_format_1_journal_opens_verifies_and_replays(frozen):
    with Campaign(frozen) as opened:
        assert holds(
            freeze.expected(opened) | {"hash": upkeep.verify(frozen)[0].hash}, freeze.read("everything.json")
        )
        # Rules mended since: a mount's load, a Yin drawn ahead of its action, and Anticipation after the draw.
        assert [each["entry"] for each in opened.audit()["differences"]] == [223, 343, 344]


def test_the_format_1_journal_answers_as_it_did(campaign, frozen):
    """Changes, why, recaps and the players' views."""
    answers = freeze.read("answers.json")
    changed = [line for line, answer in answers.items() if not holds(campaign(f"{line} --json").json, answer)]
    assert unannounced([line.split()[0], *re.findall(r"--[\w-]+", line)] for line in changed) == []


def test_the_scripts_behind_it_use_every_command_event_and_correction():
    rows = freeze.play_everything().rows()
    used = {f"event {name}" for row in rows for name, _, _ in json.loads(row.effects)["events"]}
    used |= {f"command {row.kind}" for row in rows}
    only_for_plug_ins = {"event core.package-named"}
    assert used | only_for_plug_ins == {name for game in ("core", *GAMES) for name in stored_kinds(game)}
    revisions = {key for row in rows for key in json.loads(row.revises or "{}")}
    assert revisions >= {"place", "before", "void", "replace", "accepted", "undo", "redo"}


@pytest.mark.parametrize("game", ["core", *GAMES])
def test_no_stored_schema_changes_without_a_new_version_and_an_upcaster(game):
    check_frozen(game, freeze.PINNED / "schemas.json")


def test_an_old_event_is_upcast_in_memory_and_a_newer_one_is_refused(monkeypatch):
    story = list(StoryOrder.of(play("init T\ncounter add silver 3").opened.store))
    monkeypatch.setattr(CounterAdded, "stored_version", 2)
    monkeypatch.setattr(
        CounterAdded, "upcasters", {1: lambda fields: fields | {"value": fields["value"] * 12}}
    )
    assert replay.replay(story).counters["silver"].value == 36
    with pytest.raises(JournalError, match="newer"):
        CounterAdded.restore(3, {})


def test_no_command_option_label_or_python_name_is_taken_away_unannounced():
    pinned, current = freeze.read("interface.json"), freeze.interface()
    gone = [(name, each) for name in pinned for each in pinned[name] if each not in current.get(name, ())]
    assert unannounced([re.findall(r"[\w-]+", text)[-1] for text in pair] for pair in gone) == []
    new = [(name, each) for name in current for each in current[name] if each not in pinned.get(name, ())]
    assert new == [], "Pin what is new: python -m tests.release.freeze"


def test_the_python_api_returns_what_the_command_line_prints(campaign, journal):
    with Campaign(journal) as opened:
        assert opened.record(["harn", "fp", "gain", "Bran", "1"])["entry"] == 30
        assert opened.run("note a\nnote b")["entries"] == [31, 32]
        answers = {
            "show Bran --as-of session:1": opened.show("Bran", as_of="session:1"),
            "show --player": opened.show(player=True),
            "log --character Vessa": opened.log(character="Vessa"),
            "why Bran harn.fp": opened.why("Bran", "harn.fp"),
            "due": opened.due(),
            "audit": opened.audit(),
            "time show": opened.ask("time show"),
        }
    for line, answer in answers.items():
        assert campaign(f"{line} --json").json == answer


@pytest.mark.parametrize(
    ("line", "keys"),
    [
        (
            "note x",
            "entry date time session kind title command characters working warnings dice changes",
        ),
        ("log 9", "note secret force overruled recorded eml level status hash earlier_versions"),
        ("void 13", "entry differences net_changes"),
        ("undo --dry-run", "entry entries net_changes dry_run"),
        ("show", "campaign date time session in_session games characters counters clocks timers"),
        ("recap", "session played start end open first_entry last_entry entries notes changes due"),
        ("audit", "ok entries differences accepted failed_checks overruled"),
        ("verify", "ok entries seal sealed_entry"),
        ("due", "date time when now character text roll"),
        ("why Bran harn.fp", "entry before after"),
        ("audit --dice", "character sides source rolls mean counts p_value verdict"),
    ],
)
def test_json_keys(campaign, journal, line, keys):
    campaign("note first")
    printed = campaign(f"{line} --json").json
    assert set(keys.split()) <= (printed[0] if isinstance(printed, list) else printed).keys()
