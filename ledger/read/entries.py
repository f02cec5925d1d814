"""One entry, as it is told to a viewer. Each part is worked out when it is asked for."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache, partial
from itertools import islice, repeat
from typing import Literal

from ledger.base.calendars import DAY
from ledger.base.errors import Missing
from ledger.base.markdown import BRIEF
from ledger.base.results import Result
from ledger.core.secrets import Reveal
from ledger.model.audience import EVERYONE
from ledger.model.events import Answer, Chosen, Drawn, Recalled, Rolled, label_owner, label_text
from ledger.model.state import State
from ledger.model.views import secrecy_mark, with_mark
from ledger.read.changes import ValueChange, changes
from ledger.read.viewpoint import Viewpoint
from ledger.store.index.blocks import PlacedEntry
from ledger.story.deltas import Delta
from ledger.story.entry import OUTCOMES, Entry, Working
from ledger.story.order import StoryOrder
from ledger.story.secrecy import knows_names, secret_of
from ledger.story.titles import named, title_of
from ledger.syntax.answers import answer_values
from ledger.syntax.writing import typed

Status = Literal["standing", "replaced", "voided", "undone", "correction"]
_KINDS = {Rolled: "roll", Drawn: "draw", Chosen: "choice", Recalled: "result"}
_AT_ONCE = 500


@dataclass(frozen=True, slots=True)
class AnswerView(Result):
    label: str
    kind: str
    source: str
    values: Sequence[int | str]
    sides: int | None = None

    def data(self) -> object:
        sides = {"sides": self.sides} if self.sides else {}
        return {"label": self.label, "kind": self.kind, "source": self.source, **sides, "values": self.values}


class Teller:
    """Tells entries with the names of one state, to the GM or to players."""

    def __init__(self, names: State, player: bool = False) -> None:
        self.names, self.player = names, player
        self.day: Callable[[int], str] = cache(lambda day: names.calendar.date(day * DAY))

    def view(
        self, entry: Entry, moment: int, session: int | None, deltas: Sequence[Delta] = ()
    ) -> "EntryView":
        """For the GM, of an entry that the index does not hold."""
        title = title_of(entry, self.names.session if session is None else session, self.names)
        secret = secret_of(entry, self.names) if self.names.characters.keys() >= set(entry.cast) else None
        chapter = clock.chapter if (clock := self.names.timeline.clocks.get(entry.group)) else 0
        note, _, gm_note, thread = entry.remarks
        placed = PlacedEntry(0, entry.number, moment, session, entry.kind, entry.recorded, entry.involved)
        placed = placed._replace(note=note, gm_note=gm_note, thread=thread, note_refs=entry.note_refs)
        placed = placed._replace(secret=secret, group=entry.group, chapter=chapter)
        placed = placed._replace(caption=entry.caption)
        return EntryView(self, entry, placed, self.captioned(title, placed), lambda: deltas)

    def captioned(self, title: str, placed: PlacedEntry) -> str:
        return (
            f"{title}: {with_mark(placed.caption, self.note_audience(placed))}" if placed.caption else title
        )

    def audience(self, placed: PlacedEntry) -> list[str] | None:
        """Who knows of a secret entry, as far as the viewer may be told. None if everyone does."""
        state, secret = self.names, placed.secret
        if not secret or state.knowledge.knows(EVERYONE, placed.number, secret):
            return None
        unsaid = {
            placed.number,
            *(who for who in secret[1] if who in state.characters and state.characters[who].npc),
        }
        named = {*state.knowledge.confided, *(secret[0] or ())}
        let_in = (each.id for each in state.characters.values() if each.secret or each.id in named)
        knowers = (who for who in let_in if state.knowledge.knows(who, placed.number, secret))
        return [state.name(who) for who in knowers if who not in unsaid and state.viewer in (None, who)]

    def note_audience(self, placed: PlacedEntry) -> list[str] | None:
        """The same for its note, which may name a secret that the entry does not."""
        known_to, state = self.audience(placed), self.names
        if self.player or knows_names(EVERYONE, placed.note_refs, state):
            return known_to
        knowers = (
            each for each in state.characters.values() if knows_names(each.id, placed.note_refs, state)
        )
        return [
            each.name for each in knowers if not each.secret and (known_to is None or each.name in known_to)
        ]


@dataclass(slots=True)
class EntryView(Result):
    """Players get no working and no command line: either may quote an NPC's sheet or a secret."""

    teller: Teller
    entry: Entry
    placed: PlacedEntry
    title: str
    deltas: Callable[[], Iterable[Delta]]
    status: Status | None = None  # given only where what was struck out is shown too
    corrected_by: int | None = None
    _working: Working | None = None
    _changes: list[ValueChange] | None = None

    @property
    def number(self) -> int:
        return self.entry.number

    @property
    def moment(self) -> int:
        return self.placed.moment

    @property
    def session(self) -> int | None:
        return self.placed.session

    @property
    def known_to(self) -> list[str] | None:
        return self.teller.audience(self.placed)

    @property
    def mark(self) -> str:
        """Says that it is secret, and who knows."""
        return "" if (known_to := self.known_to) is None else secrecy_mark(known_to)

    @property
    def group(self) -> str | None:
        """Given only where the party was split."""
        return self.placed.group if self.placed.chapter else None

    @property
    def gm_note(self) -> str | None:
        return None if self.teller.player else self.placed.gm_note

    @property
    def thread(self) -> str | None:
        return self.placed.thread if self.placed.thread in self.teller.names.threads else None

    @property
    def date(self) -> str:
        return self.teller.day(self.moment // DAY)

    @property
    def dated(self) -> str:
        """The date, with its time unless that is midnight."""
        return (
            f"{self.date} {self.teller.names.calendar.time(self.moment)}" if self.moment % DAY else self.date
        )

    @property
    def characters(self) -> list[str]:
        known = self.teller.names.characters
        return [known[who].name for who in self.placed.involved if who in known]

    @property
    def working(self) -> Working:
        if self._working is None:
            self._working = working = self.entry.working
            if self.teller.player:
                self._working = Working(
                    facts={key: fact for key, fact in working.facts.items() if key in OUTCOMES}
                )
        return self._working

    @property
    def outcome(self) -> str:
        """What came of its roll, if it had one."""
        facts = self.working.facts
        return next(
            (str(facts[key]) for key in ("level", "outcome", "total") if facts.get(key) is not None), ""
        )

    @property
    def note(self) -> str | None:
        return self.placed.note

    @property
    def marked_note(self) -> str | None:
        """With a warning, if it is more secret than its entry. A long one may be cut short, so its warning leads."""
        known_to, note = self.teller.note_audience(self.placed), self.note
        if not note or known_to is None or known_to == self.known_to:
            return note
        leads = len(note) > BRIEF or "\n" in note
        return f"({secrecy_mark(known_to)})\n\n{note}" if leads else with_mark(note, known_to)

    @property
    def parted(self) -> tuple[str, str]:
        """Its title, as the ledger's words and then the GM's, which are Markdown."""
        if not (self.placed.text or self.placed.kind in ("note", Reveal.stored_name)):
            return self.title, ""
        lead, colon, prose = self.title.partition(": ")
        return lead + colon, prose

    @property
    def force(self) -> str | None:
        return None if self.teller.player else self.entry.remarks.force

    @property
    def changes(self) -> list[ValueChange]:
        if self._changes is None:
            self._changes = changes(self.deltas(), self.teller.names)
        return self._changes

    @property
    def dice(self) -> list[AnswerView]:
        """Without those that tell of a character or a thing that the viewer does not know of."""
        entry, placed = self.entry, self.placed
        if not self.teller.player:
            return list(map(self._answer, entry.answers))
        veiled = [index for index, _ in placed.veils]
        entry = replace(
            entry, events=[each for index, each in enumerate(entry.events) if index not in veiled]
        )
        known = [None, *(who for who in placed.involved if who in self.teller.names.characters)]
        return [self._answer(each) for each in entry.answers if label_owner(each.label) in known]

    def _answer(self, answer: Answer) -> AnswerView:
        try:
            label = label_text(answer.label, self.teller.names)
        except Missing:
            label = answer.label
        if isinstance(answer, Rolled):
            return AnswerView(label, "roll", answer.source, answer.faces, answer.sides)
        return AnswerView(
            label, _KINDS[type(answer)], getattr(answer, "source", "result"), answer_values(answer)
        )

    @property
    def command(self) -> str | None:
        if self.teller.player:
            return None
        try:
            return typed(self.entry.command, self.teller.names)
        except Missing:
            return self.entry.kind

    def data(self) -> Mapping[str, object]:
        entry, working = self.entry, self.working
        view = {
            "entry": entry.number,
            "date": self.date,
            "time": self.teller.names.calendar.time(self.moment),
            "session": self.session,
            "kind": entry.kind,
            "title": self.title,
            "command": self.command,
            "characters": self.characters,
            "working": working.lines,
            "warnings": working.warnings,
            "dice": self.dice,
            "changes": self.changes,
            "note": self.note,
            "gm_note": self.gm_note,
            "thread": self.thread,
            "secret": self.known_to is not None,
            "known_to": self.known_to,
            "group": self.placed.group,
            "force": self.force,
            "overruled": working.overruled,
            "recorded": entry.recorded,
        }
        status = {"status": self.status, "corrected_by": self.corrected_by} if self.status else {}
        return view | {key: fact for key, fact in working.facts.items() if key not in view} | status


def entry_views(
    viewpoint: Viewpoint,
    wanted: Iterable[PlacedEntry],
    deltas: Callable[[PlacedEntry], Iterable[Delta]] | None = None,
    *,
    scattered: bool = False,
) -> Iterator[EntryView]:
    history, teller = viewpoint.history, Teller(viewpoint.state, viewpoint.player)
    remaining = map(viewpoint.as_seen, wanted)
    deltas = deltas or (lambda placed: viewpoint.books.deltas_at(placed.position))
    while page := list(islice(remaining, _AT_ONCE)):
        for placed, entry in zip(page, history.order.numbered([each.number for each in page]), strict=True):
            at = placed.position
            heading = history.lone_heading(at, entry) if scattered else history.heading_at(at)
            title = teller.captioned(named(heading.title, teller.names), placed)
            if viewpoint.player and placed.kind == Reveal.stored_name:
                title = _revealed(viewpoint, entry.request.fields["entry"])
            yield EntryView(teller, entry, placed, title, partial(deltas, placed))


def _revealed(viewpoint: Viewpoint, number: int) -> str:
    """Players are told what came out, since its number means nothing to them."""
    if not (placed := viewpoint.entry(number)):
        return "Something is revealed"
    title = named(viewpoint.history.heading_at(placed.position).title, viewpoint.state)
    return f"Revealed: {title.removeprefix('Note: ')}"


def journal_entries(viewpoint: Viewpoint) -> Iterator[tuple[Entry, bool]]:
    """The story read from the journal itself, every hash checked, and whether the viewer sees each entry."""
    history = viewpoint.history
    store, upto = history.store, history.outline.head.number
    order = StoryOrder(store, upto, store.corrections(0, upto), history.outline.veiled)
    if viewpoint.as_of is None and not viewpoint.player:
        return zip(order, repeat(True))
    seen = map(viewpoint.sees, history.placed_over(viewpoint.positions))
    return ((entry, sees) for sees, entry in zip(seen, order, strict=False))
