"""Completing characters' names in an ordinary shell."""

from contextlib import suppress

import typer

from cli.sitting import Sitting
from ledger.errors import LedgerError
from ledger.names import completes


def complete_name(ctx: typer.Context, incomplete: str) -> list[str]:
    sitting = Sitting()
    sitting.file = ctx.params.get("file") or ctx.find_root().params.get("file")
    with suppress(LedgerError):
        try:
            names = [each.name for each in sitting.book().state.active()]
        finally:
            sitting.close()
        return [name for name in names if completes(incomplete, name)]
    return []
