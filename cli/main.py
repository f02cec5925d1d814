"""The entry point."""

import gc
import os
import sys
from contextlib import suppress

INTERRUPTED = 130


def main() -> None:
    # Start-up makes many objects and next to no garbage, so collecting would only slow it.
    gc.disable()
    # pydantic would search every installed package for plugins, and the ledger uses none.
    os.environ.setdefault("PYDANTIC_DISABLE_PLUGINS", "__all__")
    code = INTERRUPTED
    with suppress(KeyboardInterrupt):
        from cli.terminal.execute import run_process

        code = run_process(sys.argv[1:])
    # Everything is committed and flushed; tearing down the interpreter would add a tenth to every command.
    os._exit(code)
