"""Sums of money. A sum is held in the campaign's unit, which on Hârn is the penny, so a farthing is 0.25."""

import re
import unicodedata
from collections.abc import Collection, Iterator, Mapping
from contextlib import suppress
from decimal import Decimal
from itertools import pairwise

from ledger.base import limits
from ledger.base.actions import Action
from ledger.base.errors import BadInput
from ledger.base.names import fold, quoted

Sum = int | float
Coins = Mapping[str, Sum]  # what each is worth, the dearest first
PLAIN_COINS: Coins = {"": 1}

_THOUSANDS = r"[1-9]\d{0,2}(?:[,\u00a0\u202f]\d{3})+"
# Three places after a point are left unread, since 1.250 is a thousand and more to half the world.
_NUMBER = rf"(?:(?:{_THOUSANDS}|\d{{1,12}})(?:[.,]\d\d?| ?[¼½¾])?|\.\d\d?|[¼½¾])(?!\d|[.,]\d+(?!\w))"
# Shillings and pence as 3/6, 1/- or -/6, with or without pounds before them.
_SLASHED = re.compile(r"(?:£ ?(\d+)[\s/]+|^)(\d+|[-–])/(1[01][¼½¾]?|\d[¼½¾]?|[¼½¾]|[-–=])d?$")


def whole(amount: Sum) -> Sum:
    return int(amount) if amount == int(amount) else amount


def _is_sign(coin: str) -> bool:
    """`£` and `$` stand before their number."""
    return bool(coin) and not coin[0].isalpha()


def coin_called(word: str, coins: Coins) -> str | None:
    """Whatever its case, and if it is a whole word, in the plural too."""
    names = {f"{fold(coin)}s": coin for coin in coins if len(coin) > 2} | {fold(coin): coin for coin in coins}
    return names.get(fold(word))


def _count(number: str) -> Decimal:
    if number[-1] in "¼½¾":
        return _count(number[:-1].strip() or "0") + Decimal(unicodedata.numeric(number[-1]))
    return Decimal(re.sub(r"[,\s](?=\d{3})", "", number).replace(",", "."))


def _unslashed(found: re.Match[str]) -> str:
    parts = zip(("£{}", "{}s", "{}d"), found.groups(), strict=True)
    return " ".join(form.format(count) for form, count in parts if count and count not in "-–=")


def _parts(text: str, coins: Coins) -> Iterator[tuple[Decimal, str | None]]:
    """How many of each coin it names. A bare number names none."""
    signs = "|".join(re.escape(coin) for coin in coins if _is_sign(coin)) or "(?!)"
    part = re.compile(
        rf"\s*(?:({signs})\s*({_NUMBER})(?!\w)|({_NUMBER})\s*(?:({signs}|[^\W\d¼½¾]+)(?:\.(?!\d))?))[\s,]*"
    )
    has_shillings = (coins.get("s"), coins.get("d")) == (12, 1)
    rest = _SLASHED.sub(_unslashed, text.strip()) if has_shillings else text.strip()
    if re.fullmatch(rf"{_THOUSANDS}|\d{{1,12}}", rest):
        yield _count(rest), None
        return
    while (found := part.match(rest)) and (coin := found[1] or coin_called(found[4], coins)):
        yield _count(found[2] or found[3]), coin
        if not (rest := rest[found.end() :]):
            return
    example = " ".join(_coin(1, coin) for coin in coins)
    error = BadInput(
        f"{quoted(text)} is not a sum of money. Write {f'it like {example}' if any(coins) else 'a whole number'}."
    )
    raise error if any(coins) else error.offering(Action("Or first name the coins", "purse coins"))


def read_money(text: str, coins: Coins) -> Sum:
    total = sum(count * Decimal(str(coins[coin] if coin else 1)) for count, coin in _parts(text, coins))
    if total > limits.NUMBER:
        raise BadInput(f"{quoted(text)} is past the limit of {limits.NUMBER:,}.")
    least, worth = list(coins.items())[-1]
    if total % Decimal(str(worth)):
        raise BadInput(
            f"{quoted(text)} cannot be paid, since no coin is smaller than {_coin(1, least)}. Round it."
        )
    return whole(float(total))


def coins_in(text: str, coins: Coins) -> list[str]:
    """Those that a sum names."""
    with suppress(BadInput):
        return list(dict.fromkeys(coin for _, coin in _parts(text, coins) if coin))
    return []


def counted_in(used: Collection[str], coins: Coins) -> Coins:
    """From the dearest coin that is used downward, without an unused half such as ep."""
    dearest = max([1, *(coins[coin] for coin in used if coin in coins)])
    halves = {
        coin for (_, above), (coin, worth) in pairwise(coins.items()) if worth * 2 == above and worth > 1
    }
    counted = (coin for coin in coins if coin in used or coin not in halves)
    return {coin: coins[coin] for coin in counted if coins[coin] <= dearest}


def is_written(amount: Sum, text: str | None, coins: Coins) -> bool:
    """Whether the words still mean the amount, which they may not once the coins have been amended."""
    with suppress(BadInput):
        return text is not None and read_money(text, coins) == amount
    return False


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
