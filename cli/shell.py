"""A prompt for use at the table, which keeps the campaign open between commands."""

import gc
import sys
from collections.abc import Callable
from contextlib import suppress

from cli import terminal
from cli.context import CliContext
from cli.execute import execute
from ledger.base.errors import LedgerError
from ledger.index.folder import cache_folder
from ledger.syntax.line import Line
from ledger.syntax.words import split
from ledger.workspace import Task, Workspace


class Shell(Task, name="shell"):
    """Type commands one after another, with history and completion.

    Leave with exit or Ctrl-D.
    """

    example = "shell"

    def perform(self, workspace: Workspace, line: Line) -> None:
        assert isinstance(workspace, CliContext)
        gc.freeze()
        gc.enable()
        _converse(workspace, line.switch("json"))


def _converse(context: CliContext, json: bool) -> None:
    journal = context.file = str(context.path())
    seen = context.campaign().latest.head.number
    read = _prompt(context) if terminal.is_interactive() else _piped_line
    while True:
        context.file = journal
        try:
            words = split(read())
            words = words[1:] if words[:1] == ["campaign"] else words
            if words in (["exit"], ["quit"]):
                return
            if (latest := context.campaign().latest.head.number) > seen:
                terminal.complain(f"Another program has recorded up to #{latest}.")
            if words[:1] == ["shell"]:
                terminal.complain("You are in the shell already.")
            elif words:
                execute([*words[1:], "--help"] if words[0] == "help" else words + ["--json"] * json, context)
            context.file = journal
            seen = context.campaign().latest.head.number
        except KeyboardInterrupt:
            continue
        except EOFError:
            return
        except LedgerError as error:
            terminal.complain(str(error))


def _piped_line() -> str:
    if line := sys.stdin.readline():
        return line
    raise EOFError


def _prompt(context: CliContext) -> Callable[[], str]:
    from prompt_toolkit import PromptSession
    from prompt_toolkit.history import FileHistory, History, InMemoryHistory

    from cli.shell_completion import ShellCompleter

    history: History = InMemoryHistory()
    with suppress(OSError):
        cache_folder().mkdir(parents=True, exist_ok=True, mode=0o700)
        (cache_folder() / "history").touch()
        history = FileHistory(cache_folder() / "history")
    completer = ShellCompleter(context.campaign().latest.state)
    session: PromptSession[str] = PromptSession(
        history=history, completer=completer, complete_while_typing=False
    )
    terminal.complain("Type commands without the word campaign. Tab completes, help lists them, exit leaves.")

    def read() -> str:
        state = completer.state
        with suppress(LedgerError):
            state = completer.state = context.campaign().latest.state
        state = state.by_clock_of(state.timeline.member_of(state.timeline.in_play))
        group = f" ({state.timeline.group})" if state.timeline.others else ""
        return session.prompt(terminal.plain(f"{state.title}{group}, {state.calendar.when(state.now)}> "))

    return read
