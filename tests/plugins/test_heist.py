"""What a game's author meets, tried on the manual's game."""

from pathlib import Path

import pytest

from ledger import Campaign, JournalError
from ledger.testing import check_frozen, check_random_play
from tests.plugins.packages import HEIST, edited
from tests.support import play

DOCKS = """init Docks --game heist
character add Mara
character add Odo
character add Fence --npc
heist sheet Mara
heist sheet Odo
heist sheet Fence
session start
"""
APART = DOCKS + "party split north Odo\ntime advance 4d --group north\n"


@pytest.fixture(autouse=True)
def heist(site):
    site.install_heist()


def test_a_track_is_set_moved_and_held_to_its_bounds():
    game = play(
        DOCKS + "heist sheet Mara --stress 7\nheist sheet Mara --stress +2\nheist act Mara 1 --dice 1"
    )
    assert game.value("Mara", "heist.stress") == 9
    assert game.line("Mara", "heist", "Stress").track == (9, 9)
    assert "cannot go to 10" in game.rejected("heist sheet Mara --stress +1").message
    game.run("heist sheet Mara --stress 1\nheist hide Mara")
    assert game.value("Mara", "heist.stress") == 0


def test_the_tables_tracks_are_set_too(site):
    site.install_heist(HEIST + 'class S(g.setting(City), name="heist city"):\n    """Set."""\n')
    assert play(DOCKS + "heist city --heat 3\nheist city --heat +1").value("campaign", "heist.heat") == 4


def test_a_limit_lasts_seven_dates():
    game = play(DOCKS + "time advance 23h\nheist hide Mara\ntime advance 6d")
    assert game.refused("heist hide Mara").rule == "heist.hideout"
    game.run("time advance 1h\nheist hide Mara")
    assert game.value("Mara", "heist.hideout") == "waits until Day 15"


def test_a_split_does_not_get_round_a_limit():
    game = play(APART + "heist hide Fence --group north")
    assert "on Day 5 (#11), less than 7 days after" in game.refused("heist hide Fence --group main").message
    game.run("time advance 7d --group north\nheist hide Fence --group north")


@pytest.mark.parametrize("line", ["note Rain --group main", "party switch main"])
def test_nothing_lapses_when_the_story_turns_to_a_group_that_is_behind(line):
    game = play(APART + "party switch north\nheist hide Fence --group north")
    assert game.do(line)["changes"] == []
    assert [each for entry in game.campaign.log()[-1:] for each in entry["changes"]] == []


@pytest.mark.parametrize(("once", "dice", "heat"), [("True", "heat=9", 1), ("False", "heat=9,9", 2)])
def test_a_hook_runs_once_or_for_each_group(site, once, dice, heat):
    site.install_heist(edited("once=True", f"once={once}", HEIST))
    assert play(f"{APART}session end --dice {dice}").value("campaign", "heist.heat") == heat


@pytest.mark.parametrize("occasion", ["session start", "scene end", "session end"])
def test_a_hooks_answers_are_taken_and_exported(site, occasion):
    asks = 't.choose("bribe", ["no", "yes"], "no"); t.die(g.label_for(present[0].id, "luck"), 6)'
    source = edited("    if t.die(", f'    {asks}; t.die("the watch", 4)\n    if t.die(', HEIST)
    site.install_heist(edited('"session end"', f'"{occasion}"', source))
    start = DOCKS.removesuffix(f"{occasion}\n")
    game = play(f'{start}{occasion} --dice "heat=3 Mara-luck=2" --dice "the watch=4" --choose bribe=yes')
    text = game.ask("export --format play")["text"]
    assert [part for part in ("heat=3", "Mara-luck=2", "the watch=4", "bribe=yes") if part not in text] == []
    assert Campaign.create(None, text).ask("export --format play")["text"] == text


def test_an_entry_that_keeps_its_words_shows_its_changes_as_played_and_now():
    game = play(DOCKS + "heist sheet Mara --stress 2\nheist act Mara 1 --dice 1\nheist sheet Mara --stress 5")
    (difference,) = game.do('amend 9 --change "--stress 3" --recompute')["differences"]
    assert (difference["played"], difference["now"]) == (["Mara: stress 3 → 5"], ["Mara: stress 4 → 5"])
    miss, *_ = game.do('amend 9 --change "--stress 9" --recompute')["differences"]
    assert (miss["played"], miss["now"]) == (["Mara: stress 3 → 4"], ["No sheet changes."])


def panelled(part):
    return "g.Layout(Thief)", f'g.Layout(Thief, panels=[g.Panel("P", [{part}])])'


SLIPS = {
    'asks for "dice", which is not in its dice': ('t.roll("pool"', 't.roll("dice"'),
    "field secret of heist act hides the ledger's --secret": ("push: bool", "secret: bool"),
    "field group of heist act hides the ledger's --group": ("push: bool", "group: bool"),
    'names "heist rest", which is no command': ('"heist hide", {', '"heist rest", {'),
    "gives heist hide the field thief": ('{"who": name}', '{"thief": name}'),
    'the line "Nerve"': panelled('g.Row("Nerve")'),
    'the path "strain"': panelled('g.Row("Stress", "strain")'),
    'names "heist run"': panelled('g.Row("Stress", actions=[g.Action("Run", "heist run")])'),
}


@pytest.mark.parametrize("slip", SLIPS)
def test_a_slip_is_named_and_the_game_still_loads(site, slip):
    site.install_heist(edited(*SLIPS[slip], HEIST))
    (trouble,) = play(DOCKS).ask("game list")["troubles"]
    assert slip in trouble
    with pytest.raises(AssertionError, match=slip):
        check_frozen("heist", Path("no schemas.json"))
    with pytest.raises(AssertionError, match=slip):
        check_random_play("heist", "", None)


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ('t.use(thief, "hideout")', "1 / 0", "ZeroDivisionError"),
        ('t.use(thief, "hideout")', "def", "SyntaxError"),
    ],
)
def test_an_authors_error_is_told_with_its_line(site, old, new, cause):
    site.install_heist(edited(old, new, HEIST))
    line = HEIST[: HEIST.index(old)].count("\n") + 1
    with pytest.raises(JournalError, match=rf"{cause}: .*heist.py, line {line}\). That is for its author"):
        play(DOCKS).do("heist hide Mara")


def test_so_is_one_in_its_printed_lines(site, campaign):
    site.install_heist(edited("g.Layout(Thief)", "g.Layout(Thief, lines=lambda thief, state: 1 / 0)", HEIST))
    play(DOCKS).save_as(Path("docks.db"))
    assert "ZeroDivisionError" in campaign("show Mara", expect=3).err
