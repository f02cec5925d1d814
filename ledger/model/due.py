"""What time is bringing: rolls to make, limits and effects that end, timers and full clocks."""

from ledger.model import registry
from ledger.model.game import Due
from ledger.model.sheets import running
from ledger.model.state import State


def scheduled(state: State) -> list[Due]:
    """What the hooks have waiting, rolls among it."""
    hooks = registry.core().hooks("due") + registry.hooks(state.games, "due")
    found = [due for hook in hooks for due in hook(state)]
    active = {each.id for each in state.active()}
    return [due for due in found if due.who is None or due.who in active]


def all_due(state: State) -> list[Due]:
    """Each PC's by their own clock, and the rest by that of the group at hand."""
    found, timeline = due_here(state), state.timeline
    for group in timeline.others:
        theirs = due_here(state.by_clock_of(timeline.member_of(group)))
        found += [due for due in theirs if timeline.members.get(due.who or 0) == group]
    return found


def due_here(state: State) -> list[Due]:
    found = scheduled(state)
    for owner, each in running(state):
        if each.until is not None and not (owner and owner.retired):
            who, (_, since, secret) = owner.id if owner else None, each.origin
            found.append(Due(each.until, each.ending(state), who, secret=secret, since=since))
    seen = [due for due in found if due.who is None or not state.characters[due.who].unseen]
    return sorted(seen, key=lambda due: state.now if due.at is None else due.at)
