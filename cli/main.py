"""The entry point, and the one place where errors are printed."""

import gc
import os
import re
import sys
from collections.abc import Sequence
from contextlib import suppress
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from cli.sitting import Sitting

INTERRUPTED = 130


def _form_words(words: list[str], sitting: "Sitting") -> list[str] | None:
    """The words of a command that the library reads by itself, with any leading -f taken off.

    So a line means the same here as in a script, `-3` included, and Typer is loaded only for its help.
    """
    from cli.catalogue import FUNCTIONS

    file = None
    if len(words) > 2 and words[0] in ("-f", "--file"):
        file, words = words[1], words[2:]
    elif words and re.match("--file=.|-f.", words[0]):
        file, words = re.sub("^(--file=|-f)", "", words[0]), words[1:]
    options = words[: words.index("--")] if "--" in words else words
    if not words or "--help" in options or words[0] in FUNCTIONS or " ".join(words[:2]) in FUNCTIONS:
        return None
    from ledger.syntax.line import leading_form

    if leading_form(words) is None:
        return None
    sitting.file = file or sitting.file
    return words


def _dispatch(words: list[str], sitting: "Sitting") -> int:
    if typed := _form_words(words, sitting):
        from cli.recording import perform

        perform(typed, sitting)
        return 0
    from cli.tree import root

    try:
        root().main(words, prog_name="campaign", obj=sitting)
    except SystemExit as done:
        return int(done.code or 0)
    return 0


def execute(words: Sequence[str], sitting: "Sitting") -> int:
    """Run one command line, and return its exit code."""
    from cli import terminal
    from ledger.errors import LedgerError

    code = 0
    try:
        code = _dispatch(list(words), sitting)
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
    # pydantic would search every installed package for plugins, and the ledger uses none.
    os.environ.setdefault("PYDANTIC_DISABLE_PLUGINS", "__all__")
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
