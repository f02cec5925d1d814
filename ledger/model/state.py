"""Everything that is true at one place in the story."""

from collections.abc import Callable, Iterable, Iterator
from typing import Annotated, Any, Self

from pydantic import Field, PlainSerializer, PlainValidator, ValidationInfo, field_validator

from ledger.base.actions import Action
from ledger.base.calendars.calendar import Calendar
from ledger.base.errors import Missing
from ledger.base.names import find, match
from ledger.model.audience import Knowledge
from ledger.model.holdings import Holdings
from ledger.model.money import Sum
from ledger.model.records import Origin, ThingOwner, drop_lapsed
from ledger.model.timeline import Timeline
from ledger.model.world import PARTY, World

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
    names: list[tuple[str, Origin]] = []  # each that they have had, with the entry that gave it
    npc: bool = False
    secret: bool = False
    retired: bool = False
    dead: bool = False
    unseen: bool = Field(default=False, exclude=True)  # set only in a copy made for players
    sheets: dict[str, Any] = {}
    # For an NPC while the party is split: what runs at another group's date, and when they were met.
    parked: dict[str, Any] = {}
    met_at: int | None = None

    def require_seen(self) -> Self:
        if self.unseen:
            raise Missing(f"This viewer cannot see {self.name}'s sheet. Leave out --player or --seen-by.")
        return self

    @field_validator("sheets", "parked")
    @classmethod
    def _typed_sheets(cls, sheets: dict[str, Any], info: ValidationInfo) -> dict[str, Any]:
        return _typed(sheets, info.context, False)


class State(Holdings):
    title: str = ""
    calendar: Calendar = Field(default_factory=lambda: Calendar(name=""))
    timeline: Timeline = Field(default_factory=Timeline)
    games: dict[str, Any] = {}  # each game played, with its `TableState` if it has one
    parked: dict[str, Any] = {}  # as a character's
    by_group: dict[str, dict[str, dict[str, Any]]] = {}  # each waiting group's `per_group` fields, by game
    knowledge: Knowledge = Field(default_factory=Knowledge)
    packages: dict[str, str] = {}  # what to install for each game that is not built in
    coins: dict[str, Sum] = {}  # settled when the first purse opens
    coins_used: list[str] = []  # those in which sums have been typed
    house_rules: dict[str, str] = {}
    house_rules_set_at: dict[str, int] = {}
    characters: dict[int, Character] = {}
    world: Annotated[World, PlainValidator(World.read), PlainSerializer(World.data)] = Field(
        default_factory=World
    )
    # By holder, a blank sheet for each game's gear that is on no real one.
    stashes: dict[int, dict[str, Any]] = {}
    entry: int = 0  # the entry being applied
    secret: bool = False  # whether that entry is hidden from players
    viewer: int | None = Field(default=None, exclude=True)  # set only in a copy made for players
    # Set only in a copy for the GM to read: any viewer's books at the same place, by which secrets are marked.
    books_of: Callable[[int], "State"] | None = Field(default=None, exclude=True)
    # Set only in a copy for reading a backdated command.
    looks_back: bool = Field(default=False, exclude=True)
    # Likewise, for a command whose dates can only be in the future.
    looks_ahead: bool = Field(default=False, exclude=True)
    clamped: list[str] = Field(default=[], exclude=True)

    @field_validator("games", "parked")
    @classmethod
    def _typed_tables(cls, games: dict[str, Any], info: ValidationInfo) -> dict[str, Any]:
        return _typed(games, info.context, True)

    @field_validator("stashes")
    @classmethod
    def _typed_stashes(cls, stashes: dict[int, Any], info: ValidationInfo) -> dict[int, Any]:
        return {holder: _typed(sheets, info.context, False) for holder, sheets in stashes.items()}

    @classmethod
    def restore(cls, text: str | bytes, part_class: PartClass) -> "State":
        return cls.model_validate_json(text, context=part_class)

    def clone(self) -> "State":
        classes = {
            (getattr(part, "game", ""), owner is None): type(part)
            for owner, part in self._parts(self.characters.values())
        }
        classes |= {
            (game, False): type(part) for stash in self.stashes.values() for game, part in stash.items()
        }
        copy = self.restore(
            self.model_dump_json(exclude={"knowledge", "world"}),
            lambda game, for_table: classes[game, for_table],
        )
        copy.world = self.world.copy()
        # There may be thousands of secrets, and none is ever changed in place.
        known = self.knowledge
        copy.knowledge = known.model_copy(update={"secrets": dict(known.secrets), "told": dict(known.told)})
        return copy

    @property
    def sheets(self) -> dict[str, Any]:
        """What the games keep for the table, under the name that a character's have."""
        return self.games

    @property
    def now(self) -> int:
        return self.timeline.now

    @property
    def screened(self) -> bool:
        return self.viewer is not None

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

    def has(self, subject: int) -> bool:
        return subject == PARTY or subject in self.characters or subject in self.world.subjects

    def name(self, who: int) -> str:
        """Of a character or any other subject."""
        if who > 0:
            return self.character(who).name
        if who in self.world.subjects:
            return self.world.subjects[who].name
        if who == PARTY or self.screened:
            return "the party" if who == PARTY else "something"
        raise Missing(f"What #{-who} added does not exist at this point in the story.")

    def called(self, name: str) -> Character:
        by_name = {each.name: each for each in self.characters.values()}
        if self.looks_back and match(name, by_name) is None:
            by_name |= {former: each for each in self.characters.values() for former, _ in each.names}
        if self.world.aliases and match(name, by_name) is None:
            aliased = [who for who, own in self.world.aliases.items() if who > 0 and match(name, dict(own))]
            by_name |= {name: self.characters[aliased[0]]} if len(aliased) == 1 else {}
        adding = Action("If they are new", "character add", {"name": name[:40], "npc": bool(by_name)})
        return find(by_name, name, "character", adding, partly=True)

    def at_hand(self) -> Iterable[Character]:
        """The PCs of the group whose entry this is, and all NPCs."""
        if not self.timeline.others:
            return self.characters.values()
        members, group = self.timeline.members, self.timeline.group
        return [each for each in self.characters.values() if members.get(each.id, group) == group]

    def active(self) -> list[Character]:
        return [each for each in self.at_hand() if not each.retired]

    def holdings(self, who: int | None) -> Holdings:
        return self if who is None else self.character(who)

    def thing(self, kind: str, name: str, who: int | None) -> Any:
        """A counter, clock or timer of a character's, or else of the campaign's."""
        owner = self.name(who) if who else None
        noun = f"{kind} of {owner or 'the campaign'}'s"
        try:
            return find(getattr(self.holdings(who), f"{kind}s"), name, noun, "Name its owner with --of NAME.")
        except Missing as error:
            raise error.offering(Action("Or make it", f"{kind} add", {"name": name, "of": owner})) from None

    def parts(self) -> Iterator[tuple[Character | None, ThingOwner]]:
        """What the games keep for the table, and the sheets of those at hand."""
        return self._parts(self.at_hand())

    def _parts(self, characters: Iterable[Character]) -> Iterator[tuple[Character | None, ThingOwner]]:
        for kept in self.games.values():
            if kept is not None:
                yield None, kept
        for character in characters:
            for sheet in character.sheets.values():
                yield character, sheet

    def pass_time(self, pin: int | None, span: int | None, inside: bool) -> None:
        """Move the clock, and drop what has run out."""
        before = self.timeline.now
        self.timeline.move(pin, span, inside)
        if self.timeline.others:
            self.lapse()
        elif self.timeline.now != before:
            parts = [kept for kept in self.games.values() if kept is not None]
            for character in self.characters.values():
                parts += character.sheets.values()
            drop_lapsed(parts, self.timeline.now)

    def lapse(self) -> None:
        """A PC's things end by their own clock. Shared ones wait aside until every group has passed them."""
        timeline = self.timeline
        shared: list[tuple[State | Character, dict[str, Any], dict[str, int]]] = [(self, self.games, {})]
        for character in self.at_hand():
            if character.npc:
                shared.append((character, character.sheets, {"who": character.id}))
            else:
                drop_lapsed(character.sheets.values(), timeline.now)
        for owner, parts, fields in shared:
            for game, part in parts.items():
                if part is not None and (game in owner.parked or any(part.lapsing())):
                    aside = owner.parked.pop(game, None) or type(part)(**fields)
                    part.set_aside(aside, timeline.now, timeline.earliest)
                    if any(aside.lapsing()):
                        owner.parked[game] = aside

    def per_group(self) -> dict[str, dict[str, Any]]:
        """The fields of the table's state that are the present group's own."""
        return {
            game: {name: getattr(kept, name) for name in kept.per_group}
            for game, kept in self.games.items()
            if kept is not None and kept.per_group
        }

    def take_up(self, fields: dict[str, dict[str, Any]]) -> None:
        for game, own in self.per_group().items():
            kept = self.games[game]
            for name in own:
                setattr(kept, name, fields.get(game, {}).get(name, type(kept).model_fields[name].default))

    def enter(self, group: str) -> None:
        """Turn to another group, with its clock."""
        if group in self.timeline.others:
            self.by_group[self.timeline.group] = self.per_group()
            self.timeline.enter(group)
            self.take_up(self.by_group.pop(group, {}))
            self.lapse()

    def entered(self, group: str) -> "State":
        """As `enter`, on a copy if need be."""
        if group not in self.timeline.others:
            return self
        (state := self.clone()).enter(group)
        state.books_of = self.books_of
        return state

    def by_clock_of(self, who: int | None) -> "State":
        """A shallow copy that is good for reading a PC's own sheet."""
        if (group := self.timeline.members.get(who or 0, "")) not in self.timeline.others:
            return self
        return self.model_copy(update={"timeline": self.timeline.entered(group)})

    def looking_back(self) -> "State":
        """A shallow copy for reading what is said of the past, in which characters answer to their former names."""
        return self.model_copy(update={"looks_back": True})

    def bound(self, value: int, low: int, high: int | None, what: str) -> int:
        """Hold a value to what play could reach. Only a kept event can stray, and `audit` reports it."""
        if low <= value and (high is None or value <= high):
            return value
        held = max(low, value if high is None else min(high, value))
        self.clamped.append(f"{what} would have gone to {value}, and stopped at {held}.")
        return held
