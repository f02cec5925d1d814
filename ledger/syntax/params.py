"""A form's fields as command-line parameters."""

from dataclasses import dataclass
from functools import cache
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, Union, get_args, get_origin

from ledger.kernel.command import Form, Typed

# What one value is: a `Typed`, one of `int`, `str` and `bool`, or the words allowed.
Kind = Typed | type | tuple[str, ...]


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
    placeholder: str = ""  # for an argument, in help and errors

    @property
    def spelling(self) -> str:
        return self.flag or self.placeholder

    @property
    def metavar(self) -> str:
        return _metavar(self.kind) if self.key is None else f"{_metavar(self.key)}={_metavar(self.kind)}"

    @property
    def negation(self) -> str:
        """The `--no-…` form of a switch that need not be off by default."""
        return f"--no-{self.flag[2:]}" if self.kind is bool and self.default is not False else ""

    def members(self, value: Any, kind: Typed) -> list[int]:
        """The parts of a field's value that are of one kind."""
        if value is None:
            return []
        if self.key is not None:
            return [*(value if self.key is kind else ()), *(value.values() if self.kind is kind else ())]
        return (list(value) if self.many else [value]) if self.kind is kind else []


def _metavar(kind: Kind) -> str:
    if isinstance(kind, tuple):
        return "|".join(kind) if len("|".join(kind)) < 28 else "WORD"
    return kind.value if isinstance(kind, Typed) else "N" if kind is int else "NAME"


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
def params_of(form: type[Form]) -> tuple[Param, ...]:
    params = []
    character = "CHARACTER" if "name" in form.model_fields else "NAME"
    for name, field in form.model_fields.items():
        extra = field.json_schema_extra
        if not isinstance(extra, dict):
            continue  # filled in by the ledger, never typed
        annotation: Any = field.annotation
        if get_origin(annotation) in (Union, UnionType):
            (annotation,) = (each for each in get_args(annotation) if each is not NoneType)
        shape, inner = get_origin(annotation), get_args(annotation)
        marked = next((mark for mark in field.metadata if isinstance(mark, Typed)), None)
        flag = str(extra.get("flag") or name).strip("-_").replace("_", "-")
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
                placeholder=character if name == "who" else name.upper(),
            )
        )
    return tuple(params)


@cache
def _holding(form: type[Form], kind: Typed) -> tuple[Param, ...]:
    return tuple(param for param in params_of(form) if kind in (param.kind, param.key))


def values_of(form: Form, kind: Typed) -> list[int]:
    """Every character, date or entry number that a form names."""
    found = (
        each
        for param in _holding(type(form), kind)
        for each in param.members(getattr(form, param.name), kind)
    )
    return list(dict.fromkeys(found))


def _switch(name: str, help: str, default: bool | None = False) -> Param:
    return Param(name, help, bool, f"--{name.replace('_', '-')}", default=default)


JSON = _switch("json", "Print JSON.")
FILE = Param("file", "The journal.", Typed.TEXT, "--file")
DRY_RUN = _switch("dry_run", "Show what would happen, and record nothing.")
ANSWERING = (
    Param("dice", 'Dice rolled at the table, by label: "test=37 fp=10,9".', Typed.TEXT, "--dice", many=True),
    _switch("roll_rest", "Let the ledger roll the labels left out."),
    Param(
        "result", "What came of a roll whose dice are lost: LABEL=RESULT.", Typed.TEXT, "--result", many=True
    ),
    Param("choose", "A choice that comes after the dice: LABEL=OPTION.", Typed.TEXT, "--choose", many=True),
    Param(
        "rolled",
        "A label whose --dice the ledger rolled, as in a preview's hint.",
        Typed.TEXT,
        "--rolled",
        many=True,
    ),
    _switch("ask", "Prompt for each die by name."),
)
PLACING = (
    Param("on", "The in-world date. An earlier one is a correction.", Typed.WHEN, "--on"),
    Param("before", "Put it just before entry N.", Typed.ENTRY, "--before"),
    Param("session", "Put it late in session N, before the end rolls.", int, "--session"),
)
CORRECTING = (
    _switch("keep", "Later results stand as played."),
    _switch("recompute", "Later entries that differ take their new results."),
    _switch("shift", "Move later pinned dates along with the clock."),
)
REMARKING = (
    Param("note", "Your words, kept with the entry.", Typed.TEXT, "--note"),
    _switch("secret", "Hide the entry from players.", None),
    Param("force", "Overrule a rule, giving the reason.", Typed.TEXT, "--force"),
)
RECORDING = (*ANSWERING, *PLACING, *CORRECTING, *REMARKING, DRY_RUN, JSON, FILE)
READING = (
    Param("as_of", "As things stood at a DATE, session:N or entry:N.", Typed.TEXT, "--as-of"),
    Param("as_recorded", "As the journal had it at entry N, before later corrections.", int, "--as-recorded"),
    _switch("player", "Only what players may see."),
    JSON,
    FILE,
)
