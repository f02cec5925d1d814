"""Deltas in the games' words."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from ledger.base.results import Result
from ledger.model import registry
from ledger.model.coins import coins_of
from ledger.model.money import Coins, Sum, write_money
from ledger.model.paths import Keys, is_blank, shown
from ledger.model.state import State
from ledger.model.views import HOLDINGS, LOOT
from ledger.story.deltas import ABSENT, Delta, net_deltas

_BLANK_CHARACTER: dict[str, Any] = {key: {} for key in (*HOLDINGS, LOOT)} | {"retired": False}


@dataclass(slots=True)
class ValueChange(Result):
    owner: int
    character: str | None
    keys: Keys
    before: Any
    after: Any
    lapsed: bool = False
    coins: Coins | None = None  # for a purse
    secret: bool = False  # in the GM's recap: players do not see it so

    @property
    def path(self) -> str:
        return ".".join(self.keys)

    @property
    def text(self) -> str:
        """What the mere passing of time changed is marked, so that the entry is not blamed for it."""
        values = (
            write_money(value, self.coins) if self.coins else value for value in (self.before, self.after)
        )
        return describe(self.keys, *values) + " (by now)" * self.lapsed + " (secret)" * self.secret

    @property
    def amount(self) -> Sum | None:
        """By how much a number moved."""
        counted = {type(self.before), type(self.after)} <= {int, float, type(None)}
        return (self.after or 0) - (self.before or 0) if counted else None

    def data(self) -> object:
        return {name: getattr(self, name) for name in ("character", "path", "before", "after", "text")}


def _worth_telling(before: Any, after: Any, keys: Keys) -> Iterator[tuple[Keys, Any, Any]]:
    # A new sheet is told value by value, but a thing that comes or goes is told whole.
    opened = len(keys) < 3 and keys[0:1] != ("clocks",) and before is None and isinstance(after, Mapping)
    if opened or (isinstance(before, Mapping) and isinstance(after, Mapping)):
        before = before or {}
        for key in {**before, **after}:
            old, new = before.get(key), after.get(key)
            if old != new and not (opened and is_blank(new)):
                yield from _worth_telling(old, new, (*keys, key))
    elif before != after and (before is not None or after != 0 or after is False):
        yield keys, before, after


def label(keys: Keys) -> str:
    """A path in the game's words."""
    if registry.game_of(keys[0]):
        words = registry.game(keys[0]).labels
        named = " ".join(filter(None, (words.get(key, key.replace("_", " ")) for key in keys[1:])))
        return named or f"{keys[0]} sheet"
    if len(keys) > 1:
        return keys[1] if keys[0] == "counters" else f"{keys[0].removesuffix('s')} {keys[1]}"
    return keys[0]


def describe(keys: Keys, before: Any, after: Any) -> str:
    name = label(keys)
    if keys == ("dead",):
        return "dead" if after else "alive again"
    if keys[0] == LOOT:
        before, after = before or 0, after or 0
        is_one = before + after == 1
        return f"{'+' if after else '−'}{keys[1]}" if is_one else f"{keys[1]} {before:,} → {after:,}"
    if isinstance(before, list) and isinstance(after, list):
        moves = [f"+{shown(each)}" for each in after if after.count(each) > before.count(each)]
        moves += [f"−{shown(each)}" for each in before if before.count(each) > after.count(each)]
        return f"{name} {', '.join(dict.fromkeys(moves)) or 'reordered'}"
    if after is None:
        return f"{name} is gone" if isinstance(before, Mapping | list) else f"{name} {shown(before)} → none"
    if keys[0] == "clocks" and before is None:
        return f"{name} {after['filled']}/{after['segments']}"
    if isinstance(after, Mapping):
        words = registry.game(keys[0]).labels if registry.game_of(keys[0]) else {}
        details = shown({words.get(key, key): each for key, each in after.items()})
        return name if is_blank(after) else f"{name} ({details})"
    return f"{name} {shown(after)}" if before is None else f"{name} {shown(before)} → {shown(after)}"


def changes(deltas: Iterable[Delta], names: State) -> list[ValueChange]:
    found = []
    for owner, keys, before, after, lapsed in deltas:
        name = names.characters[owner].name if owner else None
        if not keys:
            if after == ABSENT:  # the sheet has gone out of the viewer's sight
                continue
            before = _BLANK_CHARACTER | {key: after[key] for key in ("name", "npc")}
        before, after = (None if each == ABSENT else each for each in (before, after))
        for told, was, now in _worth_telling(before, after, keys):
            # A tally that was not there yet stood at 0.
            if was is None and type(now) is int and len(keys) > 1 and _is_tally(told):
                was = 0
            if told == ("purse",):
                found.append(ValueChange(owner, name, told, was or 0, now or 0, lapsed, coins_of(names)))
            else:
                found.append(ValueChange(owner, name, told, was, now, lapsed))
    return found


def net_changes(before: State, after: State) -> list[ValueChange]:
    same_group = before if before.screened else before.entered(after.timeline.group)
    return changes(net_deltas(same_group, after), after)


def _is_tally(keys: Keys) -> bool:
    return keys[0] == "counters" or (len(keys) == 3 and keys[1] not in ("skills", "attributes"))


def by_owner(found: Iterable[ValueChange]) -> list[str]:
    """One line for each character: `Bran: FP 4 → 7; skills Dodge 53, Melee 60`."""
    lines: dict[int, str] = {}
    previous: tuple[int, Keys] = (0, ())
    for change in found:
        owner, text = change.owner, change.text
        group = change.keys[:-1]
        shared = f"{label(group)} " if len(group) >= 2 and (owner, group) == previous else ""
        if owner not in lines:
            lines[owner] = f"{change.character or 'Campaign'}: {text}"
        elif shared and text.startswith(shared):
            lines[owner] += f", {text.removeprefix(shared)}"
        else:
            lines[owner] += f"; {text}"
        previous = owner, group
    return list(lines.values())
