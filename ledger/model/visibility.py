"""The state as a viewer may see it."""

from collections.abc import Callable, Iterator, Mapping
from enum import StrEnum
from typing import Any, TypeVar

from ledger.model.state import Character, State

K = TypeVar("K")


class Viewer(StrEnum):
    GM = "gm"
    PLAYERS = "players"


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
    """For players, a shallow copy that is good until the state changes.

    Totals stay true; secret things, secret characters and NPCs' sheets are hidden.
    """
    if viewer is Viewer.GM:
        return state
    public: Any = state.without_secrets()
    public.screened = True
    public.games = _Screened(state.games, lambda kept: kept.without_secrets())
    public.characters = _Screened(state.characters, _public)
    return public  # type: ignore[no-any-return]


def _public(character: Character) -> Character:
    public = character.without_secrets()
    public.sheets = {game: sheet.without_secrets() for game, sheet in character.sheets.items()}
    # They stay in the copy, unseen, since a player's sheet may be worked out from theirs.
    public.unseen = character.secret or character.npc
    if character.secret:
        public.name = "someone"
    return public
