"""One request of the GM's, and the frame round every page."""

import re
import secrets
from collections.abc import Callable, Mapping
from concurrent.futures import Future
from contextlib import closing, suppress
from functools import cached_property
from typing import Any, NamedTuple

from jinja2.environment import TemplateModule
from markupsafe import Markup
from starlette.datastructures import FormData
from starlette.requests import Request
from starlette.responses import HTMLResponse, RedirectResponse, Response

from cli.web.gm.labels import roll_name
from cli.web.gm.links import EveryPage
from cli.web.gm.marks import Mark, place_of
from cli.web.screen import Screen
from cli.web.templating import TEMPLATES, rendered
from cli.web.urls import action_query, form_url, page_of, url
from cli.web.wording import plain
from ledger.app.drawing.notes import NO_PAGES, Pages
from ledger.base.actions import Action
from ledger.base.errors import JournalError, LedgerError, Missing
from ledger.base.texts import read_number
from ledger.model.commands import CommandModel
from ledger.model.state import Character, State
from ledger.read.asking import answer
from ledger.read.readings import has_readings
from ledger.read.viewpoint import Viewpoint
from ledger.syntax.catalogue import CATALOGUE
from ledger.syntax.line import Line


class Page(NamedTuple):
    path: str
    answer: Callable[["Visit"], Response]
    method: str = "GET"
    needs_campaign: bool = True
    long_work: Callable[["Visit"], type[CommandModel] | None] = lambda _: None  # that a visit would set off


def local_path(text: object) -> str:
    """Where a form leads back to, which must be a page of the screen."""
    return text if isinstance(text, str) and re.fullmatch(r"/(?!/)[\w/?=&%+.~-]*", text, re.ASCII) else "/"


def redirect(place: str) -> Response:
    return RedirectResponse(place, 303)


class Visit:
    def __init__(self, screen: Screen, request: Request, form: FormData) -> None:
        self.screen, self.workspace, self.request, self.form = screen, screen.workspace, request, form
        self.query, self.as_of = request.query_params, request.query_params.get("as_of", "").strip() or None

    def taken(self, page: Page) -> Response | Future[Response]:
        """Long work is set aside, where it opens the journal for itself as another program would."""
        if not ((model := page.long_work(self)) and self.present):
            return self.answered(page)
        own = Visit(self.screen, self.request, self.form)
        own.workspace = self.workspace.twin()

        def work() -> Response:
            with closing(own.workspace):
                return own.answered(page)

        return self.screen.aside.submit(work, records=model.records)

    def answered(self, page: Page) -> Response:
        try:
            if "_reopen" in self.form:
                self.workspace.choose_listed(str(self.form["_reopen"]))
            attempt = self.screen.attempts.find(self.request.path_params.get("key", ""))
            if not self._is_here(seen := attempt.head if attempt else str(self.form.get("_head", ""))):
                return self._elsewhere(Mark.read(seen))
            if page.needs_campaign and not (self.workspace.has_journal if self.form else self.present):
                return redirect("/start")
            return page.answer(self)
        except LedgerError as error:
            status = 404 if isinstance(error, Missing) else 503 if isinstance(error, JournalError) else 400
            return self.page("trouble.html", status, error=error, damaged=status == 503)

    def _is_here(self, seen: str) -> bool:
        """Whether a form or step is of the campaign that is open."""
        return not seen or Mark.read(seen).shares_campaign(Mark.read(self.head))

    def _elsewhere(self, seen: Mark) -> Response:
        others = (each for each in (*self.workspace.journals(), self.workspace.demo) if each.exists())
        here = place_of(self.workspace.named)
        journal = next((path for path in others if place_of(path) == seen.place != here), None)
        return self.page("elsewhere.html", 409, journal=journal, typed=self.posted)

    @property
    def posted(self) -> list[tuple[str, str]]:
        fields = self.form.multi_items()
        return [(name, value) for name, value in fields if isinstance(value, str) and name != "_reopen"]

    @cached_property
    def viewpoint(self) -> Viewpoint:
        return Viewpoint(self.workspace.campaign().latest, self.as_of)

    @property
    def state(self) -> State:
        return self.viewpoint.state

    @cached_property
    def present(self) -> State | None:
        """What forms are filled in against, if a campaign is open and can be read."""
        with suppress(LedgerError):
            return Viewpoint(self.workspace.campaign().latest).state
        return None

    @cached_property
    def head(self) -> str:
        return str(self.workspace.mark())

    def number(self, name: str) -> int:
        """From the path."""
        return read_number(self.request.path_params[name], name)

    def character(self) -> Character:
        return self.state.character(self.number("who"))

    def read(self, command: str, **fields: object) -> Any:
        model = CATALOGUE.named(command)
        assert model
        texts = {name: [str(value)] for name, value in fields.items() if value not in (None, "")}
        return answer(Line(model, texts), self.viewpoint)

    def url(self, path: str, /, **query: object) -> str:
        """Of another page, as of the same day."""
        return url(path, {"as_of": self.as_of} | query)

    def again(self, **changed: object) -> str:
        """Of this page."""
        return url(self.request.url.path, dict(self.query) | {"done": None} | changed)

    @cached_property
    def back(self) -> str:
        """Where a form that is opened from this page returns to."""
        if self.request.url.path.startswith(("/do/", "/try/", "/commands")):
            return local_path(self.form.get("_back") or self.query.get("_back"))
        if self.request.url.path.endswith("/amend"):
            return local_path(self.query.get("_back") or self.request.url.path.removesuffix("/amend"))
        return self.again(as_of=None) if self.request.method == "GET" else "/"

    def form_url(self, command: str, given: Mapping[str, object] | None = None) -> str:
        return form_url(command, {**(given or {}), "_back": self.back})

    def action_url(self, action: Action, about: str = "", **more: object) -> str:
        return self.form_url(action.command, {**action_query(action, about), **more})

    @staticmethod
    def new_key() -> str:
        """Each form that is drawn has one, by which a second click is known."""
        return secrets.token_urlsafe(12)

    @cached_property
    def pages(self) -> Pages:
        """Where the names in notes lead."""
        with suppress(LedgerError):
            return EveryPage(self.state, lambda subject: self.url(page_of(subject)), self.as_of)
        return NO_PAGES

    @cached_property
    def parts(self) -> TemplateModule:
        """The screen's own macros, by which the shared templates draw their buttons."""
        return TEMPLATES.get_template("parts.html").make_module({"visit": self})

    @cached_property
    def editing(self) -> TemplateModule:
        return TEMPLATES.get_template("editing.html").make_module({"visit": self})

    # For the shared templates, which have the screen's words only where they have a visit.
    plain, roll_name = staticmethod(plain), staticmethod(roll_name)

    def part(self, template: str, **context: object) -> Markup:
        return Markup(rendered(template, visit=self, **context))

    def page(self, template: str, status: int = 200, **context: object) -> Response:
        state = self.present
        try:
            self.viewpoint.positions  # noqa: B018 (it refuses a day before the campaign)
            state = self.state
        except LedgerError:
            self.as_of = None  # or every link would lead to the same refusal
        done = self.screen.attempts.find(self.query.get("done", ""))
        frame = {
            "state": state,
            "has_readings": state is not None and has_readings(state),
            "done": done if done and self._is_here(done.head) else None,
        }
        return HTMLResponse(rendered(template, visit=self, **frame | context), status)
