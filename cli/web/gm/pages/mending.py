"""Mending one entry in its form, or a whole session as a table."""

from starlette.responses import Response

from cli.web.gm.amending import Amendment, entry_texts
from cli.web.gm.fields import texts_of
from cli.web.gm.pages.commands import form_page
from cli.web.gm.session_table import SessionTable, TableRow, rows_of
from cli.web.gm.trying import submit
from cli.web.gm.visit import Visit
from ledger.app.tasks.editing import EditSession, SessionPage
from ledger.base.errors import BadInput
from ledger.read.log import OneEntry


def _amendment(visit: Visit) -> Amendment:
    found: OneEntry = visit.read("log", number=visit.number("number"))
    if (view := found.view).status != "standing":
        raise BadInput(f"#{view.number} is not in the story, so it cannot be amended.")
    texts = entry_texts(view)
    return Amendment(view.entry.traits, texts, number=view.number, was=texts)


def open_amendment(visit: Visit) -> Response:
    return form_page(visit, _amendment(visit))


def amend(visit: Visit) -> Response:
    form = _amendment(visit)
    form.texts = texts_of(form.model, visit.posted)
    return submit(visit, form)


def open_table(visit: Visit) -> Response:
    page = SessionPage(visit.viewpoint.latest, visit.number("number"))
    return form_page(
        visit, SessionTable(EditSession, {}, session=page.session, version=page.version, rows=rows_of(page))
    )


def mend(visit: Visit) -> Response:
    fields = visit.posted
    columns = ([text for name, text in fields if name == column] for column in TableRow._fields)
    rows = [TableRow(*cells).trimmed() for cells in zip(*columns, strict=False)]
    version = dict(fields).get("_version", "")
    return submit(
        visit, SessionTable(EditSession, {}, session=visit.number("number"), version=version, rows=rows)
    )
