"""The command that opens the campaign in a browser."""

import gc

from cli.context import CliContext
from ledger.app.workspace import Task, Workspace
from ledger.model.commands import CharacterName, Report, option
from ledger.syntax.line import Line
from ledger.write.call import Call

USUAL_PORT = 8720  # always the same, so that the players' links last


class OpenScreen(Task, name="screen"):
    """Open the campaign in your browser, with a live page for each player.

    With no journal yet, it offers to start one. It serves until you press Ctrl-C.
    """

    example = "screen --lan"
    port: int = option("The port to listen on; 0 takes a free one.", USUAL_PORT, ge=0, le=65535)
    no_open: bool = option("Print the address, and open no browser.", False)
    lan: bool = option("Let phones on the local network reach the players' pages.", False)
    network: str | None = option(
        "The same, on the network that has this name, or where this is the computer's address.", None
    )
    links: bool = option("Only list the players' links.", False)
    revoke: CharacterName | None = option("Only end this character's link, and make a new one.", None)

    def perform(self, workspace: Workspace, line: Line, call: Call) -> Report | None:
        from cli.web.server import players_links, serve

        assert isinstance(workspace, CliContext)
        lan = self.lan or self.network is not None
        if self.links or self.revoke is not None:
            return players_links(workspace, self.port, lan=lan, network=self.network, revoked=self.revoke)
        gc.set_threshold(100_000)  # a large state is so many objects, and hardly any are in a cycle
        gc.enable()
        serve(
            workspace,
            self.port,
            lan=lan,
            network=self.network,
            opens=not self.no_open,
            as_json=line.switch("json"),
        )
        return None
