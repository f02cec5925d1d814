"""Where a name leads on the GM's screen."""

from dataclasses import dataclass

from markupsafe import Markup

from cli.web.urls import url
from ledger.app.drawing.notes import Pages
from ledger.model.subjects import answering_to
from ledger.model.world import PARTY


@dataclass(frozen=True)
class EveryPage(Pages):
    """A stub has a page here too, and so has a game's gear."""

    as_of: str | None = None

    def link(self, name: str, words: str | None = None) -> Markup:
        words = name if words is None else words
        if not name:
            return Markup.escape(words)
        found = [PARTY] if name.partition(" (")[0] == "party" else answering_to(name, self.state)
        if len(found) == 1:
            return Markup('<a class="mention" href="{}">{}</a>').format(self.address(found[0]), words)
        address = url("/world/named", {"as_of": self.as_of, "name": name})
        return Markup('<a class="mention" href="{}">{}</a>').format(address, words)
