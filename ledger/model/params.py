"""A command's fields as command-line parameters."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, TypeVar, Union, get_args, get_origin

from ledger.model.commands import CommandModel, Typed

# What one value is: a `Typed`, one of `int`, `str` and `bool`, or the words allowed.
Kind = Typed | type | tuple[str, ...]
AnyCommand = TypeVar("AnyCommand", bound=CommandModel)
_METAVARS: dict[Kind, str] = {
    int: "N",
    Typed.OWNER: "NAME|campaign",
    Typed.PLACE: "PLACE",
    Typed.WHEN: "DATE",
    Typed.SPAN: "SPAN",
    Typed.ENTRY: "N",
    Typed.DIE: "DIE",
    Typed.MONEY: "AMOUNT",
    Typed.TEXT: "TEXT",
    Typed.REAL_DAY: "YYYY-MM-DD",
    Typed.POINT: "POINT",
    Typed.PATH: "FILE",
}


@dataclass(frozen=True)
class Param:
    name: str
    help: str
    kind: Kind
    flag: str = ""  # empty for an argument
    many: bool = False
    key: Kind | None = None  # set where values are KEY=VALUE
    required: bool = False
    default: Any = None
    placeholder: str = ""  # stands for its value in help and errors

    @property
    def spelling(self) -> str:
        return self.flag or self.placeholder

    @property
    def metavar(self) -> str:
        if self.placeholder:
            return self.placeholder
        return _metavar(self.kind) if self.key is None else f"{_metavar(self.key)}={_metavar(self.kind)}"

    @property
    def negation(self) -> str:
        """The `--no-…` model of a switch that need not be off by default."""
        return f"--no-{self.flag[2:]}" if self.kind is bool and self.default is not False else ""


def _metavar(kind: Kind) -> str:
    if isinstance(kind, tuple):
        return "|".join(kind) if len("|".join(kind)) < 28 else "WORD"
    return _METAVARS.get(kind, "NAME")


def _kind(annotation: Any) -> Kind:
    if get_origin(annotation) is Annotated:
        inner, *marks = get_args(annotation)
        return next((mark for mark in marks if isinstance(mark, Typed)), None) or _kind(inner)
    if get_origin(annotation) is Literal:
        return tuple(map(str, get_args(annotation)))
    if annotation not in (int, str, bool):
        raise TypeError(f"{annotation} cannot be typed on a command line")
    return annotation  # type: ignore[no-any-return]


@cache
def params_of(model: type[CommandModel]) -> tuple[Param, ...]:
    params = []
    character = "CHARACTER" if "name" in model.model_fields else "NAME"
    for name, field in model.model_fields.items():
        extra = field.json_schema_extra
        if not isinstance(extra, dict):
            continue  # filled in by the ledger, never typed
        annotation: Any = field.annotation
        marked = next((mark for mark in field.metadata if isinstance(mark, Typed)), None)
        if not marked and get_origin(annotation) in (Union, UnionType):
            (annotation,) = (each for each in get_args(annotation) if each is not NoneType)
        shape, inner = get_origin(annotation), get_args(annotation)
        flag = str(extra.get("flag") or name).strip("-_").replace("_", "-")
        usual = (character if name == "who" else name.upper()) if extra.get("positional") else ""
        params.append(
            Param(
                name=name,
                help=field.description or "",
                kind=marked or _kind(inner[-1] if shape in (list, dict) else annotation),
                flag="" if extra.get("positional") else f"--{flag}",
                many=shape in (list, dict),
                key=_kind(inner[0]) if shape is dict else None,
                required=field.is_required(),
                default=None if field.is_required() else field.default,
                placeholder=str(extra.get("metavar") or usual),
            )
        )
    return tuple(params)


@cache
def params_taking(model: type[CommandModel], *kinds: Kind) -> tuple[Param, ...]:
    """Those whose values or keys are of these kinds, kind by kind."""
    found = (each for kind in kinds for each in params_of(model) if kind in (each.kind, each.key))
    return tuple({each.name: each for each in found}.values())


def values_of(command: CommandModel, *kinds: Kind) -> list[Any]:
    """Every character, date, entry number or word that a command gives, once each."""
    found = []
    for param in params_taking(type(command), *kinds):
        if (value := getattr(command, param.name)) is None:
            continue
        if param.key in kinds:
            found += value
        if param.kind in kinds:
            found += value.values() if param.key else value if param.many else [value]
    return list(dict.fromkeys(found))


def subjects_of(command: CommandModel) -> list[int]:
    """The characters and other subjects in its fields that take either."""
    return list(filter(None, values_of(command, Typed.SUBJECT, Typed.PLACE)))


def cast_of(command: CommandModel) -> list[int]:
    """The characters whom a command names."""
    return [who for who in values_of(command, Typed.WHO, Typed.OWNER, Typed.SUBJECT) if who > 0]


_NUMBERED = (Typed.WHO, Typed.OWNER, Typed.SUBJECT, Typed.PLACE, Typed.ENTRY)


def renumbered(
    command: AnyCommand, new: Callable[[int], int], kinds: Sequence[Typed] = _NUMBERED
) -> AnyCommand:
    """With other numbers for the characters, subjects and entries that it names."""
    update: dict[str, Any] = {}
    for param in params_taking(type(command), *kinds):
        if value := getattr(command, param.name):
            key, each = (new if kind in kinds else lambda same: same for kind in (param.key, param.kind))
            if param.key:
                update[param.name] = {key(one): each(other) for one, other in value.items()}
            else:
                update[param.name] = list(map(each, value)) if param.many else each(value)
    return command.model_copy(update=update)
