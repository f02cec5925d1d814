"""Everything that is true at one place in the story."""

from collections.abc import Callable, Iterable, Iterator
from typing import Any

from pydantic import Field, ValidationInfo, field_validator

from ledger.base.errors import Missing
from ledger.base.names import find, fold, match
from ledger.calendars.calendar import Calendar
from ledger.model.holdings import Holdings
from ledger.model.records import Origin, ThingOwner, drop_lapsed
from ledger.model.timeline import Timeline

# The class of a game's sheets, or with `True` of what it keeps for the table.
PartClass = Callable[[str, bool], type[ThingOwner]]


def _typed(parts: dict[str, Any], part_class: Any, for_table: bool) -> dict[str, Any]:
    return {
        game: None if part is None else part_class(game, for_table).model_validate(part)
        for game, part in parts.items()
    }


class Character(Holdings):
    id: int
    name: str
    former_names: list[str] = []
    npc: bool = False
    secret: bool = False
    retired: bool = False
    unseen: bool = Field(default=False, exclude=True)  # set only in a copy made for players
    sheets: dict[str, Any] = {}

    @field_validator("sheets")
    @classmethod
    def _typed_sheets(cls, sheets: dict[str, Any], info: ValidationInfo) -> dict[str, Any]:
        return _typed(sheets, info.context, False)


class State(Holdings):
    title: str = ""
    calendar: Calendar = Field(default_factory=lambda: Calendar(name=""))
    timeline: Timeline = Field(default_factory=Timeline)
    games: dict[str, Any] = {}  # each game played, with its `TableState` if it has one
    packages: dict[str, str] = {}  # what to install for each game that is not built in
    house_rules: dict[str, str] = {}
    house_rules_set_at: dict[str, int] = {}
    characters: dict[int, Character] = {}
    entry: int = 0  # the entry being applied
    secret: bool = False  # whether that entry is hidden from players
    screened: bool = Field(default=False, exclude=True)  # set only in a copy made for players
    looks_back: bool = Field(
        default=False, exclude=True
    )  # set only in a copy for reading a backdated command
    clamped: list[str] = Field(default=[], exclude=True)

    @field_validator("games")
    @classmethod
    def _typed_tables(cls, games: dict[str, Any], info: ValidationInfo) -> dict[str, Any]:
        return _typed(games, info.context, True)

    @classmethod
    def restore(cls, text: str | bytes, part_class: PartClass) -> "State":
        return cls.model_validate_json(text, context=part_class)

    def clone(self) -> "State":
        classes = {(getattr(part, "game", ""), owner is None): type(part) for owner, part in self.parts()}
        return self.restore(self.model_dump_json(), lambda game, for_table: classes[game, for_table])

    @property
    def now(self) -> int:
        return self.timeline.now

    @property
    def session(self) -> int:
        return self.timeline.session

    @property
    def in_session(self) -> bool:
        return self.timeline.in_session

    @property
    def origin(self) -> Origin:
        return Origin(self.entry, self.timeline.now, self.secret)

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
        if self.looks_back and match(name, by_name) is None:
            by_name |= {former: each for each in self.characters.values() for former in each.former_names}
        return find(by_name, name, "character", "" if by_name else "Add one with: character add NAME")

    def active(self) -> list[Character]:
        return [each for each in self.characters.values() if not each.retired]

    def holdings(self, who: int | None) -> Holdings:
        return self if who is None else self.character(who)

    def parts(self) -> Iterator[tuple[Character | None, ThingOwner]]:
        for kept in self.games.values():
            if kept is not None:
                yield None, kept
        for character in self.characters.values():
            for sheet in character.sheets.values():
                yield character, sheet

    def pass_time(self, pin: int | None, span: int | None, inside: bool) -> None:
        """Move the clock, and drop what has run out."""
        before = self.timeline.now
        self.timeline.move(pin, span, inside)
        if self.timeline.now != before:
            parts = [kept for kept in self.games.values() if kept is not None]
            for character in self.characters.values():
                parts += character.sheets.values()
            drop_lapsed(parts, self.timeline.now)

    def names_a_secret(self, cast: Iterable[int], words: Iterable[str]) -> bool:
        """Whether any word names a secret thing of the campaign's or of these characters'."""
        owners: list[ThingOwner] = [self, *filter(None, self.games.values())]
        for character in filter(None, map(self.characters.get, cast)):
            owners += [character, *character.sheets.values()]
        hidden = {fold(name) for owner in owners for name in owner.secret_names()}
        return bool(hidden) and any(fold(word) in hidden for word in words)

    def bound(self, value: int, low: int, high: int | None, what: str) -> int:
        """Hold a value to what play could reach. Only a kept event can stray, and `audit` reports it."""
        if low <= value and (high is None or value <= high):
            return value
        held = max(low, value if high is None else min(high, value))
        self.clamped.append(f"{what} would have gone to {value}, and stopped at {held}.")
        return held
