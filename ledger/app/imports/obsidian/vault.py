"""A vault's notes, as far as the GM has picked them."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from pathlib import Path

from ledger.app.imports.obsidian.files import as_place, read_files
from ledger.app.imports.obsidian.notes import SESSION, Note, kind_called, read_notes
from ledger.base.errors import BadInput
from ledger.base.names import fold, quoted, suggestion
from ledger.base.prose import links_in
from ledger.base.wording import counted
from ledger.model.world import PLACE

_NO_CAMPAIGN = re.compile(r"\b(templates?|compendium|srd|excalidraw)\b")


def stem(place: str) -> str:
    """A note's name, with the number of a session that is only part of one."""
    return re.sub(r"(?i)\.md(?=$|#\d+$)", "", place.rpartition("/")[2])


def is_under(place: str, folders: Iterable[str]) -> bool:
    """A note is under itself, and so is each session that it holds."""
    return any(each in ("", place) or place.startswith((f"{each}/", f"{each}#")) for each in folders)


class Vault:
    def __init__(self, source: Path, only: Sequence[str] = ()) -> None:
        self.source, self.files = source, read_files(source)
        self.only = self.folders(only, "--only") or [self.files.within]
        self.notes: list[Note] = []
        self.unread = {place: why for place, why in self.files.passed_over.items() if self._is_near(place)}
        self.exported: list[str] = []  # the notes of a whole export
        self.unpicked: dict[str, str] = {}  # by place, the folder that is left out
        for place, read in self.files.readers.items():
            if folder := self._left_out_with(place):
                self.unpicked[place] = folder
                continue
            try:
                notes = list(read_notes(place, read()))
            except BadInput as error:
                self.unread[place] = error.message
                continue
            if notes[-1].values("ledger stamp"):
                self.exported.append(place)
            else:
                self.notes += notes
        self._number_by_date()
        self.notes += self._places_without_notes()

    def folders(self, given: Sequence[str], flag: str) -> list[str]:
        """As the vault spells them. A note will do too, and so will the end of a path that only one has."""
        steps = [place.split("/") for place in self.files.readers] if given else []
        known = sorted({"/".join(each[:count]) for each in steps for count in range(1, len(each) + 1)})
        found = []
        for text in given:
            typed = as_place(text).replace("\\", "/").removeprefix("./").strip("/")
            spellings = {typed.casefold(), f"{typed}.md".casefold()}
            same = [each for each in known if each.casefold() in spellings] or [
                each
                for each in known
                if f"/{each}".casefold().endswith(tuple(f"/{one}" for one in spellings))
            ]
            same = [self.files.within] if typed in ("", ".") else [typed] if typed in same else same
            if len(same) > 1:
                raise BadInput(
                    f"{flag} {quoted(text)} could be {' or '.join(same[:4])}. Give the whole path."
                )
            if not same:
                near = suggestion(typed, (each for each in known if not each.endswith(".md")))
                raise BadInput(f"{flag}: {self.source} has no folder of notes called {quoted(text)}.{near}")
            found += same
        return found

    def _is_near(self, place: str) -> bool:
        return is_under(place, self.only) or any(is_under(each, [place]) for each in self.only)

    def _left_out_with(self, place: str) -> str | None:
        folders = place.split("/")[:-1]
        picked = max(
            (len(each.split("/")) * bool(each) for each in self.only if is_under(place, [each])), default=None
        )
        for depth, folder in enumerate(folders, 1):
            path = "/".join(folders[:depth])
            is_no_campaign = picked is not None and depth > picked and _NO_CAMPAIGN.search(fold(folder))
            if is_no_campaign or (picked is None and not self._is_near(path)):
                return f"{path}/"
        return place if picked is None else None

    def _number_by_date(self) -> None:
        sessions = [note for note in self.notes if note.kind == SESSION]
        if all(note.session is None for note in sessions):
            days = sorted({note.played or "" for note in sessions})
            for note in sessions:
                note.session = days.index(note.played or "") + 1

    @cached_property
    def links(self) -> dict[str, tuple[str, str]]:
        """By each name that is linked, folded: its spelling, and the first note that links it."""
        found: dict[str, tuple[str, str]] = {}
        for note in self.notes:
            for name in links_in("\n".join(text for text, _ in note.passages)):
                found.setdefault(fold(name), (name, note.place))
        return found

    def _places_without_notes(self) -> list[Note]:
        """A folder of places is one itself, if notes link it."""
        folders = {note.place.rpartition("/")[0] for note in self.notes if note.kind == PLACE}
        names = {fold(stem(place)) for place in self.files.readers}
        named = {f"{folder}.md": stem(f"{folder}.md") for folder in sorted(folders)}
        return [
            Note(place, name, kind=PLACE)
            for place, name in named.items()
            if name and fold(name) not in names and not kind_called(name) and fold(name) in self.links
        ]

    def left_out(self) -> Iterator[str]:
        yield from (f"{place or self.source}: {why}" for place, why in self.unread.items())
        for folder, count in Counter(self.unpicked.values()).items():
            way = " To take it, name it with --only." * is_under(folder, self.only)
            yield f"{folder}: {counted(count, 'note')}.{way}"
        if self.exported:
            yield f"{counted(len(self.exported), 'note')} that the ledger wrote, such as {self.exported[0]}."
        if others := sum(count for folder, count in self.files.others.items() if is_under(folder, self.only)):
            yield f"{counted(others, 'picture or other file', 'pictures and other files')}."
