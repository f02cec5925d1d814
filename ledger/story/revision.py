"""What a correction's row says of the story."""

from collections.abc import Sequence
from typing import NamedTuple

from pydantic_core import from_json

from ledger.base.results import present
from ledger.story.chain import to_json
from ledger.story.entry import Json


class Revision(NamedTuple):
    void: int | None = None
    place: int | None = None  # the entry that is put just before another, or else last
    before: int | None = None
    replace: Sequence[Json] = ()  # new versions of entries, as `Entry.stored` gives them
    accepted: Sequence[int] = ()
    mended: Sequence[int] = ()
    undo: int | None = None  # a batch
    redo: int | None = None
    merges: bool = False  # it ends a merge: see `origins`

    @classmethod
    def read(cls, text: str) -> "Revision":
        return cls(**{key: value for key, value in from_json(text).items() if key in cls._fields})

    def text(self) -> str:
        said = present(**self._asdict())
        return to_json(said) if said else ""

    @property
    def retraces(self) -> bool:
        return self.undo is not None or self.redo is not None
