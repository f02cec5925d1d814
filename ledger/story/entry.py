"""One entry of the story, as it stands after any corrections."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, Literal, NamedTuple, cast

from pydantic_core import from_json

from ledger.base.actions import Action
from ledger.base.results import present
from ledger.model import registry
from ledger.model.commands import Command
from ledger.model.events import ANSWERS, Answer, Creation, StoredEvent
from ledger.model.state import State
from ledger.model.timeline import MAIN
from ledger.model.versioned import Fields
from ledger.story.chain import JournalRow, to_json

Json = dict[str, Any]
# The facts that say how a roll came out, the most telling first.
OUTCOMES = ("level", "outcome", "successes", "total")


class Said(NamedTuple):
    """What the GM said of an entry's audience, as against what is inferred."""

    secret: bool | None = None
    known_to: Sequence[int] = ()

    @classmethod
    def read(cls, effects: Json) -> "Said":
        if "open" in effects or "inferred" in effects:
            return cls(False if "open" in effects else None)
        return cls(True, effects.get("known_to", ()))


UNSAID = Said()


class Remarks(NamedTuple):
    """The GM's words on an entry. Only `force` has a say in its result."""

    note: str | None = None
    force: str | None = None
    gm_note: str | None = None
    thread: str | None = None


NO_REMARKS = Remarks()


def asides(caption: str | None, note: str | None) -> str:
    """The words that can be kept from players while their entry is not."""
    return "\n".join(filter(None, (caption, note)))


class StoredRequest(NamedTuple):
    """What the GM asked for."""

    version: int
    fields: Fields
    remarks: Remarks

    @classmethod
    def of(cls, command: Command, remarks: Remarks = NO_REMARKS) -> "StoredRequest":
        return cls(command.stored_version, command.stored_fields(), remarks)

    def text(self) -> str:
        return to_json({"version": self.version, "fields": self.fields} | present(**self.remarks._asdict()))


class Working(NamedTuple):
    """How an entry was decided. Replay never reads it."""

    lines: Sequence[str] = ()
    warnings: Sequence[str] = ()
    facts: Mapping[str, object] = {}
    overruled: Mapping[str, str] = {}
    spare: Sequence[StoredEvent] = ()  # answers that were not called for, which a later correction may need
    offers: Sequence[tuple[str, str, Mapping[str, object]]] = ()  # what its warnings advise
    guesses: Sequence[str] = ()

    def text(self) -> str:
        return to_json({name: part for name, part in zip(self._fields, self, strict=True) if part})

    @property
    def remedies(self) -> list[Action]:
        return [Action(*each) for each in self.offers]

    @property
    def verdict(self) -> dict[str, object]:
        """The facts that say pass or fail, or whatever comes nearest."""
        return {key: self.facts[key] for key in OUTCOMES if key in self.facts}


@dataclass(slots=True)
class Entry:
    """Replay needs neither the request nor the working, so they stay as text until someone asks."""

    number: int
    recorded: str
    kind: str
    request_text: str
    working_text: str = "{}"
    events: Sequence[StoredEvent] = ()
    cast: Sequence[int] = ()  # the characters that its command names
    pin: int | None = None
    span: int | None = None
    inside: bool = False  # within the span of the next `time advance`, which it leaves alone
    group: str = MAIN
    said: Said = UNSAID
    # The entries that made the secrets which it names. None if there were none about, or if nobody looked.
    refs: Sequence[int] | None = None
    note_refs: Sequence[int] = ()  # likewise for its asides, which they hide by themselves
    about: Sequence[int] = ()  # the other subjects that its command names, and whatever its notes link

    @classmethod
    def of(cls, row: JournalRow) -> "Entry":
        get = (effects := from_json(row.effects)).get
        return cls(
            row.number,
            row.recorded,
            row.kind,
            row.command,
            row.working,
            effects["events"],
            get("cast", ()),
            get("pin"),
            get("span"),
            "inside" in effects,
            get("group", MAIN),
            Said.read(effects) if "secret" in effects or "open" in effects else UNSAID,
            get("refs"),
            get("note_refs", ()),
            get("about", ()),
        )

    @classmethod
    def revised(cls, stored: Json) -> "Entry":
        texts = to_json(stored["command"]), to_json(stored["working"]), to_json(stored["effects"])
        return cls.of(JournalRow(stored["number"], 0, stored["recorded"], 0, stored["kind"], "", *texts, ""))

    @property
    def secret(self) -> bool:
        """As the GM said, or else as inferred."""
        return bool(self.refs) if self.said.secret is None else self.said.secret

    def effects(self) -> Json:
        group = None if self.group == MAIN else self.group
        effects = present(
            pin=self.pin, inside=self.inside, span=self.span, secret=self.secret, cast=self.cast, group=group
        )
        if self.refs is not None or self.said.known_to:
            effects |= present(inferred=self.secret and not self.said.secret, known_to=self.said.known_to)
            effects |= {} if self.refs is None else {"refs": self.refs}
        effects |= present(open=self.said.secret is False, note_refs=self.note_refs, about=self.about)
        return effects | {"events": self.events}

    def stored(self) -> Json:
        """The form in which a correction holds a new version."""
        head = {"number": self.number, "recorded": self.recorded, "kind": self.kind}
        texts = {"command": from_json(self.request_text), "working": from_json(self.working_text)}
        return head | texts | {"effects": self.effects()}

    @property
    def request(self) -> StoredRequest:
        said = from_json(self.request_text)
        return StoredRequest(said["version"], said["fields"], Remarks._make(map(said.get, Remarks._fields)))

    @property
    def remarks(self) -> Remarks:
        return self.request.remarks

    @property
    def working(self) -> Working:
        return Working(**from_json(self.working_text))

    @property
    def traits(self) -> type[Command]:
        return registry.command_class(self.kind)

    @property
    def command(self) -> Command:
        request = self.request
        return self.traits.restore(request.version, request.fields)

    @property
    def session_edge(self) -> Literal["start", "end", None]:
        # Only the core has such commands, so no game's topic need be loaded to ask.
        return None if registry.game_of(self.kind) else self.traits.session_edge

    @property
    def caption(self) -> str | None:
        return self.request.fields.get(self.traits.caption_field) if self.session_edge else None

    @property
    def asides(self) -> str:
        return asides(self.caption, self.remarks.note)

    @property
    def answers(self) -> list[Answer]:
        return [cast(Answer, registry.restore_event(*event)) for event in self.events if event[0] in ANSWERS]

    @property
    def all_answers(self) -> list[Answer]:
        return self.answers + [cast(Answer, registry.restore_event(*event)) for event in self.working.spare]

    @property
    def consequences(self) -> list[StoredEvent]:
        return [event for event in self.events if event[0] not in ANSWERS]

    @property
    def creations(self) -> list[StoredEvent]:
        named = (event for event in self.events if "name" in event[2])
        return [event for event in named if issubclass(registry.event_class(event[0]), Creation)]

    @property
    def involved(self) -> list[int]:
        """Every character or other subject that it adds, names, rolls for or changes."""
        found = {*self.cast, *self.about}
        for name, _, fields in self.events:
            found.update(registry.event_class(name).characters(fields, self.number))
        return sorted(found)

    def has_effects_of(self, other: "Entry") -> bool:
        ours, theirs = self.consequences, other.consequences

        def upcast(events: Sequence[StoredEvent]) -> list[StoredEvent]:
            return [registry.restore_event(*each).stored() for each in events]

        # Events stored under an older version may be the same once they are upcast.
        return ours == theirs or upcast(ours) == upcast(theirs)

    def has_verdict_of(self, other: "Entry") -> bool:
        if self.working_text == other.working_text:
            return True
        ours, theirs = self.working.verdict, other.working.verdict
        # An earlier release may have stored fewer of these facts than this one gives.
        shared = {key: (ours[key], theirs[key]) for key in ours.keys() & theirs.keys()}
        totals = shared.pop("total", (None, None))
        if any(pair != (None, None) for pair in shared.values()):
            return all(one == another for one, another in shared.values())
        # A total counts only where nothing was made of it.
        return None in totals or totals[0] == totals[1]

    def remarked(self, state: State) -> dict[str, list[str]]:
        """Its remarks, and the audience that the GM gave it, as a line has them."""
        known_to = [state.name(who) for who in self.said.known_to if who in state.characters]
        texts = {name: [words] for name, words in self.remarks._asdict().items() if words}
        return texts | present(secret=["yes"] * bool(self.said.secret), known_to=known_to)

    def asking(self, fields: Fields | None = None, remarks: Remarks | None = None) -> "Entry":
        """With other values for some fields of its command, or with other remarks."""
        was = self.request
        now = StoredRequest(was.version, was.fields | (fields or {}), remarks or was.remarks)
        return self if now == was else replace(self, request_text=now.text())

    def retold(self, change: Callable[[str, str, Any], Any]) -> "Entry":
        """`change` is given the name of each event, and each of its fields with its value."""
        events = [
            [name, version, {key: change(name, key, value) for key, value in fields.items()}]
            for name, version, fields in self.events
        ]
        return replace(self, events=events)

    def pinned(self, pin: int | None, inside: bool) -> "Entry":
        return replace(self, pin=pin, inside=inside)
