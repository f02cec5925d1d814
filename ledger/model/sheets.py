"""A game's share of the state: its sheets, and what it keeps for the whole table."""

from collections.abc import Iterable, Iterator
from typing import ClassVar, NamedTuple, Self

from ledger.base.actions import Action
from ledger.base.errors import Missing
from ledger.model.records import Lapsing, Thing, ThingOwner
from ledger.model.state import Character, State

LONGEST_TRACK = 12


class SheetLine(NamedTuple):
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


class Timed(Lapsing):
    """A thing that is dropped when the clock reaches `until`, and that `due` lists till then."""

    def describe(self, state: State) -> str:
        """What is running, as a noun phrase: `Runecasting +20 from Ylsa`."""
        raise NotImplementedError

    def ending(self, state: State) -> str:
        """What `due` says will happen at `until`."""
        return f"{self.describe(state)} ends"


class Belonging(Thing):
    """A game's own gear, which has rules. The `item` commands list it and hand it over."""

    name: str

    in_hand: ClassVar[str] = ""  # a switch that is turned off when it changes hands

    @property
    def stack(self) -> str:
        """The field that says how many there are, if there can be several."""
        return ""

    @property
    def is_portable(self) -> bool:
        return True


class GameState(ThingOwner):
    game: ClassVar[str]


class Sheet(GameState):
    """One character in one game."""

    who: int

    gear_field: ClassVar[str] = ""  # its dict of `Belonging`s by name

    @classmethod
    def of(cls, state: State, who: int) -> Self:
        try:
            sheet: Self = state.characters[who].sheets[cls.game]
        except KeyError:
            name = state.name(who)
            raise Missing(f"{name} has no {cls.game} sheet.").offering(
                Action("Make one", f"{cls.game} sheet", {"who": name})
            ) from None
        return sheet

    @classmethod
    def each(cls, state: State, characters: Iterable[int]) -> list[Self]:
        """The sheets of those named, once each."""
        return [cls.of(state, who) for who in dict.fromkeys(characters)]

    @classmethod
    def active(cls, state: State) -> list[Self]:
        """The sheets of all characters who are not retired, nor in another group."""
        return [each.sheets[cls.game] for each in state.active() if cls.game in each.sheets]

    @classmethod
    def at_all_times(cls, state: State) -> list[Self]:
        """Every group's sheets, and what NPCs have at other groups' dates. For a limit that binds them all."""
        held = (
            each for character in state.characters.values() for each in (character.sheets, character.parked)
        )
        return [sheets[cls.game] for sheets in held if cls.game in sheets]

    @classmethod
    def party(cls, state: State) -> list[Self]:
        """Those of the player characters alone."""
        return [sheet for sheet in cls.active(state) if not state.characters[sheet.who].npc]

    @classmethod
    def named_or_party(cls, state: State, named: Iterable[int]) -> list[Self]:
        """For a command that applies to the whole party unless it names someone."""
        sheets = cls.each(state, named) or cls.party(state)
        if not sheets:
            raise Missing(f"No player character has a {cls.game} sheet.").offering(
                Action("Make one", f"{cls.game} sheet")
            )
        return sheets


class TableState(GameState):
    """What a game keeps for the whole table, such as a deck or the GM's bank."""

    # The numbers and switches of which each group of a split party has its own.
    per_group: ClassVar[tuple[str, ...]] = ()

    @classmethod
    def of(cls, state: State) -> Self:
        require_game(state, cls.game)
        kept: Self = state.games[cls.game]
        return kept


def require_game(state: State, game: str) -> None:
    if game not in state.games:
        raise Missing(f"This campaign does not play {game}.").offering(
            Action("Add it", "game add", {"game": game})
        )


def running(state: State) -> Iterator[tuple[Character | None, Timed]]:
    """Every timed thing, with the character who has it."""
    for character, part in state.parts():
        yield from ((character, each) for each in part.lapsing() if isinstance(each, Timed))
