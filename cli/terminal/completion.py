"""The words that Tab offers, and Typer's means of offering them in the GM's own shell."""

from collections.abc import Callable, Iterable
from contextlib import closing, suppress
from typing import Any

import typer
from typer.core import TyperCommand

from cli.catalogue import CATALOGUE
from cli.context import CliContext
from cli.terminal.usage import param_help, summary
from ledger.base.errors import LedgerError
from ledger.base.names import fold
from ledger.model.commands import CommandModel, Typed
from ledger.model.params import Param, params_of
from ledger.model.state import State
from ledger.model.subjects import names_to_pick
from ledger.model.world import ITEM, PLACE
from ledger.syntax.line import flags_of
from ledger.syntax.options import useful_options
from ledger.syntax.suggestions import campaign_words, own_words, rulebook_words


def candidates(words: list[str], begun: str, present: Callable[[], State]) -> Iterable[str]:
    """What may follow the words. The `present` is asked for only where names are wanted."""
    if not (model := CATALOGUE.leading(words)):
        return CATALOGUE.next_words(" ".join(words))
    if begun.startswith("-"):
        params = (*params_of(model), *useful_options(model))
        return [flag for param in params for flag in (param.flag, param.negation) if flag]
    param = _awaited(model, words[model.stored_name.count(" ") + 1 :])
    kind = param and (param.key or param.kind)
    if isinstance(kind, tuple):
        return kind
    if model.stored_name == "show" and param and not param.flag:
        return names_to_pick(present())
    if kind in (Typed.WHO, Typed.OWNER, Typed.CHARACTER):
        return [character.name for character in present().characters.values() if not character.retired]
    if kind in (Typed.SUBJECT, Typed.PLACE) or (param and param.name == "item" and "items" in model.holdings):
        return names_to_pick(present(), ITEM if kind is str else PLACE if kind is Typed.PLACE else None)
    if param is None or kind is not str:
        return []
    state = present()
    named = [character for character in state.characters.values() if fold(character.name) in map(fold, words)]
    # A counter's owner is named after it.
    owners = named if named or not model.holdings else state.characters.values()
    own = (word for owner in owners for word in own_words(model, param, state, owner))
    return dict.fromkeys([*campaign_words(model, param, state), *own, *rulebook_words(model, param, state)])


def _awaited(model: type[CommandModel], words: list[str]) -> Param | None:
    """The argument or option that the next word would be the value of."""
    flags, remaining, given = flags_of(model), iter(words), 0
    for word in remaining:
        if word not in flags:
            given += 1
        elif flags[word].kind is not bool and next(remaining, None) is None:
            return flags[word]
    arguments = (param for param in params_of(model) if not param.flag)
    return next((param for place, param in enumerate(arguments) if param.many or place == given), None)


def _offered(ctx: typer.Context, incomplete: str) -> list[tuple[str, str]]:
    """Each word with its meaning, which some shells show."""
    words = list(ctx.params["words"] or ())
    with suppress(LedgerError), closing(CliContext(ctx.params["file"])) as context:
        found = candidates(words, incomplete, lambda: context.campaign().latest.state)
        # zsh evaluates what it is given, and Typer does not escape a backslash.
        found = [word for word in found if word.startswith(incomplete) and "\\" not in word]
        if model := CATALOGUE.leading(words):
            flags = flags_of(model)
            return [(word, param_help(flags[word]) if word in flags else "") for word in found]
        return [(word, summary(" ".join([*words, word]))) for word in found]
    return []


def _campaign(
    words: list[str] = typer.Argument(None, autocompletion=_offered),
    file: str = typer.Option(None, "--file", "-f"),
    version: bool = typer.Option(False, "--version"),
) -> None:
    """All that Typer knows of a command line."""


class _Campaign(TyperCommand):
    def shell_complete(self, ctx: Any, incomplete: str) -> list[Any]:
        """Typer would offer only its own options for a word that begins with a hyphen."""
        return self.params[0].shell_complete(ctx, incomplete) or super().shell_complete(ctx, incomplete)


def run_typer(words: list[str]) -> int:
    """Complete a word, or show or install the script that asks for that."""
    app = typer.Typer()
    app.command(cls=_Campaign, context_settings={"ignore_unknown_options": True})(_campaign)
    try:
        typer.main.get_command(app)(words, prog_name="campaign")
    except SystemExit as done:
        return int(done.code or 0)
    return 0
