"""An open campaign: its journal, its present state, and the one way to write to it."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any

from ledger.errors import BadInput, LedgerError, Refused
from ledger.journal.chain import SEAL_LENGTH, BrokenChain, Head, checked
from ledger.journal.store import Draft, Store, row_at
from ledger.kernel.state import State
from ledger.progress import tracked
from ledger.story import cache
from ledger.story.entry import Entry
from ledger.story.order import Story
from ledger.story.replay import replay

if TYPE_CHECKING:
    from ledger.story.batch import Batch
    from ledger.story.request import Conversation
    from ledger.syntax.line import Line
    from ledger.syntax.script import Script


@dataclass
class Book:
    store: Store
    path: Path | None = None
    has_written: bool = False

    def __post_init__(self) -> None:
        self._head, self._state = self._cached = Head(), State()
        if self.path and (cached := cache.load(self.path)):
            self._head, self._state = self._cached = cached

    @classmethod
    def open(cls, path: Path) -> "Book":
        from ledger.journal.file import Journal

        return cls(Journal.open(path), path)

    @classmethod
    def blank(cls) -> "Book":
        """A campaign in memory, which `save_as` turns into a file once it has begun."""
        return cls(Draft())

    def save_as(self, path: Path) -> None:
        from ledger.journal.migrate import create

        create(path, self.store.rows(0, self.head.number))
        cache.save(path, self._head, self._state)

    def close(self) -> None:
        if self.path and self._head != self._cached[0]:
            cache.save(self.path, self._head, self._state)
        getattr(self.store, "close", lambda: None)()

    @property
    def head(self) -> Head:
        self._catch_up()
        return self._head

    @property
    def state(self) -> State:
        """The present, with whatever other processes have recorded. It must not be changed."""
        self._catch_up()
        return self._state

    def _catch_up(self) -> None:
        head, known = self.store.head(), self._head
        if self.path and not head.number:
            raise BrokenChain(1, "is missing")
        if head == known:
            return
        state = None
        if (
            0 < known.number < head.number
            and (last := row_at(self.store, known.number))
            and last.hash == known.hash
        ):
            tail = (
                list(checked(self.store.rows(known.number, head.number), known))
                if head.number - known.number < 5000
                else None
            )
            if tail and not any(row.revises for row in tail):
                state = replay(map(Entry.of, tail), self._state.clone())
        self._head, self._state = head, state or replay(Story(self.store, head.number))

    def story(self, upto: int | None = None) -> Story:
        latest = self.head.number
        if upto is not None and not 1 <= upto <= latest:
            raise BadInput(f"There is no entry #{upto}. The latest is #{latest}.")
        return Story(self.store, upto or latest)

    def sources(self) -> dict[str, int]:
        """The scripts and imported rows that are in the story, each with its first entry."""
        undone = self.story().undone
        return {source: number for number, batch, source in self.store.sources() if batch not in undone}

    @contextmanager
    def batch(self, *, dry_run: bool = False, watch: bool = True) -> Iterator["Batch"]:
        """Lock, load, decide, append. Nothing is written unless the block ends well."""
        from ledger.story.batch import Batch

        self._catch_up()  # a long replay is done before other writers are made to wait
        if dry_run:
            yield Batch(self.store, self._head, self._state, watch=watch)
            return
        with self.store.writing():
            self._catch_up()
            batch = Batch(self.store, self._head, self._state, watch=watch)
            yield batch
            self.store.append(batch.draft.added)
        self.has_written = True
        self._head, self._state = batch.draft.head(), batch.state

    def record(self, line: "Line", talk: "Conversation | None" = None) -> dict[str, Any]:
        """Record one command, and return its entry's JSON."""
        from ledger.views.entries import recorded_view

        dry_run = line.switch("dry_run")
        with self.batch(dry_run=dry_run) as batch:
            before = self._state
            *rolls, last = batch.add(line, talk=talk)
            view = recorded_view(last, before, batch.state)
            if rolls:
                view["rolls"] = [recorded_view(each, before, batch.state) for each in rolls]
        if dry_run:
            view["dry_run"] = True
        elif last.entry.kind == "session end":
            view["seal"] = self._head.hash[:SEAL_LENGTH]
        return view

    def run(
        self,
        script: "Script",
        *,
        again: bool = False,
        dry_run: bool = False,
        each: Callable[[dict[str, Any]], None] | None = None,
    ) -> dict[str, Any]:
        """Record a whole script or none of it. `each` is handed every entry's JSON as it is decided."""
        from ledger.views.changes import changes, snapshot
        from ledger.views.entries import recorded_view

        warnings = []
        with self.batch(dry_run=dry_run, watch=each is not None) as batch:
            before = self._state
            if not again and self._head.number and (first := self.sources().get(script.source)):
                raise Refused(
                    f"This script was run already, from #{first} on. To run it twice, add --again.",
                    "core.again",
                )
            for place, line in tracked(script.lines, "Running", len(script.lines)):
                try:
                    done = batch.add(line, "" if batch.draft.added else script.source)
                except LedgerError as error:
                    error.locate(place)
                    raise
                for recorded in done:
                    if '"warnings"' in recorded.entry.working_text:
                        warnings += [
                            f"#{recorded.number}: {text}"
                            for text in recorded.entry.working.get("warnings", ())
                        ]
                    if each:
                        each(recorded_view(recorded, before, batch.state))
            return {
                "entry": batch.draft.head().number,
                "entries": [batch.number, batch.draft.head().number],
                "date": batch.state.calendar.date(batch.state.now),
                "warnings": warnings,
                "net_changes": changes(snapshot(before), snapshot(batch.state)),
                "dry_run": dry_run,
            }
