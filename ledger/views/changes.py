"""What an entry changed, found by comparing views, so that no game has to describe its own events."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from typing_extensions import TypedDict

from ledger import games
from ledger.kernel.state import State
from ledger.views.paths import Keys, is_blank, shown
from ledger.views.sheets import View, own_view

Snapshot = dict[int | None, View]


class Change(TypedDict):
    character: str | None
    path: str
    before: Any
    after: Any
    text: str


def snapshot(state: State, only: Iterable[int] | None = None) -> Snapshot:
    present = state.characters if only is None else [who for who in only if who in state.characters]
    views: Snapshot = {None: own_view(state, None)}
    return views | {
        who: own_view(state, state.characters[who]) for who in present if not state.characters[who].unseen
    }


def _differences(before: Any, after: Any, keys: Keys) -> Iterator[tuple[Keys, Any, Any]]:
    # A new sheet is told value by value, but a thing that comes or goes is told whole.
    opened = len(keys) < 3 and keys[0:1] != ("clocks",) and before is None and isinstance(after, Mapping)
    if opened or (isinstance(before, Mapping) and isinstance(after, Mapping)):
        before = before or {}
        for key in {**before, **after}:
            old, new = before.get(key), after.get(key)
            if old != new and not (opened and is_blank(new)):
                yield from _differences(old, new, (*keys, key))
    elif before is not None or after != 0 or after is False:
        yield keys, before, after


def label(keys: Keys) -> str:
    """A path in the game's words."""
    if keys[0] in games.GAMES:
        words = games.load(keys[0]).labels
        named = " ".join(filter(None, (words.get(key, key.replace("_", " ")) for key in keys[1:])))
        return named or f"{keys[0]} sheet"
    if len(keys) > 1:
        return keys[1] if keys[0] == "counters" else f"{keys[0].removesuffix('s')} {keys[1]}"
    return keys[0]


def describe(keys: Keys, before: Any, after: Any) -> str:
    name = label(keys)
    if isinstance(before, list) and isinstance(after, list):
        moves = [f"+{shown(each)}" for each in after if after.count(each) > before.count(each)]
        moves += [f"−{shown(each)}" for each in before if before.count(each) > after.count(each)]
        return f"{name} {', '.join(dict.fromkeys(moves)) or 'reordered'}"
    if after is None:
        return f"{name} is gone" if isinstance(before, Mapping | list) else f"{name} {shown(before)} → none"
    if keys[0] == "clocks" and before is None:
        return f"{name} {after['filled']}/{after['segments']}"
    if isinstance(after, Mapping):
        words = games.load(keys[0]).labels if keys[0] in games.GAMES else {}
        return (
            name
            if is_blank(after)
            else f"{name} ({shown({words.get(key, key): each for key, each in after.items()})})"
        )
    return f"{name} {shown(after)}" if before is None else f"{name} {shown(before)} → {shown(after)}"


def changes(before: Snapshot, after: Snapshot, names: Mapping[int, str] | None = None) -> list[Change]:
    found = []
    for who, view in after.items():
        if view == before.get(who):
            continue
        name = None if who is None else (names or {}).get(who, view["name"])
        old = before.get(who) or {key: view[key] for key in ("name", "npc")} | {"retired": False}
        for keys, was, now in _differences({"counters": {}, "clocks": {}, "timers": {}} | old, view, ()):
            # A tally that was not there yet stood at 0.
            was = 0 if was is None and type(now) is int and keys[0] in old and _is_tally(keys) else was
            found.append(
                Change(
                    character=name, path=".".join(keys), before=was, after=now, text=describe(keys, was, now)
                )
            )
    return found


def lapses(before: Snapshot, after: Snapshot, names: Mapping[int, str] | None = None) -> list[Change]:
    """What the mere passing of time changed, marked so that the entry that follows is not blamed for it."""
    return [each | {"text": f"{each['text']} (by now)"} for each in changes(before, after, names)]


class Watch:
    """The changes across one entry that is about to be decided. It takes the state to the entry's pinned date."""

    def __init__(self, state: State, wanted: bool, pin: int | None, inside: bool) -> None:
        self._state, self._before = state, snapshot(state) if wanted else None
        self._lapsed: list[Change] = []
        if self._before is not None and pin is not None and pin > state.now and state.title:
            state.pass_time(pin, None, inside)
            earlier, self._before = self._before, snapshot(state)
            self._lapsed = lapses(earlier, self._before)

    def changes(self) -> list[Change]:
        return [] if self._before is None else self._lapsed + changes(self._before, snapshot(self._state))


def _is_tally(keys: Keys) -> bool:
    return keys[0] == "counters" or (len(keys) == 3 and keys[1] not in ("skills", "attributes"))


def by_owner(found: Iterable[Change]) -> list[str]:
    """One line for each character: `Bran: FP 4 → 7; skills Dodge 53, Melee 60`."""
    lines: dict[str | None, str] = {}
    previous: tuple[str | None, Keys] = (None, ())
    for change in found:
        owner, text = change["character"], change["text"]
        group = tuple(change["path"].split(".")[:-1])
        shared = f"{label(group)} " if len(group) >= 2 and (owner, group) == previous else ""
        if owner not in lines:
            lines[owner] = f"{owner or 'Campaign'}: {text}"
        elif shared and text.startswith(shared):
            lines[owner] += f", {text.removeprefix(shared)}"
        else:
            lines[owner] += f"; {text}"
        previous = owner, group
    return list(lines.values())
