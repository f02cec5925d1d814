"""Tonight, the files, and the choice of a campaign."""

from datetime import date
from itertools import islice

from starlette.responses import PlainTextResponse, Response

from cli.web.gm.palette import commands_of
from cli.web.gm.visit import Visit, local_path, redirect
from ledger.read.entries import entry_views
from ledger.read.recounting import recounted
from ledger.read.tonight import Briefing, in_brief

MOST_LATEST = 6


def tonight(visit: Visit) -> Response:
    viewpoint = visit.viewpoint
    latest = list(entry_views(viewpoint, islice(viewpoint.seen(backward=True), MOST_LATEST)))
    briefing: Briefing = visit.read("tonight")
    session, beats = briefing.last_session, briefing.last_time
    if visit.state.in_session:  # and then the briefing tells of this one
        recap = recounted(viewpoint, session := visit.state.session - 1)
        beats = in_brief(recap.story) if recap else []
    return visit.page(
        "tonight.html", briefing=briefing, latest=latest, last=session, last_time=beats, today=date.today()
    )


def files(visit: Visit) -> Response:
    return visit.page("files.html", imports=commands_of("import"))


def head(visit: Visit) -> Response:
    """Open pages ask for this, to learn that the journal has moved."""
    return PlainTextResponse(visit.head)


def start(visit: Visit) -> Response:
    return visit.page("start.html", journals=visit.workspace.journals(), trouble=visit.screen.trouble())


def open_campaign(visit: Visit) -> Response:
    if "demo" in visit.form:
        visit.workspace.open_demo(afresh=visit.form["demo"] == "afresh")
    elif "_reopen" not in visit.form:
        visit.workspace.choose_listed(str(visit.form.get("journal")))
    return redirect(local_path(visit.form.get("_back")))
