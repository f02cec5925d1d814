"""What both kinds of Markdown export say, in Obsidian's Markdown."""

import re
from collections.abc import Callable, Container, Iterable, Iterator
from dataclasses import replace
from functools import cached_property

from ledger.app.exports.chronicle import Chronicle, copy_for
from ledger.base.names import stands_in
from ledger.base.prose import LINK, Link, split_secrets
from ledger.model.sheets import SheetLine
from ledger.model.state import Character
from ledger.model.subjects import answering_to
from ledger.model.views import CARRIED, secrecy_mark, sections
from ledger.read.dossier import Dossier
from ledger.read.due import DueView, due_view
from ledger.read.sessions import NoteView
from ledger.read.world import ItemView, TieView

# Markdown's marks, Obsidian's (tags, maths, comments, highlights, block ids) and Dataview's fields.
_MARKS = re.compile(r"[\\`*_\[\]<>#|~$^&%]|(?<==)=|=(?==)|(?<=:):|^[-+=]")
_NUMBERED = re.compile(r"^(\d+)([.)])(?= |$)")
_WHOLE = 600  # characters
_DISARMING = [
    (re.compile(pattern, re.IGNORECASE | re.MULTILINE), harmless)
    for pattern, harmless in (
        (r"!+(?=\[)(?!\[\[[^\[\]\n]*\]\](?!\())", ""),  # a picture from the web tells who has read it
        (r"^([ \t>*+\d.)-]*(?:```+(?!.*`)|~~~+)).*", r"\1"),  # plug-ins run code by its language
        (r"([`~][\s>]*)(?=\$?=)", "\\1\u200b"),  # and Dataview runs code that begins with =
        (r"<(?=[a-z/!?%])", "&lt;"),
        (r"\](?=\((?!https?://)|:)", r"]\\"),
        (r"(?<!http)(?<!https):(?=//)", r":\\"),
        (r"%(?=%)", r"%\\"),
    )
]


def escaped(text: object) -> str:
    """Text on one line, with nothing in it that Obsidian would act on."""
    return _NUMBERED.sub(r"\1\\\2", _MARKS.sub(r"\\\g<0>", " ".join(str(text).split())))


def disarmed(prose: str) -> str:
    """Markdown with no HTML in it, and nothing that runs or loads."""
    prose = "\n".join(prose.splitlines())
    for pattern, harmless in _DISARMING:
        prose = pattern.sub(harmless, prose)
    return prose


def own_copies(chronicle: Chronicle) -> set[str]:
    """What an export for this viewer is called, or was before they were renamed."""
    names = chronicle.reader.names if chronicle.reader else ()
    return {chronicle.whose_copy, *(copy_for(name) for name, _ in names)}


def item(text: str) -> str:
    """Of a list. What its lines leave open, such as a fence, ends with it."""
    return "- " + re.sub(r"\n(?=.)", "\n  ", text)


def section(heading: str, items: Iterable[str]) -> str:
    body = "\n".join(map(item, items))
    return body and f"## {escaped(heading)}\n\n{body}"


def in_brief(dossier: Dossier, story: Iterable[NoteView]) -> Iterator[NoteView]:
    """Of a long note that only names a subject, the lines that do."""
    for note in story:
        if len(note.text) > _WHOLE and not dossier.is_own(note):
            lines = (
                line for line in note.text.split("\n") if any(stands_in(name, line) for name in dossier.names)
            )
            note = replace(note, text="\n".join(line.strip() for line in lines) or "…")
        yield note


def _value(row: SheetLine) -> str:
    parts = [escaped(row.text)]
    if row.track:
        marked, empty, over = row.boxes
        parts[:0] = ["●" * marked + "○" * empty + "◆" * over, row.tally]
    return " ".join(filter(None, parts))


class Parts:
    def __init__(self, chronicle: Chronicle, target: Callable[[int], str | None]) -> None:
        """`target` gives what a link to a subject's note says, if it has one."""
        self.chronicle, self.state, self._target = chronicle, chronicle.state, target

    @cached_property
    def _named(self) -> dict[str, int]:
        return {self.state.name(each): each for each in (*self.state.world.subjects, *self.state.characters)}

    def link(self, name: str | None) -> str:
        target = self._target(self._named[name]) if name in self._named else None
        return f"[[{target}|{target.rpartition('/')[2]}]]" if target else escaped(name or "Campaign")

    def prose(self, text: str) -> str:
        """The GM's own words, with their links led to the notes of this export."""
        player = self.chronicle.player
        text = split_secrets(text)[0] if player else text

        def led(found: re.Match[str]) -> str:
            name, words = Link.of(found)
            subjects = answering_to(name, self.state) if name else ()
            if not (target := self._target(subjects[0]) if len(subjects) == 1 else None):
                return words if player else found[0]
            in_table = "\\|" in found[0] or text.startswith("|", text.rfind("\n", 0, found.start()) + 1)
            return "[[" + target + "\\" * in_table + f"|{words}]]"

        return disarmed(LINK.sub(led, text))

    def note(self, note: NoteView, source: str) -> str:
        if "\n" not in (text := self.prose(note.text)):
            return f"{text}{_mark(note.known_to)} ({source})"
        mark = "" if note.known_to is None else f"{escaped(secrecy_mark(note.known_to))}, "
        return f"({mark}{source})\n\n{text}"

    def sheets(self, character: Character | None) -> Iterator[str]:
        for title, rows in sections(self.state, character):
            if title != CARRIED:  # holdings have a section of their own, with links
                yield section(title, (f"**{escaped(row.label)}** {_value(row)}".rstrip() for row in rows))

    def due(self, found: Iterable[DueView]) -> Iterator[str]:
        for due in found:
            who = f"{self.link(due.character)}: " if due.character else ""
            yield f"**{escaped(due.dated) if due.date else 'Now'}** {who}{escaped(due.marked)}"

    def _held(self, held: ItemView, *, holder: bool) -> str:
        whose = f", with {self.link(held.holder)}" * holder
        return f"{held.count:,} × " * (held.count > 1) + self.link(held.name) + whose + _mark(held.known_to)

    def _tie(self, tie: TieView, seen_from: str) -> str:
        lead = f"{self.link(tie.a)}: " * (tie.a != seen_from)
        other = escaped(tie.b) if tie.b == seen_from else self.link(tie.b)
        dates = f" ({escaped(tie.dates)})" * (not tie.current)
        return f"{lead}{escaped(tie.verb)} {other}{dates}{_mark(tie.known_to)}"

    def of_party(self) -> Iterator[str]:
        chronicle = self.chronicle
        if chronicle.where:
            yield f"The party is in {', '.join(map(self.link, chronicle.where))}."
        yield from self.sheets(None)
        yield section("Due and running", self.due(due_view(due, self.state) for due in chronicle.due))
        yield section("Inventory", (self._held(each, holder=True) for each in chronicle.items()))

    def of_subject(self, dossier: Dossier, untold: Container[int] = ()) -> Iterator[str]:
        """How it stands now, without the ties of the entries that are `untold`."""
        character = self.state.characters.get(dossier.id or 0)
        if character and not character.unseen:
            running = (due_view(due, self.state) for due in self.chronicle.due if due.who == character.id)
            yield from self.sheets(character)
            yield section("Due and running", self.due(replace(due, character=None) for due in running))
        yield section("Holds", (self._held(each, holder=False) for each in dossier.holds))
        yield section("Held", (self._held(each, holder=True) for each in dossier.holders))
        ties = (tie for tie in dossier.ties if not (tie.count and tie.current) and tie.entry not in untold)
        yield section("Ties", (self._tie(tie, dossier.subject.name) for tie in ties))


def _mark(known_to: list[str] | None) -> str:
    return "" if known_to is None else f" ({escaped(secrecy_mark(known_to))})"
