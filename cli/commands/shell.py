"""A prompt for use at the table, which keeps the campaign open between commands."""

import gc
import sys
from collections.abc import Callable
from contextlib import suppress

import typer

from cli import terminal
from cli.options import File, Json, sitting_of
from cli.sitting import Sitting
from ledger.errors import LedgerError


def shell(ctx: typer.Context, json: Json = False, file: File = None) -> None:
    """Type commands one after another, with history and completion.

    Leave with exit or Ctrl-D.

    Example: campaign shell
    """
    from cli.main import execute
    from ledger.syntax.words import split

    gc.freeze()
    gc.enable()
    sitting = sitting_of(ctx)
    journal = sitting.file = str(sitting.path())
    seen = sitting.book().head.number
    read = _prompt(sitting) if terminal.is_interactive() else _piped_line
    while True:
        sitting.file = journal
        try:
            words = split(read())
            words = words[1:] if words[:1] == ["campaign"] else words
            if words in (["exit"], ["quit"]):
                return
            if (latest := sitting.book().head.number) > seen:
                terminal.complain(f"Another program has recorded up to #{latest}.")
            if words[:1] == ["shell"]:
                terminal.complain("You are in the shell already.")
            elif words:
                execute([*words[1:], "--help"] if words[0] == "help" else words + ["--json"] * json, sitting)
            sitting.file = journal
            seen = sitting.book().head.number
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


def _prompt(sitting: Sitting) -> Callable[[], str]:
    from prompt_toolkit import PromptSession
    from prompt_toolkit.history import FileHistory, History, InMemoryHistory

    from cli.shell_completion import ShellCompleter
    from ledger.story.cache import folder

    history: History = InMemoryHistory()
    with suppress(OSError):
        folder().mkdir(parents=True, exist_ok=True, mode=0o700)
        (folder() / "history").touch()
        history = FileHistory(folder() / "history")
    completer = ShellCompleter(sitting.book().state)
    session: PromptSession[str] = PromptSession(
        history=history, completer=completer, complete_while_typing=False
    )
    terminal.complain("Type commands without the word campaign. Tab completes, help lists them, exit leaves.")

    def read() -> str:
        state = completer.state
        with suppress(LedgerError):
            state = completer.state = sitting.book().state
        return session.prompt(terminal.plain(f"{state.title}, {state.calendar.when(state.now)}> "))

    return read
