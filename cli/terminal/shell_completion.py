"""Completing commands, options, names and skills inside `campaign shell`."""

import re
from collections.abc import Iterator
from contextlib import suppress

from prompt_toolkit.completion import CompleteEvent, Completer, Completion
from prompt_toolkit.document import Document

from cli.terminal import plain
from cli.terminal.completion import candidates
from ledger.base.errors import LedgerError
from ledger.base.names import completes
from ledger.model import registry
from ledger.model.state import State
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
