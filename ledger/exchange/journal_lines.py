"""The whole journal as JSON Lines: one row a line, with its hash, for moving it between machines."""

import json
from collections.abc import Iterator
from pathlib import Path

from ledger import limits
from ledger.book import Book
from ledger.errors import BadInput, LedgerError, Refused
from ledger.journal.chain import BrokenChain, Head, Row, checked, to_json
from ledger.journal.store import Draft
from ledger.kernel.stored import too_new
from ledger.progress import tracked
from ledger.syntax.files import decode, read_bytes
from ledger.views.vantage import Vantage

FORMAT = 1
_NESTED = ("command", "working", "effects", "revises")


def export_lines(vantage: Vantage) -> Iterator[str]:
    if vantage.player:
        raise BadInput(
            "jsonl is the whole journal, secrets included. For players, use html, markdown, json or csv."
        )
    if vantage.is_cut:
        raise BadInput("jsonl is in journal order, which --as-of does not follow. Use --as-recorded N.")
    return map(_line, tracked(vantage.story.rows(), "Exporting", vantage.story.upto))


def _line(row: Row) -> str:
    # The JSON columns go in as they are stored, and `_row` writes them back the same way.
    pairs = (
        f'"{name}":{(value or "null") if name in _NESTED else to_json(value)}'
        for name, value in row._asdict().items()
    )
    line = f'{{"format":{FORMAT},{",".join(pairs)}}}\n'
    # Some readers end a line at these characters too.
    return line.replace("\x85", "\\u0085").replace("\u2028", "\\u2028").replace("\u2029", "\\u2029")


def _row(line: str) -> Row:
    fields = json.loads(line)
    if fields["format"] > FORMAT:
        raise too_new(f"format {fields['format']}")
    fields |= {name: "" if fields[name] is None else to_json(fields[name]) for name in _NESTED}
    if any(type(fields[name]) is not kind for name, kind in Row.__annotations__.items()):
        raise TypeError
    return Row(*(fields[name] for name in Row._fields))


def read_lines(path: Path) -> Book:
    """The journal that a file holds, in memory, once every hash has been checked and the story replays."""
    rows = []
    text = decode(read_bytes(path, limits.JOURNAL_FILE_BYTES), str(path))
    for number, line in enumerate(text.split("\n"), 1):
        try:
            rows += [_row(line)] if line.strip() else []
        except (ValueError, LookupError, TypeError, RecursionError):
            raise BadInput(
                f"{path}, line {number} is not a journal entry. Give a file made by: export --format jsonl"
            ) from None
    draft = Draft()
    try:
        draft.append(checked(rows, Head()))
        book = Book(draft)
        if not book.state.title:
            raise BadInput(f"{path} holds no entries. Give a file made by: export --format jsonl")
    except BrokenChain as error:
        raise BadInput(
            f"{path} was changed after it was exported: {error.trouble}. Export it again."
        ) from None
    except LedgerError:
        raise
    except (ValueError, LookupError, TypeError, AttributeError):
        raise BadInput(f"{path} has good hashes but entries that no ledger wrote. Export it again.") from None
    return book


def _told(row: Row) -> str:
    return f"{row.kind} of {row.recorded}"


def extend(book: Book, incoming: Book, *, dry_run: bool) -> range:
    """Add the entries that the journal lacks, and return their numbers."""
    with book.batch(dry_run=dry_run) as batch:
        ours, theirs = book.head.number, incoming.head.number
        shared = min(ours, theirs)
        for mine, other in zip(book.story().rows(), incoming.store.rows(0, shared), strict=False):
            if mine.hash != other.hash:
                how = (
                    "are of different campaigns"
                    if mine.number == 1
                    else f"agree up to #{mine.number - 1} and then fork"
                )
                raise Refused(
                    f"The journal and the file {how}: #{mine.number} is {_told(mine)} here, and {_told(other)} there. "
                    "Nothing was written. To keep both, import the file into a new journal with -f NEW_FILE.",
                    "core.fork",
                )
        if theirs > ours:
            batch.adopt(incoming.store.rows(ours, theirs), incoming.state)
    return range(ours + 1, theirs + 1)
