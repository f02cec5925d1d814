"""Which coins a campaign has, and which its table counts in."""

from ledger.model import registry
from ledger.model.money import PLAIN_COINS, Coins, Sum, counted_in, write_money
from ledger.model.state import State


def all_coins(state: State) -> Coins:
    """Those in which a sum may be typed."""
    return state.coins or next(filter(None, (registry.game(name).coins for name in state.games)), PLAIN_COINS)


def coins_of(state: State) -> Coins:
    """Those in which a total is written."""
    return counted_in(state.coins_used, all_coins(state)) if state.coins_used else all_coins(state)


def sum_text(state: State, amount: Sum) -> str:
    return write_money(amount, coins_of(state))
