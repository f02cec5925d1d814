"""Random but plausible play of all five games, for the state machine and the benchmark."""

from importlib import import_module

from ledger.testing.random_play import everyday_move, opening
from tests.moves import world
from tests.support import GAMES

PLAYERS = {game: import_module(f"tests.moves.{game}") for game in GAMES}


def setup(games):
    return opening({game: PLAYERS[game].SETUP for game in games})


def move(rng, games):
    return PLAYERS[rng.choice(games)].move(rng) if rng.random() < 0.8 else everyday_move(rng)


def move_apart(rng, games):
    """As `move`, with a party that splits and meets, and secrets that some know."""
    lines = [line.split() for game in games for line in PLAYERS[game].SETUP.splitlines()]
    pc = rng.choice(
        [words[2] for words in lines if words[:2] == ["character", "add"] and "--npc" not in words]
    )
    group = rng.choice(["north", "south"])
    party = [
        f"party split {group} {pc}",
        f"party split {group} {pc}",
        f"party switch {rng.choice([group, 'main'])}",
        f"party join {group}{rng.choice(['', ' --roll'])}",
        f"time advance 3d --group {group}",
        f"reveal {rng.randint(10, 40)}{rng.choice(['', f' --to {pc}'])}",
        f"{move(rng, games)} --known-to {pc}",
        *(world.move(rng, [pc]) for _ in range(4)),
    ]
    return rng.choice(party) if rng.random() < 0.4 else move(rng, games)
