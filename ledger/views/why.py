"""Why a value is what it is: the entries across which it changed."""

from ledger.errors import Missing
from ledger.story.replay import apply
from ledger.syntax.values import read_owner
from ledger.views.entries import EntryView, entry_view
from ledger.views.paths import peek, value_at
from ledger.views.screen import screened
from ledger.views.steps import walk
from ledger.views.vantage import Vantage


def why(vantage: Vantage, name: str, path: str) -> list[EntryView]:
    """Each entry comes with the value `before` and `after` it."""
    try:
        is_campaign = read_owner(name, vantage.true_state) is None
    except Missing:
        is_campaign = False
    who = None if is_campaign else vantage.character(name).id
    if who and vantage.state.characters[who].unseen:
        raise Missing(f"Players cannot see {name}'s sheet.")
    found, value, existed = [], None, False
    for coming, state in walk(vantage):
        entry = coming.entry
        idle = coming.moment == state.now and not entry.consequences
        apply(state, entry)
        if idle:
            continue
        exists, now = peek(screened(state) if vantage.player else state, who, path)
        existed |= exists
        if now != value and not (value is None and now in (0, {}, [])) and not coming.private:
            view = entry_view(entry, coming.moment, coming.session, [], vantage.state, player=vantage.player)
            found.append(view | {"before": value, "after": now})
        value = now
    if not existed:
        value_at(vantage.state, who, path)  # refuses the path, with a suggestion
    return found
