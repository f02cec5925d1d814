"""Giving a thing another name, in the entries that mean that thing."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any

from pydantic import ValidationError

from ledger.base.actions import Action
from ledger.base.errors import BadInput, Missing, Taken
from ledger.base.names import fold, pick, quoted, stands_in, suggestion
from ledger.base.nested import mapped
from ledger.base.wording import listed
from ledger.core.aliases import AliasGiven
from ledger.core.corrections import Rename
from ledger.core.items import ItemMoved
from ledger.core.lore import SubjectAdded, SubjectRenamed
from ledger.model import registry
from ledger.model.commands import Typed
from ledger.model.events import ANSWERS
from ledger.model.params import params_taking
from ledger.story.decide import decide_again
from ledger.story.entry import Entry
from ledger.story.replay import replay

_HELD = ("clock", "counter", "timer", "thread")
_RATING, _SUBJECT = "skill", "subject"
_OF_SUBJECTS = [each.stored_name for each in (SubjectAdded, SubjectRenamed, AliasGiven, ItemMoved)]
# The fields of games' commands and events, and the steps of paths, in which a name is a skill's or an attribute's.
_RATINGS = (
    "skill",
    "skills",
    "attr",
    "attribute",
    "attributes",
    "rating",
    "defense",
    "defenses",
    "favor",
    "levels",
)


def _kind(stored_name: str, field: str, game: str | None = None) -> str | None:
    """Of thing that a name in a field of an event or a command stands for."""
    if field in _RATINGS:
        return _RATING
    if game := registry.game_of(stored_name) or (game if field == "name" else None):
        return "clock" if field == "clock" else game
    if field == "name" and stored_name in _OF_SUBJECTS:
        return _SUBJECT
    return next((kind for kind in _HELD if kind in stored_name and field == "name"), None)


def _swapped(value: Any, old: str, new: str) -> Any:
    return mapped(value, lambda each: new if type(each) is str and fold(each) == old else each)


def _words(entry: Entry) -> dict[str, Any]:
    """The fields of its command that hold names, and not prose."""
    fields = entry.request.fields
    return {each.name: fields[each.name] for each in params_taking(entry.traits, str) if each.name in fields}


def _kinds_called(name: str, entry: Entry) -> Iterator[str]:
    for event, _, fields in entry.consequences:
        for field, value in fields.items():
            if (kind := _kind(event, field, fields.get("game"))) and _swapped(value, name, "") != value:
                yield kind


def _things(entry: Entry) -> Iterator[tuple[str, str]]:
    """A thing's name is a word that the GM gave and that an event holds. Each comes with its kind."""
    for value in _words(entry).values():
        for name in value if type(value) in (dict, list) else [value]:
            yield from ((name, kind) for kind in _kinds_called(fold(name), entry))


def _path_renamed(path: str, kind: str, old: str, new: str) -> str:
    steps = path.split(".")
    first = fold(steps[0]).removesuffix("s" * (steps[0][:-1] in _HELD))
    own = first if {*_RATINGS}.isdisjoint(steps[:-1]) else _RATING
    return ".".join([steps[0], *_swapped(steps[1:], old, new)]) if own == kind else path


def _renamed(entry: Entry, kind: str, old: str, new: str) -> Entry:
    request, meant = entry.request, {*_kinds_called(old, entry)}

    def is_meant(field: str) -> bool:
        own = _kind(entry.kind, field)
        # A game's command may name one of the core's things, as its events then show.
        return own == kind or (meant == {kind} and own != _RATING)

    def retold(name: str, version: int, fields: dict[str, Any]) -> list[Any]:
        def holds_it(field: str) -> bool:
            if name in ANSWERS:
                return field == "option" and kind in meant
            return _kind(name, field, fields.get("game")) == kind

        for key in filter(holds_it, list(fields)):
            if (swapped := fields | {key: _swapped(fields[key], old, new)}) != fields:
                with suppress(ValidationError):  # a word of the rulebook's stays: the Staff is still a staff
                    registry.restore_event(name, version, swapped)
                    fields = swapped
        return [name, version, fields]

    fields = request.fields | {
        key: _swapped(each, old, new) for key, each in _words(entry).items() if is_meant(key)
    }
    for param in params_taking(entry.traits, Typed.TEXT) if entry.traits.asserts else ():
        if param.name in fields:
            fields[param.name] = _path_renamed(fields[param.name], kind, old, new)
    remarks = request.remarks
    remarks = remarks._replace(thread=_swapped(remarks.thread, old, new)) if kind == "thread" else remarks
    entry, events = entry.asking(fields, remarks), [retold(*event) for event in entry.events]
    return entry if events == list(entry.events) else replace(entry, events=events)


def _refuse_rulebook_word(story: Sequence[Entry], retold: Sequence[Entry], command: Rename) -> None:
    """A sunsign or a rune is held as a name is, but the entry that brought it in would take no other."""
    if first := next((place for place, entry in enumerate(story) if entry is not retold[place]), None):
        state = replay(story[:first])
        was, now = (decide_again(state.clone(), each[first]) for each in (story, retold))
        if isinstance(now, BadInput) and not isinstance(was, BadInput):
            raise BadInput(f"{quoted(command.old)} cannot be renamed so: {now}")


def _still_called(entry: Entry, command: Rename) -> Entry:
    """Notes are never rewritten, so a name that they use stays as an alias."""
    made = [fields["name"] for name, _, fields in entry.events if name == SubjectAdded.stored_name]
    if made != [command.new] or fold(command.old) == fold(command.new):
        return entry
    entry = entry.asking({"alias": [command.old, *entry.request.fields.get("alias", ())]})
    alias = AliasGiven(subject=-entry.number, name=command.old).stored()
    return replace(entry, events=[entry.events[0], alias, *entry.events[1:]])


def renamed(story: Sequence[Entry], command: Rename) -> list[Entry]:
    def concerns(entry: Entry) -> bool:
        return entry.number > 1 and command.of in (None, *entry.involved)

    old = fold(command.old)
    things = dict.fromkeys(thing for entry in filter(concerns, story) for thing in _things(entry))
    kinds = list(dict.fromkeys(kind for name, kind in things if fold(name) == old))
    if not kinds:
        advice = suggestion(command.old, (name for name, _ in things))
        raise Missing(f"Nothing is called {quoted(command.old)}.{advice}").offering(
            Action("To rename a character", "character rename", {"old": command.old, "new": command.new})
        )
    # A skill is meant only if nothing else can be.
    meant = [kind for kind in kinds if kind != _RATING] or kinds
    kind, *others = [pick(command.kind, kinds, "kind")] if command.kind else meant
    if others:
        choices = listed((f"--kind {each}" for each in (kind, *others)), "or")
        raise BadInput(f"Several things are called {quoted(command.old)}. Say which with {choices}.")
    if any(own == kind and fold(name) == fold(command.new) != old for name, own in things):
        raise Taken(
            f"Something else has been called {quoted(command.new)}. Choose another name, or give --of NAME."
        )
    if kind in ("thread", _SUBJECT):  # it is nobody's
        command = command.model_copy(update={"of": None})
    retold = [_renamed(entry, kind, old, command.new) if concerns(entry) else entry for entry in story]
    if kind == _SUBJECT and any(
        stands_in(command.old, entry.request_text.replace("\\n", " ")) for entry in retold
    ):
        retold = [_still_called(entry, command) for entry in retold]
    _refuse_rulebook_word(story, retold, command)
    return retold
