"""Styled lines that wrap beside a margin."""

import re
import sys
from collections.abc import Iterator, Sequence

from rich.cells import cell_len, chop_cells
from rich.color import ColorSystem
from rich.style import Style

from cli import terminal
from cli.terminal.display.notes import Span

_LEAST_ROOM = 20


class Lines:
    def __init__(self) -> None:
        console = terminal.console(sys.stdout)
        self._width, self.has_colour = console.width, console.color_system is not None
        self._no_colour = console.no_color
        self._lines: list[str] = []

    def _styled(self, words: str, style: str) -> str:
        if not (style and self.has_colour):
            return words
        parsed = Style.parse(style)
        return (parsed.without_color if self._no_colour else parsed).render(
            words, color_system=ColorSystem.STANDARD
        )

    def add(self, margin: str, spans: Sequence[Span]) -> None:
        spans = [(terminal.plain(words), style) for words, style in spans if words]
        whole = "".join(words for words, _ in spans)
        lead = self._styled(margin, "dim")
        for start, stop in _breaks(whole, max(_LEAST_ROOM, self._width - len(margin))):
            line = self._between(spans, start, stop) if self.has_colour else whole[start:stop]
            self._lines.append(f"{lead}{line}".rstrip(" "))
            lead = " " * len(margin)

    def _between(self, spans: Sequence[Span], start: int, stop: int) -> str:
        parts, place = [], 0
        for words, style in spans:
            parts.append(self._styled(words[max(0, start - place) : max(0, stop - place)], style))
            place += len(words)
        return "".join(parts)

    def write(self) -> None:
        terminal.write("".join(f"{line}\n" for line in self._lines))
        self._lines.clear()


def _breaks(text: str, room: int) -> Iterator[tuple[int, int]]:
    """Where each line starts and stops. A word is split only if it is longer than a line."""
    for paragraph in re.finditer(r"^.*$", text, re.MULTILINE):
        start, end = paragraph.span()
        # Measuring all that is left of a long paragraph at each line would take seconds.
        while cell_len(rest := text[start : min(end, start + 8 * room)]) > room:
            fitting = len(chop_cells(rest, room)[0])
            gap = rest.rfind(" ", 1, fitting + 1)
            yield start, start + (gap if gap > 0 else fitting)
            start += gap + 1 if gap > 0 else fitting
        yield start, end
