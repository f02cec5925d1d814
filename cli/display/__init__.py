"""The library's results as text. They read well at 80 columns and without colour."""

from functools import singledispatch
from importlib import import_module

from cli import terminal
from ledger.base.results import Result

# The module here that prints each module's results. It brings Rich with it, so it waits till needed.
_PRINTERS = {
    "ledger.model.commands": "reports",
    "ledger.core.party": "reports",
    "ledger.exports.handouts": "files",
    "ledger.queries.sheets": "sheets",
    "ledger.queries.log": "log",
    "ledger.queries.search": "log",
    "ledger.queries.why": "why",
    "ledger.queries.sessions": "sessions",
    "ledger.queries.audit": "audit",
    "ledger.queries.spread": "audit",
    "ledger.recording.receipts": "receipts",
    "ledger.tasks.scripts": "batches",
    "ledger.tasks.correcting": "batches",
    "ledger.tasks.editing": "batches",
    "ledger.queries.recounting": "sessions",
    "ledger.queries.threads": "tonight",
    "ledger.queries.tonight": "tonight",
    "ledger.imports.importing": "batches",
    "ledger.imports.journal": "files",
    "ledger.imports.restore": "files",
    "ledger.tasks.upkeep": "files",
    "ledger.tasks.games": "files",
    "ledger.exports.command": "files",
}


@singledispatch
def display(result: Result) -> int | None:
    """Print a result. One that lists entries says how many."""
    raise NotImplementedError(type(result))


def present(result: Result, as_json: bool = False) -> int | None:
    if as_json:
        terminal.write_json(result)
        return None
    import_module(f"{__name__}.{_PRINTERS[type(result).__module__]}")
    return display(result)
