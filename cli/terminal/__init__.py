"""The only way to the terminal. Users' text passes through `plain`, and is never read as markup."""

import errno
import io
import os
import re
import sys
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, redirect_stderr, suppress
from functools import partial
from pathlib import Path
from subprocess import list2cmdline
from time import monotonic
from typing import TYPE_CHECKING, Any, TextIO

from ledger.base import progress
from ledger.base.results import json_text
from ledger.syntax.words import join

if TYPE_CHECKING:
    from rich.console import Console, RenderableType

# Control characters, and the marks that reorder text.
_UNSAFE = re.compile("[\x00-\x09\x0b-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069\ud800-\udfff]")
_CONTROLS = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f]|\r(?!\n)")
# Stands for a space while lines are wrapped, since Rich breaks even at a no-break space.
UNBROKEN_SPACE = "\u2800"
_CLOSED_PIPE = (errno.EPIPE, errno.EINVAL)  # Windows reports the second


def _spelled(found: re.Match[str]) -> str:
    return " " if found[0] == "\t" else ascii(found[0])[1:-1]


def plain(text: object) -> str:
    return _UNSAFE.sub(_spelled, str(text))


def prepare() -> None:
    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        if getattr(sys, name) is None:  # it was closed
            setattr(sys, name, Path(os.devnull).open(mode))  # noqa: SIM115
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # A redirected stream is read by a program, which is better served by UTF-8 than by a code page.
            stream.reconfigure(encoding=None if stream.isatty() else "utf-8", errors="replace")
    if isinstance(sys.stdin, io.TextIOWrapper) and not sys.stdin.isatty():
        sys.stdin.reconfigure(encoding="utf-8-sig", errors="surrogateescape")
    if sys.stderr.isatty():
        progress.watcher = _with_progress


def is_interactive() -> bool:
    return sys.stdin is not None and sys.stdin.isatty() and sys.stderr.isatty()


def is_watched() -> bool:
    """Whether a person reads the output, rather than a file or a program."""
    return sys.stdout.isatty()


@contextmanager
def unattended() -> Iterator[None]:
    """Nothing is asked, and refusals are printed in line with the rest."""
    stdin, sys.stdin = sys.stdin, io.StringIO()
    try:
        with redirect_stderr(sys.stdout):
            yield
    finally:
        sys.stdin = stdin


class OutputLost(Exception):
    """Nobody is reading any more. Whatever was recorded is committed already."""


@contextmanager
def delivering(stream: TextIO) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        with suppress(OSError):
            os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
        if stream is sys.stdout:
            raise OutputLost(None if error.errno in _CLOSED_PIPE else error.strerror) from None


def write(text: str) -> None:
    """Text that is safe already."""
    with delivering(sys.stdout):
        sys.stdout.write(text)


def write_data(text: str) -> None:
    """Users' text, unwrapped. A pipe may end at a terminal too, so none gets its control characters."""
    write(plain(text) if is_watched() else _CONTROLS.sub(_spelled, text))


def flush() -> None:
    for stream in (sys.stdout, sys.stderr):
        with delivering(stream):
            stream.flush()


def write_json(data: Any) -> None:
    for text in json_text(data):
        write(_UNSAFE.sub(lambda found: f"\\u{ord(found[0]):04x}", text))
    write("\n")


def console(stream: TextIO) -> "Console":
    from rich.console import Console

    made = partial(Console, file=stream, markup=False, emoji=False, highlight=False)
    # Captured text is coloured with escapes, which an old Windows console would print as they are.
    return made(color_system=None) if (found := made()).legacy_windows else found


def command_line(words: Sequence[str]) -> str:
    """To be pasted into this system's own shell."""
    return list2cmdline(words) if sys.platform == "win32" else join(words)


def show(*parts: "RenderableType", aside: bool = False) -> None:
    """Print to standard output, or with `aside` to standard error."""
    stream = sys.stderr if aside else sys.stdout
    target = console(stream)
    with delivering(stream):
        # Even a capture touches the stream.
        with target.capture() as captured:
            for part in parts:
                target.print(part, crop=False)
        stream.write(re.sub(" +$", "", captured.get().replace(UNBROKEN_SPACE, " "), flags=re.MULTILINE))


def complain(message: str) -> None:
    """Not wrapped, so that a command inside it can be copied."""
    with delivering(sys.stderr):
        sys.stderr.write(plain(message) + "\n")


def ask(question: str) -> str:
    with delivering(sys.stderr):
        sys.stderr.write(plain(question) + " ")
        sys.stderr.flush()
    reply = sys.stdin.readline()
    if not reply:
        raise EOFError
    return reply.strip()


def _with_progress(items: Iterable[Any], doing: str, total: int | None) -> Iterator[Any]:
    started, remaining = monotonic(), iter(items)
    for done, item in enumerate(remaining, 1):
        yield item
        if monotonic() - started > 1 and progress.watcher:
            from rich.progress import Progress

            progress.watcher = None  # one bar at a time
            try:
                with Progress(console=console(sys.stderr), transient=True, redirect_stdout=False) as bar:
                    yield from bar.track(remaining, total=total, completed=done, description=doing)
            finally:
                progress.watcher = _with_progress
