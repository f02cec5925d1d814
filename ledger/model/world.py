"""The campaign's nouns, and the ties between them.

A character's id is the number of the entry that added them, and any other subject's is that number negated. So a
command's stored ids say, with no state at hand, which of them are its cast.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any, NamedTuple

from pydantic_core import from_json, to_json

from ledger.base.names import fold, keys_in, keys_of, stands_in

PARTY = 0
PLACE, FACTION, ITEM = "place", "faction", "item"
IN, MEMBER, HELD = "in", "member of", "held by"

Name = tuple[str, int]  # with the entry that gave it


class Subject(NamedTuple):
    """Anything with a name but a character."""

    kind: str
    names: Sequence[Name]  # each that it has had

    @property
    def name(self) -> str:
        return self.names[-1][0]

    @property
    def entry(self) -> int:
        """Those who know this entry know of the subject."""
        return self.names[0][1]


class Tie(NamedTuple):
    """Reads as a sentence: `a` is a member of `b`."""

    a: int
    verb: str
    b: int
    entry: int  # that made it, or last changed its amount
    since: int
    until: int | None = None
    ended: int = 0  # the entry that ended it
    amount: int = 0  # of an item that is held
    group: str = ""  # where `a` is the party

    def holds(self, now: int) -> bool:
        return not self.ended and (self.until is None or now < self.until)


@dataclass
class World:
    """There may be thousands of each, so they are tuples that are replaced and never changed, and a copy is cheap."""

    subjects: dict[int, Subject] = field(default_factory=dict)
    aliases: dict[int, Sequence[Name]] = field(default_factory=dict)  # characters' too
    ties: list[Tie] = field(default_factory=list)
    cast: dict[int, Sequence[Name]] = field(default_factory=dict)  # each name that a character has had
    # Two indexes, made when first needed.
    _around: dict[int, tuple[int, ...]] | None = field(default=None, compare=False)
    _by_key: dict[str, tuple[int, ...]] | None = field(default=None, compare=False)
    _text: str | None = field(default=None, compare=False, repr=False)  # as it is stored, until it changes

    @staticmethod
    def read(text: str) -> "World":
        """Most entries leave the world as it was, so checkpoints in a row share one reading of it."""
        return _parsed(text).copy()

    def data(self) -> str:
        if self._text is None:
            named = (list(each.items()) for each in (self.subjects, self.aliases, self.cast))
            self._text = to_json((*named, self.ties)).decode()
        return self._text

    def copy(self) -> "World":
        parts: list[Any] = [part.copy() if hasattr(part, "copy") else part for part in vars(self).values()]
        return World(*parts)

    @property
    def everything(self) -> list[int]:
        return [*self.cast, *self.subjects]

    def names(self, subject: int) -> list[Name]:
        """Its present and former names, and its aliases."""
        own = self.subjects[subject].names if subject in self.subjects else self.cast.get(subject, ())
        return [*own, *self.aliases.get(subject, ())]

    def put(self, subject: int, kind: str, names: Sequence[Name]) -> None:
        self.subjects[subject], self._text = Subject(kind, names), None
        self._index_names([subject])

    def call(self, subject: int, name: Name, *, is_alias: bool) -> None:
        """Give a character a name, or anything an alias."""
        names = self.aliases if is_alias else self.cast
        names[subject], self._text = [*names.get(subject, ()), name], None
        self._index_names([subject])

    def _index_names(self, subjects: Iterable[int]) -> None:
        if (index := self._by_key) is not None:
            for subject in subjects:
                for key in {key for name, _ in self.names(subject) for key in keys_of(name)}:
                    index[key] = (*index.get(key, ()), subject)

    def _keyed(self, keys: Iterable[str]) -> Iterator[tuple[int, Name]]:
        if self._by_key is None:
            self._by_key = {}
            self._index_names(self.everything)
        found = {subject for key in keys for subject in self._by_key.get(key, ())}
        subjects = sorted(found, key=lambda each: (each < 0, abs(each)))  # characters first
        return ((subject, name) for subject in subjects for name in self.names(subject))

    def answering_to(self, name: str) -> list[int]:
        return list(
            dict.fromkeys(each for each, (own, _) in self._keyed(keys_of(name)) if fold(own) == fold(name))
        )

    def named_in(self, prose: str) -> Iterator[tuple[int, Name]]:
        """The names that stand whole in a text, each with its subject."""
        return ((each, name) for each, name in self._keyed(keys_in(prose)) if stands_in(name[0], prose))

    def _indexes(self, subject: int) -> tuple[int, ...]:
        if self._around is None:
            around: dict[int, list[int]] = {}
            for index, tie in enumerate(self.ties):
                around.setdefault(tie[0], []).append(index)
                around.setdefault(tie[2], []).append(index)
            self._around = {end: tuple(indexes) for end, indexes in around.items()}
        return self._around.get(subject, ())

    def around(self, subject: int) -> list[Tie]:
        """Every tie that it has had, at either end, in the order made."""
        return [self.ties[index] for index in self._indexes(subject)]

    def current(self, now: int, verb: str, *, a: int | None = None, b: int | None = None) -> list[Tie]:
        """The ties of one verb that hold, given either end or both."""
        return [
            tie
            for tie in self.around(a if a is not None else b or PARTY)
            if tie.verb == verb and a in (None, tie.a) and b in (None, tie.b) and tie.holds(now)
        ]

    def tie(self, tie: Tie) -> None:
        if self._around is not None:
            self._around |= {end: (*self._around.get(end, ()), len(self.ties)) for end in (tie.a, tie.b)}
        self.ties.append(tie)
        self._text = None

    def change(self, tie: Tie, **fields: Any) -> None:
        index = next(index for index in reversed(self._indexes(tie.a)) if self.ties[index] is tie)
        self.ties[index], self._text = tie._replace(**fields), None

    def end(self, ties: Iterable[Tie], entry: int, at: int) -> None:
        for tie in ties:
            self.change(tie, until=max(at, tie.since), ended=entry)

    def stay(self, group: str, now: int) -> list[Tie]:
        """The tie that says where a group of the party is, if one does."""
        return [tie for tie in self.current(now, IN, a=PARTY) if tie.group == group]

    def within(self, place: int, now: int) -> list[int]:
        """A place and those round it, from the inside out. A viewer who missed a move may believe in a circle."""
        chain = [place]
        while (outer := self.current(now, IN, a=chain[-1])) and outer[-1].b not in chain:
            chain.append(outer[-1].b)
        return chain

    def members(self, faction: int, now: int) -> list[int]:
        """Its characters, with those of the factions that belong to it."""
        found = [faction]
        for each in found:
            found += [tie.a for tie in self.current(now, MEMBER, b=each) if tie.a not in found]
        return found[1:]


@lru_cache(maxsize=4)
def _parsed(text: str) -> World:
    subjects, aliases, cast, ties = from_json(text)
    world = World(
        {each: Subject(kind, list(map(tuple, names))) for each, (kind, names) in subjects},
        {each: list(map(tuple, names)) for each, names in aliases},
        list(map(Tie._make, ties)),
        {each: list(map(tuple, names)) for each, names in cast},
        _text=text,
    )
    world.around(PARTY)  # every sheet needs that index
    return world
