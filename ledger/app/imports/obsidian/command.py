"""The `import obsidian` command."""

from dataclasses import replace

from ledger.app.imports.importing import Importing
from ledger.app.imports.obsidian.following import Following
from ledger.app.imports.obsidian.recorded import KIND
from ledger.app.imports.obsidian.vault import Vault
from ledger.app.workspace import Task, Workspace
from ledger.base.errors import BadInput
from ledger.base.results import Result
from ledger.model.commands import FilePath, Text, argument, option
from ledger.syntax.line import Line
from ledger.write.call import Call
from ledger.write.transaction import transaction


class ImportObsidian(Task, name="import obsidian"):
    """Bring in an Obsidian vault: its people, places, factions, items, sessions and text.

    All is secret unless you name it public. The vault is never changed. Run again, it records only what is new.
    """

    example = "import obsidian ~/Vault --only Aleath --public Aleath/Sessions --dry-run"
    records = True
    source: FilePath = argument("The vault's folder, or a zip of it.", metavar="FOLDER")
    only: list[Text] = option("Read only this folder. It may be repeated.", [], metavar="SUBFOLDER")
    shown: list[Text] = option(
        "A folder that players may read. It may be repeated.", [], flag="public", metavar="SUBFOLDER"
    )
    dry_run: bool = option("Show what would be taken and left out, and record nothing.", False)

    def perform(self, workspace: Workspace, line: Line, call: Call) -> Result:
        campaign, vault = workspace.campaign(), Vault(self.source, self.only)
        public = vault.folders(self.shown, "--public")
        if not (vault.notes or vault.exported):
            raise BadInput(
                "\n".join([f"{self.source} has no notes that can be imported.", *vault.left_out()])
            )
        with transaction(campaign, call, dry_run=self.dry_run) as pending:
            work = Importing(pending, KIND, again=True)
            following = Following(work, vault, public)
            following.run()
            taken = list(following.account())
            work.left_out += vault.left_out()
            done = work.finish(self.source, "note", dry_run=self.dry_run)
            # Each person would be a line of it.
            return replace(done, taken=taken, summary=replace(done.summary, net_changes=[]))
