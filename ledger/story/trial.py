"""Trying an entry, and taking it back."""

from ledger.model.state import State
from ledger.story.entry import Entry
from ledger.story.replay import apply, replay


class TrialState:
    """A state on which an entry can be tried and taken back.

    Copying the state for every entry would be slow, so a second state trails behind and catches up
    only when something has to be taken back. The state that it is given is never changed.
    """

    def __init__(self, state: State) -> None:
        self._settled = self._given = state
        self._since: list[Entry] = []
        self._state: State | None = None

    @property
    def state(self) -> State:
        if self._state is None:
            self._state = self.settled()
        return self._state

    def settled(self, without: int = 0) -> State:
        """A copy of the state without the entry that is being tried, or the last one kept if it has that number."""
        if earlier := [each for each in self._since if each.number != without]:
            own = self._settled.clone() if self._settled is self._given else self._settled
            self._settled = replay(earlier, own)
        del self._since[: len(earlier)]
        return self._settled.clone()

    def accept(self, entry: Entry) -> None:
        """Keep the entry that was just decided on `state`."""
        self._since.append(entry)

    def trim(self) -> None:
        """Let the trailing state catch up now and then, so that a long walk does not hold every entry."""
        if len(self._since) >= 5_000:
            self.discard()

    def discard(self) -> None:
        self._state = None

    def follow(self, entry: Entry) -> None:
        """Apply an entry as it was played."""
        apply(self.state, entry)
        self.accept(entry)
