"""The sessions that notes tell of. They were played without the ledger, so no game's upkeep is done for them."""

from datetime import date

from ledger.app.imports.obsidian.notes import Note
from ledger.app.imports.obsidian.recorded import COMPANY, TITLE, Part, Record, digest
from ledger.app.imports.obsidian.writing import Writer, told
from ledger.base.errors import BadInput
from ledger.model.subjects import answering_to
from ledger.store.index.history import History
from ledger.story.entry import Entry
from ledger.syntax.line import Line
from ledger.syntax.writing import line_of

MOST_MISSING = 200  # sessions without notes in a row, past which the number is something else


def _played(note: Note) -> str | None:
    try:
        return note.played if note.played and date.fromisoformat(note.played) <= date.today() else None
    except ValueError:
        return None


class Sessions:
    def __init__(self, writer: Writer, history: History) -> None:
        self._writer, self._work, self._public = writer, writer.work, writer.public
        self.blank = 0  # sessions that are recorded only to keep the numbers
        self._history = history

    def _edges_of(self, session: int) -> list[Entry]:
        placed = self._history.placed_over(self._history.session_span(session))
        return self._history.order.numbered(
            [each.number for each in placed if each.kind.startswith("session ")]
        )

    def _title(self, note: Note) -> tuple[Part, dict[str, object]]:
        values = {"caption": note.title, "played": _played(note)}
        hidden = bool(note.title) and note not in self._public
        return Part(TITLE, digest(*values.values())), values | {"secret_title": hidden}

    def _absent(self, note: Note, before: int) -> list[str]:
        """A list that names no character names the players themselves, and tells nothing."""
        state = self._work.state
        came = {each for name in note.company for each in answering_to(name, state) if each > 0}
        party = (each for each in state.active() if not each.npc and each.id < before) if came else ()
        return [each.name for each in party if each.id not in came]

    def start(self, note: Note, record: Record) -> None:
        state, number = self._work.state, note.session or 0
        if state.in_session:
            raise BadInput(f"Session {state.session} is under way. End it, and import again.")
        for _ in range(number - state.session - 1):
            self.blank += 1
            for edge in ("session start", "session end"):
                self._writer.append(record, told(edge, None, upkeep="no"), record.source(None))
        part, values = self._title(note)
        line = told("session start", None, upkeep="no", **values)
        self._writer.append(record, line, record.source(part, public=note in self._public))

    def end(self, note: Note, record: Record) -> None:
        absent = self._absent(note, self._work.transaction.pending.head().number)
        line = told("session end", bool(absent) or None, upkeep="no", absent=absent)
        self._writer.append(record, line, record.source(Part(COMPANY, digest(*note.company))))

    def renew(self, note: Note, record: Record) -> None:
        """Of a session that the ledger has. One that was played in it keeps its own title, date and absences."""
        (title, values), public = self._title(note), note in self._public
        company = Part(COMPANY, digest(*note.company))
        titled, met = (next(iter(record.of_role(role)), None) for role in (TITLE, COMPANY))
        retitles = (
            title != titled or self._writer.said_of(note) not in (None, record.parts[title].public)
        ) and bool(titled or any(values.values()))
        recounts = company != met and bool(met or note.company)
        if not (retitles or recounts) or not (edges := self._edges_of(note.session or 0)):
            return
        start, end = edges[0], edges[-1]
        own = not start.request.fields.get("upkeep", True)
        free = not (any(each.asides for each in edges) or start.number in self._history.order.accepted)
        if retitles and (titled or (free and (own or note.title))):
            played = start.request.fields.get("played")
            kept = {"played": played} if played and not (own and values["played"]) else {}
            self._amend(record, start, None, values | kept, record.source(title, titled, public))
        if recounts and own and end is not start and not end.request.fields.get("upkeep", True):
            absent = self._absent(note, end.number)
            self._amend(record, end, bool(absent) or None, {"absent": absent}, record.source(company, met))

    def _amend(
        self, record: Record, edge: Entry, public: bool | None, values: dict[str, object], source: str
    ) -> None:
        was = line_of(edge.command, self._work.state)
        kept = {name: texts for name, texts in was.texts.items() if name not in values}
        amending = told("amend", public, number=edge.number)
        amending.becomes = Line(was.model, kept | Line.of(was.model, values).texts)
        self._writer.correct(record, amending, source)
