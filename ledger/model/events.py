"""Events: past-tense facts, from which all state is rebuilt."""

from collections.abc import Iterable
from typing import Any, ClassVar, Literal

from ledger.model.state import State
from ledger.model.timeline import Timeline
from ledger.model.versioned import Fields, Versioned

StoredEvent = list[Any]  # name, version, fields


class Event(Versioned):
    """Declared as `class ReadingGiven(Event, name="harn.reading-given")`."""

    # The field that holds the character to whom it happens. An event without it happens to the whole table.
    subject_field: ClassVar[str] = "who"
    # Whether it can show on the sheet of someone whom its entry neither names nor changes.
    reaches_others: ClassVar[bool] = False
    on_sheets: ClassVar[bool] = True  # whether it can show on any
    # Whether it is in every viewer's books, even if its entry is hidden: all that follows stands on it.
    public: ClassVar[bool] = False

    @classmethod
    def characters(cls, fields: Fields, entry: int) -> Iterable[int]:
        """Those in whose log it belongs, and any other subjects in whose story."""
        return (who,) if (who := fields.get(cls.subject_field)) else ()

    def apply(self, state: State) -> None:
        """Change the state. Never roll, decide or refuse: after a correction the event may be out of date."""
        raise NotImplementedError

    def stored(self) -> StoredEvent:
        return [self.stored_name, self.stored_version, self.stored_fields()]


class Creation(Event):
    """Makes a thing that later commands call by name. Corrections use it to tell "ended" from "never was"."""

    name: str


class TimelineEvent(Event):
    """Moves sessions or groups. A correction follows these without the rest of the state."""

    def move(self, timeline: Timeline, entry: int) -> None:
        raise NotImplementedError

    def apply(self, state: State) -> None:
        self.move(state.timeline, state.entry)


Source = Literal["typed", "ledger"]


def label_for(who: int, part: str = "") -> str:
    """The label of a character's own die. It is typed as `Bran`, or with a part as `Bran-bonus`."""
    return f"@{who}-{part}" if part else f"@{who}"


def label_owner(label: str) -> int | None:
    return int(label[1:].partition("-")[0]) if label.startswith("@") else None


def label_text(label: str, state: State) -> str:
    who = label_owner(label)
    return label if who is None else state.name(who) + label.removeprefix(label_for(who))


class Answer(Event):
    """What the table said when asked. It changes nothing by itself."""

    label: str

    @classmethod
    def characters(cls, fields: Fields, entry: int) -> Iterable[int]:
        return (who,) if (who := label_owner(fields["label"])) else ()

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


ANSWERS: dict[str, type[Answer]] = {kind.stored_name: kind for kind in (Rolled, Drawn, Chosen, Recalled)}
