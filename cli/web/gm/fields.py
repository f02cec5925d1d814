"""A command's parameters as the fields of a form."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cache
from typing import Literal

from cli.web.gm.controls import Control, Controls, Option
from cli.web.gm.labels import help_of, label_of, roll_name
from ledger.base.names import match
from ledger.model.commands import ANY_LABEL, CommandModel, Typed
from ledger.model.params import Param, params_of
from ledger.model.paths import shown
from ledger.syntax import options

Texts = dict[str, list[str]]
# Options that take labels, and the trait that declares each one's.
LABELLED = {"dice": "dice", "result": "results", "choose": "choices"}
MOST_FIXED_KEYS = 16
_EXAMPLE = re.compile(r"[,:] (such )?as .*")
_TERMINAL_ONLY = {"json", "file", "ask", "rolled"}
_SECTIONS = {
    "Notes and secrecy": [each.name for each in options.REMARKING],
    "Dice already rolled": list(LABELLED),
    "Another day or place": [each.name for each in (*options.PLACING, *options.CORRECTING, options.DRY_RUN)],
    "Another point of view": [each.name for each in options.READING],
}
_SECTION_OF = {name: title for title, names in reversed(_SECTIONS.items()) for name in names}


@dataclass
class Field:
    param: Param
    label: str
    help: str
    shape: Literal["one", "switch", "checks", "rows", "pairs"]
    control: Control
    values: list[str]
    key: Control | None = None  # of pairs whose keys are free
    fixed: list[tuple[Option, str]] = field(default_factory=list)  # pairs with a box each, and their values
    pairs: list[tuple[str, str]] = field(default_factory=list)  # the others

    @property
    def blank(self) -> str:
        """What leaving it empty comes to."""
        default = self.param.default
        return "" if default in (None, "", 0) or isinstance(self.param.kind, Typed) else shown(default)

    @property
    def is_wide(self) -> bool:
        return self.shape in ("checks", "pairs") or self.control.widget in ("prose", "file")


@cache
def form_params(model: type[CommandModel]) -> list[Param]:
    """All that a browser may give. The file that a task writes is the server's to name."""
    every = (*params_of(model), *options.useful_options(model))
    return [each for each in every if each.name != model.writes and not _is_idle(model, each)]


def _is_idle(model: type[CommandModel], param: Param) -> bool:
    # Export's one argument only soaks up words at a terminal, and a browser can name no folder to write into.
    soaks = bool(model.writes) and (not param.flag or param.kind is Typed.PATH)
    return soaks or (param.name in _TERMINAL_ONLY and param not in params_of(model))


def _pairs(made: Field, keys: Sequence[Option], free: Control | None) -> Field:
    param, boxes = made.param, {each.value: "" for each in keys}
    for text in made.values:
        at_last = param.kind is int or param.key is Typed.WHO or param.name in LABELLED
        key, sign, value = text.rpartition("=") if at_last else text.partition("=")
        if sign and (known := match(key, boxes)) is not None and not boxes[known]:
            boxes[known] = value
        else:
            made.pairs.append((key, value))
    key_control = free or (Control("text", []) if made.pairs else None)
    return replace(made, shape="pairs", key=key_control, fixed=[(each, boxes[each.value]) for each in keys])


def _field(model: type[CommandModel], param: Param, controls: Controls, values: list[str]) -> Field:
    control = controls.of(param, param.kind)
    made = Field(param, label_of(model, param), help_of(model, param), "one", control, values)
    made.help = f"{_EXAMPLE.sub('.', made.help)} {control.hint}".strip() if control.hint else made.help
    if param.name in LABELLED and param in options.ANSWERING:
        declared: Mapping[str, str] = getattr(model, LABELLED[param.name])
        keys = [
            Option(label, help, roll_name(label))
            for label, help in declared.items()
            if not label.startswith(("NAME", ANY_LABEL))
        ]
        named = Control("text", [Option(each.value) for each in controls.characters()])
        made.help = ""
        return _pairs(made, keys, named if len(keys) < len(declared) or not declared else None)
    if param.key is not None:
        key = controls.of(param, param.key)
        made.control = control if param.kind is not str else Control("text", [])
        boxed = isinstance(param.key, tuple) and len(param.key) <= MOST_FIXED_KEYS
        return _pairs(made, key.options if boxed else [], None if boxed else key)
    if param.kind is bool and not param.negation:
        return replace(made, shape="switch")
    if not param.many:
        return made
    # A word of the rules may be wanted twice, which a box to tick cannot say.
    if control.widget != "select" or isinstance(param.kind, tuple):
        return replace(made, shape="rows")
    return replace(made, shape="checks", control=control.led_by(values))


def _place(param: Param) -> int:
    return 0 if param.required or not param.flag else 2 if param.kind is bool else 1


def sections(model: type[CommandModel], controls: Controls, texts: Texts) -> dict[str, list[Field]]:
    """Its own fields under no heading, and then the common ones."""
    found: dict[str, list[Field]] = {"": [], **{title: [] for title in _SECTIONS}}
    own = params_of(model)
    for param in sorted(form_params(model), key=_place):
        if (title := "" if param in own else _SECTION_OF.get(param.name)) is not None:
            found[title].append(_field(model, param, controls, texts.get(param.name, [])))
    return {title: fields for title, fields in found.items() if fields or not title}


def texts_of(model: type[CommandModel], posted: Sequence[tuple[str, str]]) -> Texts:
    """A pair is posted as `name.key` and `name.value`, as `name:KEY`, or whole. No file can be named."""
    by_name: Texts = {}
    for name, text in posted:
        by_name.setdefault(name, []).append(text.replace("\r\n", "\n").strip())
    texts = {}
    for name in (param.name for param in form_params(model) if param.kind is not Typed.PATH):
        fixed = [
            (key[len(name) + 1 :], each[-1])
            for key, each in by_name.items()
            if key.startswith(f"{name}:") and each[-1]
        ]
        free = zip(by_name.get(f"{name}.key", ()), by_name.get(f"{name}.value", ()), strict=False)
        pairs = (f"{key}={value}" if key else value for key, value in (*fixed, *free))
        if given := list(filter(None, (*by_name.get(name, ()), *pairs))):
            texts[name] = given
    return texts
