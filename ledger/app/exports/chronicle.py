"""What every export for readers is made from. Nothing else reads the journal, so what is hidden here stays hidden."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from typing import Any

from ledger.base.calendars import DAY
from ledger.base.progress import tracked
from ledger.model.due import all_due
from ledger.model.game import Due
from ledger.model.loot import held_by, inventory
from ledger.model.state import Character
from ledger.model.world import PARTY
from ledger.read.changes import ValueChange
from ledger.read.dossier import Dossier
from ledger.read.entries import EntryView, entry_views
from ledger.read.mentions import all_mentions
from ledger.read.recounting import Beat, SinceLast, noted_in, recounted, since_last
from ledger.read.sessions import NoteView, Recap, recaps
from ledger.read.threads import ThreadView, thread_views
from ledger.read.viewpoint import Viewpoint
from ledger.read.world import ItemView, TieView, everything_held, item_views, tie_views, whereabouts
from ledger.store.index.blocks import PlacedEntry
from ledger.story.deltas import Delta

GMS_COPY = "GM's copy"


def copy_for(name: str) -> str:
    return f"copy for {name}"


class Chronicle:
    """The campaign from one viewpoint, for the whole party or for one character."""

    def __init__(self, viewpoint: Viewpoint, character: str | None = None) -> None:
        self._viewpoint = viewpoint
        self.player, self.state = viewpoint.player, viewpoint.state
        self.reader = self.state.characters.get(viewpoint.viewer.who or 0)  # whose handout it is
        self.whose_copy = (
            copy_for(self.reader.name) if self.reader else "players' copy" if self.player else GMS_COPY
        )
        self.only = None if character is None else viewpoint.character(character).require_seen()

    @cached_property
    def cast(self) -> list[Character]:
        return [self.only] if self.only else [c for c in self.state.characters.values() if not c.unseen]

    @cached_property
    def due(self) -> list[Due]:
        return [due for due in all_due(self.state) if not self.only or due.who == self.only.id]

    @cached_property
    def placed(self) -> list[PlacedEntry]:
        """The entries of its log, in story order."""
        only, seen = self.only, self._viewpoint.seen()
        return [placed for placed in seen if not only or only.id in placed.involved or self.deltas(placed)]

    @cached_property
    def dossiers(self) -> list[Dossier]:
        """Of each character, and then each other subject."""
        found, state = all_mentions(self._viewpoint), self.state
        subjects = [self.only.id] if self.only else state.world.everything
        return [Dossier.of(self._viewpoint, each, found.get(each, [])) for each in subjects]

    @property
    def ties(self) -> list[TieView]:
        """With those that have ended, and so with each thing's journey."""
        world = self.state.world
        return tie_views(world.around(self.only.id) if self.only else world.ties, self.state)

    def items(self, *, everything: bool = False) -> list[ItemView]:
        """The party's inventory, or whoever holds them."""
        if self.only:
            return item_views(held_by(self.only.id, self.state), self.state)
        return item_views((everything_held if everything else inventory)(self.state), self.state)

    @property
    def threads(self) -> list[ThreadView]:
        found = thread_views(self._viewpoint, closed_too=True)
        return [each for each in found if not self.only or self.only.name in each.about]

    @property
    def where(self) -> list[str]:
        """The place of the group in play, and those round it."""
        return list(map(self.state.name, whereabouts(self.only.id if self.only else PARTY, self.state)))

    def deltas(self, placed: PlacedEntry) -> Sequence[Delta]:
        found = self._viewpoint.books.deltas_at(placed.position)
        return [delta for delta in found if delta.owner == self.only.id] if self.only else found

    def views(self, placed: Iterable[PlacedEntry]) -> Iterator[EntryView]:
        return entry_views(self._viewpoint, placed, self.deltas)

    def tell(self) -> Iterator[EntryView]:
        """The log, entry by entry."""
        return self.views(tracked(self.placed, "Exporting"))

    @cached_property
    def sessions(self) -> list[Recap]:
        found = list(recaps(self._viewpoint, self._viewpoint.positions))
        if not self.only:
            return found
        told, name = {placed.number for placed in self.placed}, self.only.name
        return [
            replace(
                recap,
                present=[name] * (name in recap.present),
                absent=[name] * (name in recap.absent),
                changes=[change for change in recap.changes if change.character == name],
                notes=[note for note in recap.notes if note.entry in told],
                due=[due for due in recap.due if due.character == name],
            )
            for recap in found
        ]

    @property
    def session_titles(self) -> dict[int | None, str]:
        return {each.session: each.caption for each in self._viewpoint.seen() if each.caption}

    def told(self, recap: Recap) -> tuple[Recap, Sequence[Beat | NoteView]]:
        """With its whole story, if it is the latest or the reader missed it. Of the others, notes are enough."""
        if self.only:
            return recap, recap.notes
        if (recap.missed_by or recap is self.sessions[-1]) and (
            full := recounted(self._viewpoint, recap.session)
        ):
            return full, full.story
        return recap, noted_in(self._viewpoint, recap.session)

    @property
    def since_last(self) -> SinceLast | None:
        """None while a session is under way, since its recap opens with that."""
        if not self.sessions or self.sessions[-1].open:
            return None
        found = since_last(self._viewpoint, self.only.name if self.only else None)
        return (
            replace(found, story=[replace(beat, changes=[]) for beat in found.story]) if self.only else found
        )


def dice(view: EntryView) -> dict[str, str]:
    """An entry's dice, cards and choices by label."""
    found: dict[str, list[str]] = {}
    for answer in view.dice:
        found.setdefault(answer.label, []).extend(map(str, answer.values))
    return {label: ", ".join(values) for label, values in found.items()}


def grouped(changes: Iterable[ValueChange]) -> dict[str | None, list[str]]:
    """The changes in words, by whose they are."""
    texts: dict[str | None, list[str]] = {}
    for change in changes:
        texts.setdefault(change.character, []).append(change.text)
    return texts


def entry_cells(view: EntryView) -> dict[str, Any]:
    """What the csv and sqlite exports both say of an entry, by column."""
    known_to = view.known_to
    return {
        "entry": view.number,
        "session": view.session,
        "date": view.date,
        "time": view.teller.names.calendar.time(view.moment),
        "day": view.moment // DAY,
        "title": view.title,
        "note": view.note,
        "gm_note": view.gm_note,
        "secret": known_to is not None,
        "known_to": ", ".join(known_to or ()) or None,
        "recorded": view.entry.recorded,
    }
