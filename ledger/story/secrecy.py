"""Which entries players may see."""

from collections.abc import Iterable, Sequence

from ledger.base.names import dotted
from ledger.model.state import State
from ledger.story.entry import Entry

SecretThing = tuple[str, int | None, str]  # the event that made it, its owner and its name


class Secrecy:
    """Follows the story, so it also catches entries that name a thing which an amendment has since made secret."""

    def __init__(self, things: Iterable[SecretThing] = ()) -> None:
        self.things = set(things)

    def judge(self, entry: Entry, involved: Sequence[int], state: State) -> tuple[bool, bool]:
        """Whether an entry that is about to be applied is secret, and whether it is hidden from players.

        It is hidden, too, if it tells only of NPCs' sheets.
        """
        secret, backstage = entry.secret, bool(entry.cast)
        for who in involved:
            if character := state.characters.get(who):
                secret |= character.secret
                backstage &= character.npc
        if secret or self.things:
            made = {(name, fields.get("who"), dotted(fields["name"])) for name, _, fields in entry.creations}
            self.things = self.things | made if secret else self.things - made
        if self.things and not secret:
            hidden = {name for _, who, name in self.things if who is None or who in involved}
            typed = [value for value in entry.request.fields.values() if isinstance(value, str)]
            # A path names things between its dots.
            secret = any(name in value for value in map(dotted, typed) for name in hidden)
        return secret, secret or (backstage and not entry.traits.reveals_no_sheet)
