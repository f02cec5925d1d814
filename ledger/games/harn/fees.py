"""What a diviner charges, and whose purse it comes from."""

from collections.abc import Iterable

from ledger.game import BadInput, Command, Event, Owner, Price, State, Table, charge, option
from ledger.games.harn.sheet import HarnSheet


class FeeSet(Event, name="harn.fee-set"):
    who: int
    fee: int

    def apply(self, state: State) -> None:
        HarnSheet.of(state, self.who).fee = self.fee


def usual_fee(state: State, reader: int, querent: int) -> int:
    return 0 if reader == querent else HarnSheet.of(state, reader).fee


class Paid(Command):
    """A service that may have a price."""

    fee: Price | None = option(
        "The price. A reading's is by default the fee on the reader's sheet.", None, ge=0
    )
    paid_by: Owner | None = option("Whose purse pays, if not the querent's. party is the party fund.", None)

    def fee_for(self, state: State, reader: int, querent: int) -> int | None:
        return (usual_fee(state, reader, querent) or None) if self.fee is None else self.fee

    def take_fees(self, t: Table, reader: int, querents: Iterable[int]) -> int | None:
        """Each querent's reading is paid for. Returns the price of one, if there is one."""
        fee = None
        for querent in querents:
            if (fee := self.fee_for(t.state, reader, querent)) is not None:
                charge(t, querent if self.paid_by is None else self.paid_by, reader, fee)
        if fee is None and self.paid_by is not None:
            raise BadInput("There is no fee to pay. Add --fee SUM, or leave out --paid-by.")
        return fee


class PaidWork(Command):
    """A service that has no querent to pay for it."""

    fee: Price | None = option("The price.", None, ge=0)
    paid_by: Owner | None = option("Whose purse pays; by default party, the party fund.", None)

    def take_fee(self, t: Table, worker: int) -> None:
        if self.fee is not None:
            charge(t, self.paid_by or 0, worker, self.fee)
        elif self.paid_by is not None:
            raise BadInput("There is no fee to pay. Add --fee SUM, or leave out --paid-by.")
