"""Changing a sheet where its values stand. A game's sheet command is matched to its view by name."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cache
from typing import Any

from cli.web.gm.controls import Control, Option
from cli.web.gm.fields import Field, Texts
from cli.web.gm.forms import Form
from cli.web.gm.palette import commands_of
from ledger.base.actions import Action
from ledger.base.errors import BadInput
from ledger.base.names import fold
from ledger.base.wording import article
from ledger.model.commands import Adjusting, CommandModel, Typed
from ledger.model.params import Param, params_of
from ledger.model.state import Character, State
from ledger.model.views import own_view
from ledger.read.panels import FiguresView, PanelView, RowView
from ledger.read.viewpoint import Viewpoint
from ledger.syntax.line import Line
from ledger.syntax.suggestions import rulebook_words
from ledger.syntax.values import write_value


@cache
def sheet_command(game: str) -> type[CommandModel] | None:
    return next((each.model for each in commands_of(game) if each.opens_sheet), None)


def _sets(param: Param, key: str) -> bool:
    """`attr` sets `attributes`, and `--str` sets `str`."""
    return bool(param.flag) and (
        key.startswith(param.name) if param.many else key in (param.name, param.flag[2:])
    )


@cache
def _setters(game: str, key: str) -> list[Param]:
    model = sheet_command(game)
    params = params_of(model) if model else ()
    return [each for name in (key, f"max_{key}") for each in params if _sets(each, name)]


def edit_of(character: Character, game: str, path: str, label: str) -> Action | None:
    """For one value, by its path or else by its label."""
    key, _, name = (
        path.removeprefix(f"{game}.").partition(".") if path else (fold(label).replace(" ", "_"), "", "")
    )
    model, params = sheet_command(game), _setters(game, key)
    if not (model and params):
        return None
    asks = [f"{each.name}:{name}" if name else each.name for each in params]
    return Action("Change", model.stored_name, {"who": character.name}, asks=asks)


def _has_all(state: State, model: type[CommandModel], param: Param, panel: PanelView) -> bool:
    words = {*map(fold, rulebook_words(model, param, state))}
    figures = (each for part in panel.parts if isinstance(part, FiguresView) for each in part.figures)
    return bool(words) and words <= {fold(each.name) for each in figures}


def additions(state: State, character: Character, game: str, panel: PanelView) -> Iterator[Action]:
    """What adds to a panel, or takes from it, and is not among its own actions."""
    commands, given = {each.name: each for each in commands_of(game)}, {"who": character.name}
    rows = [part for part in panel.parts if isinstance(part, RowView)]
    offered = {
        each.command for actions in (panel.actions, *(row.actions for row in rows)) for each in actions
    }
    filled = {row.line.label for row in rows}
    for held in panel.holds:
        noun = fold(held).removesuffix("s")
        for verb in ("add", "remove")[: 1 + (held in filled)]:
            command = commands.get(f"{game} {noun} {verb}") or commands.get(f"{game} {noun}s {verb}")
            if command and command.takes_character and command.name not in offered:
                offered.add(command.name)
                yield Action(f"{verb.capitalize()} {article(noun)}", command.name, given)
        keyed = [each for each in _setters(game, held) if each.key is not None]
        model = sheet_command(game)
        if not (keyed and model) or held == keyed[0].name or model.stored_name in offered:
            continue
        if not _has_all(state, model, keyed[0], panel):
            yield Action(f"Add {article(noun)}", model.stored_name, given, asks=[f"{keyed[0].name}:"])


def present_texts(model: type[CommandModel], state: State, character: Character) -> Texts:
    """What the sheet's form holds before anything is changed."""
    game = model.stored_name.split()[0]
    view: Mapping[str, Any] = own_view(state, character, [game]).get(game, {})
    values: dict[str, object] = {}
    for param in params_of(model):
        value = next((each for key, each in view.items() if _sets(param, key)), None)
        if issubclass(model, Adjusting) and param.name in model.adjusts and param.key is None:
            # The view may show it with its bonuses.
            with suppress(BadInput):
                value = model.model_construct(who=character.id).held(state, param.name, "")
        if isinstance(value, int) and param.kind in (bool, Typed.MONEY):
            value = write_value(param.kind, value, state)
        values[param.name] = value
    return Line.of(model, values).texts


@dataclass
class SheetForm(Form):
    """It opens with the present values, and records only those that are changed."""

    was: Texts = field(default_factory=dict, compare=False)

    @property
    def verb(self) -> str:
        return "Save"

    @property
    def hidden(self) -> dict[str, list[str]]:
        was = {f"_was.{name}": texts for name, texts in self.was.items()}
        return super().hidden | was | {"who": self.texts.get("who", []), "_was.": ["yes"]}

    def narrowed(self) -> "SheetForm":
        """To the values that it asks for."""
        if not self.asks:
            return self
        kept: Texts = {}
        for name, colon, key in (each.partition(":") for each in self.asks):
            kept[name] = [
                each for each in self.was.get(name, ()) if not colon or each.rpartition("=")[0] == key
            ]
        was = {name: texts for name, texts in kept.items() if texts}
        return replace(self, was=was, texts=was | {"who": self.texts["who"]})

    def _boxed(self, made: Field) -> Field:
        """What the sheet has already gets a box under its name."""
        keys = [text.rpartition("=")[0] for text in self.was.get(made.param.name, ())]
        if made.key is None or not keys:
            return made
        values = dict(made.pairs)
        alone = any(each.startswith(f"{made.param.name}:") for each in self.asks)
        fixed = [(Option(key), values.pop(key, "")) for key in keys]
        return replace(made, key=None if alone else made.key, fixed=fixed, pairs=list(values.items()))

    def fields(self, viewpoint: Viewpoint | None) -> dict[str, list[Field]]:
        found = super().fields(viewpoint)
        own = [self._boxed(each) for each in found[""] if each.param.name != "who"]
        for each in own:
            if issubclass(self.model, Adjusting) and each.param.name in self.model.adjusts:
                each.control = Control("signed", [])
        return found | {"": [each for each in own if not self.asks or each.param.name in self.shown]}

    def line(self) -> Line:
        texts: Texts = {}
        keyed = {each.name for each in params_of(self.model) if each.key is not None}
        for name, given in self.texts.items():
            was = self.was.get(name, [])
            changed = [each for each in given if each not in was] if name in keyed else given
            if changed and given != was:
                texts[name] = changed
        if not any(each.flag and each.name in texts for each in params_of(self.model)):
            raise BadInput("Nothing has been changed. Change a value, or cancel.")
        return Line(self.model, texts)
