"""What a line or an entry says, value by value, so that a file can be held against what it said before."""

import re
import unicodedata
from collections.abc import Hashable, Iterable
from contextlib import suppress

from ledger.app.imports.cells import LABELLED
from ledger.base.errors import BadInput
from ledger.base.names import fold, match
from ledger.model import registry
from ledger.model.commands import CommandModel, Typed
from ledger.model.params import Param, params_of
from ledger.model.state import State
from ledger.story.entry import Entry
from ledger.syntax.answers import write_answers
from ledger.syntax.line import Line, flags_of
from ledger.syntax.values import read_value, write_param

# Texts by field, and for a KEY=VALUE option by `attr.aura`. The command's own name is under COMMAND.
Values = dict[str, list[str]]
COMMAND = "(command)"
_OF_THE_RUN = ("keep", "recompute", "shift", "roll_rest", "ask")


def params_by_name(model: type[CommandModel]) -> dict[str, Param]:
    return {param.name: param for param in (*flags_of(model).values(), *params_of(model))}


def character_of(line: Line) -> str:
    """Whose sheet a line opens."""
    return line.text(params_of(line.model)[0].name) or ""


def is_a_name(text: str, state: State) -> bool:
    return match(text, (character.name for character in state.characters.values())) is not None


def field_of(key: str) -> str:
    return key.partition(".")[0]


def values_of_line(line: Line) -> Values:
    values, params = {COMMAND: [line.model.stored_name]}, params_by_name(line.model)
    for name, texts in line.texts.items():
        if params[name].key:
            values |= {f"{name}.{fold(text.partition('=')[0])}": [text] for text in texts}
        elif texts and name not in _OF_THE_RUN:
            values[name] = list(texts)
    return values | ({"secret": ["yes"]} if "known_to" in values else {})


def values_of_entry(entry: Entry, state: State) -> Values:
    command = entry.command
    typed = (each for each in entry.answers if getattr(each, "source", "") != "ledger")
    texts = entry.remarked(state) | write_answers(typed, state)
    for param in params_of(type(command)):
        if (value := getattr(command, param.name)) != param.default:
            with suppress(BadInput):  # a character who has since been voided
                texts[param.name] = write_param(param, value, state)
    if entry.pin is not None:
        texts["date" if command.pins_date else "on"] = [state.calendar.when(entry.pin)]
    return values_of_line(Line(type(command), texts))


def line_with(model: type[CommandModel], values: Values, keys: Iterable[str]) -> Line:
    line, params = Line(model, {}), params_by_name(model)
    for key in keys:
        if key in values and field_of(key) in params:
            line.texts.setdefault(field_of(key), []).extend(values[key])
    return line


def meanings(values: Values, state: State) -> dict[str, Hashable]:
    """Equal for two spellings of one value. One that says only what the default does is left out."""
    params = params_by_name(registry.command_class(values[COMMAND][0]))
    found: dict[str, Hashable] = {COMMAND: values[COMMAND][0]}
    for key, texts in values.items():
        if param := params.get(field_of(key)):
            meant = frozenset(_meaning(param, text, state) for text in texts)
            if param.name in LABELLED:
                found[key] = tuple(sorted(re.findall(r"\S+", fold(" ".join(texts)))))
            elif param.many or meant != {False if key == "secret" else param.default}:
                found[key] = meant
    return found


def _meaning(param: Param, text: str, state: State) -> Hashable:
    text = text.partition("=")[2] if param.key else text
    if param.kind is Typed.TEXT:
        return unicodedata.normalize("NFC", text.strip())
    with suppress(BadInput):
        value: Hashable = read_value(param.kind, text, "", state)
        return fold(value) if isinstance(value, str) else value
    return fold(text)


def differing(one: dict[str, Hashable], other: dict[str, Hashable]) -> set[str]:
    return {key for key in one.keys() | other.keys() if not _agree(key, one.get(key), other.get(key))}


def _agree(key: str, one: Hashable, other: Hashable) -> bool:
    match one, other:
        case (str(ours),), (str(theirs),) if key in LABELLED:
            # A command's first roll may be typed without its label.
            return ours in (theirs, theirs.partition("=")[2]) or theirs == ours.partition("=")[2]
    return one == other
