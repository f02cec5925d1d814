"""Everything that is true at one place in the story."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any, ClassVar, NamedTuple, Self

from pydantic import Field, field_validator

from ledger import games
from ledger.calendars.calendar import Calendar
from ledger.errors import Missing
from ledger.kernel.holdings import Holdings
from ledger.kernel.records import Holder, Origin, Record, drop_lapsed
from ledger.names import find, fold

LONGEST_TRACK = 12


class Row(NamedTuple):
    """One line of a sheet, for the terminal and the page alike."""

    label: str
    text: str = ""
    track: tuple[int, int] | None = None  # marked and total boxes; a total of 0 means no maximum
    headline: bool = False  # also shown in the party's overview

    @property
    def tally(self) -> str:
        """The track in figures: `3/5`, or `7` where it has no maximum."""
        marked, size = self.track or (0, 0)
        return f"{marked}/{size}" if size else str(marked)

    @property
    def boxes(self) -> tuple[int, int, int]:
        """How many boxes to draw marked, empty and past the maximum: none, if the track is too long to draw."""
        marked, size = self.track or (0, 0)
        size = size or marked
        if marked < 0 or max(marked, size) > LONGEST_TRACK:
            return 0, 0, 0
        return min(marked, size), max(0, size - marked), max(0, marked - size)


class Part(Holder):
    """A game's share of the state."""

    game: ClassVar[str]

    def view(self, state: "State") -> Mapping[str, object]:
        """The JSON of `show`, as a TypedDict. Its paths serve `check`, `why` and the list of changes."""
        raise NotImplementedError

    def rows(self, state: "State") -> list[Row]:
        raise NotImplementedError


class Sheet(Part):
    """One character in one game."""

    who: int

    @classmethod
    def of(cls, state: "State", who: int) -> Self:
        try:
            sheet: Self = state.characters[who].sheets[cls.game]
        except KeyError:
            name = state.name(who)
            raise Missing(
                f'{name} has no {cls.game} sheet. Make one with: {cls.game} sheet "{name}"'
            ) from None
        return sheet

    @classmethod
    def each(cls, state: "State", characters: Iterable[int]) -> list[Self]:
        """The sheets of those named, once each."""
        return [cls.of(state, who) for who in dict.fromkeys(characters)]

    @classmethod
    def active(cls, state: "State") -> list[Self]:
        """The sheets of all characters who are not retired."""
        return [each.sheets[cls.game] for each in state.active() if cls.game in each.sheets]

    @classmethod
    def party(cls, state: "State") -> list[Self]:
        """Those of the player characters alone."""
        return [sheet for sheet in cls.active(state) if not state.characters[sheet.who].npc]

    @classmethod
    def named_or_party(cls, state: "State", named: Iterable[int]) -> list[Self]:
        """For a command that applies to the whole party unless it names someone."""
        sheets = cls.each(state, named) or cls.party(state)
        if not sheets:
            raise Missing(f"No player character has a {cls.game} sheet. Make one with: {cls.game} sheet NAME")
        return sheets


class Shared(Part):
    """What a game keeps for the whole table, such as a deck or the GM's bank."""

    @classmethod
    def of(cls, state: "State") -> Self:
        shared: Self | None = state.games.get(cls.game)
        if shared is None:
            raise Missing(f"This campaign does not play {cls.game}. Add it with: game add {cls.game}")
        return shared


class Character(Holdings):
    id: int
    name: str
    npc: bool = False
    secret: bool = False
    retired: bool = False
    unseen: bool = Field(default=False, exclude=True)  # set only in a copy made for players
    sheets: dict[str, Any] = {}

    @field_validator("sheets")
    @classmethod
    def _typed(cls, sheets: dict[str, Any]) -> dict[str, Any]:
        return {game: games.load(game).sheet.model_validate(sheet) for game, sheet in sheets.items()}


class Time(Record):
    """The campaign's clock, which never runs backward."""

    now: int = 0
    span_start: int | None = None  # where the coming `time advance` starts, once an entry is inside it

    def after(self, pin: int | None, span: int | None) -> int:
        """The moment that an entry asks for, which is before `now` if it would turn time back."""
        if span is None:
            return self.now if pin is None else pin
        start = pin if pin is not None else self.span_start
        return (self.now if start is None else start) + span

    def move(self, pin: int | None, span: int | None, inside: bool) -> None:
        moment = self.after(pin, span)
        if not inside:
            self.span_start = None if pin is not None or span is not None else self.span_start
        elif self.span_start is None:
            self.span_start = self.now
        self.now = max(self.now, moment)


# Earlier than any date that can be typed, so that `init` may start the clock anywhere.
_DAWN_OF_TIME = -(2**60)


class State(Holdings):
    title: str = ""
    calendar: Calendar = Field(default_factory=lambda: Calendar(name=""))
    time: Time = Field(default_factory=lambda: Time(now=_DAWN_OF_TIME))
    session: int = 0  # the latest to have started
    in_session: bool = False
    games: dict[str, Any] = {}  # each game played, with its `Shared` if it has one
    house_rules: dict[str, str] = {}
    house_rules_set_at: dict[str, int] = {}
    characters: dict[int, Character] = {}
    entry: int = 0  # the entry being applied
    secret: bool = False  # whether that entry is hidden from players
    screened: bool = Field(default=False, exclude=True)  # set only in a copy made for players
    clamped: list[str] = Field(default=[], exclude=True)

    @field_validator("games")
    @classmethod
    def _typed(cls, played: dict[str, Any]) -> dict[str, Any]:
        kinds = {game: games.load(game).shared for game in played}
        return {game: kind and kind.model_validate(played[game]) for game, kind in kinds.items()}

    @property
    def now(self) -> int:
        return self.time.now

    @property
    def origin(self) -> Origin:
        return Origin(self.entry, self.time.now, self.secret)

    def character(self, who: int) -> Character:
        try:
            return self.characters[who]
        except KeyError:
            raise Missing(
                f"The character added by #{who} does not exist at this point in the story."
            ) from None

    def name(self, who: int) -> str:
        return self.character(who).name

    def called(self, name: str) -> Character:
        by_name = {each.name: each for each in self.characters.values()}
        return find(by_name, name, "character", "" if by_name else "Add one with: character add NAME")

    def active(self) -> list[Character]:
        return [each for each in self.characters.values() if not each.retired]

    def holdings(self, who: int | None) -> Holdings:
        return self if who is None else self.character(who)

    def parts(self) -> Iterator[tuple[Character | None, Part]]:
        for shared in self.games.values():
            if shared is not None:
                yield None, shared
        for character in self.characters.values():
            for sheet in character.sheets.values():
                yield character, sheet

    def pass_time(self, pin: int | None, span: int | None, inside: bool) -> None:
        """Move the clock, and drop what has run out."""
        before = self.time.now
        self.time.move(pin, span, inside)
        if self.time.now != before:
            parts = [shared for shared in self.games.values() if shared is not None]
            for character in self.characters.values():
                parts += character.sheets.values()
            drop_lapsed(parts, self.time.now)

    def names_a_secret(self, cast: Iterable[int], words: Iterable[str]) -> bool:
        """Whether any word names a secret thing of the campaign's or of these characters'."""
        holders: list[Holder] = [self, *filter(None, self.games.values())]
        for character in filter(None, map(self.characters.get, cast)):
            holders += [character, *character.sheets.values()]
        hidden = {fold(name) for holder in holders for name in holder.secret_names()}
        return bool(hidden) and any(fold(word) in hidden for word in words)

    def bound(self, value: int, low: int, high: int | None, what: str) -> int:
        """Hold a value to what play could reach. Only a kept event can stray, and `audit` reports it."""
        if low <= value and (high is None or value <= high):
            return value
        held = max(low, value if high is None else min(high, value))
        self.clamped.append(f"{what} would have gone to {value}, and stopped at {held}.")
        return held

    def clone(self) -> "State":
        return State.model_validate_json(self.model_dump_json())
