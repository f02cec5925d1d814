"""Subjects, ties and loot."""

from collections.abc import Iterable, Iterator, Sequence

from cli.terminal.display import display
from cli.terminal.display.notes import marked, noted
from cli.terminal.display.parts import Grid, Parts, indented, section, text
from ledger.base.wording import listed
from ledger.model.views import with_mark
from ledger.read.dossier import Dossier
from ledger.read.sessions import NoteView
from ledger.read.world import STUB, Inventory, ItemView, Subjects, SubjectView


def _counted(item: ItemView) -> str:
    return f"{item.count:,} × {item.name}" if item.count > 1 else item.name


def _section(title: str, rows: Iterable[Sequence[object]]) -> Parts:
    if rows := list(rows):
        yield from section(title, indented(Grid(rows)))


def _story(notes: list[NoteView], numbered: bool) -> Iterator[Sequence[object]]:
    for before, note in zip([None, *notes], notes, strict=False):
        number = f"#{note.entry}" * (not before or before.entry != note.entry)
        date = note.date * (not before or before.date != note.date)
        yield *[number] * numbered, date, text(*noted(note.text), marked(note.known_to))


def known_of(dossier: Dossier, story: list[NoteView]) -> Parts:
    subject, person = dossier.subject, (dossier.id or 0) > 0
    facts = {
        "Also called": listed(subject.aliases),
        "Where": ", in ".join(subject.where),
        "Held by": listed(
            with_mark(each.holder + f" ({each.count:,})" * (each.count > 1), each.known_to)
            for each in dossier.holders
        ),
        "Holds": ""
        if person and not dossier.viewpoint.state.characters[dossier.id or 0].unseen
        else listed(with_mark(_counted(each), each.known_to) for each in dossier.holds),
        "Met here": listed(dossier.met),
    }
    if rows := [(text((label, "dim")), words) for label, words in facts.items() if words]:
        yield from [""] * person
        yield Grid(rows)
    if subject.kind == STUB:
        yield text(
            "It is only a name in notes so far. To add it: character add, place add, faction add or item add"
        )
    ties = [tie for tie in dossier.ties if not tie.count or dossier.id == 0]  # its story tells the rest
    for title, current in (("Ties", True), ("Ended ties", False)):
        yield from _section(
            title,
            ((tie.words(subject.name), text((tie.dates, "dim"))) for tie in ties if tie.current == current),
        )
    yield from _section(
        "Story", _story(dossier.in_brief(story) if story else [], not dossier.viewpoint.player)
    )


@display.register
def _inventory(found: Inventory) -> Parts:
    rows = [
        (
            each.holder * (not place or found.items[place - 1].holder != each.holder),
            with_mark(_counted(each), each.known_to),
            each.since,
        )
        for place, each in enumerate(found.items)
    ]
    yield (
        Grid(rows, ["holder", "item", "since"])
        if rows
        else text("Nothing is held. Add loot with: item add NAME")
    )


def subject_list(subjects: Iterable[SubjectView]) -> Grid:
    return Grid(
        (
            with_mark(each.name, each.known_to),
            each.kind + "".join(f", in {place}" for place in each.where),
            text((f"also {listed(each.aliases)}" * bool(each.aliases), "dim")),
        )
        for each in subjects
    )


@display.register
def _subjects(found: Subjects) -> Parts:
    yield subject_list(found.subjects) if found.subjects else text("There are none yet.")
