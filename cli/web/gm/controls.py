"""The input for one value of each kind, with what there is to pick from."""

from collections.abc import Iterable, Mapping
from itertools import groupby
from typing import Literal, NamedTuple

from cli.web.gm.labels import rule_name
from cli.web.gm.palette import recording
from cli.web.wording import plain
from ledger.app.exports.command import FORMATS
from ledger.base.calendars.builtin import BUILT_IN
from ledger.base.names import match
from ledger.core.setup import SetRule, house_rules
from ledger.model import registry
from ledger.model.coins import coins_of
from ledger.model.commands import CAMPAIGN, CommandModel, Typed
from ledger.model.money import write_money
from ledger.model.params import Kind, Param, params_of
from ledger.model.state import Character, State
from ledger.model.subjects import names_to_pick
from ledger.model.world import ITEM, PLACE
from ledger.read.entries import entry_views
from ledger.read.viewpoint import Viewpoint
from ledger.syntax.suggestions import campaign_words, own_words, rulebook_words

LATEST = 25  # entries or sessions to pick from
_SUGGESTED = {
    Typed.SPAN: ("10 minutes", "1 hour", "8 hours", "1 day", "3 days", "10 days", "30 days"),
    Typed.DIE: ("d4", "d6", "d8", "d10", "d12", "d20"),
}
_PROSE = ("note", "gm_note", "text")
Widget = Literal["text", "prose", "number", "signed", "select", "world-date", "date", "file"]


class Option(NamedTuple):
    value: str
    label: str = ""
    group: str = ""  # of a select's option; of a suggestion, whose it is; of a box, its heading


class Control(NamedTuple):
    widget: Widget
    options: list[Option]  # all that a select allows, or what is suggested
    hint: str = ""  # in place of the field's help, where that depends on the campaign

    @property
    def groups(self) -> list[tuple[str, list[Option]]]:
        return [(group, list(found)) for group, found in groupby(self.options, lambda each: each.group)]

    def spelling(self, text: str) -> str:
        """As its option has it, since the ledger forgives case and accents."""
        return match(text, (each.value for each in self.options)) or text

    def led_by(self, texts: list[str]) -> "Control":
        """With those that are chosen first, since their order may count."""
        options = {each.value: each for each in self.allowing(*texts).options}
        return self._replace(
            options=[options[each] for each in dict.fromkeys((*map(self.spelling, texts), *options))]
        )

    def allowing(self, *texts: str) -> "Control":
        """What was given stays in the form, even if it is no longer on offer."""
        strays = (text for text in texts if text and not match(text, (each.value for each in self.options)))
        return self._replace(options=[*self.options, *_options(strays)])


def _options(words: Iterable[str]) -> list[Option]:
    return list(map(Option, words))


class Controls:
    """For one command's form."""

    def __init__(
        self, model: type[CommandModel], viewpoint: Viewpoint | None, texts: Mapping[str, list[str]]
    ) -> None:
        self._model, self._viewpoint, self._texts = model, viewpoint, texts
        self._state = viewpoint.state if viewpoint else State()

    def characters(self) -> list[Option]:
        game = None if self._model.opens_sheet else registry.game_of(self._model.stored_name)

        def standing(each: Character) -> tuple[int, str]:
            if each.retired:
                return 3, "Out of play"
            if game and game not in each.sheets:
                return 2, f"With no {registry.game(game).title} sheet"
            return (1, "NPCs") if each.npc else (0, "The party")

        ranked = sorted(self._state.characters.values(), key=standing)
        return [Option(each.name, group=standing(each)[1]) for each in ranked]

    def _entries(self) -> list[Option]:
        if not (viewpoint := self._viewpoint):
            return []
        views = entry_views(viewpoint, viewpoint.seen(viewpoint.positions[-LATEST:], backward=True))
        return [Option(str(view.number), view.title) for view in views]

    def _names(self, param: Param) -> list[Option]:
        model, state = self._model, self._state
        own = (
            Option(word, group=who.name)
            for who in state.active()
            for word in own_words(model, param, state, who)
        )
        shared, printed = campaign_words(model, param, state), rulebook_words(model, param, state)
        return [*_options(shared), *own, *_options(printed)]

    def _house_rule(self, param: Param) -> Control:
        rules = house_rules(self._state)
        if param.name == "key":
            return Control("select", [Option(key, rule_name(key)) for key in rules])
        if (rule := rules.get(self._texts.get("key", [""])[-1])) is None:
            return Control("text", self._names(param))
        hint, allowed = f"{rule.help} It is now {rule.text(self._state)}.", rule.options
        if isinstance(allowed, range):
            return Control("number", [], f"{hint} It may be from {allowed[0]} to {allowed[-1]}.")
        return Control("select", _options(allowed), hint)

    def _sum(self) -> Control:
        coins = coins_of(self._state)
        example = 3 + 2 * min((worth for worth in coins.values() if worth > 3), default=11)
        return Control("text", [], f"Such as {write_money(example, coins)}.")

    def _by_name(self, param: Param) -> Control | None:
        """The core's fields that are typed as free text, and take only certain words."""
        model = self._model
        if param.name == "date" and model.pins_date:
            return Control("text" if model.starts_campaign else "world-date", [])
        if param.name in _PROSE and param.kind in (str, Typed.TEXT):
            return Control("prose", [])
        if registry.game_of(model.stored_name):
            return None
        if param.name == "item" and "items" in model.holdings:
            return Control("text", _options(names_to_pick(self._state, ITEM)))
        if model is SetRule and param in params_of(model):
            return self._house_rule(param)
        if param.name == "game":
            return Control(
                "select", [Option(name, registry.game(name).title) for name in registry.survey()[0]]
            )
        if param.name == "calendar":
            return Control("select", [Option(name, make().name) for name, make in BUILT_IN.items()])
        if param.name == "format" and param.kind is Typed.TEXT:
            return Control("select", _options(FORMATS))
        if param.metavar == "COMMAND":
            return Control(
                "text",
                [Option(each.name, plain(each.summary, each.model)) for each in recording(self._state)],
            )
        return None

    def of(self, param: Param, kind: Kind) -> Control:
        if isinstance(kind, tuple):
            return Control("select", _options(kind))
        if kind is bool:
            return Control("select", _options(("yes", "no")))
        if special := self._by_name(param):
            return special
        match kind:
            case Typed.WHO if not (self._model.walk_on and self._model.walk_on[0] == param.name):
                return Control("select", self.characters())
            case Typed.OWNER:
                return Control("select", [*self.characters(), Option(CAMPAIGN, "The party fund", "Shared")])
            case Typed.WHO | Typed.CHARACTER:
                return Control("text", _options(each.value for each in self.characters()))
            case Typed.SUBJECT | Typed.PLACE:
                return Control(
                    "text", _options(names_to_pick(self._state, PLACE if kind is Typed.PLACE else None))
                )
            case Typed.WHEN:
                return Control("world-date", [])
            case Typed.POINT:
                sessions = range(self._state.session, max(0, self._state.session - LATEST), -1)
                return Control(
                    "world-date", [Option(f"session:{each}", f"Session {each}") for each in sessions]
                )
            case Typed.ENTRY:
                return Control("text", self._entries())
            case Typed.MONEY:
                return self._sum()
            case Typed.REAL_DAY:
                return Control("date", [])
            case Typed.PATH:
                return Control("file", [])
            case Typed():
                return Control("text", _options(_SUGGESTED.get(kind, ())))
        return Control("number", []) if kind is int else Control("text", self._names(param))
