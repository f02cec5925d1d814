"""A game master's bookkeeper. The names below are the public API; everything else is internal."""

from typing import TYPE_CHECKING

from ledger.base.errors import BadInput, JournalError, LedgerError, Refused

if TYPE_CHECKING:
    from ledger.campaign import Campaign

__all__ = ["BadInput", "Campaign", "JournalError", "LedgerError", "Refused"]


def __getattr__(name: str) -> object:
    # Imported on demand, so that the command line's --help does not pay for it.
    if name == "Campaign":
        from ledger.campaign import Campaign

        return Campaign
    raise AttributeError(f"module 'ledger' has no attribute {name!r}")
