"""Taking a posted form through its questions to a result."""

import os
from dataclasses import replace
from pathlib import Path
from tempfile import mkdtemp

from markupsafe import Markup, escape
from starlette.datastructures import UploadFile
from starlette.responses import Response

from cli.web.gm.amending import Amendment
from cli.web.gm.attempts import Attempt, Stage
from cli.web.gm.downloads import download
from cli.web.gm.forms import Form
from cli.web.gm.marks import Mark
from cli.web.gm.stale import is_stale
from cli.web.gm.visit import Visit, local_path, redirect
from cli.web.urls import url
from cli.web.wording import fields_named
from ledger.app.receipts import Receipt
from ledger.base.errors import BadInput, LedgerError, Missing, Overrulable
from ledger.base.results import Result
from ledger.core.corrections import Undo
from ledger.model.answers import NeedsAnswer
from ledger.model.commands import CommandModel, Report
from ledger.read.entries import EntryView, Teller
from ledger.store.journal.conflicts import conflicted_copies
from ledger.story.entry import Entry
from ledger.syntax.line import flags_of
from ledger.write.recorded import Moved, NeedsDecision

MOST_MISSED = 5
_STOPPED = ("refused", "overrulable", "moved")
_BEYOND_UNDO = ("import journal", "restore")


def submit(visit: Visit, form: Form) -> Response:
    fields, attempts = dict(visit.posted), visit.screen.attempts
    earlier = attempts.find(key := fields.get("_key", "")[:40] or visit.new_key())
    attempt = Attempt(key, form, Path(mkdtemp(dir=visit.screen.scratch)), 0)
    _take_uploads(visit, attempt, earlier)
    rolls_all = fields.get("_how") == "roll"
    if earlier and earlier.stage == "done":
        if earlier.form == form:
            attempt.clear_away()
            return redirect(place_of(earlier))
        attempt.key, earlier = visit.new_key(), None
    assert visit.workspace.chance
    attempt.seed = earlier.seed if earlier else visit.workspace.chance.getrandbits(128)
    if earlier:
        earlier.clear_away()
        # Mending what a refusal named does not cost the dice that were rolled.
        mends = form.mends = earlier.form.mends
        if earlier.stage in _STOPPED and _without(earlier.form, mends) == _without(form, mends):
            attempt.said, attempt.steps, attempt.decided = earlier.said, earlier.steps, earlier.decided
            rolls_all = rolls_all or (earlier.rolls_all and "_how" not in fields)
    attempt.head, attempt.back = fields.get("_head", ""), local_path(fields.get("_back"))
    attempt.rolls_all = rolls_all
    attempt.trouble = "Give a reason first: a word or two will do." * ("_overrule" in fields)
    attempts.keep(attempt)
    return try_once(visit, attempt)


def _without(form: Form, names: list[str]) -> Form:
    kept = {name: texts for name, texts in form.texts.items() if name not in ("force", *names)}
    return replace(form, texts=kept)


def _take_uploads(visit: Visit, attempt: Attempt, earlier: Attempt | None) -> None:
    """A browser does not send a file twice, so a form that is shown again keeps the one that it had."""
    form = attempt.form
    for name in form.file_fields:
        if sent := [
            part for part in visit.form.getlist(name) if isinstance(part, UploadFile) and part.filename
        ]:
            form.take(name, sent[0], attempt.folder)
        elif "_listed" in visit.form:
            _take_listed(visit, attempt, name)
        elif (
            earlier and earlier.stage != "done" and (kept := earlier.form.uploads.get(name)) and kept.exists()
        ):
            form.uploads[name] = kept.rename(attempt.folder / kept.name)
            form.digests[name] = earlier.form.digests[name]


def _take_listed(visit: Visit, attempt: Attempt, name: str) -> None:
    """A backup or a conflicted copy, as if it were uploaded. A browser picks among these, and can name no other file."""
    workspace = visit.workspace
    copies = (each for each, *_ in (conflicted_copies(workspace.named) if workspace.named else ()))
    listed = {each.name: each for each in (*(backup.file for backup in workspace.backups()), *copies)}
    if (path := listed.get(str(visit.form["_listed"]))) is None:
        raise Missing("That file is no longer there. Choose another.")
    with path.open("rb") as file:
        attempt.form.take(name, UploadFile(file, filename=path.name), attempt.folder)


def place_of(attempt: Attempt) -> str:
    if attempt.stage == "done":
        return f"{attempt.back}{'&' if '?' in attempt.back else '?'}{url('', {'done': attempt.key})[1:]}"
    return url(f"/try/{attempt.key}", {"step": len(attempt.said) if attempt.stage == "question" else None})


def try_once(visit: Visit, attempt: Attempt) -> Response:
    """Unless it is done already."""
    if attempt.stage == "done":
        return redirect(place_of(attempt))
    workspace = visit.workspace
    workspace.warning = ""

    def reach(stage: Stage, template: str, **context: object) -> None:
        # The GM knows an upload by its own name, and not by where it was put.
        told = visit.part(template, attempt=attempt, model=attempt.form.model, **context)
        attempt.told = Markup(str(told).replace(escape(f"{attempt.folder}{os.sep}"), ""))
        attempt.stage = stage

    attempt.question, journal = None, workspace.named if workspace.has_journal else None
    try:
        line = attempt.line()
        if writes := line.model.writes:
            return download(visit, attempt, line, writes)
        if attempt.form.records and visit.screen.aside.has_the_journal:
            raise BadInput("An import is still at work. Send this again when it has finished.")
        _catch_up(visit, attempt)
        result = attempt.perform(line, workspace)
    except NeedsAnswer as question:
        if attempt.form.model.prompts:
            attempt.ask(question)
        else:
            reach("refused", "steps/refused.html", error=question, overrulable=False)
    except NeedsDecision as decision:
        shifts = decision.correction.could_shift and "--shift" in flags_of(line.model)
        reach("decision", "steps/decision.html", receipt=Receipt.of_preview(decision), shifts=shifts)
    except Moved:
        reach("moved", "steps/moved.html", missed=_missed(visit, attempt.head))
    except LedgerError as error:
        overrulable = isinstance(error, Overrulable) and attempt.form.model.takes == "recording"
        attempt.form.mends = [*attempt.form.mends, *fields_named(error.message, attempt.form.model)]
        visit.back = f"/try/{attempt.key}?form"  # where its remedies lead back to
        stage: Stage = "overrulable" if overrulable else "refused"
        reach(stage, "steps/refused.html", error=error, overrulable=overrulable)
    else:
        summary = getattr(result, "summary", None)
        attempt.is_idle = summary is not None and summary.entries[1] < summary.entries[0]
        attempt.is_idle |= isinstance(result, Report) and result.facts.get("changed") is False
        if not line.switch("dry_run"):
            _finish(visit, attempt, result, journal)
        reach("preview" if line.switch("dry_run") else "done", "steps/result.html", result=result)
    return redirect(place_of(attempt))


def _catch_up(visit: Visit, attempt: Attempt) -> None:
    """The transaction checks the head again, under its lock."""
    model, seen = attempt.form.model, Mark.read(attempt.head)
    # It opens no transaction to check this, and would take out more than its preview said.
    if model.stored_name == "restore" and attempt.head != visit.head:
        raise Moved
    # What the GM has decided was about a preview, which any new entry may have changed.
    if attempt.decided or not (seen.hash and visit.present):
        return
    if not is_stale(attempt.form, seen, visit.workspace.campaign().latest):
        attempt.head = visit.head


def _can_be_undone(model: type[CommandModel], result: Result | None) -> bool:
    """A copy that was only behind takes the other's rows as they are, and Undo would take back just the last."""
    return (
        isinstance(result, Receipt) if model.stored_name == "merge" else model.stored_name not in _BEYOND_UNDO
    )


def _finish(visit: Visit, attempt: Attempt, result: Result | None, journal: Path | None) -> None:
    model = attempt.form.model
    attempt.clear_away()
    before, attempt.head = attempt.head, str(visit.workspace.mark())
    if visit.workspace.named != journal:
        # A campaign has begun, perhaps in order to bring something into it.
        attempt.back = attempt.back if attempt.back.startswith("/do/import/") else "/"
    elif attempt.form.records and before != attempt.head and _can_be_undone(model, result):
        attempt.undone_by = "redo" if model is Undo else "undo"
    # A new character's sheet comes next, unless they were added to mend another form, or to the world.
    is_new = model.claims_name and not isinstance(attempt.form, Amendment)
    is_new = is_new and not attempt.back.startswith(("/try/", "/world"))
    if is_new and isinstance(result, Receipt) and result.view.number in result.view.teller.names.characters:
        attempt.back = f"/characters/{result.view.number}"


def _missed(visit: Visit, seen: str) -> list[EntryView]:
    latest, known = visit.workspace.campaign().latest, Mark.read(seen).entry
    rows = list(latest.store.rows(max(known, latest.head.number - MOST_MISSED), latest.head.number))
    return [Teller(latest.state).view(Entry.of(row), row.moment, None) for row in rows]
