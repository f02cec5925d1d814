"""Each game's fight, so that a front end can draw it without knowing the game."""

from dataclasses import dataclass, replace

from ledger.base.actions import Action
from ledger.base.results import Result
from ledger.model import registry
from ledger.model.fights import Fight, Fighter, Rounds
from ledger.model.sheets import SheetLine
from ledger.model.state import State


@dataclass(frozen=True)
class FighterView(Result):
    name: str
    npc: bool
    secret: bool
    note: str
    turn: bool  # it is theirs now
    done: bool
    out: bool
    headlines: list[SheetLine]  # of their sheet, such as HP
    actions: list[Action]

    not_in_json = ("headlines", "actions")


@dataclass(frozen=True)
class FightView(Result):
    """With no fight, `round` is 0 and `begin` is the only action. Players get no actions."""

    game: str
    title: str
    round: int
    turn: str | None
    order: list[FighterView]
    begin: Action | None = None
    next: Action | None = None
    end: Action | None = None
    more: tuple[Action, ...] = ()

    not_in_json = ("begin", "next", "end", "more")

    @property
    def foes(self) -> list[FighterView]:
        return [each for each in self.order if each.npc]

    @property
    def actions(self) -> list[Action]:
        """In the order in which to offer them."""
        return [each for each in (self.begin, self.next, *self.more, self.end) if each]


def _fighter(fighter: Fighter, fight: Fight, game: str, state: State) -> FighterView:
    character = state.character(fighter.who)
    lines = [] if character.unseen else registry.game(game).sheet.lines(character.sheets[game], state)
    moves = () if state.screened else fight.moves
    return FighterView(
        name=character.name,
        npc=character.npc,
        secret=character.secret,
        note=fighter.note,
        turn=fighter.who in fight.waiting[:1],
        done=fighter.done,
        out=fighter.out,
        headlines=[each for each in lines if each.headline],
        actions=[replace(each, given={each.who: character.name, **each.given}) for each in moves],
    )


def _view(rounds: Rounds, state: State) -> FightView:
    fight, game = rounds.fight(state), rounds.game
    order = [_fighter(each, fight, game, state) for each in fight.order]
    view = FightView(game, fight.title, fight.round, next((e.name for e in order if e.turn), None), order)
    if state.screened:
        return view
    if not fight.round:
        return replace(view, begin=fight.begin)
    label = "Next turn" if len(fight.waiting) > 1 else "Next round"
    onward = Action(label, f"{game} turn", at_once=True)
    return replace(view, next=onward, end=fight.end, more=tuple(fight.more))


def fight_views(state: State) -> list[FightView]:
    """One for each game that has turns."""
    return [_view(each, state) for each in state.games.values() if isinstance(each, Rounds)]
