"""The account of a toolkit file: whatever the importer does not take from it is listed as left out."""

from collections.abc import Iterator

from ledger.game import Node, limits

_NOTHING = ("", "0", "0.0", "false", "none")  # the toolkit writes these in every field that is not in use


def _children(node: Node) -> list[tuple[str, Node]]:
    """The members of a list share one key, so that a field of each is listed once."""
    if isinstance(node.value, list):
        return [("[]", each) for each in node.each()]
    return [(f".{key}", node[key]) for key in node.value] if isinstance(node.value, dict) else []


def word(node: Node) -> str:
    """Its text, or nothing if it has parts: a detail of another shape is left out, and stops no import."""
    return "" if isinstance(node.value, dict | list) else node.text()


def holds_something(node: Node) -> bool:
    if isinstance(node.value, dict | list):
        return any(holds_something(child) for _, child in _children(node))
    return node.text().lower() not in _NOTHING


class Account:
    def __init__(self) -> None:
        self._taken: set[str] = set()

    def take(self, node: Node) -> Node:
        """It is recorded, or reported under its own name, with all that it holds."""
        if node.is_given:
            self._taken.add(node.path)
        return node

    def text(self, node: Node) -> str:
        return self.take(node).text()

    def number(self, node: Node) -> int:
        return self.take(node).number()

    def first(self, *places: Node) -> Node:
        """A value that the tools keep in several places. A copy that disagrees with the first is not taken."""
        given = [each for each in places if each.is_given]
        for each in given:
            if word(each) == given[0].text():
                self.take(each)
        return given[0] if given else Node(None)

    def rest(self, node: Node) -> list[str]:
        """The keys of what is not taken, and never their values: a backup holds passwords and safety notes."""
        return sorted({key.removeprefix(".")[: limits.NAME] for key in self._untaken(node)})

    def _untaken(self, node: Node) -> Iterator[str]:
        for key, child in _children(node):
            if child.path in self._taken or not holds_something(child):
                continue
            if self._touched(child):
                yield from (key + inner for inner in self._untaken(child))
            else:
                yield key

    def _touched(self, node: Node) -> bool:
        return node.path in self._taken or any(self._touched(child) for _, child in _children(node))
