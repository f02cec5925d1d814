"""Starting a campaign, and choosing its games and house rules."""

from typing import Any

from ledger.base.calendars.calendar import Calendar
from ledger.base.errors import BadInput
from ledger.base.names import pick, quoted
from ledger.base.wording import listed
from ledger.model import registry
from ledger.model.commands import Command, Text, argument, option
from ledger.model.dates import DATE_ORDER
from ledger.model.events import Event, TimelineEvent
from ledger.model.game import HouseRule
from ledger.model.state import State
from ledger.model.table import Table
from ledger.model.timeline import Timeline
from ledger.model.visibility import OTHER_SHEETS


class CampaignStarted(TimelineEvent, name="core.campaign-started"):
    public = True

    title: str
    calendar: Calendar
    first_session: int

    def move(self, timeline: Timeline, entry: int) -> None:
        timeline.session = self.first_session - 1

    def apply(self, state: State) -> None:
        super().apply(state)
        state.title, state.calendar = self.title, self.calendar


class PackageNamed(Event, name="core.package-named"):
    """Lets a ledger that lacks a plug-in say what to install."""

    public = True

    game: str
    package: str

    def apply(self, state: State) -> None:
        state.packages[self.game] = self.package


class GameAdded(Event, name="core.game-added"):
    public = True

    game: str

    def apply(self, state: State) -> None:
        if self.game not in state.games:
            registry.require_installed(self.game, state.packages.get(self.game))
            table = registry.game(self.game).table
            state.games[self.game] = table.state() if table else None


class HouseRuleSet(Event, name="core.house-rule-set"):
    key: str
    value: str

    def apply(self, state: State) -> None:
        state.house_rules[self.key] = self.value
        state.house_rules_set_at[self.key] = state.now


def house_rules(state: State) -> dict[str, HouseRule[Any]]:
    rules = (rule for game in state.games for rule in registry.game(game).house_rules)
    return {rule.key: rule for rule in (*rules, OTHER_SHEETS, DATE_ORDER)}


def game_called(text: str) -> str:
    """An installed game. One that cannot be used says why."""
    if registry.is_installed(text):
        return text
    try:
        return pick(text, registry.names(), "game")
    except BadInput as error:
        raise BadInput(
            f"{error} Any other game needs its package installed; game list shows those there are."
        ) from None


def _add_game(t: Table, game: str) -> None:
    found = registry.plug_in(game)
    if found.package != registry.OWN_PACKAGE:
        found.topics.everything()  # a game that is broken anywhere is refused before a campaign relies on it
        t.emit(PackageNamed(game=game, package=found.package))
    t.emit(GameAdded(game=game))


class Init(Command, name="init"):
    """Start a campaign and make its journal.

    Without -f or CAMPAIGN_FILE, the journal is campaigns/NAME.db. In the ledger's own downloaded folder,
    it is Documents/Campaigns/NAME.db.
    """

    example = 'init Aleath --game harn --date "1 Kelen 720"'
    title = "{name} begins"
    public = bookkeeping = True
    pins_date = starts_campaign = True
    idle_options = ("in_group", "on", "before", "session", "force", "keep", "recompute", "shift")
    name: str = argument("The campaign's name.")
    game: list[str] = option("A game that it plays, such as harn. game list shows them all.", [])
    calendar: Text | None = option(
        "tuzyn, gregorian, days, a Seasons & Stars, Simple Calendar or Calendarium file, or an Obsidian vault. "
        "Tuzyn Reckoning if it plays harn, otherwise numbered days.",
        None,
    )
    date: Text | None = option("The in-world date on which it starts.", None)
    first_session: int = option("The number of the next session to be played.", 1, ge=0)
    encoding: str | None = option("The calendar file's encoding, if it is not Unicode.", None, exclude=True)
    definition: Calendar | None = None

    def foreseen(self) -> list[TimelineEvent]:
        calendar = self.definition or Calendar(name="")
        return [CampaignStarted(title=self.name, calendar=calendar, first_session=self.first_session)]

    def decide(self, t: Table) -> None:
        if t.state.title or self.definition is None:
            raise BadInput(
                "This campaign has begun already. To start another, name a new journal with -f FILE."
            )
        t.emit(CampaignStarted(title=self.name, calendar=self.definition, first_session=self.first_session))
        for game in dict.fromkeys(map(game_called, self.game)):
            _add_game(t, game)
        plays = listed(registry.game(game).title for game in t.state.games) or "no game yet"
        t.say(f"It plays {plays}. Calendar: {self.definition.name}.")


class AddGame(Command, name="game add"):
    """Add a game to those that the campaign plays."""

    example = "game add edge"
    title = "The campaign takes up {game}"
    public = bookkeeping = True
    game: str = argument("The game, as game list gives it.")

    def decide(self, t: Table) -> None:
        game = game_called(self.game)
        if game in t.state.games:
            raise BadInput(f"This campaign plays {game} already.")
        _add_game(t, game)


class SetRule(Command, name="rules set"):
    """Change a house rule, from here on."""

    example = "rules set KEY VALUE"
    title = "House rule {key}: {value}"
    bookkeeping = True
    key: str = argument("The rule, as rules list gives it.")
    value: str = argument("Its new value.")

    def decide(self, t: Table) -> None:
        rules = house_rules(t.state)
        rule = rules[pick(self.key, rules, "house rule")]
        if not isinstance(rule.options, range):
            value = pick(self.value, rule.options, f"value for {rule.key}")
        elif self.value.removeprefix("-").isdecimal() and int(self.value) in rule.options:
            value = str(int(self.value))
        else:
            low, high = rule.options[0], rule.options[-1]
            raise BadInput(f"{rule.key} takes a number from {low} to {high}, not {quoted(self.value)}.")
        t.say(f"{rule.help} It was {rule.text(t.state)}.")
        t.emit(HouseRuleSet(key=rule.key, value=value))
