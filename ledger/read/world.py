"""The world as a viewer knows it: its subjects, their ties, and who holds what."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import ClassVar

from ledger.base.names import fold, pick
from ledger.base.results import Listing, Result
from ledger.model.commands import CharacterName, option
from ledger.model.loot import Holding, held_by, inventory
from ledger.model.state import State
from ledger.model.subjects import called, kind_of
from ledger.model.timeline import MAIN
from ledger.model.views import with_mark
from ledger.model.visibility import known_to
from ledger.model.world import FACTION, HELD, IN, PARTY, PLACE, Tie
from ledger.read.mentions import stubs
from ledger.read.viewpoint import Reading, Viewpoint

STUB = "stub"


def name_of(subject: int, state: State) -> str:
    return state.name(subject) if subject else "party"


@dataclass(frozen=True)
class SubjectView(Result):
    name: str
    kind: str
    aliases: list[str]  # and former names
    entry: int | None  # that added it, and that reveal takes
    where: list[str]  # the place that it is in, then those round that
    known_to: list[str] | None  # of a secret

    @classmethod
    def of(cls, subject: int, state: State) -> "SubjectView":
        name, names = name_of(subject, state), state.world.names(subject)
        aliases = {fold(each): each for each, _ in names if fold(each) != fold(name)}
        entry, where = names[0][1] if names else None, list(map(state.name, whereabouts(subject, state)))
        return cls(
            name, kind_of(subject, state), [*aliases.values()], entry, where, known_to(entry or 0, state)
        )

    @classmethod
    def only_named(cls, name: str, kind: str) -> "SubjectView":
        """A stub, or a game's gear."""
        return cls(name, kind, [], None, [], None)


def whereabouts(subject: int, state: State) -> list[int]:
    """A PC is with their group, unless they have been put somewhere since it last moved."""
    world, timeline = state.world, state.timeline
    group = timeline.group if subject == PARTY else timeline.members.get(subject)
    ties = world.stay(group, state.now) if group else []
    ties += world.current(state.now, IN, a=subject) if subject else []
    ties = [tie for tie in ties if state.has(tie.b)]
    return world.within(max(ties, key=lambda tie: (tie.since, tie.entry)).b, state.now) if ties else []


@dataclass(frozen=True)
class TieView(Result):
    """Reads as a sentence: a, verb, b."""

    a: str
    verb: str
    b: str
    count: int | None  # of an item that is held
    since: str
    until: str | None
    current: bool
    entry: int
    known_to: list[str] | None  # of a secret

    @property
    def dates(self) -> str:
        if self.until is None:
            return f"since {self.since}"
        return self.since if self.since == self.until else f"{self.since} to {self.until}"

    def words(self, seen_from: str = "") -> str:
        """Without the name of the subject on whose page it stands, if it begins with that."""
        count = f"{self.count:,} " if self.count and self.count > 1 else ""
        return with_mark(
            f"{self.a}: " * (self.a != seen_from) + f"{count}{self.verb} {self.b}", self.known_to
        )


def tie_views(ties: Iterable[Tie], state: State) -> list[TieView]:
    date = state.calendar.date
    return [
        TieView(
            name_of(tie.a, state) + f" ({tie.group})" * (tie.group not in ("", MAIN)),
            tie.verb,
            name_of(tie.b, state),
            tie.amount or None,
            date(tie.since),
            None if tie.until is None else date(tie.until),
            tie.holds(state.now),
            tie.entry,
            known_to(tie.entry, state),
        )
        for tie in ties
        if state.has(tie.a) and state.has(tie.b)
    ]


@dataclass(frozen=True)
class ItemView(Result):
    name: str
    holder: str
    count: int
    since: str
    game: str | None  # whose rules it has
    known_to: list[str] | None  # if it is a secret that the holder has it


def item_views(held: Iterable[Holding], state: State) -> list[ItemView]:
    return [
        ItemView(
            each.name,
            name_of(each.holder, state),
            each.amount,
            state.calendar.date(each.since),
            each.game or None,
            known_to(each.entry, state),
        )
        for each in held
    ]


def everything_held(state: State) -> list[Holding]:
    of_items = (tie.b for tie in state.world.ties if tie.verb == HELD)
    holders = (PARTY, *state.characters, *state.stashes, *of_items)
    return [each for holder in dict.fromkeys(holders) for each in held_by(holder, state)]


def present_at(place: int, state: State) -> list[int]:
    """The NPCs and factions that are in a place, or in any within it."""
    places, found = [place], []
    for each in places:
        for inner in (
            tie.a for tie in state.world.current(state.now, IN, b=each) if tie.a and state.has(tie.a)
        ):
            if kind_of(inner, state) == PLACE:
                places += [inner] * (inner not in places)
            elif inner < 0 or (state.characters[inner].npc and not state.characters[inner].retired):
                found.append(inner)
    return found


@dataclass(frozen=True)
class Inventory(Listing):
    items: list[ItemView]


class ListItems(Reading, name="item list"):
    """List the party's inventory: what it holds in common, and what each player character has."""

    example = 'item list --as-of "3 Kelen" --seen-by Bran'

    of: CharacterName | None = option(
        "Only this character's, place's or faction's, or the party's own.", None, metavar="HOLDER"
    )
    everything: bool = option("Whoever holds it.", False, flag="all")

    def read(self, viewpoint: Viewpoint) -> Result:
        state = viewpoint.state
        if self.of:
            return Inventory(item_views(held_by(called(self.of, state), state), state))
        return Inventory(item_views(everything_held(state) if self.everything else inventory(state), state))


@dataclass(frozen=True)
class Subjects(Listing):
    subjects: list[SubjectView]


class _Listing(Reading):
    only: ClassVar[str]

    def read(self, viewpoint: Viewpoint) -> Result:
        state = viewpoint.state
        found = (each for each, subject in state.world.subjects.items() if subject.kind == self.only)
        return Subjects([SubjectView.of(each, state) for each in found])


class ListPlaces(_Listing, name="place list"):
    """List the places."""

    example = "place list"
    only = PLACE


class ListFactions(_Listing, name="faction list"):
    """List the factions."""

    example = "faction list"
    only = FACTION


class ListLore(Reading, name="lore list"):
    """List every place, faction and thing, and the stubs: names that notes link and nothing has."""

    example = "lore list --kind stub"

    kind: str | None = option("Only this kind.", None, metavar="WORD")

    def read(self, viewpoint: Viewpoint) -> Result:
        state = viewpoint.state
        found = [SubjectView.of(each, state) for each in state.world.subjects]
        found += [SubjectView.only_named(name, STUB) for name in stubs(viewpoint)]
        kind = self.kind and pick(self.kind, dict.fromkeys([*(each.kind for each in found), STUB]), "kind")
        return Subjects([each for each in found if kind in (None, each.kind)])
