"""What time is bringing: rolls to make, limits and effects that end, timers and full clocks."""

from ledger.model import registry
from ledger.model.game import Due
from ledger.model.sheets import running
from ledger.model.state import State


def scheduled(state: State) -> list[Due]:
    """What the hooks have waiting, rolls among it."""
    sources = (registry.core(), *(registry.plug_in(game).topics for game in state.games))
    found = [due for topics in sources for hook in topics.hooks("due") for due in hook(state)]
    return [due for due in found if due.who is None or not state.characters[due.who].retired]


def all_due(state: State) -> list[Due]:
    found = scheduled(state) + [
        Due(
            each.until,
            each.ending(state),
            owner.id if owner else None,
            None,
            each.origin.secret,
            each.origin.at,
        )
        for owner, each in running(state)
        if each.until is not None and not (owner and owner.retired)
    ]
    seen = [due for due in found if due.who is None or not state.characters[due.who].unseen]
    seen = [due for due in seen if not (due.secret and state.screened)]
    return sorted(seen, key=lambda due: state.now if due.at is None else due.at)
