"""Addresses of pages and forms."""

from collections.abc import Mapping
from functools import cache, lru_cache
from urllib.parse import quote, quote_plus

from ledger.base.actions import Action
from ledger.model.commands import CommandModel
from ledger.model.params import params_of
from ledger.syntax.catalogue import CATALOGUE
from ledger.syntax.line import Line, flags_of
from ledger.syntax.words import split

_quoted = lru_cache(4096)(quote_plus)  # Play has hundreds of links, made of the same few words


def url(path: str, query: Mapping[str, object] | None = None) -> str:
    given = "&".join(
        f"{_quoted(name)}={_quoted(str(each))}"
        for name, value in (query or {}).items()
        if value not in (None, "")
        for each in (value if isinstance(value, list | tuple) else [value])
    )
    return quote(path) + f"?{given}" * bool(given)


def form_url(command: str, given: Mapping[str, object] | None = None) -> str:
    return url(f"/do/{command.replace(' ', '/')}", given)


@cache
def _blanks(model: type[CommandModel]) -> dict[str, list[str]]:
    return {param.name: [param.metavar] for param in (*flags_of(model).values(), *params_of(model))}


def filled_in(action: Action) -> dict[str, list[str]]:
    """Its fields as a form takes them, less those that only stand for a value, such as `--before N`."""
    if not (action.given and (model := CATALOGUE.named(action.command))):
        return {}
    blanks = _blanks(model)
    given = Line.of(model, action.given).texts
    return {name: texts for name, texts in given.items() if texts != blanks.get(name)}


def action_query(action: Action, about: str = "") -> dict[str, list[str]]:
    """All that its form is opened or sent with."""
    given = filled_in(action)
    blanks = [name for name in action.given if name not in given and action.given[name]]
    title = f"{action.label}: {about}" if about else action.label
    return given | {"_title": [title], "_asks": list(action.asks or blanks)}


def line_of(text: str) -> Line:
    """Such as a roll that is due. What it lacks, its form will ask for."""
    return CATALOGUE.parse(split(text, comments=False), partial=True)


def page_of(subject: int) -> str:
    return f"/world/{subject}"
