"""Giving a thing another name, in every entry that has the old one."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from ledger.base.errors import Missing, Taken
from ledger.base.names import fold, quoted, suggestion
from ledger.core.corrections import Rename
from ledger.model.commands import Typed
from ledger.model.params import params_of
from ledger.story.entry import Entry


def _swapped(value: Any, old: str, new: str) -> Any:
    if type(value) is dict:
        return {_swapped(key, old, new): _swapped(each, old, new) for key, each in value.items()}
    if type(value) is list:
        return [_swapped(each, old, new) for each in value]
    return new if type(value) is str and fold(value) == old else value


def _names(entry: Entry) -> dict[str, Any]:
    """The fields of its command that hold names, and not prose."""
    fields = entry.request.fields
    return {
        each.name: fields[each.name]
        for each in params_of(entry.traits)
        if str in (each.kind, each.key) and each.name in fields
    }


def _renamed(entry: Entry, old: str, new: str) -> Entry:
    request = entry.request
    fields = request.fields | {name: _swapped(value, old, new) for name, value in _names(entry).items()}
    for param in params_of(entry.traits) if entry.traits.asserts else ():
        if param.kind is Typed.TEXT and param.name in fields:
            fields[param.name] = ".".join(_swapped(fields[param.name].split("."), old, new))
    changed = request._replace(fields=fields, thread=_swapped(request.thread, old, new))
    events = [
        [
            name,
            version,
            own
            if name.startswith("table.")
            else {key: _swapped(each, old, new) for key, each in own.items()},
        ]
        for name, version, own in entry.events
    ]
    if (changed, events) == (request, list(entry.events)):
        return entry
    return replace(entry, request_text=changed.text(), events=events)


def renamed(story: Sequence[Entry], command: Rename) -> list[Entry]:
    old = fold(command.old)

    def concerns(entry: Entry) -> bool:
        return (
            entry.number > 1
            and not entry.traits.claims_name
            and (command.of is None or command.of in entry.involved)
        )

    # A thing's name is a word that the GM gave and that an event holds.
    given = {
        fold(value): value
        for entry in filter(concerns, story)
        for value in _names(entry).values()
        if type(value) is str
        and any(_swapped(own, fold(value), "") != own for _, _, own in entry.consequences)
    }
    if old not in given:
        advice = f"{suggestion(command.old, given.values())} A character is renamed with: character rename"
        raise Missing(f"Nothing is called {quoted(command.old)}.{advice}")
    if fold(command.new) in given.keys() - {old}:
        raise Taken(
            f"Something else has been called {quoted(command.new)}. Choose another name, or give --of NAME."
        )
    return [_renamed(entry, old, command.new) if concerns(entry) else entry for entry in story]
