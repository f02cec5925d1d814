"""The command that sets a game's tracks outright."""

from typing import Any, ClassVar

from pydantic import create_model

from ledger.core.characters import open_sheet
from ledger.model.commands import Adjusting, Who, argument, option
from ledger.model.sheets import GameState, Sheet
from ledger.model.state import State
from ledger.model.table import Table
from ledger.model.tracks import Track, declared


class _Setting(Adjusting):
    kind: ClassVar[Any]

    def _part(self, state: State) -> Any:
        return self.kind.of(state, self.__dict__["who"]) if self.opens_sheet else self.kind.of(state)

    def held(self, state: State, field: str, key: str) -> int:
        return int(getattr(self._part(state), field))

    def decide(self, t: Table) -> None:
        if self.opens_sheet:
            open_sheet(t, self.kind, self.__dict__["who"])
        for field in declared(self.kind, Track):
            if (value := getattr(self, field)) is not None:
                t.change(self._part(t.state), field, value - self.held(t.state, field, ""))


def setting(kind: type[GameState]) -> Any:
    """A base for a command with an option for each track. That of a sheet also opens it."""
    tracks, is_sheet = declared(kind, Track), issubclass(kind, Sheet)
    fields: dict[str, Any] = {"who": (Who, argument("The character."))} if is_sheet else {}
    for field, (label, least, most) in tracks.items():
        fields[field] = int | None, option(f"{label}.", None, ge=least, le=most)
    base = create_model("Setting", __base__=_Setting, **fields)
    base.kind, base.opens_sheet = kind, is_sheet
    base.title = f"{{who}}'s {kind.game} sheet" if is_sheet else f"The table's {kind.game} sheet"
    base.adjusts = tuple(field for field, each in tracks.items() if each.least >= 0)
    return base
