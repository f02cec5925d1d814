"""Viewers, and the sheets that are kept from them even in their own books."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from ledger.model.audience import EVERYONE
from ledger.model.game import HouseRule
from ledger.model.records import Origin, restamped
from ledger.model.state import Character, State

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

    def sees_sheet_of(self, character: Character, state: State) -> bool:
        if not self.who:
            return self.who is None or not character.npc
        together = state.timeline.members.get(character.id) == self.group(state)
        return character.id == self.who or (together and OTHER_SHEETS.of(state) == "all")


GM, PLAYERS = Viewer(None), Viewer(EVERYONE)


class _Cast(Mapping[int, Character]):
    """The characters whom a viewer knows. Any other that a known entry names is "someone"."""

    def __init__(self, viewer: Viewer, state: State) -> None:
        self._viewer, self._state = viewer, state
        self._seen: dict[int, Character] = {}

    def __getitem__(self, who: int) -> Character:
        if who not in self._state.characters:
            return Character(id=who, name=SOMEONE, npc=True, secret=True, unseen=True)
        if who not in self._seen:
            known = self._state.characters[who]
            # Their sheets stay even if unseen, since a player's may be worked out from them.
            seen = self._viewer.sees_sheet_of(known, self._state)
            self._seen[who] = known if seen else known.model_copy(update={"unseen": True})
        return self._seen[who]

    def get(self, who: int, default: Any = None, /) -> Any:
        return self[who] if who in self._state.characters else default

    def __contains__(self, who: object) -> bool:
        return who in self._state.characters

    def __iter__(self) -> Iterator[int]:
        return iter(self._state.characters)

    def __len__(self) -> int:
        return len(self._state.characters)


def screened(viewer: Viewer, books: State) -> State:
    """A viewer's books with others' sheets marked `unseen`. It is a shallow copy, good until the books change."""
    if viewer == GM:
        return books
    return books.model_copy(update={"viewer": viewer.who, "characters": _Cast(viewer, books)})


def declassify(state: State) -> None:
    """Take the stamp off whatever has become known to everyone."""

    def hidden(origin: Origin) -> bool:
        return origin.secret and not state.knowledge.knows_of(EVERYONE, origin.entry)

    vars(state).update(restamped({name: part for name, part in state if name != "knowledge"}, hidden))
    for character in state.characters.values():
        character.names = [(name, restamped(origin, hidden)) for name, origin in character.names]
        character.secret = character.names[0][1].secret


def known_to(entry: int, state: State) -> list[str] | None:
    """Who knows of a secret entry, as far as the viewer may be told. None if everyone does."""
    if state.knowledge.knows_of(EVERYONE, entry):
        return None
    if (state.knowledge.secrets[entry][0], state.knowledge.told.get(entry)) == ([], None):
        return []  # the GM's alone, as all of a vault may be
    told = (each for each in confidants(state) if state.viewer in (None, each.id) and each.id != entry)
    return [each.name for each in told if state.knowledge.knows_of(each.id, entry)]


def confidants(state: State) -> list[Character]:
    """The characters who have been let in on some secret."""
    return [each for each in state.characters.values() if each.id in state.knowledge.confided]
