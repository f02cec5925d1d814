"""Purses, in the campaign's own coins. The campaign's own purse is the party fund."""

from typing import Any

from ledger.base.errors import BadInput
from ledger.base.wording import counted
from ledger.model.coins import all_coins, coins_of, sum_text
from ledger.model.commands import Command, Money, Owner, Who, argument, option
from ledger.model.events import Event
from ledger.model.money import Sum, coins_in, whole, write_money
from ledger.model.state import State
from ledger.model.table import Table


class CoinsNamed(Event, name="core.coins-named"):
    public = True

    coins: dict[str, Sum]

    def apply(self, state: State) -> None:
        state.coins = dict(self.coins)


class CoinsUsed(Event, name="core.coins-used"):
    """It bears only on how totals are written."""

    who: int | None = None
    coins: list[str]

    def apply(self, state: State) -> None:
        state.coins_used = sorted({*state.coins_used, *self.coins})


class PurseChanged(Event, name="core.purse-changed"):
    who: int | None = None
    by: Sum

    def apply(self, state: State) -> None:
        held = state.holdings(self.who)
        purse: Any = held.purse or 0
        held.purse = whole(state.bound(purse + self.by, min(purse, 0), None, "A purse"))
        if self.by and not state.coins_used:  # a table that begins with a bare number has no favourites
            state.coins_used = sorted(state.coins)


class PurseOverdrawn(Event, name="core.purse-overdrawn"):
    """A debt, which what they gain next pays off."""

    who: int | None = None
    by: Sum

    def apply(self, state: State) -> None:
        held = state.holdings(self.who)
        held.purse = whole((held.purse or 0) - self.by)


def _settle_coins(t: Table) -> None:
    if not t.state.coins:
        # A game that is added later must not change what is in the purses.
        t.emit(CoinsNamed(coins=dict(all_coins(t.state))))


def _change(t: Table, owner: int, by: Sum) -> None:
    _settle_coins(t)
    t.emit(PurseChanged(who=owner or None, by=by))


def _take(t: Table, owner: int, amount: Sum, *, owed: bool = False) -> None:
    """What a short purse lacks is `owed` if another is paid it."""
    held, coins = t.state.holdings(owner or None).purse or 0, coins_of(t.state)
    if amount > max(held, 0):
        whose = f"{t.state.name(owner)}'s purse" if owner else "The party fund"
        t.refuse(
            "core.purse-short",
            f"{whose} holds {write_money(held, coins)}, and this takes {write_money(amount, coins)}.",
        )
    if taken := min(amount, max(held, 0)):
        _change(t, owner, -taken)
    if owed and amount > taken:
        t.emit(PurseOverdrawn(who=owner or None, by=whole(amount - taken)))


def charge(t: Table, payer: int, payee: int, amount: Sum) -> None:
    """A price that the rules name. It is paid only from a purse, and only into one. 0 is the party fund."""
    name, price = t.state.name(payer) if payer else "The party", sum_text(t.state, amount)
    if t.state.holdings(payer or None).purse is None:
        t.say(f"The fee is {price}. {name} has no purse, so the ledger takes nothing.")
    elif amount and payer != payee:
        _take(t, payer, amount, owed=True)
        if t.state.holdings(payee or None).purse is not None:
            _change(t, payee, amount)
        t.say(f"{name} pays {price}.")


class _WithSum(Command):
    holdings = ("purse",)
    amount_as_typed: str | None = None

    def note_coins(self, t: Table, owner: int) -> None:
        if used := coins_in(self.amount_as_typed or "", all_coins(t.state)):
            _settle_coins(t)
            t.emit(CoinsUsed(who=owner or None, coins=used))


class _OnPurse(_WithSum):
    name: Owner = argument("Whose purse. party is the party fund.")
    amount: Money = argument('How much: 180, 2.5gp, 3/6, "£1 2s 6d".', ge=0)


class GainMoney(_OnPurse, name="purse gain"):
    """Put money into a purse, opening it if need be."""

    example = "purse gain Bran 15s"
    title = "{name} gains {amount}"

    def decide(self, t: Table) -> None:
        self.note_coins(t, self.name)
        _change(t, self.name, self.amount)


class SpendMoney(_OnPurse, name="purse spend"):
    """Take money out of a purse."""

    example = 'purse spend Bran 6d --note "The ferry"'
    title = "{name} spends {amount}"

    def decide(self, t: Table) -> None:
        self.note_coins(t, self.name)
        _take(t, self.name, self.amount)


class Pay(_WithSum, name="pay"):
    """Move money from one purse to another. If a short purse is overruled, the payer owes the rest."""

    example = "pay Bran party 10s"
    title = "{payer} pays {payee} {amount}"
    payer: Owner = argument("Who pays. party is the party fund.", metavar="FROM")
    payee: Owner = argument("Who is paid.", metavar="TO")
    amount: Money = argument('How much: 180, 2.5gp, 3/6, "£1 2s 6d".', gt=0)

    def decide(self, t: Table) -> None:
        if self.payer == self.payee:
            raise BadInput("That is one purse twice. Name two.")
        self.note_coins(t, self.payer)
        _take(t, self.payer, self.amount, owed=True)
        _change(t, self.payee, self.amount)


class SplitPurse(_WithSum, name="purse split"):
    """Share a purse out evenly. What cannot be divided stays in it."""

    example = "purse split party --amount 10s"
    title = "{payer} shares out money[ ({amount})][ among {among}]"
    payer: Owner = argument("Whose purse. party is the party fund.", metavar="FROM")
    among: list[Who] = argument("Who gets a share. Otherwise the group's PCs.", [], metavar="NAME")
    amount: Money | None = option("How much of it. Otherwise all.", None, gt=0)

    def decide(self, t: Table) -> None:
        # The size of a share would tell of a secret character.
        party = (each.id for each in t.state.active() if not (each.npc or each.secret or each.dead))
        if not (among := list(dict.fromkeys(self.among or party))):
            raise BadInput(
                f"There are no player characters here. Name who gets a share: {self.stored_name} FROM NAME…"
            )
        self.note_coins(t, self.payer)
        coins, held = coins_of(t.state), t.state.holdings(self.payer or None).purse or 0
        total, least = self.amount or max(held, 0), min(coins.values())
        if (share := whole(total // (least * len(among)) * least)) <= 0:
            raise BadInput(
                f"There is {write_money(total, coins)} to share, which is too little for {counted(len(among), 'share')}."
            )
        _take(t, self.payer, whole(share * len(among)), owed=True)
        for who in among:
            _change(t, who, share)
        left = whole(total - share * len(among))
        t.say(
            f"{write_money(share, coins)} each" + f", and {write_money(left, coins)} stays" * bool(left) + "."
        )
        t.report(share=share, remainder=left)


class NameCoins(Command, name="purse coins"):
    """Name the campaign's coins, before the first purse. A Hârn campaign has £, s, d and f already."""

    example = "purse coins gp=100 sp=10 cp=1"
    title = "The coins are named"
    public = bookkeeping = True
    coins: dict[str, int] = argument("Each coin, and its worth in the smallest.", metavar="COIN=WORTH")

    def decide(self, t: Table) -> None:
        if any(each.purse is not None for each in (t.state, *t.state.characters.values())):
            raise BadInput(
                "There are purses already. To name their coins, add --before N with the first of them."
            )
        worths = sorted(self.coins.values())
        if worths[0] != 1 or len(set(worths)) < len(worths):
            raise BadInput(
                f"The smallest coin is worth 1, and no two are worth the same. For example: {self.example}"
            )
        for coin in self.coins:
            if not (coin.isalpha() or (len(coin) == 1 and not coin.isalnum() and coin not in ",.")):
                raise BadInput(
                    f"A coin's name is one word or one sign, such as gp or $, and {coin} is neither."
                )
        t.emit(CoinsNamed(coins=dict(sorted(self.coins.items(), key=lambda pair: -pair[1]))))
        t.say(", ".join(f"{coin} is {worth:,}" for coin, worth in t.state.coins.items()) + ".")
