"""Random but plausible play of all five games, for the state machine and the benchmark."""

from importlib import import_module

from ledger.testing.random_play import everyday_move, opening
from tests.support import GAMES

PLAYERS = {game: import_module(f"tests.moves.{game}") for game in GAMES}


def setup(games):
    return opening({game: PLAYERS[game].SETUP for game in games})


def move(rng, games):
    return PLAYERS[rng.choice(games)].move(rng) if rng.random() < 0.8 else everyday_move(rng)
