"""The pages that a phone can get. All that they show comes through one character's viewpoint."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import groupby, islice

from cli.web.gm.labels import roll_name
from cli.web.player.inbox import Sent
from cli.web.player.offers import Offer, anyones, for_item, key_of, offers
from cli.web.player.proposing import MOST_LETTERS, Draft, die_name
from cli.web.templating import MOST_LISTED, rendered
from cli.web.urls import url
from ledger.app.drawing.notes import Pages
from ledger.base.actions import Action
from ledger.base.errors import BadInput
from ledger.core.time import ShowTime
from ledger.model import registry
from ledger.model.due import due_here
from ledger.model.loot import inventory
from ledger.model.state import Character, State
from ledger.model.subjects import kind_of
from ledger.model.views import CARRIED
from ledger.read.asking import answer
from ledger.read.confided import confided
from ledger.read.dossier import Dossier
from ledger.read.due import due_views
from ledger.read.entries import EntryView, entry_views
from ledger.read.fights import fight_views
from ledger.read.panels import SheetView, sheet_views
from ledger.read.readings import has_readings, pairings
from ledger.read.search import Search
from ledger.read.threads import thread_views
from ledger.read.viewpoint import Viewpoint
from ledger.read.world import SubjectView, item_views, present_at, whereabouts
from ledger.syntax.line import Line

MOST_ENTRIES, MOST_SECRETS, MOST_SOUGHT = 25, 50, 200


@dataclass
class Phone:
    viewpoint: Viewpoint
    home: str  # the path of its first page
    query: Mapping[str, str] = field(default_factory=dict)
    sent: Sequence[Sent] = ()
    preview: bool = False  # the GM is looking
    roll_name = staticmethod(roll_name)

    @cached_property
    def character(self) -> Character:
        assert self.viewpoint.viewer.who
        return self.viewpoint.state.character(self.viewpoint.viewer.who)

    @cached_property
    def offers(self) -> dict[str, Offer]:
        return offers(self.viewpoint.state, self.character)

    @property
    def as_of(self) -> str | None:
        return self.query.get("as_of") if self.preview else None

    def url(self, page: str = "", **query: object) -> str:
        return url(f"{self.home}/{page}".removesuffix("/"), {"as_of": self.as_of} | query)

    def offered(self, actions: Sequence[Action]) -> list[tuple[str, str]]:
        """The label and address of each that the player may propose."""
        keyed = ((each.label, key_of(each)) for each in actions)
        return [(label, self.url("propose", what=key)) for label, key in keyed if key in self.offers]

    def seen(self, number: int | None) -> EntryView | None:
        placed = self.viewpoint.entry(number or 0)
        return placed and next(entry_views(self.viewpoint, [placed]))

    def page(self, template: str, **context: object) -> str:
        state = self.viewpoint.state
        # A name and not a number, which would tell how many entries there are that they do not see.
        pages = Pages(state, lambda subject: self.url("about", name=state.name(subject)) if subject else None)
        frame = {"phone": self, "state": state, "character": self.character, "player": True, "pages": pages}
        return rendered(template, die_name=die_name, **frame | context)


def _story(phone: Phone) -> dict[str, object]:
    viewpoint, upto = phone.viewpoint, phone.query.get("upto", "")
    last = phone.seen(int(upto)) if upto.isdecimal() and len(upto) < 10 else None
    positions = range(last.placed.position + 1) if last else viewpoint.positions
    views = list(entry_views(viewpoint, islice(viewpoint.seen(positions, backward=True), MOST_ENTRIES + 1)))
    return {
        "secrets": confided(viewpoint, MOST_SECRETS),
        "views": views[:MOST_ENTRIES],
        "earlier": views[MOST_ENTRIES:],
        "is_latest": last is None,
    }


def _table(phone: Phone) -> dict[str, object]:
    state, who = phone.viewpoint.state, phone.character.id
    hooks, where = (registry.game(name).tonight for name in state.games), whereabouts(who, state)
    return {
        "sky": ShowTime().answer(state).lines,
        "fights": [each for each in fight_views(state) if each.round],
        "where": list(map(state.name, where)),
        "here": [state.name(each) for place in where[:1] for each in present_at(place, state)],
        "due": due_views((each for each in due_here(state) if each.who in (who, None)), state),
        "has_readings": has_readings(state),
        "readings": [each for each in pairings(state) if who in (each.reader, each.querent)],
        "tonight": [line for hook in hooks if hook for line in hook(state)],
        "threads": thread_views(phone.viewpoint),
    }


def _world(phone: Phone) -> dict[str, object]:
    state, name = phone.viewpoint.state, phone.character.name

    def shelf(subject: int) -> tuple[int, str]:
        if subject > 0:
            return (1, "People") if state.characters[subject].npc else (0, "The party")
        kind = kind_of(subject, state)
        return {"place": (2, "Places"), "faction": (3, "Factions"), "item": (4, "Things")}.get(
            kind, (5, kind.capitalize())
        )

    known = groupby(sorted(state.world.everything, key=shelf), shelf)
    items = item_views(inventory(state), state)
    return {
        "shelves": [(title, list(map(state.name, subjects))) for (_, title), subjects in known],
        "carried": [(each, for_item(each.name, phone.character)) for each in items if each.holder == name],
        "items": [each for each in items if each.holder != name][:MOST_LISTED],
    }


def _sheets(state: State, character: Character | None) -> list[SheetView]:
    """Without the loot, which has a tab of its own."""
    return [
        replace(sheet, panels=[each for each in sheet.panels if each.title != CARRIED or sheet.game])
        for sheet in sheet_views(state, character)
    ]


def home(phone: Phone) -> str:
    state, character = phone.viewpoint.state, phone.character
    parts = _story(phone) | _table(phone) | _world(phone)
    shared = [part for sheet in _sheets(state, None) for panel in sheet.panels for part in panel.parts]
    parts |= {"sheets": _sheets(state, character), "shared": shared, "anyones": anyones(character)}
    return phone.page("player.html", own=SubjectView.of(character.id, state), **parts)


def about(phone: Phone) -> str:
    try:
        found = Dossier.called(phone.viewpoint, phone.query.get("name", "")[:MOST_SOUGHT])
    except BadInput:
        return phone.page("player_about.html", found=None)
    return phone.page("player_about.html", found=found, story=found.story(2 * MOST_ENTRIES)[::-1])


def search(phone: Phone) -> str:
    words = phone.query.get("words", "")[:MOST_SOUGHT].strip()
    try:
        found = answer(Line.of(Search, {"words": words, "last": MOST_ENTRIES}), phone.viewpoint)
    except BadInput:
        found = None
    return phone.page("player_search.html", words=words, found=found)


def propose(phone: Phone, posted: Sequence[tuple[str, str]] | None = None, trouble: str = "") -> str:
    offer = phone.offers.get(phone.query.get("what", ""))
    draft = offer and Draft(offer, phone.viewpoint, posted)
    return phone.page("player_propose.html", draft=draft, trouble=trouble, most=MOST_LETTERS)


PAGES: dict[str, Callable[[Phone], str]] = {"": home, "about": about, "search": search, "propose": propose}
