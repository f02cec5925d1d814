"""Checks for any game's own tests. These names are a promise, as those of `ledger.game` are."""

from ledger.testing.frozen import check_frozen, freeze
from ledger.testing.random_play import check_random_play

__all__ = ["check_frozen", "check_random_play", "freeze"]
