"""The library's results as text. They read well at 80 columns and without colour."""

from collections.abc import Iterable
from functools import singledispatch
from importlib import import_module
from typing import Any

from cli import terminal
from ledger.base.results import Result

# Each module here, and those whose results it prints. It imports them and Rich, so it waits till needed.
_PRINTERS = {
    "audit": ["read.audit", "read.spread"],
    "batches": ["app.tasks.scripts", "app.tasks.editing", "app.imports.importing"],
    "files": ["app.tasks.upkeep", "app.tasks.games", "app.exports.command"],
    "log": ["read.log", "read.search"],
    "receipts": ["app.receipts"],
    "reports": ["model.commands", "core.party"],
    "sessions": ["read.sessions", "read.recounting"],
    "sheets": ["read.sheets"],
    "tonight": ["read.threads", "read.tonight"],
    "why": ["read.why"],
    "world": ["read.world"],
}


@singledispatch
def display(result: Result) -> Iterable[Any] | int | None:
    """A result's parts, for Rich to print. A long one writes itself, and if it lists entries says how many."""
    raise NotImplementedError(type(result))


def present(result: Result, as_json: bool = False) -> int | None:
    if as_json:
        terminal.write_json(result)
        return None
    home = type(result).__module__.removeprefix("ledger.")
    import_module(next(f"{__name__}.{name}" for name, homes in _PRINTERS.items() if home in homes))
    if isinstance(shown := display(result), Iterable):
        terminal.show(*shown)
        return None
    return shown
