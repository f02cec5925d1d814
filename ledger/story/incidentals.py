"""What an entry's events hold that is no result. A correction changes it without asking.

The first sum of money fixes the coins, the first `item add` of a name gives the item its id, and a thing is handed
on `quietly` if players do not know who had it.
"""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from ledger.base.nested import mapped
from ledger.core.items import AddItem, ItemMoved
from ledger.core.purses import CoinsNamed, NameCoins
from ledger.model.params import renumbered
from ledger.story.entry import Entry, StoredRequest

_SUBJECT_FIELDS = ("item", "subject", "a", "b", "source", "target", "about")


def item_added(entry: Entry) -> int | None:
    events = entry.events if entry.kind == AddItem.stored_name else ()
    return next((fields["item"] for name, _, fields in events if name == ItemMoved.stored_name), None)


def differs_incidentally(entry: Entry, outcome: Entry) -> bool:
    def results(each: Entry) -> list[object]:
        events = (event for event in each.events if event[0] != CoinsNamed.stored_name)
        return [(name, fields | {"quietly": None}) for name, _, fields in events]

    if entry.events == outcome.events or entry.kind == NameCoins.stored_name:
        return False
    return entry.kind == AddItem.stored_name or results(entry) == results(outcome)


def with_items(entry: Entry, ids: Mapping[int, int]) -> Entry:
    """With other ids for the items that it names. An `item add` finds its own when it is decided again."""
    if not ids or ids.keys().isdisjoint(entry.involved):
        return entry

    def new(value: Any) -> Any:
        return ids.get(value, value)

    entry = entry.retold(lambda _, key, value: mapped(value, new) if key in _SUBJECT_FIELDS else value)
    request = StoredRequest.of(renumbered(entry.command, new), entry.remarks)
    return replace(entry, request_text=request.text(), about=sorted(set(map(new, entry.about))))
