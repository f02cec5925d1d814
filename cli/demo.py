"""A tour of an example campaign."""

from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

import ledger
from cli import terminal
from cli.context import CliContext
from cli.terminal.display.parts import text
from cli.terminal.execute import execute
from ledger.app.tasks.scripts import run_script
from ledger.app.workspace import Task, Workspace
from ledger.base.files import read_text
from ledger.store.index.folder import clear_away
from ledger.store.index.open_campaign import OpenCampaign
from ledger.store.index.opening import save_as
from ledger.store.journal.copies import data_folder
from ledger.syntax.line import Line
from ledger.syntax.script import parse_script
from ledger.syntax.words import split
from ledger.write.call import Call

_TOUR = {
    "show": "The party as it stands",
    "tonight": "Where are we, and what happened last time?",
    "show clapper": "Who has the clapper, and how did it come to them?",
    'show "Gannet Ferry"': "Whom did we meet at the ferry?",
    "item list --seen-by Bran": "Odo stole the key in secret, so Bran still thinks that Sefa has it",
    "log 32": "A reading, with working that you can check against the book",
    "harn astromancy Ylsa Maude": "The ledger keeps the 30-day limits",
    "amend 127 --dice fp=7,1,3,4,2 --dry-run": "A die was mistyped sessions ago. What would mending it change?",
    "audit": "Every entry decided again from its dice",
}


def demo_path() -> Path:
    """Where the screen keeps the demo from one evening to the next."""
    return data_folder() / "demo.db"


def demo_campaign(workspace: Workspace) -> OpenCampaign:
    script = read_text(Path(ledger.__file__).parents[1] / "campaigns" / "demo.play")
    run_script(campaign := workspace.blank(), parse_script(script), Call())
    return campaign


class Demo(Task, name="demo"):
    """Build an example campaign and tour it.

    It leaves nothing behind, unless -f names a new journal in which to keep it.
    """

    example = "demo"

    def perform(self, workspace: Workspace, line: Line, call: Call) -> None:
        assert isinstance(workspace, CliContext)
        campaign, kept = demo_campaign(workspace), workspace.file
        # It always names its file, so that it cannot touch the journal of CAMPAIGN_FILE.
        with TemporaryDirectory() as folder, closing(CliContext(kept or f"{folder}/demo.db")) as tour:
            save_as(campaign, tour.path())
            if line.switch("json"):
                execute(["show", "--json"], tour)
                return
            for typed, caption in _TOUR.items():
                terminal.show("", text((f"# {caption}", "dim")), text((f"$ campaign {typed}", "bold cyan")))
                with terminal.unattended():
                    execute(split(typed), tour)
        clear_away()
        keep = f"It is kept in {kept}." if kept else "To keep it: campaign -f demo.db demo"
        terminal.show(
            "",
            text(f"That was an example campaign. {keep}"),
            text("To start your own in a browser: campaign screen"),
            text("Or here: campaign init NAME --game harn"),
        )
