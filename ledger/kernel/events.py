"""Events: past-tense facts, from which all state is rebuilt."""

from typing import Any, Literal

from ledger import games
from ledger.kernel.state import State
from ledger.kernel.stored import Fields, Stored, too_new

StoredEvent = list[Any]  # name, version, fields
EVENTS: dict[str, type["Event"]] = {}


class Event(Stored):
    """Declared as `class FpChanged(Event, name="harn.fp-changed")`.

    A field called `who` is the character that the event happens to.
    """

    def __init_subclass__(cls, name: str = "", **kwargs: Any) -> None:
        super().__init_subclass__(**kwargs)
        if name:
            cls.stored_name = name
            EVENTS[name] = cls

    def apply(self, state: State) -> None:
        """Change the state. Never roll, decide or refuse: after a correction the event may be out of date."""
        raise NotImplementedError

    def stored(self) -> StoredEvent:
        return [self.stored_name, self.stored_version, self.stored_fields()]


class Creation(Event):
    """Makes a thing that later commands call by name. Corrections use it to tell "ended" from "never was"."""

    name: str


def event_class(name: str) -> type[Event]:
    if name not in EVENTS and (owner := name.partition(".")[0]) in games.MODULES:
        games.load(owner).load_topic_of(name)
    if name not in EVENTS:
        raise too_new(f"the event {name}")
    return EVENTS[name]


def restore_event(name: str, version: int, fields: Fields) -> Event:
    return event_class(name).restore(version, fields)


Source = Literal["typed", "ledger"]


class Answer(Event):
    """What the table said when asked. It changes nothing by itself."""

    label: str

    def apply(self, state: State) -> None:
        pass


class Rolled(Answer, name="table.rolled"):
    sides: int
    faces: list[int]
    source: Source


class Drawn(Answer, name="table.drawn"):
    card: str
    source: Source


class Chosen(Answer, name="table.chosen"):
    option: str
    source: Source


class Recalled(Answer, name="table.recalled"):
    """A roll known only by its result."""

    result: str


ANSWERS = frozenset(kind.stored_name for kind in (Rolled, Drawn, Chosen, Recalled))
