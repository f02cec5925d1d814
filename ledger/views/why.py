"""Why a value is what it is: the entries across which it changed."""

from contextlib import suppress

from ledger.errors import Missing
from ledger.story.replay import apply
from ledger.syntax.values import read_owner
from ledger.views.entries import EntryView, entry_view
from ledger.views.paths import peek, shown, value_at
from ledger.views.screen import screened
from ledger.views.steps import walk
from ledger.views.vantage import Vantage


def _owner(vantage: Vantage, name: str) -> int | None:
    with suppress(Missing):
        if read_owner(name, vantage.true_state) is None:
            return None
    character = vantage.character(name)
    if character.unseen:
        raise Missing(f"Players cannot see {name}'s sheet.")
    return character.id


def headline(vantage: Vantage, name: str, path: str) -> str:
    """The value as it stands, which for players may include what hidden entries did."""
    who = _owner(vantage, name)
    return f"{vantage.state.name(who) if who else vantage.state.title}: {path} is {shown(peek(vantage.state, who, path)[1])}"


def why(vantage: Vantage, name: str, path: str) -> list[EntryView]:
    """Each entry comes with the value `before` and `after` it."""
    who = _owner(vantage, name)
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
