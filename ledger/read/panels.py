"""A sheet laid out in its games' panels, each number with its path and each action with its fields."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from ledger.base.actions import Action
from ledger.base.names import fold
from ledger.base.wording import capitalised
from ledger.model import registry
from ledger.model.commands import CAMPAIGN
from ledger.model.panels import Figures, Panel, Row
from ledger.model.paths import Keys
from ledger.model.sheets import SheetLine
from ledger.model.state import Character, State
from ledger.model.views import (
    CARRIED,
    HELD,
    HOLDINGS,
    MONEY,
    MarkedLine,
    as_players_know,
    marked_sections,
    own_view,
)
from ledger.read.changes import label

_PURSE = [
    Action("Gain", "purse gain", who="name"),
    Action("Spend", "purse spend", who="name"),
    Action("Pay", "pay", who="payer"),
]
LOOT = [
    Action("Hand over", "item give", who="source", key="item", asks=("holder", "count")),
    Action("Lose", "item lose", who="source", key="item", asks=("count",)),
]
_HELD = {
    "counters": [Action(word, f"counter {word.lower()}", who="of", key="name") for word in ("Gain", "Spend")],
    "clocks": [
        Action("Tick", "clock tick", who="of", key="name", at_once=True),
        Action("Clear", "clock clear", who="of", key="name"),
    ],
    "timers": [Action("Done", "timer done", who="of", key="name", at_once=True)],
}

_ASKED = {"counters": ("name", "value"), "clocks": ("name", "segments"), "timers": ("name", "at", "after")}


class RowView(NamedTuple):
    line: SheetLine
    known_to: list[str] | None
    path: str
    actions: list[Action]


class Figure(NamedTuple):
    name: str
    value: int
    path: str
    secret: bool
    actions: list[Action]


class FiguresView(NamedTuple):
    figures: list[Figure]
    boxed: bool


class PanelView(NamedTuple):
    title: str
    parts: list[RowView | FiguresView]
    actions: list[Action]
    holds: Sequence[str] = ()  # the labels and paths that belong in it, whether or not the sheet has any


@dataclass(frozen=True)
class SheetView:
    title: str
    game: str | None  # None for the purse, counters, clocks and timers
    panels: list[PanelView]
    numbers: list[Figure]  # all that it has, in a panel or not
    headlines: list[RowView]


def _numbers(view: Any, keys: Keys) -> Iterator[tuple[Keys, int]]:
    if type(view) is int:
        yield keys, view
    for key, each in view.items() if isinstance(view, Mapping) else ():
        yield from _numbers(each, (*keys, key))


def _held_in(panel: Panel) -> Iterator[str]:
    for part in panel.parts:
        yield from (
            part.paths if isinstance(part, Figures) else [part if isinstance(part, str) else part.label]
        )


class _Sheets:
    def __init__(self, state: State, character: Character | None) -> None:
        self._state, self._character = state, character
        self._view = own_view(state, character)
        self._numbers = self._public = dict(_numbers(self._view, ()))
        # A game with no panels gets its numbers matched by name.
        self._by_label = {(keys[0], fold(label(keys))): keys[1] for keys in self._numbers if len(keys) == 2}
        if (theirs := as_players_know(state, character))[0] is not state:
            self._public = dict(_numbers(own_view(*theirs), ()))

    def _bound(self, actions: Sequence[Action], key: str = "") -> list[Action]:
        def bind(action: Action) -> Action:
            table = CAMPAIGN if action in _PURSE else "party" * (action in LOOT)
            owner = self._character.name if self._character else table
            fields = {action.who: owner, action.key: key}
            return replace(
                action,
                given={name: text for name, text in fields.items() if name and text} | dict(action.given),
            )

        return list(map(bind, actions))

    def _figures(
        self, under: Keys, actions: Sequence[Action] = (), *, whole_name: bool = False
    ) -> list[Figure]:
        found = []
        for keys, value in self._numbers.items():
            if keys[: len(under)] == under:
                name = label(keys) if whole_name or keys == under else keys[-1]
                secret = self._public.get(keys) != value
                bound = self._bound(actions, keys[-1])
                found.append(Figure(capitalised(name), value, ".".join(keys), secret, bound))
        return found

    def _row(self, marked: MarkedLine, game: str, row: Row) -> RowView:
        path = row.path or self._by_label.get((game, fold(marked.line.label)))
        return RowView(*marked, f"{game}.{path}" if path else "", self._bound(row.actions))

    def of_game(self, game: str, lines: list[MarkedLine]) -> SheetView:
        about = registry.game(game)
        layout = about.sheet if self._character or not about.table else about.table
        rows = {part.label: part for panel in layout.panels for part in panel.parts if isinstance(part, Row)}
        headlines = [
            self._row(each, game, rows.get(each.line.label, Row(""))) for each in lines if each.line.headline
        ]
        panels = []
        for panel in layout.panels or [Panel("")]:
            parts: list[RowView | FiguresView] = []
            for part in (Row(each) if isinstance(each, str) else each for each in panel.parts):
                if isinstance(part, Figures):
                    places = ((game, *path.split(".")) for path in part.paths)
                    figures = [each for keys in places for each in self._figures(keys, part.actions)]
                    parts += [FiguresView(figures, part.boxed)] if figures else []
                else:
                    parts += [self._row(each, game, part) for each in lines if each.line.label == part.label]
                taken = part.instead_of if isinstance(part, Figures) else [part.label]
                lines = [each for each in lines if each.line.label not in taken]
            panels.append(PanelView(panel.title, parts, self._bound(panel.actions), list(_held_in(panel))))
        panels[-1].parts.extend(self._row(each, game, Row("")) for each in lines)
        return SheetView(about.title, game, panels, self._figures((game,), whole_name=True), headlines)

    def of_holdings(self, found: Mapping[str, list[MarkedLine]]) -> SheetView:
        purse = [RowView(*each, "purse", self._bound(_PURSE)) for each in found.get(MONEY, ())]
        names = [(kind, name) for kind in HOLDINGS for name in self._view[kind]]
        held = []
        for (kind, name), marked in zip(names, found.get(HELD, ()), strict=True):
            path = f"{kind}.{name}" + ".filled" * (kind == "clocks")
            held.append(RowView(*marked, path, self._bound(_HELD[kind], name)))
        adding = [
            Action(f"Add a {kind[:-1]}", f"{kind[:-1]} add", who="of", asks=_ASKED[kind]) for kind in HOLDINGS
        ]
        adding += [] if purse else [replace(self._bound(_PURSE)[0], label="Open a purse", who="")]
        panel = PanelView("Purse, counters and clocks", [*purse, *held], self._bound(adding))
        loot = [RowView(*each, "", self._bound(LOOT, each.line.label)) for each in found.get(CARRIED, ())]
        finding = Action("Add an item", "item add", who="to", asks=("name", "count"))
        panels = [panel, PanelView(CARRIED, [*loot], self._bound([finding]))]
        return SheetView(
            "Bookkeeping", None, panels, [], [each for each in purse + held if each.line.headline]
        )


def sheet_views(state: State, character: Character | None) -> list[SheetView]:
    """A character's, or with no character the table's."""
    sheets, found = _Sheets(state, character), dict(marked_sections(state, character))
    games = [game for game in state.games if game in (character.sheets if character else found)]
    return [*(sheets.of_game(game, found.get(game, [])) for game in games), sheets.of_holdings(found)]
