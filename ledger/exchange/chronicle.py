"""What every export for readers is made from. Nothing else reads the journal, so what is hidden here stays hidden."""

from collections.abc import Iterable, Iterator
from functools import cached_property
from typing import NamedTuple

from ledger.errors import Missing
from ledger.kernel.game import Due
from ledger.kernel.state import Character
from ledger.progress import tracked
from ledger.views.changes import Change
from ledger.views.due import all_due
from ledger.views.entries import EntryView
from ledger.views.sessions import Recap, recaps
from ledger.views.steps import steps
from ledger.views.vantage import Vantage


class Told(NamedTuple):
    moment: int
    view: EntryView


class Chronicle:
    """The campaign from one vantage, for the whole party or for one character."""

    def __init__(self, vantage: Vantage, character: str | None = None) -> None:
        self._vantage = vantage
        self.player, self.state = vantage.player, vantage.state
        self.only = None if character is None else vantage.character(character)
        if self.only and self.only.unseen:
            raise Missing(f"Players cannot see {self.only.name}'s sheet. Leave out --player.")

    @cached_property
    def cast(self) -> list[Character]:
        return [self.only] if self.only else [c for c in self.state.characters.values() if not c.unseen]

    @cached_property
    def due(self) -> list[Due]:
        found = [each for each in all_due(self.state) if not (self.player and each.secret)]
        return [each for each in found if not self.only or each.who == self.only.id]

    def tell(self) -> Iterator[Told]:
        """The log, entry by entry."""
        for step in tracked(steps(self._vantage), "Exporting"):
            changes = self._theirs(step.changes)
            if not self.only or changes or self.only.id in step.entry.involved:
                yield Told(step.moment, step._replace(changes=changes).view(self._vantage))

    @cached_property
    def log(self) -> list[Told]:
        return list(self.tell())

    @cached_property
    def sessions(self) -> list[Recap]:
        found = list(recaps(self._vantage))
        if self.only:
            told = {view["entry"] for _, view in self.log}
            for recap in found:
                recap["changes"] = self._theirs(recap["changes"])
                recap["notes"] = [each for each in recap["notes"] if each["entry"] in told]
                recap["due"] = [each for each in recap["due"] if each["character"] == self.only.name]
        return found

    def _theirs(self, changes: list[Change]) -> list[Change]:
        return [each for each in changes if not self.only or each["character"] == self.only.name]


def dice(view: EntryView) -> dict[str, str]:
    """An entry's dice, cards and choices by label."""
    found: dict[str, list[str]] = {}
    for answer in view["dice"]:
        found.setdefault(answer["label"], []).extend(map(str, answer["values"]))
    return {label: ", ".join(values) for label, values in found.items()}


def grouped(changes: Iterable[Change]) -> dict[str | None, list[str]]:
    """The changes in words, by whose they are."""
    texts: dict[str | None, list[str]] = {}
    for change in changes:
        texts.setdefault(change["character"], []).append(change["text"])
    return texts


def roles(character: Character) -> list[str]:
    marks = {"NPC": character.npc, "secret": character.secret, "retired": character.retired}
    return [word for word, holds in marks.items() if holds]
