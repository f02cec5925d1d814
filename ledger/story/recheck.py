"""Deciding again, with and without a correction, everything that follows it."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Literal

from ledger.errors import LedgerError, Missing, Taken
from ledger.kernel.events import Creation, event_class
from ledger.kernel.state import State
from ledger.kernel.supply import NeedsAnswer
from ledger.names import fold
from ledger.progress import tracked
from ledger.story.deciding import Outcome, decide_again, same_outcome
from ledger.story.entry import Entry
from ledger.story.replay import Desk

Standing = Literal["moved", "kept", "recomputed", "refused", "lacks dice", "orphaned"]
TOLD_IN_FULL = 200


@dataclass
class Difference:
    entry: Entry
    outcome: Outcome
    standing: Standing
    session: int
    was_at: int
    now_at: int
    before: State | None = None  # the state that the entry met, for the first few differences


@dataclass
class Recheck:
    """Walks the new story from the first place that a correction touches."""

    start: State
    old_story: Sequence[Entry]  # from that place on
    was_at: dict[int, int]
    earlier: Sequence[Entry]  # before that place
    keep: bool
    may_roll: bool
    differences: list[Difference] = field(default_factory=list)
    replacements: dict[int, Entry] = field(default_factory=dict)
    mended: list[int] = field(default_factory=list)  # entries whose effects are what the rules give

    def __post_init__(self) -> None:
        self.desk, self._without = Desk(self.start), Desk(self.start)
        self._old_index = {entry.number: index for index, entry in enumerate(self.old_story)}
        self._old_place = 0
        self._told: list[Entry] = list(self.earlier)
        self._named: set[str] = set()
        self._met: State | None = None

    def insert(self, entry: Entry) -> None:
        """Take in the correction's own entry, which was just decided on the desk."""
        self.desk.accept(entry)
        self._told.append(entry)

    def walk(self, entries: Sequence[Entry]) -> None:
        for entry in tracked(entries, "Rechecking later entries", len(entries)):
            self._told.append(self._step(entry))

    def _step(self, entry: Entry) -> Entry:
        outcome = decide_again(self.desk, entry)
        if same_outcome(outcome, entry):
            assert isinstance(outcome, Entry)
            self.desk.accept(entry)
            self.mended.append(entry.number)
            if self._note_if_moved(entry) and not self.keep and outcome.working_text != entry.working_text:
                self.replacements[entry.number] = outcome
            return entry
        if same_outcome(outcome, self._outcome_without(entry)):
            if self._stand(entry, outcome):
                self._note_if_moved(entry)
            return entry
        self._met = self.desk.settled() if len(self.differences) < TOLD_IN_FULL else None
        if isinstance(outcome, NeedsAnswer) and self.may_roll:
            self.desk.discard()
            outcome = decide_again(self.desk, entry, roll_missing=True)
        if isinstance(outcome, Entry) and not self.keep:
            self.desk.accept(outcome)
            self.replacements[entry.number] = outcome
            self.mended.append(entry.number)
            self._note(entry, outcome, "recomputed")
            return outcome
        if self._stand(entry, outcome):
            lacking = isinstance(outcome, NeedsAnswer)
            self._note(
                entry,
                outcome,
                "kept" if isinstance(outcome, Entry) else "lacks dice" if lacking else "refused",
            )
        return entry

    def _stand(self, entry: Entry, outcome: Outcome) -> bool:
        """Let an entry stand as played, unless it names what never was, or gives two characters one name."""
        self.desk.discard()
        try:
            if (
                isinstance(outcome, Missing)
                and entry.kind != "check"
                and not self._ever_existed(outcome.name)
            ):
                raise outcome
            if isinstance(outcome, Taken) and entry.kind.startswith("character "):
                raise outcome
            self.desk.follow(entry)
        except (Missing, Taken) as error:
            self.desk.discard()
            self._note(entry, error, "orphaned")
            return False
        return True

    def _ever_existed(self, name: str) -> bool:
        while self._told:
            entry = self._told.pop()
            self._named.add(f"#{entry.number}")
            made = (
                fields
                for kind, _, fields in entry.consequences
                if "name" in fields and issubclass(event_class(kind), Creation)
            )
            self._named.update(fold(fields["name"]) for fields in made)
        return fold(name) in self._named

    def _outcome_without(self, entry: Entry) -> Outcome:
        index = self._old_index[entry.number]
        for earlier in self.old_story[self._old_place : index]:
            self._without.follow_later(earlier)
        self._old_place = index
        outcome = decide_again(self._without, self.old_story[index])
        self._without.discard()
        return outcome

    def _note_if_moved(self, entry: Entry) -> bool:
        moved = self.desk.state.now != self.was_at[entry.number]
        if moved:
            self._note(entry, entry, "moved")
        return moved

    def _note(self, entry: Entry, outcome: Entry | LedgerError, standing: Standing) -> None:
        state = self.desk.state
        self.differences.append(
            Difference(
                entry, outcome, standing, state.session, self.was_at[entry.number], state.now, self._met
            )
        )
