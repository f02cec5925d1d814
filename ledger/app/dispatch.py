"""Carrying out any command of the catalogue."""

from ledger.app.workspace import Task, Workspace
from ledger.base.files import confined_to
from ledger.base.results import Result
from ledger.model.commands import Command
from ledger.model.importers import Importer
from ledger.model.registry import blaming_games
from ledger.read.asking import answer
from ledger.syntax.line import Line
from ledger.write.call import Call


@blaming_games()
def perform(line: Line, workspace: Workspace, call: Call) -> Result | None:
    result = _carried_out(line, workspace, call)
    workspace.back_up()
    return result


def _carried_out(line: Line, workspace: Workspace, call: Call) -> Result | None:
    """What records is imported only to record, since it would add a sixth to every reading."""
    with confined_to(call.uploads):
        model = line.model
        if issubclass(model, Command):
            from ledger.app.receipts import record

            campaign = workspace.blank() if model.starts_campaign else workspace.campaign()
            receipt = record(campaign, line, call)
            if model.starts_campaign and not receipt.dry_run:
                receipt.file = str(workspace.create(campaign))
            return receipt
        if line.plays_routine:
            from ledger.app.tasks.scripts import run_routine

            return run_routine(workspace.campaign(), line, call)
        if issubclass(model, Task):
            task: Task = line.build(None)
            return task.perform(workspace, line, call)
        if issubclass(model, Importer):
            from ledger.app.imports.importing import import_document

            return import_document(line.build(None), workspace.campaign(), call)
        return answer(line, workspace.viewpoint(line))
