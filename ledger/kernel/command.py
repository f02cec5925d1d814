"""Commands and queries. One model gives the command line, its help, a script line and the stored copy."""

from collections.abc import Mapping, Sequence
from enum import Enum
from fractions import Fraction
from typing import TYPE_CHECKING, Annotated, Any, ClassVar, NamedTuple, Self

from pydantic import Field

from ledger.kernel.state import State
from ledger.kernel.stored import Stored

if TYPE_CHECKING:
    from ledger.kernel.table import Table


class Typed(Enum):
    """How a field is written on the command line, where its Python type does not say. The value is for help."""

    WHO = "NAME"
    OWNER = "NAME|campaign"
    WHEN = "DATE"
    SPAN = "SPAN"
    ENTRY = "N"
    DIE = "DIE"
    TEXT = "TEXT"
    REAL_DAY = "YYYY-MM-DD"


CAMPAIGN = "campaign"

Who = Annotated[int, Typed.WHO]  # typed as a name, held as the character's id
Owner = Annotated[int, Typed.OWNER]  # a character, or 0 for the campaign itself
When = Annotated[int, Typed.WHEN]  # typed as an in-world date, held as a moment
Span = Annotated[int, Typed.SPAN]  # seconds
EntryNumber = Annotated[int, Typed.ENTRY]
Die = Annotated[int, Typed.DIE]  # typed as d8 or 8, held as its sides
Text = Annotated[str, Typed.TEXT]  # prose; a plain `str` is a short name on one line
RealDay = Annotated[str, Typed.REAL_DAY]


def argument(help: str, default: Any = ..., **bounds: Any) -> Any:
    """A positional field. A list takes all the remaining words."""
    return Field(default, description=help, json_schema_extra={"positional": True}, **bounds)


def option(help: str, default: Any = ..., *, flag: str = "", **bounds: Any) -> Any:
    """A `--field-name` option, or `--flag`. A list repeats; a dict repeats as `KEY=VALUE`."""
    return Field(default, description=help, json_schema_extra={"flag": flag}, **bounds)


FORMS: dict[str, type["Form"]] = {}


class Form(Stored):
    """Anything typed as words. Its docstring is its help."""

    example: ClassVar[str]

    def __init_subclass__(cls, name: str = "", **kwargs: Any) -> None:
        super().__init_subclass__(**kwargs)
        if name:
            cls.stored_name = name
            FORMS[name] = cls


class Command(Form):
    """Declared as `class Astromancy(Command, name="harn astromancy")`."""

    # The entry's heading. Fields go in braces; a part in brackets is left out when its fields are empty.
    # `{boons:Boon}` reads as `1 Boon` or `2 Boons`.
    title: ClassVar[str]
    # Labels with their help. `NAME` stands for a character: see `label_for`.
    dice: ClassVar[Mapping[str, str]] = {}
    results: ClassVar[Mapping[str, str]] = {}
    choices: ClassVar[Mapping[str, str]] = {}
    # Whether players see the entry even when it names only NPCs.
    reveals_no_sheet: ClassVar[bool] = False
    # Whether the field `date` pins the entry, as `--on` does.
    pins_date: ClassVar[bool] = False

    def time_taken(self) -> int | None:
        """Only `time advance` moves the clock by a span."""
        return None

    def moves_time(self) -> bool:
        return self.pins_date or self.time_taken() is not None

    def makes_due_rolls(self) -> bool:
        """Whether the ledger first rolls what falls due in the time that passes."""
        return False

    def resolve(self, state: State) -> Self:
        """Fill in, once, what the GM left to the context, so that the stored copy says it outright."""
        return self

    def decide(self, t: "Table") -> None:
        """Read `t.state`, ask the table, and emit events or refuse. No I/O, and no change but by events."""
        raise NotImplementedError


class Report(NamedTuple):
    """A query's answer: `data` for `--json`, the rest for people."""

    title: str
    data: Mapping[str, object]
    lines: Sequence[str] = ()
    chances: Sequence[tuple[str, Fraction]] = ()  # drawn as bars
    table: Sequence[Sequence[str]] = ()  # the first row is the header
    picture: Sequence[str] = ()  # never wrapped
    footer: Sequence[str] = ()


def chance(fraction: Fraction) -> dict[str, object]:
    """An exact number in JSON."""
    return {"exact": str(fraction), "decimal": float(fraction)}


class Query(Form):
    """A question that records nothing, such as the odds of a roll."""

    def answer(self, state: State) -> Report:
        raise NotImplementedError
