"""Writing notes into a folder that also holds the GM's own.

Each of our notes is stamped with a digest of its campaign, place and text. One that was edited, moved or
copied no longer matches its stamp, and from then on it is the GM's.
"""

import hashlib
import os
import re
import unicodedata
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from ledger.base import limits
from ledger.base.errors import BadInput
from ledger.base.output import DEVICE, replaced_file

SESSIONS, _LORE = "Sessions", "Lore"
_FOLDERS = {"character": "Characters", "place": "Places", "faction": "Factions", "item": "Items"}
# Obsidian lets properties be put in any order.
_STAMP = re.compile(r"\A(---\n(?:(?!---\n).*\n)*?)ledger-stamp: (v1-[0-9a-f]{16})\n")
# What a file system or an Obsidian link would read as more than a name.
_UNFIT = re.compile(r"[\\/:*?<>|#^\[\]%$`]|==")
_NAME_BYTES = 120


@dataclass
class Filed:
    written: list[str] = field(default_factory=list)
    unchanged: list[str] = field(default_factory=list)
    removed: list[str] = field(default_factory=list)
    left_alone: list[str] = field(default_factory=list)
    why: dict[str, str] = field(default_factory=dict)  # of each that was left alone

    def leave(
        self,
        place: str,
        why: str = "it was written or changed by someone else. Delete it to have it renewed.",
    ) -> None:
        self.left_alone.append(place)
        self.why[place] = why


def folder_for(kind: str) -> str:
    return _FOLDERS.get(kind, _LORE)


class _Found(NamedTuple):
    text: str
    stamped: bool = False
    ours: bool = False


def _key(place: str) -> str:
    """Equal for two names that some file system takes for the same."""
    return unicodedata.normalize("NFC", place).casefold()


class NoteNames:
    """Gives out file names that are safe everywhere and differ from each other."""

    def __init__(self) -> None:
        self._taken: set[str] = set()

    def new(self, name: str) -> str:
        text = "".join(letter if letter.isprintable() else " " for letter in name.replace('"', "'"))
        text = " ".join(_UNFIT.sub(" ", text).split())
        stem = text.encode()[:_NAME_BYTES].decode(errors="ignore").strip(". ") or "Unnamed"
        stem = f"_{stem}" if DEVICE.match(stem) else stem
        free, count = stem, 1
        while _key(free) in self._taken:
            count += 1
            free = f"{stem} ({count})"
        self._taken.add(_key(free))
        return free


def _stamp(campaign: str, place: str, text: str) -> str:
    return "v1-" + hashlib.sha256(f"{campaign}\0{_key(place)}\0{text}".encode()).hexdigest()[:16]


def _found(folder: Path, place: str, campaign: str) -> _Found:
    path = folder / place
    with suppress(OSError, UnicodeError):
        if path.is_file() and not path.is_symlink() and path.stat().st_size <= limits.FILE_BYTES:
            text = path.read_text(encoding="utf-8-sig")
            if stamp := _STAMP.match(text):
                text = stamp[1] + text[stamp.end() :]
                return _Found(text, True, stamp[2] == _stamp(campaign, place, text))
    return _Found("")


def _places(folder: Path) -> list[str]:
    """Those at which a note of ours may lie."""
    folders = (folder / within for within in ("", SESSIONS, _LORE, *_FOLDERS.values()))
    present = (path for each in folders for path in each.glob("*.md"))
    return sorted(path.relative_to(folder).as_posix() for path in present)


def stamped_notes(folder: Path) -> Iterator[tuple[Path, str]]:
    """Every note that began as one of ours, of any campaign, and edited or not."""
    with suppress(OSError):
        for place in _places(folder):
            if (found := _found(folder, place, "")).stamped:
                yield folder / place, found.text


def file_notes(folder: Path, campaign: str, notes: Mapping[str, str]) -> Filed:
    """Make our notes in the folder exactly `notes`: texts that open with front matter, by their place."""
    try:
        if folder.exists() and not folder.is_dir():
            raise BadInput(f"{folder} is a file, and was left as it is. Name a folder for the notes.")
        return _file_notes(folder, campaign, notes)
    except OSError as error:
        raise BadInput(f"{folder} cannot be written: {error.strerror}. Choose another place.") from None


def _file_notes(folder: Path, campaign: str, notes: Mapping[str, str]) -> Filed:
    filed = Filed()
    for place in sorted(set(_places(folder)) - set(notes)):
        if (found := _found(folder, place, campaign)).stamped:
            (filed.removed.append if found.ours else filed.leave)(place)
    # Every note is drafted before any takes its place, so a full disk leaves the folder as it was.
    with ExitStack() as drafts:
        for place, text in notes.items():
            found = _found(folder, place, campaign)
            if os.path.lexists(folder / place) and not found.ours:
                filed.leave(place)
            elif found.text == text and _key(place) not in map(_key, filed.removed):
                filed.unchanged.append(place)
            else:
                stamped = text.replace("\n", f"\nledger-stamp: {_stamp(campaign, place, text)}\n", 1)
                drafts.enter_context(replaced_file(folder / place)).write_bytes(stamped.encode())
                filed.written.append(place)
        for place in filed.removed:
            (folder / place).unlink()
    return filed
