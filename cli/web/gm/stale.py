"""Whether what was recorded since a form was drawn bears on it."""

from cli.web.gm.amending import Amendment
from cli.web.gm.forms import Form
from cli.web.gm.marks import Mark
from ledger.core.corrections import Retracing, Revising
from ledger.model.commands import Command
from ledger.store.index.open_campaign import Snapshot
from ledger.story.entry import Entry
from ledger.story.rows import row_at

MOST_UNSEEN = 200


def _touches(entry: Entry, form: Form, cast: set[int]) -> bool:
    theirs, ours = entry.traits, form.model
    if isinstance(
        form, Amendment
    ):  # a later entry is rechecked, but another correction may be of the same one
        return issubclass(theirs, Revising)
    if field := ours.narrative_field:  # words depend on nothing, but must not be recorded twice
        return theirs is ours and form.texts.get(field) == [entry.request.fields.get(field)]
    if issubclass(theirs, Revising) or theirs.public:  # the past or the clock has moved
        return True
    if theirs.narrative_field:
        return False
    if ours.public or issubclass(ours, Revising):
        return True
    if cast and entry.involved:
        return not cast.isdisjoint(entry.involved)
    return theirs.stored_name.split()[0] == ours.stored_name.split()[0]


def is_stale(form: Form, seen: Mark, latest: Snapshot) -> bool:
    if seen.hash == latest.head.hash:
        return False
    # These act on the journal as a whole, or on whatever is last in it.
    if not issubclass(form.model, Command) or issubclass(form.model, Retracing):
        return True
    if not 0 < latest.head.number - seen.entry <= MOST_UNSEEN:
        return True
    if (row := row_at(latest.store, seen.entry)) is None or row.hash != seen.hash:
        return True
    cast = {each.id for each in form.cast(latest.state)}
    return any(
        _touches(Entry.of(row), form, cast) for row in latest.store.rows(seen.entry, latest.head.number)
    )
