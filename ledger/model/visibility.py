"""The state as a viewer may see it. Nothing else decides that."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple, TypeVar

from ledger.model.audience import EVERYONE
from ledger.model.game import HouseRule
from ledger.model.records import Origin, restamped
from ledger.model.state import Character, State

K = TypeVar("K")
SOMEONE = "someone"
OTHER_SHEETS = HouseRule(
    "core.other-sheets",
    "none",
    "What --seen-by shows of the sheets of the other PCs in one's group.",
    ("none", "all"),
)


class Viewer(NamedTuple):
    """The GM, all the players together, or one character."""

    who: int | None

    @property
    def key(self) -> str:
        return "gm" if self.who is None else f"seen-by-{self.who}"

    def group(self, state: State) -> str:
        return state.timeline.members.get(self.who or 0, state.timeline.in_play)

    def unheard(self, state: State) -> Sequence[int]:
        """The chapters that other groups have played out of their sight."""
        timeline = state.timeline
        return timeline.clocks[self.group(state)].unheard if self.who and timeline.others else ()


GM, PLAYERS = Viewer(None), Viewer(EVERYONE)


class _Screened(Mapping[K, Any]):
    """Screens each member when it is first read, since most readers want only one."""

    def __init__(self, members: Mapping[K, Any], screen: Callable[[Any], Any]) -> None:
        self._members, self._screen = members, screen
        self._seen: dict[K, Any] = {}

    def __getitem__(self, key: K) -> Any:
        if key not in self._seen:
            self._seen[key] = (member := self._members[key]) and self._screen(member)
        return self._seen[key]

    def __contains__(self, key: object) -> bool:
        return key in self._members

    def __iter__(self) -> Iterator[K]:
        return iter(self._members)

    def __len__(self) -> int:
        return len(self._members)


def visible_to(viewer: Viewer, state: State) -> State:
    """For any but the GM, a shallow copy that is good until the state changes.

    Totals stay true. Things and characters that the viewer knows nothing of are hidden, and so are others' sheets.
    """
    return state if viewer.who is None else _Screen(viewer.who, viewer, state).state()


class _Screen:
    def __init__(self, who: int, viewer: Viewer, state: State) -> None:
        self._who, self._state, self._unheard = who, state, viewer.unheard(state)
        self._group = viewer.group(state)

    def _hides(self, origin: Origin) -> bool:
        return not self._state.knowledge.knows_of(self._who, origin, self._unheard)

    def _part(self, part: Any) -> Any:
        # What is revealed to everyone is no longer stamped secret, so the players as a whole need no judging.
        return (restamped(part, self._hides) if self._who else part).without_secrets()

    def _holdings(self, owner: Any) -> Any:
        public = owner.model_copy(update={"parked": {}})
        if self._who:
            for name in ("counters", "clocks", "timers", "threads"):
                setattr(public, name, restamped(getattr(public, name), self._hides))
        return public.without_secrets()

    def state(self) -> State:
        public = self._holdings(self._state)
        public.viewer = self._who
        public.games = _Screened(self._state.games, self._part)
        public.characters = _Screened(self._state.characters, self._character)
        return public  # type: ignore[no-any-return]

    def _character(self, character: Character) -> Character:
        public: Character = self._holdings(character)
        # Their sheets stay in the copy even if unseen, since a player's may be worked out from them.
        public.sheets = {game: self._part(sheet) for game, sheet in character.sheets.items()}
        (first, added), *later = character.names
        if any(chapter not in self._unheard for chapter in character.met_in):
            added = added._replace(chapter=0)
        public.secret = self._hides(added) and character.id != self._who
        public.names = (
            [] if public.secret else [(first, added), *(each for each in later if not self._hides(each[1]))]
        )
        public.name = public.names[-1][0] if public.names else SOMEONE
        public.unseen = public.secret or not self._shows_sheet_of(character)
        return public

    def _shows_sheet_of(self, character: Character) -> bool:
        if not self._who:
            return not character.npc
        together = self._state.timeline.members.get(character.id) == self._group
        return character.id == self._who or (together and OTHER_SHEETS.of(self._state) == "all")


def declassify(state: State) -> None:
    """Take the stamp off whatever has become known to everyone."""

    def hidden(origin: Origin) -> bool:
        return not state.knowledge.knows_of(EVERYONE, origin)

    for owner in (state, *state.characters.values()):
        for name in (
            "counters",
            "clocks",
            "timers",
            "threads",
            "parked",
            "games" if owner is state else "sheets",
        ):
            setattr(owner, name, restamped(getattr(owner, name), hidden))
    for character in state.characters.values():
        character.names = [(name, restamped(origin, hidden)) for name, origin in character.names]
        character.secret = character.names[0][1].secret


def confidants(state: State) -> list[Character]:
    """The characters who have been let in on some secret."""
    knowledge = state.knowledge
    named = {who for secret in knowledge.secrets.values() for who in secret.known_to or ()}
    named.update(*knowledge.told.values())
    return [each for each in state.characters.values() if each.id in named]
