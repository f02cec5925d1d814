"""Finding anything by name: a character, a place, a faction, an item, or the party itself."""

from contextlib import suppress

from ledger.base.actions import Action
from ledger.base.errors import BadInput, Taken
from ledger.base.names import find, fold, quoted, stands_in
from ledger.base.wording import article
from ledger.model.loot import all_gear
from ledger.model.state import State
from ledger.model.world import FACTION, ITEM, MEMBER, PARTY

CHARACTER = "character"


def kind_of(subject: int, state: State) -> str:
    if subject == PARTY:
        return "party"
    return CHARACTER if subject > 0 else state.world.subjects[subject].kind


def answering_to(name: str, state: State) -> list[int]:
    """A present name comes before an alias or a former one."""
    found = state.world.answering_to(name)
    return [each for each in found if fold(state.name(each)) == fold(name)] or found


def adding(name: str, kind: str | None = None) -> list[Action]:
    """The ways to put a new name in the world."""
    ways = [
        Action("Add them as an NPC", "character add", {"name": name, "npc": True}),
        Action("Add it as a place", "place add", {"name": name}),
        Action("Add it as a faction", "faction add", {"name": name}),
        Action("Add it as an item", "item add", {"name": name}),
    ]
    return [way for way in ways if kind is None or way.command == f"{kind} add"]


def called(name: str, state: State, kind: str | None = None) -> int:
    """By a name, an alias, or words of a name that only one has."""
    named = answering_to(name, state)
    if not named and kind is None and fold(name) == "party":
        return PARTY
    if len(found := [each for each in named if kind in (None, kind_of(each, state))]) > 1:
        raise BadInput(f"{quoted(name)} could be {' or '.join(map(state.name, found[:6]))}. Give the name.")
    if found:
        return found[0]
    known = {
        state.name(each): each for each in state.world.everything if kind in (None, kind_of(each, state))
    }
    if named and not any(stands_in(name, each) for each in known):
        raise BadInput(
            f"{state.name(named[0])} is {article(kind_of(named[0], state))}, not {article(kind or '')}."
        )
    return find(known, name, kind or "character, place or thing", *adding(name[:100], kind), partly=True)


def free_name(name: str, state: State, apart_from: int | None = None) -> str:
    """A name for something new. It may be another's alias, and from then on means the new one."""
    for each in answering_to(name, state):
        if each != apart_from and fold(state.name(each)) == fold(name):
            taken = f"The name {quoted(state.name(each))} is taken by another {kind_of(each, state)}."
            raise Taken(f"{taken} Choose a different one.")
    return name


def characters_called(name: str, state: State) -> list[int]:
    """One character, or a faction's members as they are now."""
    faction = 0
    with suppress(BadInput):
        faction = called(name, state) if state.world.subjects else 0
    if kind_of(faction, state) != FACTION:
        return [state.called(name).id]
    if members := [each for each in state.world.members(faction, state.now) if each > 0]:
        return members
    joining = Action("Give it one", "tie", {"b": state.name(faction), "verb": MEMBER})
    raise BadInput(f"{state.name(faction)} has no members.").offering(joining)


def names_to_pick(state: State, kind: str | None = None) -> list[str]:
    """For a list to choose from, or to complete a word."""
    names = [each.name for each in state.world.subjects.values() if kind in (None, each.kind)]
    if kind is None:
        return [*(each.name for each in state.characters.values() if not each.retired), "party", *names]
    return names + [each.name for each in (all_gear(state) if kind == ITEM else ())]
