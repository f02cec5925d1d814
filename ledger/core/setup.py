"""Starting a campaign, and choosing its games and house rules."""

from typing import Any

from ledger import games
from ledger.calendars.calendar import Calendar
from ledger.errors import BadInput
from ledger.kernel.command import Command, Text, argument, option
from ledger.kernel.events import Event
from ledger.kernel.game import HouseRule
from ledger.kernel.state import State
from ledger.kernel.table import Table
from ledger.names import pick, quoted
from ledger.wording import listed

_GAME_NAMES = listed(games.GAMES).replace(" and ", " or ")


class CampaignStarted(Event, name="core.campaign-started"):
    title: str
    calendar: Calendar
    first_session: int

    def apply(self, state: State) -> None:
        state.title, state.calendar, state.session = self.title, self.calendar, self.first_session - 1


class GameAdded(Event, name="core.game-added"):
    game: str

    def apply(self, state: State) -> None:
        if self.game not in state.games:
            shared = games.load(self.game).shared
            state.games[self.game] = shared() if shared else None


class HouseRuleSet(Event, name="core.house-rule-set"):
    key: str
    value: str

    def apply(self, state: State) -> None:
        state.house_rules[self.key] = self.value
        state.house_rules_set_at[self.key] = state.now


def house_rules(state: State) -> dict[str, HouseRule[Any]]:
    return {rule.key: rule for game in state.games for rule in games.load(game).house_rules}


class Init(Command, name="init"):
    """Start a campaign and make its journal.

    Without -f or CAMPAIGN_FILE, the journal is campaigns/NAME.db.
    """

    example = 'init Aleath --game harn --date "1 Kelen 720"'
    title = "{name} begins"
    pins_date = True
    name: str = argument("The campaign's name.")
    game: list[str] = option(f"A game that it plays: {_GAME_NAMES}.", [])
    calendar: Text | None = option(
        "tuzyn, gregorian, days, or a Seasons & Stars or Simple Calendar file. "
        "Tuzyn Reckoning if it plays harn, otherwise numbered days.",
        None,
    )
    date: Text | None = option("The in-world date on which it starts.", None)
    first_session: int = option("The number of the next session to be played.", 1, ge=0)
    definition: Calendar | None = None

    def decide(self, t: Table) -> None:
        if t.state.title or self.definition is None:
            raise BadInput(
                "This campaign has begun already. To start another, name a new journal with -f FILE."
            )
        t.emit(CampaignStarted(title=self.name, calendar=self.definition, first_session=self.first_session))
        for game in dict.fromkeys(pick(each, games.GAMES, "game") for each in self.game):
            t.emit(GameAdded(game=game))
        plays = listed(games.load(game).title for game in t.state.games) or "no game yet"
        t.say(f"It plays {plays}. Calendar: {self.definition.name}.")


class AddGame(Command, name="game add"):
    """Add a game to those that the campaign plays."""

    example = "game add edge"
    title = "The campaign takes up {game}"
    game: str = argument(f"{_GAME_NAMES}.")

    def decide(self, t: Table) -> None:
        game = pick(self.game, games.GAMES, "game")
        if game in t.state.games:
            raise BadInput(f"This campaign plays {game} already.")
        t.emit(GameAdded(game=game))


class SetRule(Command, name="rules set"):
    """Change a house rule, from here on."""

    example = "rules set KEY VALUE"
    title = "House rule {key}: {value}"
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
