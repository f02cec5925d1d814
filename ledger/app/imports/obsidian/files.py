"""The Markdown files of a vault, from a folder or a zip."""

import io
import os
import stat
import unicodedata
import zipfile
import zlib
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path, PurePosixPath, PureWindowsPath

from ledger.base import limits
from ledger.base.errors import BadInput
from ledger.base.files import only_within, read_bytes
from ledger.base.names import quoted

_SETTINGS = ".obsidian"
_MOST_BYTES = 200_000_000  # of notes in a zip, once unpacked


@dataclass
class Files:
    """A place is a path from the top of the vault, spelt the same on every system."""

    readers: dict[str, Callable[[], bytes]] = field(default_factory=dict)  # by place
    paths: dict[str, Path] = field(default_factory=dict)  # by place, unless it is a zip
    passed_over: dict[str, str] = field(default_factory=dict)  # why, by place
    others: Counter[str] = field(default_factory=Counter)  # how many files are no notes, by folder
    top: Path = Path()
    within: str = ""  # the part of the vault that was named


def as_place(path: str) -> str:
    return unicodedata.normalize("NFC", path.encode(errors="replace").decode())


def read_files(source: Path) -> Files:
    if only_within.get() or not source.is_dir():
        return _unpacked(source)
    folder = source.resolve()
    top = next((each for each in (folder, *folder.parents) if (each / _SETTINGS).is_dir()), folder)
    files = Files(top=top, within=as_place("/".join(folder.relative_to(top).parts)))
    for place, path in _walk(top, top, "", files):
        files.readers[place], files.paths[place] = partial(read_bytes, path), path
    return files


def _is_hidden(name: str) -> bool:
    return name.startswith(".") or name == "__MACOSX"


def _walk(top: Path, folder: Path, prefix: str, files: Files) -> Iterator[tuple[str, Path]]:
    try:
        with os.scandir(folder) as listing:
            found = sorted(listing, key=lambda item: item.name)
    except OSError as error:
        files.passed_over[prefix.rstrip("/")] = f"It cannot be read: {error.strerror}."
        return
    for item in found:
        place = prefix + as_place(item.name)
        if _is_hidden(item.name):
            continue
        if item.is_symlink():
            # What a link within the vault leads to is read where it lies.
            if not Path(os.path.realpath(item)).is_relative_to(top):
                files.passed_over[place] = "It is a symbolic link out of the vault. Copy in what it leads to."
        elif item.is_dir():
            yield from _walk(top, folder / item.name, f"{place}/", files)
        elif item.is_file() and place.lower().endswith(".md"):
            yield place, folder / item.name
        else:
            files.others[prefix] += 1


def _unpacked(source: Path) -> Files:
    data = io.BytesIO(read_bytes(source, limits.JOURNAL_FILE_BYTES))
    try:
        try:
            archive = zipfile.ZipFile(data, metadata_encoding="utf-8")  # as a Mac writes, without saying so
        except UnicodeDecodeError:
            archive = zipfile.ZipFile(data)
    except (zipfile.BadZipFile, ValueError, NotImplementedError):
        raise BadInput(f"{source} is neither a folder nor a whole zip. Name the vault's folder.") from None
    members = {PureWindowsPath(as_place(member.filename)): member for member in archive.infolist()}
    for path, member in members.items():
        if path.anchor or ".." in path.parts:
            raise BadInput(
                f"{source} holds {quoted(member.filename)}, a path outside the zip. Nothing was imported. "
                "Zip the vault's folder again."
            )
    tops = [path.parts[: path.parts.index(_SETTINGS)] for path in members if _SETTINGS in path.parts]
    shown = {
        path.parts: member
        for path, member in members.items()
        if not (member.is_dir() or any(map(_is_hidden, path.parts)))
    }
    # A zip of a folder has that folder at its top, and is named after it.
    named = (source.stem,) * all(parts[:-1][:1] == (source.stem,) for parts in shown)
    top, files, size = min(tops, key=len, default=named), Files(), 0
    for parts, member in sorted(shown.items()):
        place = "/".join(parts[len(top) :] if parts[: len(top)] == top else parts)
        if stat.S_ISLNK(member.external_attr >> 16):
            files.passed_over[place] = "It is a symbolic link. Copy in what it leads to."
        elif PurePosixPath(place).suffix.lower() == ".md":
            files.readers[place], size = partial(_member, archive, member), size + member.file_size
        else:
            files.others[place[: place.rfind("/") + 1]] += 1
    if size > _MOST_BYTES:
        raise BadInput(
            f"The notes in {source} are past the limit of 200 MB. Zip only the campaign's folders."
        )
    return files


def _member(archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> bytes:
    try:
        with archive.open(member) as file:
            return file.read(member.file_size)
    except (zipfile.BadZipFile, zlib.error, RuntimeError, EOFError, OSError, ValueError):
        raise BadInput("It is damaged, or has a password. Zip the vault's folder again.") from None
