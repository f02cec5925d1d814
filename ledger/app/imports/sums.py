"""Money as spreadsheets hold it: signed, In and Out, or a column for each coin."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from ledger.base.errors import BadInput
from ledger.base.names import fold, quoted
from ledger.model.money import Coins, coin_called, coins_in, counted_in, is_written, read_money, write_money

_COIN_NAMES = {"platinum": "pp", "gold": "gp", "electrum": "ep", "silver": "sp", "copper": "cp"}
_COIN_NAMES |= {"pounds": "£", "shillings": "s", "pence": "d", "pennies": "d", "farthings": "f"}
_WAYS = dict.fromkeys(("in", "income", "credit", "credits", "received", "gain", "gained", "earned"), "gain")
_WAYS |= dict.fromkeys(("out", "expense", "expenses", "debit", "debits", "spend", "spent", "paid"), "spend")
_FILLERS = ("amount", "money", "sum", "change", "pieces", "coins")
_SIGNED = re.compile(
    r"(?P<before>[^\w\s(]?)\s*(?:[-−–]\s*(?P<less>[^/].*)|\((?P<bracketed>.+)\)|\+\s*(?P<more>.+))"
)
_NOTHING = re.compile(r"[^\w\s]?\s*(?:[-−–—]|0+)")  # an accountant's format shows 0 as a dash


class Tally(NamedTuple):
    """What a column's header says of the sums under it."""

    coin: str = ""
    way: str = ""  # gain or spend
    names_coin: bool = False  # its cells say which coin their row counts in

    @classmethod
    def of(cls, header: str, coins: Coins, *, wholly: bool = False) -> "Tally | None":
        """With `wholly` it must say nothing else, since "Balance (gp)" is no sum to record."""
        if fold(header) in ("coin", "currency", "denomination"):
            return cls(names_coin=True)
        words = re.findall(r"\w+|[^\w\s()\[\]:.,/]", re.sub(r"(?<=\w) \(?in (?=[^\s(])", " ", fold(header)))
        named = {word: coin for word in words if (coin := _coin_called(word, coins))}
        if wholly and not (
            words and all(word in named or word in _WAYS or word in _FILLERS for word in words)
        ):
            return None
        ways = {_WAYS[word] for word in words if word in _WAYS and word not in named}
        # "Paid in" is money in, and "In/Out" is signed.
        way = "gain" if {"paid", "in"} <= {*words} else ways.pop() if len(ways) == 1 else ""
        return cls(next(iter(named.values())) if len(named) == 1 else "", way)


def _coin_called(word: str, coins: Coins) -> str | None:
    return coin_called(word, coins) or coin_called(_COIN_NAMES.get(fold(word), word), coins)


def unsigned(text: str) -> tuple[bool, str]:
    """Whether a sum is negative, as -200 and (200) are, and the rest of it."""
    if not (found := _SIGNED.fullmatch(text)) or found["before"] in tuple("-−–+"):
        return False, text
    return not found["more"], found["before"] + (found["less"] or found["bracketed"] or found["more"])


def _is_bare(text: str) -> bool:
    return bool(re.fullmatch(r"[\d\s.,¼½¾]+", text))


def row_sum(cells: Iterable[tuple[Tally, str]], coins: Coins, verb: str) -> str | None:
    """A row's money as one sum, with a minus if it goes against the command's verb."""
    cells, parts = list(cells), []
    named = next((cell for tally, cell in cells if tally.names_coin), "")
    if (rows_coin := _coin_called(named, coins)) is None and named:
        raise BadInput(f"{quoted(named)} is not a coin. Choose from {', '.join(coins)}.")
    if not (sums := [(tally, cell) for tally, cell in cells if not tally.names_coin]):
        return None
    for tally, cell in sums:
        if _NOTHING.fullmatch(cell):
            continue
        negative, text = unsigned(cell)
        if (coin := tally.coin or rows_coin) and _is_bare(text):
            text = f"{text}{' ' * (len(coin) > 2)}{coin}" if coin[0].isalpha() else f"{coin}{text}"
        if tally.way and verb in _WAYS.values():
            # Some write what goes out with a minus, and some without.
            negative = ("spend" if negative else tally.way) != verb
        parts.append((negative, text))
    if len(parts) == 1:
        return "-" * parts[0][0] + parts[0][1]
    net = sum(read_money(text, coins) * (-1 if negative else 1) for negative, text in parts)
    joined = " ".join(text for _, text in parts)
    if not is_written(abs(net), joined, coins):
        used = [coin for _, text in parts for coin in coins_in(text, coins)]
        joined = write_money(abs(net), counted_in(used, coins)) if used else str(abs(net))
    return "-" * (net < 0) + joined


def column_doubts(header: str, tally: Tally, cells: Iterable[str], coins: Coins) -> Iterator[str]:
    sums = [unsigned(cell) for cell in cells if cell and not _NOTHING.fullmatch(cell)]
    if tally.way == "spend" and len({negative for negative, _ in sums}) > 1:
        raise BadInput(
            f"Under {quoted(header)} some sums have a minus and some do not. "
            "Write them all one way, and move a refund to the column of what comes in."
        )
    if len(coins) > 1 and not tally.coin and any(_is_bare(text) for _, text in sums):
        unit = next(coin for coin, worth in coins.items() if worth == 1)
        yield f'Bare numbers under {quoted(header)} are read as {unit}. For another coin: --map "{header}=COIN".'
