"""The games that are installed."""

from dataclasses import dataclass

from ledger.app.slips import slips
from ledger.app.workspace import Task, Workspace
from ledger.base.results import Result
from ledger.model import registry
from ledger.syntax.line import Line
from ledger.write.call import Call


@dataclass(frozen=True)
class GameView(Result):
    name: str
    title: str
    summary: str
    package: str


@dataclass(frozen=True)
class GameList(Result):
    games: list[GameView]
    troubles: list[str]


class ListGames(Task, name="game list"):
    """List the games that are installed, and what is wrong with any."""

    example = "game list"

    def perform(self, workspace: Workspace, line: Line, call: Call) -> Result:
        working, troubles = registry.survey()
        games = [
            GameView(name, each.game.title, each.game.summary, each.package) for name, each in working.items()
        ]
        others = (name for name, each in working.items() if each.package != registry.OWN_PACKAGE)
        return GameList(games, [*troubles, *(slip for name in others for slip in slips(name))])
