"""HârnMaster's plan for a downtime, on the calendar, and what each player is told afterwards."""

from collections import defaultdict
from typing import Any

from markupsafe import Markup
from starlette.responses import Response

from cli.web.gm.fields import texts_of
from cli.web.gm.forms import Form
from cli.web.gm.pages.calendar import page_of_month
from cli.web.gm.visit import Visit
from cli.web.templating import rendered
from ledger.base.calendars import DAY
from ledger.base.errors import LedgerError, Missing
from ledger.model.commands import CommandModel, Report, Typed
from ledger.model.params import params_of, values_of
from ledger.model.state import State
from ledger.read.asking import answer, viewpoint_of
from ledger.syntax.catalogue import CATALOGUE
from ledger.syntax.line import Line

PLAN = "harn plan"
MOST_MONTHS = 13
_NOT_TERMS = ("record", "ask", "in_full")


def planning(visit: Visit) -> type[CommandModel] | None:
    return CATALOGUE.named(PLAN) if "until" in visit.query else None


def _months(state: State, facts: Any) -> dict[str, object]:
    today, by_day = state.now // DAY, defaultdict(list)
    for step in (*facts["steps"], *facts["fallbacks"]):
        by_day[today + step.day].append(step)
    days = range(today, today + facts["days"] + 1)
    months = [page_of_month(state.calendar, state.now)]
    while (following := months[-1]["month"].days.stop) in days and len(months) < MOST_MONTHS:
        months.append(page_of_month(state.calendar, following * DAY))
    return {"months": months, "by_day": by_day, "span": days}


def plan(visit: Visit) -> Response:
    state, model = visit.state, CATALOGUE.named(PLAN)
    if model is None or "harn" not in state.games:
        raise Missing("Only a campaign that plays HârnMaster has readings to plan.")
    terms = [each.name for each in params_of(model) if each.name not in _NOT_TERMS]
    texts = {name: each for name, each in texts_of(model, visit.query.multi_items()).items() if name in terms}
    form = Form(model, texts)
    fields = [each for each in form.fields(visit.viewpoint)[""] if each.param.name in terms]
    shown: dict[str, object] = {"report": None, "trouble": None}
    if "until" in texts:
        try:
            report = answer(line := Line(model, dict(texts)), visit.viewpoint)
            assert isinstance(report, Report)
            group = state.timeline.group_of(values_of(line.build(state), Typed.WHO))
            shown |= {"report": report, **_months(state.entered(group) if group else state, report.facts)}
        except LedgerError as error:
            shown["trouble"] = error
    return visit.page("downtime.html", 200, form=form, terms=fields, **shown)


def reports(visit: Visit) -> Response:
    """One at a time, so that the screen can be turned to a player or printed."""
    party = [each for each in visit.state.characters.values() if not (each.npc or each.retired)]
    chosen = next(
        (each for each in party if str(each.id) == visit.query.get("who")), party[0] if party else None
    )
    found = None
    if chosen and (model := CATALOGUE.named("recap")):
        texts = {"since_last": "yes", "seen_by": chosen.name, "as_of": visit.as_of}
        line = Line(model, {name: [text] for name, text in texts.items() if text})
        found = answer(line, viewpoint_of(line, visit.workspace.campaign().latest))
    told = found and Markup(rendered("report.html", found=found, player=True))
    return visit.page("reports.html", party=party, chosen=chosen, found=found, told=told)
