"""The log with its search, one entry, and the sessions."""

import re
from functools import partial

from starlette.responses import Response

from cli.web.gm.visit import Visit, redirect
from ledger.base.errors import BadInput
from ledger.base.texts import read_number
from ledger.read.sessions import session_views

MOST_ENTRIES, MOST_SESSIONS = 40, 15
_FILTERS = ("character", "session", "thread", "group", "kind", "start", "end")


def story(visit: Visit) -> Response:
    filters = {name: visit.query.get(name, "").strip() for name in _FILTERS}
    words, upto = visit.query.get("words", "").strip(), visit.query.get("upto")
    if numbered := re.fullmatch(r"#(\d{1,9})", words):
        return redirect(visit.url(f"/entries/{numbered[1]}"))
    asked = filters | ({"end": f"entry:{upto}"} if upto else {}) | {"words": words, "last": MOST_ENTRIES + 1}
    page = partial(visit.page, "story.html", filters=filters, words=words)
    try:
        result = visit.read("search" if words else "log", **asked)
        views, found = list(result.entries)[::-1], result.marks if words else None
    except BadInput as error:
        return page(trouble=error, earlier=[])
    return page(trouble=None, views=views[:MOST_ENTRIES], earlier=views[MOST_ENTRIES:], found=found)


def entry(visit: Visit) -> Response:
    return visit.page("entry.html", found=visit.read("log", number=visit.number("number")))


def sessions(visit: Visit) -> Response:
    viewpoint, latest = visit.viewpoint, visit.state.session
    last = min(latest, read_number(visit.query.get("upto", str(latest)), "upto"))
    # Sessions are numbered without gaps, from wherever the campaign began.
    spans = list(filter(None, map(viewpoint.history.session_span, range(last - MOST_SESSIONS, last + 1))))
    shown = spans[-MOST_SESSIONS:]
    span = range(shown[0].start, min(shown[-1].stop, viewpoint.positions.stop)) if shown else range(0)
    earlier = last - MOST_SESSIONS if spans != shown else None
    return visit.page("sessions.html", sessions=session_views(viewpoint, span)[::-1], earlier=earlier)


def session(visit: Visit) -> Response:
    return visit.page("session.html", recap=visit.read("recap", session=visit.number("number")))
