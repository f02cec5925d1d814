"""The entry point, and the one place where errors are printed."""

import gc
import os
import sys
from collections.abc import Sequence
from contextlib import suppress
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from cli.sitting import Sitting

INTERRUPTED = 130


def execute(words: Sequence[str], sitting: "Sitting") -> int:
    """Run one command line, and return its exit code."""
    from cli import terminal
    from cli.tree import root
    from ledger.errors import LedgerError

    code = 0
    try:
        try:
            root().main(list(words), prog_name="campaign", obj=sitting)
        except SystemExit as done:
            code = int(done.code or 0)
        if code == INTERRUPTED:
            raise KeyboardInterrupt
        terminal.flush()
    except terminal.OutputLost as lost:
        if lost.args[0]:
            terminal.complain(f"The output could not be written: {lost}.")
            # A code other than 0 promises that nothing was recorded.
            return 0 if sitting.has_recorded else 2
    except LedgerError as error:
        terminal.complain(str(error))
        return error.exit_code
    except KeyboardInterrupt:
        terminal.complain("\nStopped." if sitting.has_recorded else "\nStopped. Nothing was recorded.")
        return INTERRUPTED
    return code


def main() -> None:
    # Start-up makes many objects and next to no garbage, so collecting would only slow it.
    gc.disable()
    code = INTERRUPTED
    with suppress(KeyboardInterrupt):
        from cli import terminal
        from cli.sitting import Sitting

        terminal.prepare()
        sitting = Sitting()
        try:
            code = execute(sys.argv[1:], sitting)
        finally:
            sitting.close()
        with suppress(terminal.OutputLost):
            terminal.flush()
    # Everything is committed and flushed; tearing down the interpreter would add a tenth to every command.
    os._exit(code)
