"""Commands and queries. One model gives the command line, its help, a script line and the stored copy."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from enum import Enum, auto
from fractions import Fraction
from pathlib import Path
from typing import Annotated, Any, ClassVar, Literal, Self

from pydantic import Field, ValidationError

from ledger.base.errors import BadInput, Missing
from ledger.base.results import Result
from ledger.model.events import TimelineEvent
from ledger.model.money import Sum
from ledger.model.state import State
from ledger.model.table import Table
from ledger.model.timeline import Timeline
from ledger.model.versioned import Versioned


class Typed(Enum):
    """How a field is written on the command line, where its Python type does not say."""

    WHO = auto()
    OWNER = auto()
    SUBJECT = auto()
    PLACE = auto()
    WHEN = auto()
    SPAN = auto()
    ENTRY = auto()
    DIE = auto()
    MONEY = auto()
    TEXT = auto()
    REAL_DAY = auto()
    CHARACTER = auto()
    POINT = auto()
    PATH = auto()

    __hash__ = object.__hash__  # Enum's own is in Python, and every command looks its fields up by kind


CAMPAIGN = "campaign"
# In `dice`, of a command that runs hooks: it takes dice, results and choices by any label.
ANY_LABEL = "LABEL"
# After the name of a sum's field, it names one that keeps the words: `amount_as_typed`.
AS_TYPED = "_as_typed"

Who = Annotated[int, Typed.WHO]  # typed as a name, held as the character's id
Owner = Annotated[int, Typed.OWNER]  # a character, or 0 for the campaign itself
Subject = Annotated[int, Typed.SUBJECT]  # anything with a name, or 0 for the party
Place = Annotated[int, Typed.PLACE]
When = Annotated[int, Typed.WHEN]  # typed as an in-world date, held as a moment
Span = Annotated[int, Typed.SPAN]  # seconds
EntryNumber = Annotated[int, Typed.ENTRY]
Die = Annotated[int, Typed.DIE]  # typed as d8 or 8, held as its sides
Money = Annotated[Sum, Typed.MONEY]  # typed in the campaign's coins
Price = Annotated[int, Typed.MONEY]  # the same, in whole units
Text = Annotated[str, Typed.TEXT]  # prose; a plain `str` is a short name on one line
RealDay = Annotated[str, Typed.REAL_DAY]
CharacterName = Annotated[str, Typed.CHARACTER]  # kept as typed, since it may be a name from the past
PointText = Annotated[str, Typed.POINT]  # a date, session:N or entry:N
FilePath = Annotated[Path, Typed.PATH]


def argument(help: str, default: Any = ..., *, metavar: str = "", **bounds: Any) -> Any:
    """A positional field. A list takes all the remaining words."""
    return Field(
        default, description=help, json_schema_extra={"positional": True, "metavar": metavar}, **bounds
    )


def option(help: str, default: Any = ..., *, flag: str = "", metavar: str = "", **bounds: Any) -> Any:
    """A `--field-name` option, or `--flag`. A list repeats; a dict repeats as `KEY=VALUE`."""
    return Field(default, description=help, json_schema_extra={"flag": flag, "metavar": metavar}, **bounds)


class CommandModel(Versioned):
    """Anything typed as words. Its docstring is its help."""

    example: ClassVar[str]
    # Which of the common options it takes.
    takes: ClassVar[Literal["recording", "reading", "files"]] = "files"
    in_scripts: ClassVar[bool] = False
    # A character's field, the field that takes the name if it is nobody's, and the option that allows that.
    walk_on: ClassVar[tuple[str, str, str] | None] = None
    short_flags: ClassVar[Mapping[str, str]] = {}
    records: ClassVar[bool] = False
    writes: ClassVar[str] = ""  # the field that names the file or folder which it makes
    prompts: ClassVar[bool] = False  # whether a terminal may ask for what it lacks
    # A person at a terminal gets only the latest entries, unless one of these fields is given.
    brief_unless: ClassVar[tuple[str, ...]] = ()

    # The rest are of commands that record play.
    # Labels with their help. `NAME` stands for a character: see `label_for`.
    dice: ClassVar[Mapping[str, str]] = {}
    results: ClassVar[Mapping[str, str]] = {}
    choices: ClassVar[Mapping[str, str]] = {}
    # Whether players see the entry even when it names only NPCs.
    reveals_no_sheet: ClassVar[bool] = False
    # Whether it keeps the books and is no story, so that a recap tells it only if it has a note.
    bookkeeping: ClassVar[bool] = False
    # Whether it belongs to everyone, as time and sessions do, and so cannot be secret.
    public: ClassVar[bool] = False
    # Whether the field `date` pins the entry, as `--on` does.
    pins_date: ClassVar[bool] = False
    # Whether a date of its own that has no year is the next such day, and not the nearest.
    looks_ahead: ClassVar[bool] = False
    # The common options that can do nothing for it, and that its help leaves out.
    idle_options: ClassVar[tuple[str, ...]] = ()
    # Whether it takes the dice and choices of the entry that it acts on.
    asks_as_another: ClassVar[bool] = False
    # Whether it is the first entry of a journal.
    starts_campaign: ClassVar[bool] = False
    session_edge: ClassVar[Literal["start", "end", None]] = None
    # Whether it makes the sheet of its first argument, whom an import of rows adds if need be.
    opens_sheet: ClassVar[bool] = False
    # By `KEY=VALUE` field, the keys that a spreadsheet's header may give by themselves.
    known_keys: ClassVar[Mapping[str, Collection[str]]] = {}
    # The fields of a sheet that an import sets together.
    set_together: ClassVar[tuple[str, ...]] = ()
    # Whether it only asserts a value, so that failing later is a failed check and no difference.
    asserts: ClassVar[bool] = False
    # Whether it names a character, whose name no other may share even in a kept entry.
    claims_name: ClassVar[bool] = False
    # Whether it adds, names, ties or moves subjects, and so is told in their stories.
    of_the_world: ClassVar[bool] = False
    # The field whose words a recap quotes, and the one that holds the real date of a session.
    narrative_field: ClassVar[str] = ""
    played_field: ClassVar[str] = ""
    # The field whose words follow its heading. Like a note, they are hidden by themselves if they name a secret.
    caption_field: ClassVar[str] = ""
    # Whether the characters that it names may be in any group, and do not decide whose entry it is.
    crosses_groups: ClassVar[bool] = False
    # Whether it changes who is in which group.
    regroups: ClassVar[bool] = False
    # For the core's commands, which of the counters, clocks and timers their names stand for.
    holdings: ClassVar[tuple[str, ...]] = ()


# pydantic has noted the traits by now, and would read all their annotations again for each of 400 commands.
CommandModel.__annotations__ = {}


class Command(CommandModel):
    """Declared as `class Astromancy(Command, name="harn astromancy")`."""

    takes = "recording"
    in_scripts = records = prompts = True

    # The entry's heading. Fields go in braces; a part in brackets is left out when its fields are empty.
    # `{boons:Boon}` reads as `1 Boon` or `2 Boons`.
    title: ClassVar[str]

    def meant_fields(self) -> dict[str, Any]:
        """Equal for two commands that differ only in how a sum is written."""
        return {name: value for name, value in self.stored_fields().items() if not name.endswith(AS_TYPED)}

    def foreseen(self) -> list[TimelineEvent]:
        """What it will do to sessions and groups, as far as can be told without deciding it."""
        return []

    def catches_up(self, timeline: Timeline) -> tuple[str, int] | None:
        """A group whose clock it brings forward, and to when."""
        return None

    def confidants(self) -> Sequence[int]:
        """The only characters who are to know of it, if it names them itself."""
        return ()

    def stands_on(self, state: State) -> Iterable[int]:
        """The entries that it would give away, beyond what it names."""
        return ()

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

    def decide(self, t: Table) -> None:
        """Read `t.state`, ask the table, and emit events or refuse. No I/O, and no change but by events."""
        raise NotImplementedError


class Adjusting(Command):
    """It sets numbers. One that is given with a sign, as `dodge=+2`, changes what is there."""

    adjusts: ClassVar[tuple[str, ...]]  # the fields whose values have no sign of their own
    changes: dict[str, dict[str, int]] = {}  # by field, then by key or else under ""

    def held(self, state: State, field: str, key: str) -> int | None:
        """The value that a change starts from."""
        raise NotImplementedError

    def outright(self, state: State) -> Self:
        """With each change as the value that it comes to."""
        fields = self.model_dump(exclude={"changes"})
        for field, changes in self.changes.items():
            for key, by in changes.items():
                what = key or field.replace("_", " ")
                held = None
                with suppress(Missing):
                    held = self.held(state, field, key)
                if held is None:
                    raise BadInput(f"There is no {what} to change by {by:+}. Give its value, with no sign.")
                fields[field] = fields[field] | {key: held + by} if key else held + by
                try:
                    self.model_validate(fields)
                except ValidationError:
                    raise BadInput(f"{what} is {held}, and cannot go to {held + by}.") from None
        return self.model_validate(fields) if self.changes else self


@dataclass(frozen=True)
class Report(Result):
    """A query's answer: `facts` for `--json`, the rest for people."""

    title: str
    facts: Mapping[str, object]
    lines: Sequence[str] = ()
    chances: Sequence[tuple[str, Fraction]] = ()  # drawn as bars
    table: Sequence[Sequence[str]] = ()  # the first row is the header
    picture: Sequence[str] = ()  # never wrapped, so also for a link or a path
    footer: Sequence[str] = ()
    warnings: Sequence[str] = ()  # what the GM must not miss

    def data(self) -> object:
        return self.facts


def chance(fraction: Fraction) -> dict[str, object]:
    """An exact number in JSON."""
    return {"exact": str(fraction), "decimal": float(fraction)}


class Query(CommandModel):
    """A question that records nothing, such as the odds of a roll."""

    takes = "reading"
    in_scripts = True

    def answer(self, state: State) -> Report:
        raise NotImplementedError
