"""Which coins a campaign uses."""

from ledger.model import registry
from ledger.model.money import PLAIN_COINS, Coins, Sum, write_money
from ledger.model.state import State


def coins_of(state: State) -> Coins:
    return state.coins or next(filter(None, (registry.game(name).coins for name in state.games)), PLAIN_COINS)


def sum_text(state: State, amount: Sum) -> str:
    return write_money(amount, coins_of(state))
