"""The whole journal as JSON Lines: one row a line, with its hash, for moving it between machines."""

import re
from collections.abc import Iterator

from ledger.app.exports.chronicle import GMS_COPY
from ledger.base.errors import BadInput
from ledger.base.progress import tracked
from ledger.read.viewpoint import Viewpoint
from ledger.story.chain import JournalRow, to_json

FORMAT = 1
NESTED = ("command", "working", "effects", "revises")
# JSON allows these as they are, but a terminal obeys them, or a reader ends its line there.
_UNSAFE = re.compile("[\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069]")


def export_lines(viewpoint: Viewpoint, character: str | None) -> Iterator[str]:
    if character is not None:
        raise BadInput(
            "jsonl is the whole journal, so it takes no --character. For one character, use --format json."
        )
    if viewpoint.player:
        raise BadInput(
            "jsonl is the whole journal, secrets included. For players, use html, markdown, json or csv."
        )
    if viewpoint.as_of:
        raise BadInput("jsonl is in journal order, which --as-of does not follow. Use --as-recorded N.")
    return map(_line, tracked(viewpoint.history.order.rows(), "Exporting", viewpoint.history.order.upto))


def _line(row: JournalRow) -> str:
    # The JSON columns go in as they are stored, and an import writes them back the same way.
    pairs = (
        f'"{name}":{(value or "null") if name in NESTED else to_json(value)}'
        for name, value in row._asdict().items()
    )
    copy = f',"whose_copy":"{GMS_COPY}"' if row.number == 1 else ""
    line = f'{{"format":{FORMAT},{",".join(pairs)}{copy}}}\n'
    return _UNSAFE.sub(lambda found: f"\\u{ord(found[0]):04x}", line)
