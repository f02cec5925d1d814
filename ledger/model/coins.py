"""Which coins a campaign uses."""

from ledger.model import registry
from ledger.model.money import PLAIN_COINS, Coins
from ledger.model.state import State


def coins_of(state: State) -> Coins:
    return state.coins or next(filter(None, (registry.game(name).coins for name in state.games)), PLAIN_COINS)
