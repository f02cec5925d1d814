"""Completing commands, options, names and skills inside `campaign shell`."""

import re
from collections.abc import Iterable, Iterator

from prompt_toolkit.completion import CompleteEvent, Completer, Completion
from prompt_toolkit.document import Document

from cli.catalogue import CATALOGUE
from cli.terminal import plain
from ledger.base.errors import LedgerError
from ledger.base.names import completes, fold
from ledger.model import registry
from ledger.model.commands import CommandModel, Typed
from ledger.model.params import Param, params_of
from ledger.model.state import State
from ledger.syntax.line import flags_of
from ledger.syntax.options import useful_options
from ledger.syntax.suggestions import campaign_words, own_words, rulebook_words
from ledger.syntax.words import quote, split


class ShellCompleter(Completer):
    def __init__(self, state: State) -> None:
        self.state = state

    def get_completions(self, document: Document, complete_event: CompleteEvent) -> Iterator[Completion]:
        line = document.text_before_cursor
        start = line.rindex('"') if line.count('"') % 2 else len(re.sub(r"\S*$", "", line))
        begun = line[start:].lstrip('"')
        try:
            candidates = dict.fromkeys(self._candidates(split(line[:start]), begun.startswith("-")))
        except LedgerError:
            return
        for word in candidates:
            if completes(begun, word):
                yield Completion(quote(word), start - len(line), display=plain(word))

    def _candidates(self, words: list[str], flag: bool) -> Iterable[str]:
        if model := CATALOGUE.leading(words):
            return self._for_model(model, words[model.stored_name.count(" ") + 1 :], flag)
        unplayed = set(registry.names()) - self.state.games.keys()
        return [word for word in CATALOGUE.next_words(" ".join(words)) if words or word not in unplayed]

    def _for_model(self, model: type[CommandModel], words: list[str], flag: bool) -> Iterable[str]:
        if flag:
            return [param.flag for param in (*params_of(model), *useful_options(model)) if param.flag]
        flags, arguments = flags_of(model), [param for param in params_of(model) if not param.flag]
        waiting: Param | None = None
        given = []
        for word in words:
            if waiting:
                waiting = None
            elif word in flags:
                waiting = None if flags[word].kind is bool else flags[word]
            else:
                given.append(word)
        param = waiting or next(
            (each for place, each in enumerate(arguments) if each.many or place == len(given)), None
        )
        if param is None:
            return []
        kind = param.key or param.kind
        if isinstance(kind, tuple):
            return kind
        if kind in (Typed.WHO, Typed.OWNER, Typed.CHARACTER):
            return self._names()
        if kind is not str:
            return []
        state = self.state
        named = [each for each in state.characters.values() if fold(each.name) in map(fold, words)]
        # A counter's owner is named after it.
        owners = named if named or not model.holdings else state.characters.values()
        own = (word for each in owners for word in own_words(model, param, state, each))
        return [*campaign_words(model, param, state), *own, *rulebook_words(model, param, state)]

    def _names(self) -> list[str]:
        return [each.name for each in self.state.characters.values() if not each.retired]
