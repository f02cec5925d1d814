"""Mending a session's entries, each in its own form."""

from starlette.responses import Response

from cli.web.gm.amending import Amendment, entry_texts
from cli.web.gm.fields import texts_of
from cli.web.gm.pages.commands import form_page
from cli.web.gm.trying import submit
from cli.web.gm.visit import Visit
from ledger.base.errors import BadInput
from ledger.read.entries import entry_views
from ledger.read.log import OneEntry
from ledger.read.viewpoint import StoryPoint


def _amendment(visit: Visit) -> Amendment:
    found: OneEntry = visit.read("log", number=visit.number("number"))
    if (view := found.view).status != "standing":
        raise BadInput(f"#{view.number} is not in the story, so it cannot be amended.")
    texts = entry_texts(view)
    return Amendment(view.entry.traits, texts, number=view.number, was=texts, told=view.title)


def open_amendment(visit: Visit) -> Response:
    return form_page(visit, _amendment(visit))


def amend(visit: Visit) -> Response:
    form = _amendment(visit)
    form.texts = texts_of(form.model, visit.posted)
    return submit(visit, form)


def mend(visit: Visit) -> Response:
    viewpoint, session = visit.viewpoint, visit.number("number")
    views = list(entry_views(viewpoint, viewpoint.seen(viewpoint.span_of(StoryPoint(session=session)))))
    return visit.page("mend.html", session=session, views=views)
