"""The prompt of `campaign shell`, with its completion and its history."""

import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from pathlib import Path

from prompt_toolkit import PromptSession
from prompt_toolkit.completion import CompleteEvent, Completer, Completion
from prompt_toolkit.document import Document
from prompt_toolkit.history import FileHistory

from cli import terminal
from cli.context import CliContext
from cli.terminal import plain
from cli.terminal.completion import candidates
from ledger.base.errors import LedgerError
from ledger.base.names import completes
from ledger.model import registry
from ledger.model.state import State
from ledger.store.index.folder import claim, history_path
from ledger.syntax.words import quote, split


class ShellCompleter(Completer):
    def __init__(self, state: State) -> None:
        self.state = state

    def get_completions(self, document: Document, complete_event: CompleteEvent) -> Iterator[Completion]:
        line = document.text_before_cursor
        start = line.rindex('"') if line.count('"') % 2 else len(re.sub(r"\S*$", "", line))
        begun = line[start:].lstrip('"')
        with suppress(LedgerError):
            words = split(line[:start])
            unplayed = set() if words else set(registry.names()) - self.state.games.keys()
            for word in candidates(words, begun, lambda: self.state):
                if completes(begun, word) and word not in unplayed:
                    yield Completion(quote(word), start - len(line), display=plain(word))


class ShellHistory(FileHistory):
    """The lines hold secrets, so they are kept as the index is."""

    def __init__(self, journal: Path) -> None:
        self._journal, self._file = journal, history_path(journal)
        super().__init__(self._file)

    def load_history_strings(self) -> Iterator[str]:
        with suppress(OSError):
            yield from super().load_history_strings()

    def store_string(self, string: str) -> None:
        with suppress(OSError):
            claim(self._file, self._journal)
            super().store_string(string)


def prompt(context: CliContext) -> Callable[[], str]:
    history = ShellHistory(context.path())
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
