"""Deciding again, with and without a correction, everything that follows it."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from random import Random
from typing import Literal

from ledger.base.errors import Missing, Taken
from ledger.base.names import fold
from ledger.model.answers import NeedsAnswer
from ledger.model.state import State
from ledger.model.timeline import Timeline
from ledger.story.decide import Outcome, decide_again, same_outcome
from ledger.story.entry import Entry
from ledger.story.incidentals import differs_incidentally, item_added, with_items
from ledger.story.replay import apply
from ledger.story.secrecy import kept_secret, mentions, references
from ledger.story.trial import TrialState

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
    as_played: State | None = None  # the one that it met without the correction


def _secrecy(entry: Entry) -> object:
    return entry.said, [*(entry.refs or ())], [*entry.note_refs]


class AsPlayed:
    """A story without the correction, which is followed only as far as it is asked about. A merge has two."""

    def __init__(self, start: State, entries: Sequence[Entry], after: Sequence[Timeline]) -> None:
        self._start, self._entries = start, entries
        self.moments = {entry.number: timeline.now for entry, timeline in zip(entries, after, strict=True)}
        self._index = {entry.number: index for index, entry in enumerate(entries)}
        self._trial, self._reached = TrialState(start), 0
        self._latest: dict[int, Outcome] = {}

    def outcome(self, number: int) -> Outcome:
        if number not in self._latest:
            self._latest = {number: self._decide(self._index[number])}
        return self._latest[number]

    def has_results_of(self, entry: Entry) -> bool:
        return same_outcome(self._entries[self._index[entry.number]], entry)

    def before(self, number: int) -> State:
        """The state that the entry last asked about met."""
        return self._trial.settled(without=number)

    def _decide(self, index: int) -> Outcome:
        if index < self._reached:  # the other copy has moved it
            self._trial, self._reached = TrialState(self._start), 0
        for earlier in self._entries[self._reached : index]:
            self._trial.follow(earlier)
        entry = self._entries[index]
        outcome = decide_again(self._trial.state, entry)
        if isinstance(outcome, Entry) and outcome.has_effects_of(entry):
            self._trial.accept(entry)
            self._reached = index + 1
        else:
            self._trial.discard()
            self._reached = index
        return outcome


class Recheck:
    """Walks the new story from the first place that a correction touches.

    An entry differs if it now comes out neither as recorded nor as it would without the correction. The second
    comparison is why an accepted difference does not come up again.
    """

    def __init__(
        self,
        start: State,
        played: Sequence[AsPlayed],
        earlier: Iterable[Entry],
        *,
        keep: bool,
        seed: str,
        present: State,
    ) -> None:
        self.trial = TrialState(start)
        self.differences: list[Difference] = []
        self.replacements: dict[int, Entry] = {}
        self.mended: list[int] = []  # entries that are what the rules give
        self._played, self._keep = played, keep
        self._seed, self._present = seed, present
        self._public: set[int] = set()  # the entries so far that are not secret
        self._told: list[Entry] = []
        self._earlier: Iterator[Entry] = iter(earlier)
        self._named: set[str] = set()
        self._met: State | None = None
        self._items: dict[int, int] = {}  # the ids that have changed, each with its new one

    def insert(self, entry: Entry) -> None:
        """Take in an entry of the correction's own, which was just decided on the trial state."""
        self.trial.accept(entry)
        self._tell(entry)

    def _having(self, entry: Entry) -> list[AsPlayed]:
        return [story for story in self._played if entry.number in story.moments]

    def _whose(self, entry: Entry) -> list[AsPlayed]:
        """The stories in which it has these results. What another copy's rules made of other results excuses nothing."""
        having = self._having(entry)
        return [story for story in having if len(having) > 1 and story.has_results_of(entry)] or having

    def _tell(self, entry: Entry) -> None:
        self._told.append(entry)
        if not self.trial.state.secret:
            self._public.add(entry.number)

    def check(self, entry: Entry) -> None:
        played = entry
        entry, outcome = self._decide(with_items(entry, self._items))
        if isinstance(outcome, Entry) and differs_incidentally(entry, outcome):
            entry = replace(entry, events=outcome.events, working_text=outcome.working_text)
        if (old := item_added(played)) and (new := item_added(entry)) and old != new:
            self._items[old] = new
        if entry is not played:
            self.replacements[entry.number] = entry
        if isinstance(outcome, Entry) and same_outcome(outcome, entry):
            self._confirm(entry, outcome)
        elif any(same_outcome(outcome, story.outcome(entry.number)) for story in self._whose(entry)):
            if self._stand(entry, outcome):
                self._note_if_moved(entry)
        else:
            entry = self._differ(entry, outcome)
        self._tell(entry)

    def _as_secret(self, entry: Entry, outcome: Outcome) -> Entry:
        """A correction hides what names a secret that it makes, and opens only what it has itself made public."""
        state, refs, note_refs = self.trial.state, {*(entry.refs or ())}, {*entry.note_refs}
        if isinstance(outcome, Entry):
            refs.update(outcome.refs or ())
            note_refs.update(outcome.note_refs)
        elif entry.said.secret is not False and all(who in state.characters for who in entry.cast):
            guesses = entry.working.guesses
            refs.update(references(entry.command, entry.cast, state, entry.remarks.thread, guesses) or ())
            note_refs.update(mentions(entry.asides, state, guesses))
        refs -= {*self._public.intersection(refs), entry.number}
        gone = sorted(refs.difference(state.knowledge.secrets))
        version = replace(entry, refs=sorted(refs.difference(gone)), note_refs=sorted(note_refs))
        version = kept_secret(version, gone, self._present)
        return entry if _secrecy(version) == _secrecy(entry) else version

    def _decide(self, entry: Entry, chance: Random | None = None) -> tuple[Entry, Outcome]:
        """The entry, as secret as it must now be, and what the rules make of it."""
        outcome = decide_again(self.trial.state, entry, chance)
        if not (self.trial.state.knowledge.secrets or entry.refs or entry.note_refs):
            return entry, outcome
        if (version := self._as_secret(entry, outcome)) is not entry:
            self.replacements[entry.number] = version
        if isinstance(outcome, Entry) and _secrecy(outcome) != _secrecy(version):
            outcome = replace(outcome, said=version.said, refs=version.refs, note_refs=version.note_refs)
            self.trial.discard()
            apply(self.trial.state, outcome)
        return version, outcome

    def _confirm(self, entry: Entry, outcome: Entry) -> None:
        """It comes to the same, but perhaps by other figures."""
        if not self._keep and outcome.working_text != entry.working_text:
            without = (story.outcome(entry.number) for story in self._having(entry))
            if not any(
                isinstance(each, Entry) and each.working_text == outcome.working_text for each in without
            ):
                entry = self.replacements[entry.number] = outcome
        self.trial.accept(entry)
        self.mended.append(entry.number)
        self._note_if_moved(entry)

    def _differ(self, entry: Entry, outcome: Outcome) -> Entry:
        self._met = self.trial.settled() if len(self.differences) < TOLD_IN_FULL else None
        if isinstance(outcome, NeedsAnswer) and not self._keep:
            self.trial.discard()
            # The same dice come up in a preview and in what is then recorded.
            entry, outcome = self._decide(entry, Random(f"{self._seed} {entry.number}"))
        if isinstance(outcome, Entry) and not self._keep:
            self.trial.accept(outcome)
            self.replacements[entry.number] = outcome
            self.mended.append(entry.number)
            self._note(entry, outcome, "recomputed")
            return outcome
        if self._stand(entry, outcome):
            standing: Standing = "lacks dice" if isinstance(outcome, NeedsAnswer) else "refused"
            self._note(entry, outcome, "kept" if isinstance(outcome, Entry) else standing)
        return entry

    def _stand(self, entry: Entry, outcome: Outcome) -> bool:
        """Let an entry stand as played, unless it names what never was, or gives two characters one name."""
        self.trial.discard()
        try:
            if isinstance(outcome, Missing) and not entry.traits.asserts and not self._existed(outcome.name):
                raise outcome
            if isinstance(outcome, Taken) and entry.traits.claims_name:
                raise outcome
            self.trial.follow(entry)
        except (Missing, Taken) as error:
            self.trial.discard()
            self._note(entry, error, "orphaned")
            return False
        return True

    def _existed(self, name: str) -> bool:
        """Whether an entry so far made a thing of that name, or has that `#number`."""
        while name and fold(name) not in self._named:
            entry = self._told.pop() if self._told else next(self._earlier, None)
            if entry is None:
                break
            self._named.add(f"#{entry.number}")
            self._named.update(fold(fields["name"]) for _, _, fields in entry.creations)
        return fold(name) in self._named

    def _note_if_moved(self, entry: Entry) -> None:
        if all(self.trial.state.now != story.moments[entry.number] for story in self._having(entry)):
            self._note(entry, entry, "moved")

    def _note(self, entry: Entry, outcome: Outcome, standing: Standing) -> None:
        state, story = self.trial.state, self._whose(entry)[-1]
        was_at = story.moments[entry.number]
        played = story.before(entry.number) if self._met and standing in ("kept", "recomputed") else None
        self.differences.append(
            Difference(entry, outcome, standing, state.session, was_at, state.now, self._met, played)
        )
