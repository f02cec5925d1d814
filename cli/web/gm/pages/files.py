"""Bringing in, taking out and checking."""

from starlette.responses import Response

from cli.web.gm.palette import commands_of
from cli.web.gm.visit import Page, Visit


def files(visit: Visit) -> Response:
    return visit.page("files.html", imports=commands_of("import"))


PAGES = [Page("/files", files)]
