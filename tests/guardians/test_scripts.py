from pathlib import Path

from tests.support import commands_of, play

ROOT = Path(__file__).parents[2]


def test_the_example_campaign_passes_its_checks():
    game = play((ROOT / "campaigns/guardians.play").read_text())
    assert game.value("Mei", "guardians.deck.set_aside") == ["air-8"]


def test_the_everything_script_uses_every_command():
    script = (ROOT / "tests/data/everything/guardians.play").read_text()
    play(f"init Test --game guardians\n{script}")
    commands = commands_of("guardians")
    assert [name for name in commands if f"\n{name}" not in script] == []


def test_an_amended_card_changes_the_injury(table):
    game = table()
    entry = game.do("guardians attack Mei Bandit --dice 'hit=air-8 damage=air-4'")["entry"]
    game.do(f"amend {entry} --dice damage=fire-8")
    assert (game.value("Bandit", "guardians.minor"), game.value("Bandit", "guardians.major")) == (0, 1)
    assert game.ask("guardians deck Mei")["discards"] == ["air-8", "fire-8"]
