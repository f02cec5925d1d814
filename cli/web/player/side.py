"""A player's page. The link alone decides whose it is, and all that it shows comes through that viewer."""

from hashlib import sha256
from itertools import islice

from starlette.requests import Request
from starlette.responses import HTMLResponse, Response

from cli.web.gate import turned_away
from cli.web.screen import Screen
from cli.web.templating import rendered
from ledger.base.errors import LedgerError
from ledger.core.time import ShowTime
from ledger.model.due import due_here
from ledger.model.visibility import Viewer
from ledger.read.confided import confided
from ledger.read.due import due_views
from ledger.read.entries import entry_views
from ledger.read.readings import has_readings, pairings
from ledger.read.threads import thread_views
from ledger.read.viewpoint import StoryPoint, Viewpoint
from ledger.story.chain import Head

MOST_ENTRIES, MOST_SECRETS = 25, 50
_MOST_KEPT = 64


def _story_up_to(viewpoint: Viewpoint, upto: str | None) -> range:
    """An entry that the viewer cannot see is treated as one that does not exist."""
    if upto and upto.isdecimal() and len(upto) < 10 and not viewpoint.history.order.absence(int(upto)):
        span = viewpoint.span_of(StoryPoint(entry=int(upto)))
        if any(viewpoint.seen(span)):
            return range(span.stop)
    return viewpoint.positions


def player_page(viewpoint: Viewpoint, upto: str | None, preview: object = None) -> str:
    state, who = viewpoint.state, viewpoint.viewer.who
    assert who
    positions = _story_up_to(viewpoint, upto)
    entries = list(entry_views(viewpoint, islice(viewpoint.seen(positions, backward=True), MOST_ENTRIES + 1)))
    return rendered(
        "player.html",
        state=state,
        character=state.character(who),
        sky=ShowTime().answer(state).lines,
        due=due_views((each for each in due_here(state) if each.who in (who, None)), state),
        has_readings=has_readings(state),
        readings=[each for each in pairings(state) if who in (each.reader, each.querent)],
        secrets=confided(viewpoint, MOST_SECRETS),
        threads=thread_views(viewpoint),
        views=entries[:MOST_ENTRIES],
        earlier=entries[MOST_ENTRIES:],
        is_latest=positions == viewpoint.positions,
        player=True,
        preview=preview,
    )


class PlayerSide:
    """Phones ask again and again, so each page is kept until the journal moves."""

    def __init__(self, screen: Screen) -> None:
        self._screen, self._head = screen, Head()
        self._pages: dict[tuple[int, str | None], tuple[str, str]] = {}

    def _page(self, who: int, upto: str | None) -> tuple[str, str]:
        latest = self._screen.workspace.campaign().latest
        if latest.head != self._head or len(self._pages) > _MOST_KEPT:
            self._head, self._pages = latest.head, {}
        if (who, upto) not in self._pages:
            page = player_page(Viewpoint(latest, viewer=Viewer(who)), upto)
            # The tag is of the page and not of the journal, so a secret entry does not even stir it.
            self._pages[who, upto] = page, f'"{sha256(page.encode()).hexdigest()[:32]}"'
        return self._pages[who, upto]

    def answer(self, request: Request) -> Response:
        screen, token = self._screen, request.path_params["token"]
        try:
            if not (screen.workspace.has_journal and (character := screen.links.holder(token))):
                return turned_away(404, "This link opens nothing", "Ask the GM for a new one.")
            page, tag = self._page(character.id, request.query_params.get("upto"))
        except LedgerError:  # its words are for the GM
            return turned_away(
                503, "The ledger cannot be read just now", "Try again in a moment, or tell the GM."
            )
        if request.headers.get("if-none-match") == tag:
            return Response(status_code=304, headers={"etag": tag})
        return HTMLResponse(page, headers={"etag": tag})
