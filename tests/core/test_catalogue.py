"""One catalogue: a script and the Python API can ask whatever the terminal can."""

from contextlib import suppress
from random import Random

import pytest

from ledger import BadInput, Campaign, Refused
from ledger.story.splice import Splice
from tests import random_play
from tests.support import play

SCRIPT = """
counter add silver 1
show
counter gain silver 2
why campaign counters.silver
log --last 1 --player
time show
"""


def test_a_script_reads_the_campaign_as_it_stands_at_that_line():
    show, why, log, time = (each["answer"] for each in play("init T").run(SCRIPT)["answers"])
    assert (show["counters"], [each["after"] for each in why]) == ({"silver": 1}, [1, 3])
    assert (log[0]["entry"], time["date"]) == (3, "Day 1")


def test_the_terminal_prints_a_scripts_answers_under_their_lines(campaign, tmp_path):
    (tmp_path / "a.play").write_text("init T" + SCRIPT)
    printed = campaign("run a.play").out
    assert (
        printed.index("> show") < printed.index("counters.silver is 3") < printed.index("Recorded 3 entries")
    )


def test_a_question_does_not_make_a_script_a_new_one():
    game = play("init T")
    game.campaign.run("note a")
    with pytest.raises(Refused, match="--again"):
        game.campaign.run("note a\nshow")
    assert [game.campaign.run("show")["entries"] for _ in range(2)] == [[3, 2]] * 2


@pytest.mark.parametrize(
    "line", ["show Nobody", "export --format csv", "backup x.db", "run other.play", "undo"]
)
def test_a_script_that_asks_the_impossible_or_touches_files_records_nothing(line):
    game = play("init T")
    with pytest.raises(BadInput, match="line 2"):
        game.run(f"note a\n{line}")
    assert game.latest == 1


@pytest.mark.parametrize(
    "line",
    [
        "recap 2",
        "session list",
        "character list",
        "rules list",
        "log 9",
        "replay",
        "audit --dice",
        "search axe",
    ],
)
@pytest.mark.parametrize("player", [False, True])
def test_the_api_answers_as_the_terminal_does(campaign, journal, line, player):
    with Campaign(journal) as opened:
        answer = opened.ask(line, player=player, as_of="session:2" if "axe" not in line else None)
    viewpoint = " --player" * player + " --as-of session:2" * ("axe" not in line)
    assert answer and answer == campaign(f"{line}{viewpoint} --json").json


def test_the_api_keeps_asking_and_recording_apart(journal, tmp_path):
    with Campaign(journal) as opened:
        assert (
            opened.ask(["backup", str(tmp_path / "copy.db")])["entries"]
            == opened.ask("verify")["entries"]
            == 29
        )
        for call, line in ((opened.ask, "note a"), (opened.ask, "run a.play"), (opened.record, "show")):
            with pytest.raises(BadInput, match="Use"):
                call(line)


def backdated_lines(rng, game, games):
    """Lines that are accepted one by one, in order of date."""
    log, lines = game.ask("log"), []
    for view in sorted(rng.sample(log[-50:], 12), key=log.index):
        place = rng.choice([f"--before {view['entry']}", f"--on '{view['date']}'"])
        with suppress(BadInput, Refused):
            line = f"{random_play.move(rng, games).replace(' --roll', '')} {place} --keep"
            dice = game.do(line)["dice"]
            if all(each["kind"] == "choice" for each in dice):
                lines.append(line)
            else:
                game.do("undo")
    return lines


@pytest.mark.parametrize("seed", range(3))
def test_backdated_lines_in_one_script_make_the_story_that_they_do_one_by_one(seed, short_blocks):
    games, rng = ["harn", "edge"], Random(seed)
    game = play(random_play.setup(games), rng)
    for _ in range(80):
        with suppress(BadInput, Refused):
            game.do(random_play.move(rng, games))

    def story():
        return [(each["command"], each["date"], each["session"]) for each in game.ask("log")]

    lines, one_by_one = backdated_lines(Random(seed), game, games), story()
    for _ in lines:
        game.do("undo")
    game.run("\n".join(lines))
    assert len(lines) > 1 and story() == one_by_one
    assert game.ask("audit")["ok"]


@pytest.fixture
def long_story():
    return play(
        "init T\ncounter add silver\n" + "".join(f"note Later --on {day}\n" for day in range(10, 60, 10))
    )


def test_backdated_lines_are_rechecked_once_and_undone_together(long_story, monkeypatch):
    rechecks, settle = [], Splice.settle
    monkeypatch.setattr(
        Splice, "settle", lambda *given, **named: rechecks.append(1) or settle(*given, **named)
    )
    long_story.run(
        "counter gain silver 5 --on 35\ncounter gain silver 1 --on 15\ncounter spend silver 6 --on 35"
    )
    assert len(rechecks) == 1
    assert [each["entry"] for each in long_story.ask("log")] == [1, 2, 3, 9, 4, 5, 8, 10, 6, 7]
    assert [each["after"] for each in long_story.ask("why campaign counters.silver")] == [1, 6, 0]
    long_story.do("undo")
    assert len(long_story.ask("log")) == 7


def test_a_backdated_line_that_fails_is_named_though_later_lines_were_read(long_story):
    with pytest.raises(Refused, match=r"^script, line 2: silver stands at 1"):
        long_story.run(
            "counter gain silver 1 --on 15\ncounter spend silver 2 --on 25\nnote a --on 35\nnote b"
        )
    assert long_story.latest == 7


def test_a_backdated_command_takes_the_name_that_a_character_had_then():
    game = play("init T\ncharacter add Bran\nnote a --on 5\ncharacter rename Bran Wulf")
    assert game.do("note Then --about Bran --before 3")["characters"] == ["Wulf"]
    game.rejected("counter add silver --of Bran")
