"""Carrying out any command of the catalogue."""

from ledger.app.imports.documents import import_document
from ledger.app.receipts import record
from ledger.app.workspace import Task, Workspace
from ledger.base.results import Result
from ledger.model.commands import Command
from ledger.model.importers import Importer
from ledger.read.asking import answer
from ledger.syntax.line import Line
from ledger.write.replies import PromptReplies


def perform(line: Line, workspace: Workspace, replies: PromptReplies | None = None) -> Result | None:
    model = line.model
    if issubclass(model, Command):
        campaign = workspace.blank() if model.starts_campaign else workspace.campaign()
        receipt = record(campaign, line, replies)
        if model.starts_campaign and not receipt.dry_run:
            receipt.file = str(workspace.create(campaign))
        return receipt
    if issubclass(model, Task):
        task: Task = line.build(None)
        workspace.replies = replies or PromptReplies()
        return task.perform(workspace, line)
    if issubclass(model, Importer):
        return import_document(line.build(None), workspace.campaign())
    return answer(line, workspace.viewpoint(line))
