"""What each of two copies has recorded by itself, and may be one thing."""

import re
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from contextlib import suppress

from ledger.base.errors import BadInput, Refused
from ledger.base.names import fold
from ledger.core.corrections import Rename
from ledger.core.purses import CoinsNamed
from ledger.story.chain import JournalRow
from ledger.story.entry import Entry
from ledger.story.regrouping import regroups
from ledger.write.renaming import renamed

KNOWN_BY_NAME = ("clock add", "counter add", "timer add", "thread open")
_SAID_ONCE = ("game add", "purse coins")
# What a source holds that is one journal's own: a sheet's entry numbers, and the ids of a vault and its note.
_LOCAL = re.compile(r'^(row:\w+) .*|^(vault:)\["\w+","\w+"')
SCRIPT = "script:"


def pairs(
    ours: Iterable[Entry], theirs: Iterable[Entry], key: Callable[[Entry, bool], Hashable]
) -> Iterator[tuple[Entry, Entry]]:
    """Those with one key, first with first. `key` is told whether the entry is theirs."""
    waiting = defaultdict(list)
    for entry in ours:
        waiting[key(entry, False)].append(entry)
    for entry in theirs:
        if (own := key(entry, True)) and waiting[own]:
            yield waiting[own].pop(0), entry


def files_behind(rows: Sequence[JournalRow]) -> dict[int, str]:
    """For each entry that a script or an import wrote, the fingerprint of the script or of what was imported."""
    scripts = {row.batch: row.source for row in rows if row.source.startswith(SCRIPT)}
    marks = {row.number: scripts.get(row.batch) or _LOCAL.sub(r"\1\2", row.source) for row in rows}
    return {number: mark for number, mark in marks.items() if re.match(r"\w+:", mark)}


def said_once(own: Sequence[Entry]) -> list[Entry]:
    """Those that need no question if the other copy has the very same. The party may part and meet many times."""
    regroupings = list(filter(regroups, own))
    return [each for each in own if each.kind in _SAID_ONCE] + regroupings * (len(regroupings) == 1)


def has_an_id(entry: Entry) -> bool:
    """It adds a character or a subject. More of an item is no clash."""
    return entry.traits.claims_name and "items" not in entry.traits.holdings


def added_name(entry: Entry) -> str:
    """Of what it adds, if there cannot be two of that name."""
    return entry.request.fields.get("name", "") if has_an_id(entry) or entry.kind in KNOWN_BY_NAME else ""


def set_apart(story: list[Entry], adding: Entry, new: str) -> list[Entry]:
    """With another name for what one entry adds, from there on."""
    old = "name", added_name(adding)
    version = adding.asking({"name": new}).retold(lambda _, key, value: new if (key, value) == old else value)
    if has_an_id(adding):
        return [version if each.number == adding.number else each for each in story]
    return called_as(story, adding, version)


def with_names(story: list[Entry], renames: Iterable[Rename]) -> list[Entry]:
    """A rename reaches the entries that the other copy has written since."""
    for command in renames:
        with suppress(BadInput):  # this copy has it already, or has lost the thing
            story = renamed(story, command)
    return story


def _renames_between(entry: Entry, version: Entry) -> Iterator[Rename]:
    kind = entry.kind.split()[0] if entry.kind in KNOWN_BY_NAME else None
    typed = {fold(str(each)) for each in entry.request.fields.values()}
    for (made, _, old), (other, _, new) in zip(entry.creations, version.creations, strict=False):
        if made == other and old["name"] != new["name"] and fold(old["name"]) in typed:
            yield Rename.model_construct(old=old["name"], new=new["name"], of=old.get("who"), kind=kind)


def called_as(story: list[Entry], entry: Entry, version: Entry) -> list[Entry]:
    """From an entry on, the things that it makes have the names that another version of it gives them."""
    renames = (
        [] if entry.events == version.events or has_an_id(entry) else [*_renames_between(entry, version)]
    )
    if not renames:
        return story
    at = [each.number for each in story].index(entry.number)
    return story[:at] + with_names(story[at:], renames)


def _coins_named(story: Iterable[Entry]) -> dict[str, float] | None:
    events = [event for entry in story for event in entry.events if event[0] == CoinsNamed.stored_name]
    return events[-1][2]["coins"] if events else None


def refuse_other_coins(ours: Iterable[Entry], theirs: Iterable[Entry]) -> None:
    """Sums are kept in the smallest coin, so those of one copy would change their worth."""
    if (mine := _coins_named(ours)) and (other := _coins_named(theirs)) and mine != other:
        here, there = (
            " ".join(f"{coin}={worth}" for coin, worth in each.items() if coin) or "not named"
            for each in (mine, other)
        )
        raise Refused(
            f"This copy's coins are {here}, and the other's are {there}, so nothing was merged. In one of them, "
            "amend its purse coins to match, or record that with --before N, the number of its first sum.",
            "core.merge-coins",
        )
