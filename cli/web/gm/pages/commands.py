"""The palette, any command's form, and the steps that follow it."""

from contextlib import suppress
from functools import partial

from starlette.responses import Response

from cli.web.gm.attempts import Attempt
from cli.web.gm.fields import texts_of
from cli.web.gm.forms import Form
from cli.web.gm.palette import shelves
from cli.web.gm.trying import submit, try_once
from cli.web.gm.visit import Visit, redirect
from cli.web.templating import MOST_LISTED
from cli.web.urls import line_of
from ledger.app.tasks.editing import EditSession
from ledger.app.workspace import Task
from ledger.base.errors import BadInput, LedgerError, Missing
from ledger.base.texts import read_number
from ledger.model.answers import NeedsAnswer
from ledger.model.commands import CommandModel
from ledger.model.events import label_text
from ledger.model.params import params_of
from ledger.read.asking import answer, viewpoint_of
from ledger.read.viewpoint import Viewpoint
from ledger.syntax.catalogue import CATALOGUE
from ledger.syntax.line import Line

_DECISIONS = {"keep", "recompute", "shift", "confirm"}


def palette(visit: Visit) -> Response:
    """Words that are a whole command open its form, filled in."""
    typed = visit.query.get("q", "").strip()
    with suppress(BadInput):
        line = line_of(typed.removeprefix("campaign "))
        return redirect(visit.form_url(line.model.stored_name, line.texts))
    return visit.page("palette.html", shelves=shelves(visit.state.games), typed=typed)


def _model(visit: Visit) -> type[CommandModel]:
    words = visit.request.path_params["name"].split("/")
    if model := CATALOGUE.named(" ".join(words)):
        return model
    raise Missing(CATALOGUE.unknown(words).message)


def _only_reads(model: type[CommandModel]) -> bool:
    return model.takes == "reading" and not issubclass(model, Task)


def form_page(visit: Visit, form: Form, attempt: Attempt | None = None, **context: object) -> Response:
    viewpoint = Viewpoint(visit.workspace.campaign().latest) if visit.present else None
    context = {"answer": None, "trouble": None} | form.context(viewpoint) | context
    return visit.page(
        form.template, 200, attempt=attempt, form=form, reads=_only_reads(form.model), **context
    )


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


def open_form(visit: Visit) -> Response:
    model = _model(visit)
    form = Form(model, texts_of(model, visit.query.multi_items()))
    if model is EditSession and visit.present:
        session = form.texts.get("session", [""])[-1].removeprefix("session:")
        return redirect(f"/sessions/{session}/mend" if session.isdecimal() else "/sessions")
    complete = all(each.name in form.texts for each in params_of(model) if each.required)
    if _only_reads(model) and ("_ask" in visit.query or (complete and form.texts)):
        return _asked(visit, form)
    return form_page(visit, form)


def post_form(visit: Visit) -> Response:
    model = _model(visit)
    if _only_reads(model) or model is EditSession:
        raise BadInput(f"{model.stored_name} is not sent from here. Open it from the list of commands.")
    return submit(visit, Form(model, texts_of(model, visit.posted)))


def _attempt(visit: Visit) -> Attempt:
    if attempt := visit.screen.attempts.find(visit.request.path_params["key"]):
        return attempt
    raise Missing("The screen no longer has that form. The story shows whether it was recorded.")


def _named(visit: Visit, attempt: Attempt, question: NeedsAnswer) -> tuple[str, str]:
    """A roll's name, and what its command says of it."""
    _, _, part = question.label.partition("-")
    declared = getattr(attempt.form.model, "choices" if question.kind == "choice" else "dice")
    name = question.label
    with suppress(Missing):
        name = label_text(question.label, visit.state)
    own = f"NAME-{part}".removesuffix("-") if question.label.startswith("@") else question.label
    return name, declared.get(own, "")


def show_step(visit: Visit) -> Response:
    attempt = _attempt(visit)
    asked = [*(question for question, _ in attempt.said), attempt.question]
    step = read_number(visit.query["step"], "step") if "step" in visit.query else len(attempt.said)
    if attempt.stage != "done" and "form" in visit.query:
        return form_page(visit, attempt.form, attempt)
    if attempt.stage != "done" and 0 <= step < len(asked) and (question := asked[step]):
        named = partial(_named, visit, attempt)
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
    return try_once(visit, attempt)
