"""The world: its index, a page for anything that has a name, and the inventory."""

from collections import defaultdict

from starlette.responses import Response

from cli.web.gm.tie_picture import across, down, title_of, tree_of
from cli.web.gm.visit import Visit, redirect
from cli.web.urls import page_of, url
from ledger.base.calendars import DAY
from ledger.base.errors import BadInput, Missing
from ledger.base.names import fold
from ledger.base.texts import read_number
from ledger.base.wording import capitalised
from ledger.model.coins import coins_of
from ledger.model.dates import read_date
from ledger.model.loot import Holding, held_by, inventory
from ledger.model.state import State
from ledger.model.subjects import CHARACTER
from ledger.model.world import FACTION, ITEM, PARTY, PLACE
from ledger.read.dossier import Dossier
from ledger.read.mentions import stubs
from ledger.read.world import STUB, SubjectView, everything_held, item_views

GLIMPSE, MOST_LISTED, MOST_TOLD, MOST_TIES = 12, 60, 20, 15
HEADINGS = {CHARACTER: "People", PLACE: "Places", FACTION: "Factions", ITEM: "Things", STUB: "Only named"}


def heading_of(kind: str) -> str:
    return HEADINGS.get(kind) or capitalised(kind)


def _most(visit: Visit, name: str, usual: int) -> int:
    return max(1, min(100_000, read_number(visit.query.get(name) or str(usual), name)))


def _by_kind(state: State) -> dict[str, list[int]]:
    found = defaultdict[str, list[int]](
        list, {CHARACTER: [*state.characters], PLACE: [], FACTION: [], ITEM: []}
    )
    for each, subject in state.world.subjects.items():
        found[subject.kind].append(each)
    return found


def index(visit: Visit) -> Response:
    """Of every kind it shows the newest, and of one kind or a search all, by the alphabet."""
    state, kind, words = visit.state, visit.query.get("kind", ""), visit.query.get("words", "").strip()
    every, wanted = _by_kind(state), fold(words)
    most = _most(visit, "most", MOST_LISTED if kind or words else GLIMPSE)
    shelves: dict[str, tuple[list[SubjectView], int]] = {}
    for each, found in every.items():
        if kind not in ("", each):
            continue
        if wanted:
            found = [one for one in found if any(wanted in fold(name) for name, _ in state.world.names(one))]
        if found or not wanted:
            shown = sorted(found if kind or words else found[-most:], key=lambda one: fold(state.name(one)))
            shelves[each] = [SubjectView.of(one, state) for one in shown[:most]], len(found)
    if kind == STUB or (words and not kind):
        names = sorted((name for name in stubs(visit.viewpoint) if wanted in fold(name)), key=fold)
        if names or not wanted:
            shelves[STUB] = [SubjectView.only_named(name, STUB) for name in names[:most]], len(names)
    return visit.page("atlas.html", 200, **_frame(every), shelves=shelves, kind=kind, words=words, most=most)


def _frame(every: dict[str, list[int]]) -> dict[str, object]:
    return {"counts": {kind: len(found) for kind, found in every.items()}, "heading_of": heading_of}


def _picture(visit: Visit, subject: int) -> dict[str, object]:
    """As of a day, by all that is known now: a tie may be dated before it was recorded, or before the campaign."""
    state, trouble = visit.state, None
    moment = state.now
    if typed := visit.query.get("day", "").strip():
        try:
            moment = (read_date(typed, state).moment // DAY + 1) * DAY - 1
        except BadInput as error:
            trouble = error
    ties, day = state.world.around(subject), moment // DAY
    turns = {each // DAY for tie in ties for each in (tie.since, tie.until) if each is not None}
    began = max((each for each in turns if each <= day), default=None)
    earlier = max((each for each in turns if began is not None and each < began), default=None)
    later = min((each for each in turns if each > day), default=None)
    tree = tree_of(subject, state, moment)
    return {
        "tree": tree,
        "layouts": {"across": across(tree), "down": down(tree)},
        "date": state.calendar.date(moment),
        "earlier": earlier is not None and state.calendar.date(earlier * DAY),
        "later": later is not None and state.calendar.date(later * DAY),
        "trouble": trouble,
    }


def _page(visit: Visit, found: Dossier) -> Response:
    state, most = visit.state, _most(visit, "most", MOST_TOLD)
    held, most_ties = [] if found.id is None else held_by(found.id, state), _most(visit, "ties", MOST_TIES)
    return visit.page(
        "subject.html",
        found=found,
        title=found.subject.name if found.id is None else title_of(found.id, state),
        heading_of=heading_of,
        described=found.id
        and next(iter(visit.viewpoint.history.order.numbered([abs(found.id)]))).remarks.note,
        story=(story := found.story(most)),
        further=len({each.entry for each in story}) >= most and 5 * most,
        most_ties=most_ties,
        held=len(held),
        holds=item_views(held[-most_ties:], state),
        picture=found.id is not None and state.world.around(found.id) and _picture(visit, found.id),
    )


def subject(visit: Visit) -> Response:
    if not visit.state.has(found := visit.number("id")):
        if visit.query.get("done"):  # it has just been undone
            return redirect(visit.url("/world", done=visit.query["done"]))
        raise Missing("The world has no such thing on this day.")
    return _page(visit, Dossier.of(visit.viewpoint, found))


def named(visit: Visit) -> Response:
    """A stub and a game's gear have only a name."""
    try:
        found = Dossier.called(visit.viewpoint, visit.query.get("name", ""))
    except BadInput:
        if not visit.query.get("done"):
            return redirect(visit.url("/world", words=visit.query.get("name")))
        return redirect(visit.url("/world", done=visit.query["done"]))
    if found.id is None:
        return _page(visit, found)
    return redirect(url(page_of(found.id), dict(visit.query) | {"name": None}))


def holdings(visit: Visit) -> Response:
    state, everything = visit.state, "all" in visit.query
    holders = defaultdict[int, list[Holding]](list, {PARTY: []})
    holders |= {each.id: [] for each in state.characters.values() if not (each.npc or each.retired)}
    for each in everything_held(state) if everything else inventory(state):
        holders[each.holder].append(each)
    most = _most(visit, "most", 2 * MOST_TIES)
    rows = [
        (who, title_of(who, state), item_views(held[-most:], state), len(held))
        for who, held in holders.items()
    ]
    frame = _frame(_by_kind(state)) | {"coins": coins_of(state), "everything": everything, "most": most}
    return visit.page("inventory.html", 200, holders=rows, **frame)
