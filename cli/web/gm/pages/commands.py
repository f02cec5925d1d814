"""The palette, any command's form, and the steps that follow it."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial

from starlette.responses import Response

from cli.web.gm.attempts import Attempt
from cli.web.gm.fields import Texts, texts_of
from cli.web.gm.forms import Form
from cli.web.gm.labels import about
from cli.web.gm.palette import shelves
from cli.web.gm.prompts import miscounted, prompt_of
from cli.web.gm.sheet_edits import SheetForm, present_texts
from cli.web.gm.trying import place_of, submit, try_once
from cli.web.gm.visit import Visit, local_path, redirect
from cli.web.templating import MOST_LISTED
from cli.web.urls import line_of
from ledger.app.tasks.editing import EditSession
from ledger.app.workspace import Task
from ledger.base.errors import BadInput, LedgerError, Missing
from ledger.base.texts import read_number
from ledger.model.commands import CommandModel
from ledger.model.importers import Importer
from ledger.model.params import params_of
from ledger.model.state import State
from ledger.read.asking import answer, viewpoint_of
from ledger.read.viewpoint import Viewpoint
from ledger.syntax.catalogue import CATALOGUE
from ledger.syntax.line import Line

_LONG = ("audit", "verify", "run", "import rows", "import obsidian")
_DECISIONS = {"keep", "recompute", "shift", "confirm"}


def palette(visit: Visit) -> Response:
    """Words that are a whole command open its form, filled in."""
    typed = visit.query.get("q", "").strip()
    given = {name: [text] for name, text in visit.query.items() if name in ("who", "before")}
    with suppress(BadInput):
        line = line_of(typed.removeprefix("campaign "))
        return redirect(visit.form_url(line.model.stored_name, given | line.texts))
    listed = shelves(visit.state.games)
    if given:
        fitting = ((title, [each for each in found if each.takes(given)]) for title, found in listed.items())
        listed = {title: found for title, found in fitting if found}
    return visit.page(
        "palette.html", shelves=listed, typed=typed, given={name: each[0] for name, each in given.items()}
    )


def _model(visit: Visit) -> type[CommandModel]:
    words = visit.request.path_params["name"].split("/")
    if model := CATALOGUE.named(" ".join(words)):
        return model
    raise Missing(CATALOGUE.unknown(words).message)


def long_work(visit: Visit) -> type[CommandModel] | None:
    """An export, import or audit, unless only its form is asked for. What swaps the journal's file stays at the desk."""
    path = visit.request.path_params
    attempt = visit.screen.attempts.find(path.get("key", ""))
    model = attempt.form.model if attempt else CATALOGUE.named(path.get("name", "").replace("/", " "))
    if model is None or not (visit.request.method == "POST" or (_only_reads(model) and visit.query)):
        return None
    return model if model.writes or issubclass(model, Importer) or model.stored_name in _LONG else None


def _only_reads(model: type[CommandModel]) -> bool:
    return model.takes == "reading" and not issubclass(model, Task)


def form_page(visit: Visit, form: Form, attempt: Attempt | None = None, **context: object) -> Response:
    viewpoint = Viewpoint(visit.workspace.campaign().latest) if visit.present else None
    front, folded = form.laid_out(viewpoint)
    summary, remarks = about(form.model)
    context = {"answer": None, "trouble": None, "front": front, "folded": folded} | context
    context["history"] = "_history" in visit.query and local_path(visit.query["_history"])
    context["remarks"] = [summary] * (not isinstance(form, SheetForm)) if form.heading else remarks
    reads = _only_reads(form.model) and not form.records
    return visit.page("command.html", 200, attempt=attempt, form=form, reads=reads, **context)


def _asked(visit: Visit, form: Form) -> Response:
    """A question's form is sent by GET, so that its answer can be kept, reloaded and gone back to."""
    line = Line(form.model, dict(form.texts))
    if form.model.brief_unless and "last" not in line.texts:
        line.texts["last"] = [str(MOST_LISTED)]
    try:
        line.require_all()
        result = answer(line, viewpoint_of(line, visit.workspace.campaign().latest))
        told = visit.part("steps/result.html", result=result, attempt=None, model=form.model)
    except LedgerError as error:
        return form_page(visit, form, trouble=error)
    return form_page(visit, form, answer=told)


def _form(model: type[CommandModel], given: Sequence[tuple[str, str]]) -> Form:
    own: Texts = {}
    for name, text in given:
        own.setdefault(name, []).append(text)
    form = Form(model, texts_of(model, given), heading=own.get("_title", [""])[-1], asks=own.get("_asks", []))
    if "_was." not in own:
        return form
    was = {name.removeprefix("_was."): texts for name, texts in own.items() if name.startswith("_was.")}
    return SheetForm(model, form.texts, heading=form.heading, asks=form.asks, was=was)


def _of_action(form: Form, state: State) -> Form:
    """A sheet's opens with its values. Any other shows only what it asks for."""
    if not form.model.opens_sheet:
        return replace(form, asks=form.asks or form.lacking())
    cast = form.cast(state)
    if form.texts.keys() != {"who"} or not cast or form.model.stored_name.split()[0] not in cast[0].sheets:
        return form
    was = present_texts(form.model, state, cast[0])
    return SheetForm(form.model, was | form.texts, heading=form.heading, asks=form.asks, was=was).narrowed()


def open_form(visit: Visit) -> Response:
    model = _model(visit)
    form = _form(model, visit.query.multi_items())
    if form.heading and visit.present and not _only_reads(model):
        form = _of_action(form, visit.present)
    if model is EditSession and visit.present:
        session = form.texts.get("session", [""])[-1].removeprefix("session:")
        return redirect(f"/sessions/{session}/mend" if session.isdecimal() else "/sessions")
    complete = all(each.name in form.texts for each in params_of(model) if each.required)
    is_asked = "_ask" in visit.query or (complete and (form.texts or form.heading))
    if is_asked and _only_reads(model) and not form.records:
        return _asked(visit, form)
    return form_page(visit, form)


def post_form(visit: Visit) -> Response:
    model = _model(visit)
    form = _form(model, visit.posted)
    if (_only_reads(model) and not form.records) or model is EditSession:
        raise BadInput("That is not sent from here. Open it from “Do anything”.")
    return submit(visit, form)


def _attempt(visit: Visit) -> Attempt:
    if attempt := visit.screen.attempts.find(visit.request.path_params["key"]):
        return attempt
    raise Missing("The screen no longer has that form. The story shows whether it was recorded.")


def show_step(visit: Visit) -> Response:
    attempt = _attempt(visit)
    asked = [*(question for question, _ in attempt.said), attempt.question]
    step = read_number(visit.query["step"], "step") if "step" in visit.query else len(attempt.said)
    if attempt.stage != "done" and "form" in visit.query:
        return form_page(visit, attempt.form, attempt)
    if attempt.stage != "done" and 0 <= step < len(asked) and (question := asked[step]):
        named = partial(prompt_of, form=attempt.form, state=visit.state)
        return visit.page("question.html", attempt=attempt, question=question, step=step, named=named)
    if attempt.stage in ("done", "decision", "preview"):
        return visit.page("step.html", attempt=attempt, done=attempt if attempt.stage == "done" else None)
    return form_page(visit, attempt.form, attempt)


def take_step(visit: Visit) -> Response:
    attempt, fields = _attempt(visit), dict(visit.posted)
    if attempt.stage != "done":
        how = fields.get("_how", "")
        if how in _DECISIONS:
            attempt.decided -= set() if how == "confirm" else {"keep", "recompute"}
            attempt.decided.add(how)
        else:
            reply = None if how == "rest" else "" if how == "roll" else fields.get("reply", "").strip()
            attempt.answer(read_number(fields.get("_step", ""), "step"), reply)
            if trouble := miscounted(attempt.said[-1][0], reply or ""):
                attempt.ask_again(trouble)
                return redirect(place_of(attempt))
    return try_once(visit, attempt)
