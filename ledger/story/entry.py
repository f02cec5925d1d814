"""One entry of the story, as it stands after any corrections."""

from dataclasses import dataclass, replace
from typing import Any, cast

from pydantic_core import from_json

from ledger.journal.chain import Row, to_json
from ledger.kernel.command import Command
from ledger.kernel.events import ANSWERS, Answer, StoredEvent, restore_event
from ledger.kernel.stored import too_new
from ledger.syntax.line import form_called

Json = dict[str, Any]


@dataclass(slots=True)
class Entry:
    """Replay reads only `effects`, so the command and the working stay as text until someone asks."""

    number: int
    recorded: str
    kind: str
    command_text: str
    working_text: str
    effects: Json  # pin, inside, span, secret and cast where they apply, and the events

    @classmethod
    def of(cls, row: Row) -> "Entry":
        return cls(row.number, row.recorded, row.kind, row.command, row.working, from_json(row.effects))

    @classmethod
    def revised(cls, stored: Json) -> "Entry":
        texts = to_json(stored["command"]), to_json(stored["working"])
        return cls(stored["number"], stored["recorded"], stored["kind"], *texts, stored["effects"])

    def stored(self) -> Json:
        """The form in which a correction holds a new version."""
        head = {"number": self.number, "recorded": self.recorded, "kind": self.kind}
        return head | {"command": self.order, "working": self.working, "effects": self.effects}

    @property
    def order(self) -> Json:
        """What the GM asked for: the command's version and fields, with any note and reason for forcing."""
        return cast(Json, from_json(self.command_text))

    @property
    def working(self) -> Json:
        return cast(Json, from_json(self.working_text))

    @property
    def command(self) -> Command:
        form = form_called(self.kind)
        if form is None:
            raise too_new(f"the command {self.kind}")
        order = self.order
        return cast(Command, form.restore(order["version"], order["fields"]))

    @property
    def pin(self) -> int | None:
        return self.effects.get("pin")

    @property
    def span(self) -> int | None:
        return self.effects.get("span")

    @property
    def inside(self) -> bool:
        """Whether it falls within the span of the next `time advance`, which it leaves alone."""
        return "inside" in self.effects

    @property
    def secret(self) -> bool:
        return "secret" in self.effects

    @property
    def answers(self) -> list[Answer]:
        return [
            cast(Answer, restore_event(*event)) for event in self.effects["events"] if event[0] in ANSWERS
        ]

    @property
    def all_answers(self) -> list[Answer]:
        """With the spare ones, which a later correction may need."""
        spare = self.working.get("spare", ()) if '"spare"' in self.working_text else ()
        return self.answers + [cast(Answer, restore_event(*event)) for event in spare]

    @property
    def consequences(self) -> list[StoredEvent]:
        return [event for event in self.effects["events"] if event[0] not in ANSWERS]

    @property
    def involved(self) -> set[int]:
        """Every character whom it adds, names, rolls for or changes."""
        found = set(self.effects.get("cast", ()))
        for name, _, fields in self.effects["events"]:
            if name in ANSWERS and fields["label"].startswith("@"):
                found.add(int(fields["label"][1:].partition("-")[0]))
            elif fields.get("who"):
                found.add(fields["who"])
        return found | {self.number} if self.kind == "character add" else found

    def does_the_same(self, other: "Entry") -> bool:
        ours, theirs = self.consequences, other.consequences
        # Events stored under an older version may be the same once they are upcast.
        return ours == theirs or [restore_event(*each).stored() for each in ours] == [
            restore_event(*each).stored() for each in theirs
        ]

    def reworded(self, note: str | None, secret: bool) -> "Entry":
        rest = {key: value for key, value in self.effects.items() if key != "secret"}
        return replace(
            self, command_text=to_json(self.order | present(note=note)), effects=present(secret=secret) | rest
        )

    def pinned(self, pin: int | None, inside: bool) -> "Entry":
        rest = {key: value for key, value in self.effects.items() if key not in ("pin", "inside")}
        return replace(self, effects=present(pin=pin, inside=inside) | rest)


def present(**fields: Any) -> Json:
    """Only the fields that say something, which keeps rows short. A 0 says something."""
    return {key: value for key, value in fields.items() if value or type(value) is int}
