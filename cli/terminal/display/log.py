"""Lists of entries. They are written a page at a time and without Rich's layout, which is too slow for a whole story."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from functools import partial
from itertools import islice

from cli import terminal
from cli.terminal.display import display
from cli.terminal.display.entries import in_full, marks
from cli.terminal.display.lines import Lines
from cli.terminal.display.notes import Span, noted
from cli.terminal.display.parts import Grid, Parts, indented, text
from cli.terminal.display.world import subject_list
from ledger.base.markdown import BRIEF
from ledger.read.changes import by_owner
from ledger.read.log import EntryList, OneEntry, Retelling
from ledger.read.search import Found

_PAGE = 500
Marker = Callable[[str], Iterable[tuple[int, int]]]


def _marked(spans: Iterable[Span], marker: Marker | None, lines: Lines) -> Iterator[Span]:
    for words, style in spans:
        place = 0
        for start, stop in marker(words) if marker else ():
            yield words[place:start], style
            yield words[start:stop] if lines.has_colour else f"«{words[start:stop]}»", "reverse"
            place = stop
        yield words[place:], style


def _list(found: EntryList, marker: Marker | None = None) -> int:
    lines, remaining, count, date_width = Lines(), iter(found.entries), 0, 0
    number_width, session = len(str(found.highest)) + 1, None
    while page := list(islice(remaining, _PAGE)):
        date_width = max(date_width, *(len(view.dated) for view in page))
        for view in page:
            if marker and (not count or view.session != session):
                heading = "Between sessions" if view.session is None else f"Session {view.session}"
                lines.add("", [("\n" * bool(count) + heading, "bold")])
            elif count and view.entry.session_edge == "start":
                lines.add("", [])
            count, session = count + 1, view.session
            margin = f"{'#' + str(view.number):>{number_width}}  {view.dated:<{date_width}}  "
            style = "" if view.status in (None, "standing") else "dim"
            # A search has cut each note down to its passages already.
            note, (lead, prose) = (
                partial(noted, most=None if marker else BRIEF, entry=view.number),
                view.parted,
            )
            title = note(prose, style, lead=lead) if prose else [(lead, style)]
            title += [(f": {view.outcome}", style)] if view.outcome else []
            lines.add(margin, [*_marked(title, marker, lines), (marks(view), "yellow")])
            details = [[(line, "green")] for line in by_owner(view.changes)]
            if marker:
                details[:0] = [[(line, "")] for line in view.working.lines]
                details += [[(f"Overruled: {view.force}", "yellow")]] if view.force else []
            details += [note(view.gm_note, "yellow", lead="For the GM: ")] if view.gm_note else []
            details += [note(view.marked_note or "", "italic", lead="Note: ")] if view.note else []
            for spans in details:
                lines.add(" " * (len(margin) + 2), list(_marked(spans, marker, lines)))
        lines.write()
    return count


@display.register
def _log(found: EntryList) -> int:
    if isinstance(found, Found) and found.subjects:
        terminal.show(subject_list(found.subjects), "")
    count, lack = _list(found, found.marks if isinstance(found, Found) else None), "matches"
    if isinstance(found, Found):
        lack = "holds every one of those words. Try fewer" if found.words[1:] else "has a word that begins so"
    if not count:
        terminal.write(f"No entry {lack}.\n")
    return count


@display.register
def _replay(told: Retelling) -> None:
    for view in told.entries:
        terminal.show(*in_full(view), "")
        if told.step and terminal.is_interactive():
            reply = "q"
            with suppress(EOFError):
                reply = terminal.ask("Enter for the next, q to stop:")
            if reply.lower() == "q":
                return


@display.register
def _one_entry(found: OneEntry) -> Parts:
    view = found.view
    facts = [
        ("Command", view.command),
        ("Session", view.session),
        ("Recorded", view.entry.recorded),
        ("Hash", found.row and found.row.hash),
    ]
    grid = Grid((text((name, "dim")), value) for name, value in facts if value is not None)
    yield from (*in_full(view), "", indented(grid))
    for earlier in reversed(found.earlier_versions):
        yield from ("", *in_full(earlier))
