"""The ties round a subject on one day, laid out as a tree: those it is tied to, and then theirs."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple
from unicodedata import east_asian_width

from ledger.model.audience import EVERYONE
from ledger.model.state import State
from ledger.model.subjects import kind_of
from ledger.model.world import PARTY, Tie

MOST_NEAR, MOST_FAR, ROWS = 12, 3, 9  # the far ones fill the rows that the near ones leave
HEIGHT, TIP = 30, 7  # of a box, and of an arrow's head


@dataclass
class Node:
    id: int
    name: str
    kind: str
    verbs: str = ""
    outward: bool = False  # a tie reads from the node before to this one
    inward: bool = False
    secret: bool = False
    sentence: str = ""
    branches: list["Node"] = field(default_factory=list)
    left_out: int = 0


def title_of(subject: int, state: State) -> str:
    return "The party" if subject == PARTY else state.name(subject)


def _neighbours(subject: int, state: State, moment: int) -> dict[int, list[Tie]]:
    """The latest first."""
    found: dict[int, list[Tie]] = {}
    for tie in reversed(state.world.around(subject)):
        if tie.since <= moment and (tie.until is None or moment < tie.until):
            found.setdefault(tie.b if tie.a == subject else tie.a, []).append(tie)
    return {other: ties for other, ties in found.items() if state.has(other)}


def _node(subject: int, ties: Sequence[Tie], state: State) -> Node:
    return Node(
        subject,
        title_of(subject, state),
        kind_of(subject, state),
        ", ".join(dict.fromkeys(tie.verb for tie in ties)),
        any(tie.b == subject for tie in ties),
        any(tie.a == subject for tie in ties),
        bool(ties) and not any(state.knowledge.knows_of(EVERYONE, tie.entry) for tie in ties),
        "; ".join(f"{title_of(tie.a, state)}: {tie.verb} {title_of(tie.b, state)}" for tie in ties),
    )


def tree_of(subject: int, state: State, moment: int) -> Node:
    root, near = _node(subject, (), state), _neighbours(subject, state, moment)
    # If some must be left out, let them be loot.
    kept = sorted(near, key=lambda other: all(tie.amount for tie in near[other]))[:MOST_NEAR]
    root.branches = sorted(
        (_node(each, near[each], state) for each in kept), key=lambda node: (node.inward, node.verbs)
    )
    root.left_out, spare = len(near) - len(kept), ROWS - len(kept)
    for node in root.branches:
        far = _neighbours(node.id, state, moment)
        far.pop(subject, None)
        shown = sorted(far, key=lambda other: all(tie.amount for tie in far[other]))[
            : min(MOST_FAR, max(0, spare) + 1)
        ]
        node.branches = [_node(other, far[other], state) for other in shown]
        node.left_out, spare = len(far) - len(shown), spare - len(shown[1:])
    return root


def fitted(words: str, width: float) -> str:
    """The server cannot measure type, so it allows a generous average for each letter."""
    used = 0.0
    for place, letter in enumerate(words):
        used += 15 if east_asian_width(letter) in "WF" else 9.5 if letter.isupper() or letter in "mw" else 6.6
        if used > width:
            return words[: place - 1].rstrip() + "…"
    return words


class Box(NamedTuple):
    node: Node
    x: int
    y: float  # of its middle
    width: int
    line: str = ""  # the path to it from the box before
    tips: str = ""
    verbs_width: int = 0

    @property
    def label(self) -> str:
        return fitted(self.node.name, self.width - (66 if self.node.left_out else 40))

    @property
    def verbs(self) -> str:
        return fitted(self.node.verbs, self.verbs_width)


class Picture(NamedTuple):
    width: int
    height: float
    boxes: list[Box]


def _tips(node: Node, start: float, end: float, y: float) -> str:
    """At the two ends of the level stretch on which its verb stands."""
    return f"M{end} {y}l-{TIP} -4v8z" * node.outward + f"M{start} {y}l{TIP} -4v8z" * node.inward


def _rows(node: Node) -> int:
    return sum(map(_rows, node.branches)) or 1


def across(root: Node) -> Picture:
    """For a wide page."""
    width, bend, level, row = 205, 50, 110, 40

    def placed(node: Node, x: int, top: int, before: float | None) -> Iterator[Box]:
        y, start = top + _rows(node) * row / 2, x - level
        curve = f"M{start - bend} {before}C{start - bend / 2} {before} {start - bend / 2} {y} {start} {y}H{x}"
        yield Box(node, x, y, width, "" if before is None else curve, _tips(node, start, x, y), level - 8)
        for branch in node.branches:
            yield from placed(branch, x + width + bend + level, top, y)
            top += _rows(branch) * row

    return Picture(3 * width + 2 * (bend + level) + 4, _rows(root) * row + 8, list(placed(root, 2, 6, None)))


def down(root: Node) -> Picture:
    """For a phone, which has room for the near ones alone."""
    trunk, x, whole, row = 12, 128, 334, 40
    boxes = [Box(root, 2, row / 2, whole - 4)]
    for place, node in enumerate(root.branches, 1):
        y = (place + 0.5) * row
        line = f"M{trunk} {(row + HEIGHT) / 2}V{y - 8}q0 8 8 8H{x}"
        alone = replace(node, left_out=node.left_out + len(node.branches))
        boxes.append(Box(alone, x, y, whole - x - 2, line, _tips(node, trunk + 6, x, y), x - trunk - 16))
    return Picture(whole, len(boxes) * row, boxes)
