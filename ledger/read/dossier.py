"""What a viewer knows of anything that has a name."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import islice

from ledger.base.calendars import DAY
from ledger.base.errors import Missing
from ledger.base.markdown import BRIEF
from ledger.base.names import fold, match
from ledger.base.results import Result, present
from ledger.model.loot import Holding, all_gear, held_by, holders_of
from ledger.model.params import subjects_of
from ledger.model.subjects import answering_to, called
from ledger.model.world import IN, ITEM, PARTY, PLACE, Tie
from ledger.read.entries import Teller, entry_views
from ledger.read.mentions import gear_entries, is_of_the_world, mentions, stubs
from ledger.read.passages import passage, words_of
from ledger.read.sessions import NoteView, notes_of
from ledger.read.viewpoint import Viewpoint
from ledger.read.world import STUB, ItemView, SubjectView, TieView, item_views, tie_views
from ledger.store.index.blocks import PlacedEntry

_NO_MEETING = ("tie", "untie", "lore alias", "thread open")  # these only speak of someone


@dataclass
class Dossier(Result):
    """Each part is worked out when it is asked for. A stub or a game's gear has no `id`."""

    viewpoint: Viewpoint
    id: int | None
    subject: SubjectView
    known_mentions: Sequence[PlacedEntry] | None = None  # in story order, where the caller has them

    @classmethod
    def of(
        cls, viewpoint: Viewpoint, subject: int, mentions: Sequence[PlacedEntry] | None = None
    ) -> "Dossier":
        return cls(viewpoint, subject, SubjectView.of(subject, viewpoint.state), mentions)

    @classmethod
    def called(cls, viewpoint: Viewpoint, name: str) -> "Dossier":
        state = viewpoint.state
        if not answering_to(name, state):
            if gear := match(name, (each.name for each in all_gear(state))):
                return cls(viewpoint, None, SubjectView.only_named(gear, ITEM))
            if stub := match(name, stubs(viewpoint)):
                return cls(viewpoint, None, SubjectView.only_named(stub, STUB))
        try:
            return cls.of(viewpoint, called(name, state))
        except Missing as error:
            if viewpoint.is_past and (now := answering_to(name, viewpoint.present.state)):
                if state.has(now[0]):
                    return cls.of(viewpoint, now[0])
                raise Missing(
                    f"{name} had not joined the campaign by then. That came with #{abs(now[0])}."
                ) from None
            error.remedies *= not viewpoint.player
            raise

    @cached_property
    def names(self) -> list[str]:
        return list(dict(self.viewpoint.state.world.names(self.id))) if self.id else [self.subject.name]

    def _mentions(self) -> Iterable[PlacedEntry]:
        """The latest first."""
        if self.known_mentions is not None:
            return reversed(self.known_mentions)
        found = mentions(self.viewpoint, self.id, self.names if self.id != PARTY else ())
        if self.id is None and self.subject.kind == ITEM:
            both = {
                each.position: each for each in (*found, *gear_entries(self.viewpoint, self.subject.name))
            }
            return [both[position] for position in sorted(both, reverse=True)]
        return found

    @property
    def entries(self) -> list[int]:
        """Those that name it, in story order."""
        return [each.number for each in self._mentions()][::-1]

    def story(self, most: int | None = None) -> list[NoteView]:
        """The latest lines, in order."""
        viewpoint, person = self.viewpoint, (self.id or 0) > 0
        teller, lines = Teller(viewpoint.state, viewpoint.player), list[NoteView]()
        placed = list(islice(self._mentions(), most))[::-1]
        headed = [
            each for each in placed if not each.text and (not person or each.caption or is_of_the_world(each))
        ]
        titles = {view.number: view.title for view in entry_views(viewpoint, headed, scattered=True)}
        for each in placed:
            if each.number in titles:
                date = teller.day(each.moment // DAY)
                lines.append(NoteView(each.number, date, titles[each.number], teller.audience(each)))
            lines += notes_of(each, teller)
        return lines

    def in_brief(self, story: Iterable[NoteView]) -> list[NoteView]:
        """Of a long note that only names it, the passages that do."""
        words = [max(words_of(name), key=len, default="") for name in self.names]
        return [
            note
            if len(note.text) < 2 * BRIEF or self.is_own(note)
            else replace(note, text=passage(words, note.text))
            for note in story
        ]

    def is_own(self, note: NoteView) -> bool:
        """Whether a note was written about it, and does not merely name it."""
        (entry,) = self.viewpoint.history.order.numbered([note.entry])
        return self.id is not None and (abs(self.id) == entry.number or self.id in subjects_of(entry.command))

    @cached_property
    def ties(self) -> list[TieView]:
        """Those that hold, then those that have ended. What it holds is listed apart."""
        state = self.viewpoint.state
        ties = state.world.around(self.id) if self.id is not None else []
        others = (tie for tie in ties if not (tie.amount and tie.b == self.id and not tie.ended))
        return sorted(tie_views(others, state), key=lambda tie: not tie.current)

    @cached_property
    def holds(self) -> list[ItemView]:
        state = self.viewpoint.state
        return [] if self.id is None else item_views(held_by(self.id, state), state)

    @cached_property
    def holders(self) -> list[ItemView]:
        state, held = self.viewpoint.state, list[Holding]()
        if self.subject.kind == ITEM and self.id:
            held = holders_of(self.id, state)
        elif self.subject.kind == ITEM:
            held = [each for each in all_gear(state) if fold(each.name) == fold(self.subject.name)]
        return item_views(held, state)

    @cached_property
    def met(self) -> list[str]:
        """Of a place: the NPCs who were in it while the party was, or whom an entry named then."""
        state, found = self.viewpoint.state, list[int]()
        for stay, during in self._stays():
            there = (tie for tie in state.world.around(stay.b) if tie.verb == IN and tie.b == stay.b)
            end = state.now if stay.until is None else stay.until
            begun = (tie for tie in there if tie.since <= end)
            meanwhile = (tie for tie in begun if tie.until is None or tie.until > stay.since)
            found += [tie.a for tie in meanwhile if state.knowledge.knows_of(state.viewer or 0, tie.entry)]
            played = (each for each in during if each.session is not None and each.kind not in _NO_MEETING)
            found += [who for each in played if not (each.secret or each.backstage) for who in each.involved]
        npcs = (state.characters.get(who) for who in dict.fromkeys(found))
        return [each.name for each in npcs if each and each.npc]

    def _stays(self) -> Iterator[tuple[Tie, Iterator[PlacedEntry]]]:
        """The party's, in a place or any within it, each with its entries."""
        viewpoint, state = self.viewpoint, self.viewpoint.state
        for tie in state.world.around(PARTY) if self.subject.kind == PLACE else ():
            if tie.group and self.id in state.world.within(tie.b, state.now):
                start, stop = (
                    viewpoint.history.position_of(each) if each else viewpoint.positions.stop
                    for each in (tie.entry, tie.ended)
                )
                seen = viewpoint.seen(range(start, stop))
                yield tie, (each for each in seen if not each.chapter or each.group == tie.group)

    def data(self) -> dict[str, object]:
        subject, person = self.subject, (self.id or 0) > 0
        said: dict[str, object] = {"name": subject.name, "kind": subject.kind, "aliases": subject.aliases}
        said |= {"ties": self.ties, "mentions": self.entries}
        said |= present(where=subject.where, holds=self.holds, holders=self.holders, met=self.met)
        if person:
            return said
        secrecy = {"secret": subject.known_to is not None, "known_to": subject.known_to}
        return said | present(story=self.story()) | {"entry": subject.entry} | secrecy
