"""Random but plausible play of all five games, for the state machine and the benchmark."""

from importlib import import_module

from ledger.games import GAMES

PLAYERS = {game: import_module(f"tests.moves.{game}") for game in GAMES}


def setup(games):
    flags = " ".join(f"--game {game}" for game in games)
    lines = [
        f'init Trial {flags} --calendar tuzyn --date "1 Kelen 720"',
        *(PLAYERS[game].SETUP for game in games),
    ]
    return "\n".join([*lines, "counter add silver 20", "clock add Doom 8", "session start"])


def move(rng, games):
    if rng.random() < 0.8:
        return PLAYERS[rng.choice(games)].move(rng)
    return rng.choice(
        [
            f"time advance {rng.choice(['2h', '10m', '1d', '3d', '12d'])} --roll",
            f"time advance {rng.choice(['6h', '1d'])}",
            f"counter gain silver {rng.randint(1, 9)}",
            f"counter spend silver {rng.randint(1, 9)}",
            f"clock {rng.choice(['tick', 'clear'])} Doom",
            "roll 3d6+2",
            'note "They argued over the map until the candle went out."',
            "scene end",
            "session end",
            "session start",
        ]
    )
