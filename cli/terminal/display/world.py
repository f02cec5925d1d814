"""Subjects, ties and loot."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby

from cli.terminal.display import display
from cli.terminal.display.notes import marked, noted
from cli.terminal.display.parts import Grid, Parts, indented, section, text
from ledger.base.wording import listed
from ledger.model.views import with_mark
from ledger.read.dossier import Dossier
from ledger.read.sessions import NoteView
from ledger.read.world import STUB, Inventory, ItemView, Subjects, SubjectView


def _counted(item: ItemView) -> str:
    return with_mark(f"{item.count:,} × " * (item.count > 1) + item.name, item.known_to)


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
    holders = (
        with_mark(each.holder + f" ({each.count:,})" * (each.count > 1), each.known_to)
        for each in dossier.holders
    )
    is_on_sheet = person and not dossier.viewpoint.state.characters[dossier.id or 0].unseen
    facts = {
        "Also called": listed(subject.aliases),
        "Where": ", in ".join(subject.where),
        "Held by": listed(holders),
        "Holds": "" if is_on_sheet else listed(map(_counted, dossier.holds)),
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
    rows = []
    for holder, items in groupby(found.items, lambda each: each.holder):
        rows += [(holder * (not place), _counted(each), each.since) for place, each in enumerate(items)]
    none = text("Nothing is held. Add loot with: item add NAME")
    yield Grid(rows, ["holder", "item", "since"]) if rows else none


def subject_list(subjects: Iterable[SubjectView]) -> Grid:
    def row(subject: SubjectView) -> tuple[object, ...]:
        where = "".join(f", in {place}" for place in subject.where)
        aliases = f"also {listed(subject.aliases)}" * bool(subject.aliases)
        return with_mark(subject.name, subject.known_to), subject.kind + where, text((aliases, "dim"))

    return Grid(map(row, subjects))


@display.register
def _subjects(found: Subjects) -> Parts:
    yield subject_list(found.subjects) if found.subjects else text("There are none yet.")
