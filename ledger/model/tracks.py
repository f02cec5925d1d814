"""Fields that a game declares in one line: a number with bounds, and something allowed once in so many days.

Each brings its own event, named after the field, and its place in the plain view and lines.
"""

from collections.abc import Iterable
from functools import cache
from typing import Any, ClassVar, NamedTuple, TypeVar

from pydantic import Field, create_model

from ledger.base.calendars import day_start
from ledger.base.calendars.spans import from_now
from ledger.base.wording import counted
from ledger.model.events import Event
from ledger.model.sheets import GameState, Sheet, SheetLine, Timed
from ledger.model.state import State


class Track(NamedTuple):
    label: str
    least: int
    most: int | None

    def ceiling(self, held: int) -> int | None:
        """A value that the GM has set above the top is not pulled down."""
        return None if self.most is None else max(self.most, held)


class Limit(NamedTuple):
    label: str
    days: int


Declared = TypeVar("Declared", Track, Limit)


def _field(default: object, declaration: Track | Limit) -> Any:
    field: Any = Field(default)
    field.metadata.append(declaration)
    return field


def track(label: str, *, least: int = 0, most: int | None = None, start: int = 0) -> Any:
    """For an `int` field. `t.change` moves it."""
    return _field(start, Track(label, least, most))


def once_in(days: int, label: str) -> Any:
    """For a `list[Wait]` field. `t.use` refuses it or starts the wait."""
    return _field([], Limit(label, days))


def declared(kind: type[GameState], sort: type[Declared]) -> dict[str, Declared]:
    marks = ((name, mark) for name, field in kind.model_fields.items() for mark in field.metadata)
    return {name: mark for name, mark in marks if isinstance(mark, sort)}


class Wait(Timed):
    until: int
    label: str

    def describe(self, state: State) -> str:
        return f"The wait for {self.label}"


def too_soon(state: State, deed: str, uses: Iterable[Timed], days: int) -> str | None:
    """Why a deed cannot be done again yet. Another group may already have played a later use."""
    calendar, now = state.calendar, state.now
    ends = sorted(((each.until, each.origin) for each in uses if each.until), reverse=True)
    for until, (entry, at, _) in ends:
        if at <= now < until:
            done = calendar.date(at) if until == day_start(at, days) else calendar.when(at)
            return f"{deed} on {done} (#{entry}) and may again on {calendar.when(until)}, {from_now(until, now)}."
    for _, (entry, at, _) in reversed(ends):
        if now < at < day_start(now, days):
            return f"{deed} on {calendar.date(at)} (#{entry}), less than {counted(days, 'day')} after this."
    return None


class _OfField(Event):
    kind: ClassVar[Any]
    field: ClassVar[str]
    rule: ClassVar[Any]

    def part(self, state: State) -> Any:
        who = self.__dict__.get("who")
        return self.kind.of(state, who) if who else self.kind.of(state)


class _Changed(_OfField):
    def apply(self, state: State) -> None:
        part = self.part(state)
        held, what = getattr(part, self.field), f"{whose(part, state)}'s {self.rule.label}"
        value = state.bound(held + self.__dict__["by"], self.rule.least, self.rule.ceiling(held), what)
        setattr(part, self.field, value)


class _Used(_OfField):
    def apply(self, state: State) -> None:
        until = day_start(state.now, self.__dict__["days"])
        setattr(self.part(state), self.field, [Wait(origin=state.origin, until=until, label=self.rule.label)])


def whose(part: GameState, state: State) -> str:
    return state.name(part.who) if isinstance(part, Sheet) else "The table"


@cache
def events_of(kind: type[GameState]) -> dict[str, Any]:
    """By field: `GAME.FIELD-changed` for a track, and `GAME.FIELD-used` for a limit."""
    made = {}
    for field, rule in (*declared(kind, Track).items(), *declared(kind, Limit).items()):
        base, ending, number = (
            (_Changed, "changed", "by") if isinstance(rule, Track) else (_Used, "used", "days")
        )
        fields: dict[str, Any] = dict.fromkeys(["who"] * issubclass(kind, Sheet) + [number], (int, ...))
        event = made[field] = create_model(
            f"{field}_{ending}", __base__=base, __module__=kind.__module__, **fields
        )
        event.stored_name = f"{kind.game}.{field.replace('_', '-')}-{ending}"
        event.kind, event.field, event.rule = kind, field, rule
    return made


def plain_view(part: GameState, state: State) -> dict[str, Any]:
    """Each track's number, and the date on which each wait ends."""
    view = {field: getattr(part, field) for field in declared(type(part), Track)}
    for field in declared(type(part), Limit):
        ends = max((each.until for each in getattr(part, field)), default=None)
        view[field] = None if ends is None else f"waits until {state.calendar.date(ends)}"
    return view


def plain_lines(part: GameState, state: State) -> list[SheetLine]:
    view, lines = plain_view(part, state), []
    for field, rule in declared(type(part), Track).items():
        boxes = (view[field], rule.most) if rule.most and not rule.least else None
        lines.append(SheetLine(rule.label, "" if boxes else str(view[field]), boxes, headline=True))
    limits = declared(type(part), Limit).items()
    return lines + [SheetLine(rule.label, view[field] or "ready") for field, rule in limits]
