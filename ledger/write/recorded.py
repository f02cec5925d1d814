"""What a transaction hands back."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from ledger.base.errors import Refused
from ledger.base.wording import counted
from ledger.model.events import Answer
from ledger.model.state import State
from ledger.story.deltas import Delta
from ledger.story.entry import Entry
from ledger.write.troubles import Where

if TYPE_CHECKING:  # every command loads this, and one that reads needs none of them
    from ledger.story.splice import Correction


@dataclass
class Recorded:
    """One journal row, with what the GM should be told of it."""

    number: int
    entry: Entry  # for an amendment, the new version
    moment: int
    session: int | None = None
    deltas: Sequence[Delta] = ()
    correction: "Correction | None" = None
    net: tuple[State, State] | None = None  # the present before and after a correction, undo or redo
    rows: range | None = None  # what an undo or redo acted on
    subject: Entry | None = None  # the first of those rows
    where: Where | None = None


class NeedsDecision(Refused):
    """A correction changes later entries, and the GM has not said what to do about them."""

    def __init__(self, rows: list[Recorded], correction: "Correction", rolled: list[Answer]) -> None:
        count = counted(len(correction.differences), "later entry", "later entries")
        super().__init__(
            f"This changes {count}, so nothing was recorded. Add --keep to let results stand as played, "
            "or --recompute to take the new ones.",
            "core.correction",
        )
        self.rows, self.correction, self.rolled = rows, correction, rolled


class Moved(Refused):
    """Something was recorded after the GM last looked."""

    def __init__(self) -> None:
        super().__init__(
            "The journal has moved on since this page was drawn, so nothing was recorded.", "core.moved"
        )
