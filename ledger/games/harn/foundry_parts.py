"""Reading a Foundry document so that nothing goes unnoticed: a value that is read is taken out, and the rest is listed."""

from collections.abc import Iterable

from ledger.game import Node, listed

MOST_NAMED = 20
LONGEST_NAME = 60
# Foundry's own record of a document, which says nothing of the character.
_FILING = ("_id", "_key", "_stats", "folder", "sort", "ownership", "permission")
FILING = "Foundry's ids and filing"


def system_of(node: Node) -> Node:
    return node.first("system", "data")


def take(node: Node, *keys: str) -> Node:
    """A part, under the first of its names that is given. It is then no longer in the document."""
    key = next((key for key in keys if node[key].is_given), keys[0])
    part = node[key]
    if isinstance(node.value, dict):
        node.value.pop(key, None)
    return part


def _holds_anything(value: object) -> bool:
    if isinstance(value, dict | list):
        return any(map(_holds_anything, value.values() if isinstance(value, dict) else value))
    return bool(value) and value not in ("0", "false")  # YAML gives them as text


def untaken(node: Node) -> list[str]:
    """The names of the parts that still hold a value. A blank, 0 or false is a field that was never filled in."""
    names = []
    for key, part in node.parts().items():
        if key in ("system", "data") and isinstance(part.value, dict):
            names += untaken(part)
        elif _holds_anything(part.value):
            names.append(FILING if key in _FILING else key)
    return sorted(names, key=str.lower)


def summary(names: Iterable[str]) -> str:
    """Each name once, and a count of those past what anyone would read."""
    distinct = list(dict.fromkeys(name[:LONGEST_NAME] for name in names))
    distinct.sort(key=lambda name: name == FILING)
    more = len(distinct) - MOST_NAMED
    return listed([*distinct[:MOST_NAMED], f"{more} more"] if more > 1 else distinct)
