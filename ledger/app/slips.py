"""Slips in a game that let it load, and would show only at the table. Each is found without playing."""

import ast
import re
from collections.abc import Iterator
from contextlib import suppress
from importlib import import_module
from pathlib import Path
from typing import get_type_hints

from ledger.base.actions import Action
from ledger.model import registry
from ledger.model.commands import CommandModel
from ledger.model.game import Layout
from ledger.model.panels import Row
from ledger.model.params import params_of
from ledger.model.sheets import GameState
from ledger.model.tracks import events_of, plain_view
from ledger.syntax.catalogue import CATALOGUE
from ledger.syntax.options import COMMON

# The table's questions, by the trait that declares their labels.
_ASKING = {
    **dict.fromkeys(("die", "roll", "roll_if_known", "draw"), "dice"),
    **dict.fromkeys(("result", "result_number"), "results"),
    **dict.fromkeys(("choose", "how_many"), "choices"),
}
_OLDER_THAN_THE_OPTION = ("harn modifier add", "--group")


def slips(name: str) -> list[str]:
    game, _, topics = registry.plug_in(name)
    home = Path(import_module(topics.package).__file__ or "")
    files = home.parent.rglob("*.py") if home.name == "__init__.py" else [home] * (home.suffix == ".py")
    nodes = [node for each in files for node in _outside_panels(ast.parse(each.read_bytes()))]
    # Which lines a sheet prints depends on play, but their labels must be made of words that the source has.
    words = _words(" ".join(text for node in nodes for text in vars(node).values() if isinstance(text, str)))
    models = {name: kind for name, kind in topics.everything().items() if issubclass(kind, CommandModel)}
    found = [slip for model in models.values() for slip in _clashes(model)]
    for node in nodes:
        match node:
            case ast.ClassDef(keywords=[ast.keyword(value=ast.Constant(str(command)))]) if command in models:
                found += _undeclared(models[command], node)
            case ast.Call(args=[_, ast.Constant(str(command)), *given]) if _callee(node) == "Action":
                keys = [key for each in given[:1] if isinstance(each, ast.Dict) for key in each.keys]
                found += _aimless(command, [str(key.value) for key in keys if isinstance(key, ast.Constant)])
    for layout in filter(None, (game.sheet, game.table)):
        found += _in_panels(layout, words)
    return [f"In the game {name}, {each}" for each in dict.fromkeys(found)]


def _callee(node: ast.AST) -> str:
    called = getattr(node, "func", None)
    return str(getattr(called, "attr", getattr(called, "id", "")))


def _outside_panels(tree: ast.AST) -> list[ast.AST]:
    nodes = [tree]
    for node in nodes:
        nodes += (
            each for each in ast.iter_child_nodes(node) if _callee(each) not in ("Panel", "Row", "Figures")
        )
    return nodes


def _words(text: str) -> set[str]:
    return set(re.findall(r"[^\W_]+", text.casefold()))


def _clashes(model: type[CommandModel]) -> Iterator[str]:
    for own in params_of(model):
        for common in COMMON[model.takes]:
            clashes = own.name == common.name or own.flag == common.flag
            if clashes and (model.stored_name, own.flag) != _OLDER_THAN_THE_OPTION:
                yield f"the field {own.name} of {model.stored_name} hides the ledger's {common.flag}. Rename it."


def _undeclared(model: type[CommandModel], written: ast.ClassDef) -> Iterator[str]:
    for node in ast.walk(written):
        match node:
            case ast.Call(ast.Attribute(attr=question), [ast.Constant(str(label)), _, *_]) if (
                question in _ASKING
            ):
                if label not in getattr(model, trait := _ASKING[question]):
                    yield f'{model.stored_name} asks for "{label}", which is not in its {trait}. Add it.'


def _aimless(command: str, fields: list[str]) -> Iterator[str]:
    if not (model := CATALOGUE.named(command)):
        yield f'an Action names "{command}", which is no command.'
        return
    known = {each.name for each in (*params_of(model), *COMMON[model.takes])}
    yield from (
        f"an Action gives {command} the field {each}, which it lacks." for each in fields if each not in known
    )


def _in_panels(layout: Layout[GameState], words: set[str]) -> Iterator[str]:
    keys = set(events_of(layout.state)) if layout.view is plain_view else set()
    with suppress(KeyError, NameError, TypeError):  # a view need not say what it returns
        keys |= set(get_type_hints(get_type_hints(layout.view)["return"]))
    for panel in layout.panels:
        actions: list[Action] = list(panel.actions)
        for part in (Row(each) if isinstance(each, str) else each for each in panel.parts):
            actions += part.actions
            labels, paths = (
                ([part.label], [part.path]) if isinstance(part, Row) else (part.instead_of, part.paths)
            )
            for label in labels:
                if not _words(label) <= words:
                    yield f'a panel names the line "{label}", which nothing prints.'
            for path in paths:
                if path and keys and path.partition(".")[0] not in keys:
                    yield f'a panel names the path "{path}", which is not in the view.'
        for action in actions:
            named = [*action.given, action.key, action.who if action.who != "who" else ""]
            yield from _aimless(action.command, list(filter(None, named)))
