"""The book's two long examples, and the script that uses everything."""

from pathlib import Path

from tests.support import commands_of, play

ROOT = Path(__file__).parents[2]
JOURNEY = (ROOT / "campaigns/road-to-goldsberg.play").read_text()


def test_the_prison_break_is_won_at_a_cost_to_azag():
    game = play((ROOT / "campaigns/prison-break.play").read_text())
    assert game.value("campaign", "kismet.encounters.Escape.failed_by") == ["Azag"]
    assert game.value("campaign", "kismet.encounters.Escape.pending") == 0
    assert game.value("campaign", "kismet.cards_drawn") == 0
    assert game.value("Azag", "kismet.speed") == 1


def test_the_journey_covers_its_twenty_miles():
    assert play(JOURNEY).value("campaign", "kismet.journeys.Goldsberg.miles") == 20


def test_a_fresh_horse_gives_the_printed_time():
    game = play(JOURNEY.partition("kismet pace easy")[0])
    game.run('kismet exhaustion clear Roan 2\nkismet pace easy --dice "Azag=8 Giles=10"')
    assert game.value("campaign", "kismet.journeys.Goldsberg.time") == "2h12m"


def test_the_script_of_everything_uses_each_command_and_survives_json():
    script = (ROOT / "tests/data/everything/kismet.play").read_text()
    game = play(f"init All --game kismet --calendar tuzyn\n{script}")
    commands = commands_of("kismet")
    assert [name for name in commands if f"\n{name}" not in script] == []
    assert game.state.clone().model_dump() == game.state.model_dump()
