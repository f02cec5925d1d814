"""Long work, on a thread of its own, so that it holds up no page."""

from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from threading import get_ident
from time import monotonic
from typing import Any, TypeVar

from ledger.base import progress

T = TypeVar("T")
PATIENCE_SECONDS = 0.5  # before there is anything to tell


class Aside:
    def __init__(self) -> None:
        self._bench = ThreadPoolExecutor(1, "aside")
        self._thread, self._began = 0, 0.0
        self._step = ""
        self.is_recording = False

    @property
    def progress(self) -> str:
        """What it is doing and, after a semicolon, the share that is done if that is known."""
        return self._step if self._thread and monotonic() - self._began > PATIENCE_SECONDS else ""

    @property
    def has_the_journal(self) -> bool:
        """For any other thread, which would have to wait for its lock."""
        return self.is_recording and get_ident() != self._thread

    def _counted(self, items: Iterable[Any], doing: str, total: int | None) -> Iterator[Any]:
        for done, item in enumerate(items):
            if not done % 64:
                self._step = f"{doing};{done / total:.2f}" if total else doing
            yield item

    def _watch(self, items: Iterable[Any], doing: str, total: int | None) -> Iterable[Any]:
        return self._counted(items, doing, total) if get_ident() == self._thread else items

    def _run(self, work: Callable[[], T], records: bool) -> T:
        self._began, self._step = monotonic(), "Working"
        self._thread, self.is_recording = get_ident(), records
        earlier, progress.watcher = progress.watcher, self._watch
        try:
            return work()
        finally:
            progress.watcher, self._thread, self.is_recording = earlier, 0, False

    def submit(self, work: Callable[[], T], *, records: bool) -> Future[T]:
        return self._bench.submit(self._run, work, records)

    def close(self) -> None:
        self._bench.shutdown()
