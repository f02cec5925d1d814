"""Sums of money. A sum is held in the campaign's unit, which on Hârn is the penny, so a farthing is 0.25."""

import re
from collections.abc import Mapping

from ledger.base import limits
from ledger.base.actions import Action
from ledger.base.errors import BadInput
from ledger.base.names import fold, quoted

Sum = int | float
Coins = Mapping[str, Sum]  # what each is worth, the dearest first
PLAIN_COINS: Coins = {"": 1}
_NUMBER = r"(\d{1,3}(?:,\d{3})+|\d{1,12})"


def whole(amount: Sum) -> Sum:
    return int(amount) if amount == int(amount) else amount


def _is_sign(coin: str) -> bool:
    """`£` and `$` stand before their number."""
    return bool(coin) and not coin[0].isalpha()


def read_money(text: str, coins: Coins) -> Sum:
    signs = "|".join(re.escape(coin) for coin in coins if _is_sign(coin)) or "(?!)"
    part = re.compile(rf"\s*(?:({signs})\s*)?{_NUMBER}(?![\d.])\s*([^\W\d]*)[\s,]*")
    worth = {fold(coin): value for coin, value in coins.items() if not _is_sign(coin)}
    total: Sum = 0
    place = 0
    while place < len(text) or not place:
        found = part.match(text, place)
        sign, number, word = found.groups() if found else ("", "", "")
        bare = not (sign or word)
        if not found or (sign and word) or (word and fold(word) not in worth) or (bare and found[0] != text):
            example = " ".join(_coin(1, coin) for coin in coins)
            error = BadInput(
                f"{quoted(text)} is not a sum of money. Write {f'it like {example}' if any(coins) else 'a number'}."
            )
            raise error if any(coins) else error.offering(Action("Or first name the coins", "purse coins"))
        total += int(number.replace(",", "")) * (1 if bare else coins[sign] if sign else worth[fold(word)])
        place = found.end()
    if total > limits.NUMBER:
        raise BadInput(f"{quoted(text)} is past the limit of {limits.NUMBER:,}.")
    return whole(total)


def _coin(count: int, coin: str) -> str:
    return f"{coin}{count:,}" if _is_sign(coin) else f"{count:,}{' ' * (len(coin) > 2)}{coin}"


def write_money(amount: Sum, coins: Coins) -> str:
    if amount < 0:
        return f"{write_money(-amount, coins)} owed"
    parts = []
    for coin, value in coins.items():
        count, amount = divmod(amount, value)
        parts += [_coin(int(count), coin)] if count else []
    return " ".join(parts) or _coin(0, next(coin for coin, value in coins.items() if value == 1))
