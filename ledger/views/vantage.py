"""A point from which to read the campaign: now or earlier, as the GM or as a player."""

import re
from collections.abc import Iterator
from functools import cached_property

from ledger import games
from ledger.book import Book
from ledger.calendars.dates import Stated, parse_date
from ledger.errors import BadInput, Missing
from ledger.kernel.command import Query, Report, Typed
from ledger.kernel.state import Character, State
from ledger.names import find
from ledger.story.entry import Entry
from ledger.story.order import Story
from ledger.story.replay import apply, replay
from ledger.syntax.line import Line
from ledger.syntax.params import values_of
from ledger.syntax.values import read_number
from ledger.views.screen import screened
from ledger.views.sheets import View, campaign_view, own_view


class Point:
    """A `DATE`, `session:N` or `entry:N`."""

    def __init__(self, text: str, present: State) -> None:
        found = re.fullmatch(r"(session|entry)\s*[: ]\s*#?(\d{1,12})|#(\d{1,12})", text.strip(), re.I)
        kind, number = ((found[1] or "entry").lower(), int(found[2] or found[3])) if found else ("", 0)
        self.session = number if kind == "session" else None
        self.entry = number if kind == "entry" else None
        self.date: Stated | None = None if found else parse_date(text, present.calendar, present.now)


class Vantage:
    def __init__(
        self, book: Book, as_of: str | None = None, as_recorded: int | None = None, player: bool = False
    ) -> None:
        self.book, self.player = book, player
        self._as_recorded = as_recorded
        self.is_present = as_of is None and as_recorded is None
        self._end = None if as_of is None else Point(as_of, book.state)

    @property
    def is_cut(self) -> bool:
        """Whether the story is read only up to some point."""
        return self._end is not None

    def up_to(self, point: Point) -> "Vantage":
        earlier = Vantage(self.book, None, self._as_recorded, self.player)
        earlier._end, earlier.is_present = point, False
        return earlier

    def check_reached(self) -> None:
        """Refuse a session or entry that the story does not have."""
        for _ in self.entries():
            pass

    @cached_property
    def story(self) -> Story:
        return self.book.story(self._as_recorded)

    def _told(self) -> Iterator[Entry]:
        if not (self.player and self._as_recorded):
            return iter(self.story)
        # What the GM has since made secret stays hidden.
        hidden = {entry.number for entry in self.book.story() if entry.secret}
        return (entry.reworded(None, True) if entry.number in hidden else entry for entry in self.story)

    def entries(self) -> Iterator[Entry]:
        """The story up to this point."""
        end = self._end
        if end is None:
            yield from self._told()
            return
        time, session, found = State().time, 0, False
        for entry in self._told():
            if entry.kind == "init":
                session = entry.order["fields"].get("first_session", 1) - 1
            if end.date and time.after(entry.pin, entry.span) > end.date.last:
                if entry.kind == "init":
                    raise BadInput(
                        f"The campaign began later, on {self.book.state.calendar.when(entry.pin or 0)}."
                    )
                return
            if entry.kind == "session start":
                if found:
                    return
                session += 1
                found = session == end.session
            time.move(entry.pin, entry.span, entry.inside)
            yield entry
            if entry.number == end.entry or (found and entry.kind == "session end"):
                return
        if end.entry is not None:
            raise BadInput(
                f"{self.story.why_absent(end.entry)} To see the journal as it was then, use --as-recorded."
            )
        if end.session is not None and not found:
            raise BadInput(f"There is no session {end.session}. session list shows them.")

    @cached_property
    def true_state(self) -> State:
        if self.is_present:
            return self.book.state
        state = replay(self.entries())
        if self._end and self._end.date:
            # Nothing happened since the last entry, but what has run out by that date is gone.
            apply(state, Entry(state.entry, "", "", "", "", {"pin": self._end.date.moment, "events": []}))
        return state

    @cached_property
    def state(self) -> State:
        """What the reader may see."""
        return screened(self.true_state) if self.player else self.true_state

    def character(self, name: str) -> Character:
        """Found by the name that they had then or have now."""
        known = {
            each.name: each.id
            for state in (self.book.state, self.true_state)
            for each in state.characters.values()
            if not (self.player and each.secret)
        }
        who = find(known, name, "character", "" if known else "Add one with: character add NAME")
        if who not in self.state.characters:
            raise Missing(f"{name} had not joined the campaign by then. They were added by #{who}.")
        return self.state.characters[who]

    def show(self, name: str | None) -> View:
        if name is None:
            return campaign_view(self.state)
        character = self.character(name)
        if character.unseen:
            return {"name": character.name, "npc": character.npc, "retired": character.retired}
        return own_view(self.state, character)

    @classmethod
    def asked_by(cls, line: Line, book: Book) -> "Vantage":
        recorded = line.text("as_recorded")
        number = None if recorded is None else read_number(recorded, "--as-recorded")
        return cls(book, line.text("as_of"), number, line.switch("player"))

    def answer(self, line: Line) -> Report:
        query: Query = line.build(self.state)
        game = query.stored_name.partition(" ")[0]
        if game in games.GAMES and game not in self.state.games:
            raise Missing(f"This campaign does not play {game}. Add it with: game add {game}")
        for character in map(self.state.character, values_of(query, Typed.WHO)):
            if character.unseen:
                raise Missing(f"Players cannot see {character.name}'s sheet. Leave out --player.")
        return query.answer(self.state)
