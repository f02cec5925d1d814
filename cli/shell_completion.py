"""Completing commands, options, names and skills inside `campaign shell`."""

import re
from collections.abc import Iterable, Iterator

from prompt_toolkit.completion import CompleteEvent, Completer, Completion
from prompt_toolkit.document import Document

from cli import tree
from cli.catalogue import FUNCTIONS
from cli.forms import common_params
from cli.terminal import plain
from ledger import games
from ledger.errors import BadInput
from ledger.kernel.command import Form, Typed
from ledger.kernel.state import State
from ledger.names import completes, fold
from ledger.syntax.line import flags_of, leading_form
from ledger.syntax.params import Param, params_of
from ledger.syntax.words import quote, split


class ShellCompleter(Completer):
    def __init__(self, state: State) -> None:
        self.state = state

    def get_completions(self, document: Document, complete_event: CompleteEvent) -> Iterator[Completion]:
        line = document.text_before_cursor
        start = line.rindex('"') if line.count('"') % 2 else len(re.sub(r"\S*$", "", line))
        try:
            words = split(line[:start])
        except BadInput:
            return
        begun = line[start:].lstrip('"')
        for word in dict.fromkeys(self._candidates(words, begun.startswith("-"))):
            if completes(begun, word):
                yield Completion(quote(word), start - len(line), display=plain(word))

    def _candidates(self, words: list[str], flag: bool) -> Iterable[str]:
        if form := leading_form(words):
            return self._for_form(form, words[form.stored_name.count(" ") + 1 :], flag)
        name = next((each for each in (" ".join(words[:1]), " ".join(words[:2])) if each in FUNCTIONS), None)
        if name is None:
            unplayed = games.GAMES.keys() - self.state.games.keys()
            return [word for word in tree.next_words(" ".join(words)) if words or word not in unplayed]
        flags = [each for param in tree.command(name).params for each in param.opts if each.startswith("--")]
        return flags if flag else self._names()

    def _for_form(self, form: type[Form], words: list[str], flag: bool) -> Iterable[str]:
        if flag:
            return [param.flag for param in (*params_of(form), *common_params(form)) if param.flag]
        flags, arguments = flags_of(form), [param for param in params_of(form) if not param.flag]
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
        if kind in (Typed.WHO, Typed.OWNER):
            return self._names()
        return self._vocabulary(form.stored_name.split()[0], words) if kind is str else []

    def _names(self) -> list[str]:
        return [each.name for each in self.state.active()]

    def _vocabulary(self, first: str, words: list[str]) -> Iterator[str]:
        """Skills and the like of the characters named so far, or the counters, clocks or timers."""
        named = [each for each in self.state.active() if fold(each.name) in map(fold, words)]
        if first in ("counter", "clock", "timer"):
            for held in (self.state, *self.state.active()):
                yield from getattr(held, f"{first}s")
        elif first in self.state.games and (vocabulary := games.load(first).vocabulary):
            for character in named:
                yield from vocabulary(character.sheets[first]) if first in character.sheets else ()
