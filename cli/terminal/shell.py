"""A prompt for use at the table, which keeps the campaign open between commands."""

import gc
from collections.abc import Callable
from contextlib import suppress

from cli import terminal
from cli.context import CliContext
from cli.terminal.execute import execute
from ledger.app.workspace import Task, Workspace
from ledger.base.errors import JournalError, LedgerError
from ledger.story.chain import Head
from ledger.syntax.advice import advised
from ledger.syntax.line import Line
from ledger.syntax.words import split
from ledger.write.call import Call


class Shell(Task, name="shell"):
    """Type commands one after another, with history and completion.

    Leave with exit or Ctrl-D.
    """

    example = "shell"

    def perform(self, workspace: Workspace, line: Line, call: Call) -> None:
        assert isinstance(workspace, CliContext)
        gc.freeze()
        gc.enable()
        _converse(workspace, line.switch("json"))


def _converse(context: CliContext, json: bool) -> None:
    journal = context.file = str(context.path())
    seen: Head | None = context.campaign().latest.head
    read: Callable[[], str] = input
    if terminal.is_interactive():
        from cli.terminal.shell_prompt import prompt

        read = prompt(context)
    while True:
        context.file = journal
        try:
            words = split(read())
            words = words[1:] if words[:1] == ["campaign"] else words
            if words in (["exit"], ["quit"]):
                return
            if (latest := _head(context)) and seen and latest != seen:
                change = "recorded up to" if latest.number > seen.number else "put a copy here that ends at"
                terminal.complain(f"Another program has {change} #{latest.number}.")
            if words[:1] == ["shell"]:
                terminal.complain("You are in the shell already.")
            elif words:
                execute([*words[1:], "--help"] if words[0] == "help" else words + ["--json"] * json, context)
            context.file = journal
            seen = _head(context)
        except KeyboardInterrupt:
            continue
        except EOFError:
            return
        except LedgerError as error:
            terminal.complain(advised(error))


def _head(context: CliContext) -> Head | None:
    """A journal that is missing or damaged must not bar `restore`."""
    with suppress(JournalError):
        return context.campaign().latest.head
    return None
