"""What a GM asks to have recorded, whether in words, a form, a table or a file."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from ledger.base.calendars.dates import Stated
from ledger.base.names import fold
from ledger.core.corrections import Amend
from ledger.model.answers import TypedAnswers
from ledger.model.commands import Command
from ledger.model.params import cast_of
from ledger.story.decide import Intent
from ledger.story.entry import NO_REMARKS, UNSAID, Remarks, Said
from ledger.story.placing import Whose
from ledger.story.splice import Mode


@dataclass(frozen=True)
class Request:
    command: Command
    answers: TypedAnswers = field(default_factory=TypedAnswers)
    remarks: Remarks = NO_REMARKS
    secret: bool | None = None
    known_to: Sequence[int] = ()
    on: Stated | None = None
    before: int | None = None
    session: int | None = None
    in_group: str | None = None
    mode: Mode | None = None
    shift: bool = False
    roll_rest: bool = False
    ask: bool = False
    voids: Sequence[int] = ()  # all the entries of a void, the latest first
    source: str = ""  # the script or imported row that it came from
    guesses: Sequence[str] = ()

    @property
    def told(self) -> Command:
        """The command that it puts in the story, if it puts one."""
        return self.command

    @property
    def is_placed(self) -> bool:
        return (self.on, self.before, self.session) != (None, None, None)

    @property
    def said(self) -> Said:
        known_to = list(dict.fromkeys([*self.known_to, *self.told.confidants()]))
        return Said(True, known_to) if known_to else Said(self.secret)

    def whose(self, command: Command) -> Whose:
        return Whose(() if command.crosses_groups else cast_of(command), self.in_group)

    def intent(self) -> Intent:
        return Intent(self.told, self.remarks, self.said, self.guesses)

    def amending(self, amend: Amend, *, replaces: bool) -> "Patch":
        """All that it says, said of an entry that is in the story. With `replaces`, its command too."""
        cleared = {*map(fold, amend.clear), *(("note", "gm note") if amend.no_note else ())}
        given: dict[str, Any] = vars(self) | {"command": amend}
        return Patch(**given, replacement=self.command if replaces else None, cleared=frozenset(cleared))


@dataclass(frozen=True)
class Patch(Request):
    """An amendment. What it gives is set, what it has `cleared` is taken off, and the rest is left."""

    replacement: Command | None = None
    cleared: frozenset[str] = frozenset()  # remarks by name, and dice by label

    @property
    def told(self) -> Command:
        return self.replacement or self.command

    @property
    def decides_anew(self) -> bool:
        """Whether it changes more than words and secrecy."""
        given = self.replacement, self.remarks.force, self.roll_rest, self.ask, self.in_group, self.is_placed
        taken = self.cleared - {"note", "gm note", "thread"}
        return any((*given, taken)) or self.mode == "recompute" or self.answers != TypedAnswers()

    def applied_to(self, was: Intent) -> Intent:
        remarks = Remarks._make(
            given or (None if fold(name) in self.cleared else kept)
            for name, given, kept in zip(Remarks._fields, self.remarks, was.remarks, strict=True)
        )
        said = was.said if self.said == UNSAID else self.said
        guesses = () if self.replacement or self.remarks.note else was.guesses  # they are the GM's words now
        return Intent(self.replacement or was.command, remarks, said, guesses)
