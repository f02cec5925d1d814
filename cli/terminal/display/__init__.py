"""The library's results as text. They read well at 80 columns and without colour."""

from collections.abc import Iterable
from functools import singledispatch
from importlib import import_module
from typing import Any

from cli import terminal
from ledger.base.results import Result

# The module here that prints each module's results. It brings Rich with it, so it waits till needed.
_PRINTERS = {
    "ledger.model.commands": "reports",
    "ledger.core.party": "reports",
    "ledger.app.exports.handouts": "files",
    "ledger.read.sheets": "sheets",
    "ledger.read.world": "world",
    "ledger.read.log": "log",
    "ledger.read.search": "log",
    "ledger.read.why": "why",
    "ledger.read.sessions": "sessions",
    "ledger.read.audit": "audit",
    "ledger.read.spread": "audit",
    "ledger.app.receipts": "receipts",
    "ledger.app.tasks.scripts": "batches",
    "ledger.app.tasks.correcting": "batches",
    "ledger.app.tasks.editing": "batches",
    "ledger.read.recounting": "sessions",
    "ledger.read.threads": "tonight",
    "ledger.read.tonight": "tonight",
    "ledger.app.imports.importing": "batches",
    "ledger.app.imports.journal": "files",
    "ledger.app.imports.restore": "files",
    "ledger.app.tasks.upkeep": "files",
    "ledger.app.tasks.games": "files",
    "ledger.app.exports.command": "files",
}


@singledispatch
def display(result: Result) -> Iterable[Any] | int | None:
    """A result's parts, for Rich to print. A long one writes itself, and if it lists entries says how many."""
    raise NotImplementedError(type(result))


def present(result: Result, as_json: bool = False) -> int | None:
    if as_json:
        terminal.write_json(result)
        return None
    import_module(f"{__name__}.{_PRINTERS[type(result).__module__]}")
    if isinstance(shown := display(result), Iterable):
        terminal.show(*shown)
        return None
    return shown
