"""A note's Markdown for a page, with the names that its viewer knows as links."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from markdown_it.token import Token
from markupsafe import Markup, escape

from ledger.base.markdown import BRIEF, NAME, is_plain, opening, parsed, parser
from ledger.base.names import places_of
from ledger.model.state import State
from ledger.model.subjects import answering_to

LONG = 5 * BRIEF  # characters, past which a note is folded away


@dataclass(frozen=True)
class Pages:
    """Where a name leads. The state is the viewer's, so a name that they do not know leads nowhere."""

    state: State
    address: Callable[[int], str | None]

    @cached_property
    def _by_name(self) -> dict[str, list[int]]:
        """Most links are present names, and to look each up would go through every character again."""
        found: dict[str, list[int]] = {}
        for subject in self.state.world.everything:
            found.setdefault(self.state.name(subject), []).append(subject)
        return found

    def link(self, name: str, words: str | None = None) -> Markup:
        found = self._by_name.get(name) or answering_to(name, self.state)
        words = name if words is None else words
        if len(found) == 1 and (address := self.address(found[0])):
            return Markup('<a class="mention" href="{}">{}</a>').format(address, words)
        return escape(words)

    def linked(self, words: str) -> Iterator[Markup]:
        reached = 0
        for start, stop, name in places_of(
            {name for _, (name, _) in self.state.world.named_in(words)}, words
        ):
            yield escape(words[reached:start]) + self.link(name, words[start:stop])
            reached = stop
        yield escape(words[reached:])


NO_PAGES = Pages(State(), lambda _: None)


class Drawn(NamedTuple):
    line: Markup  # its first paragraph, to stand beside a date or a badge
    blocks: Markup = Markup()


def _link_names(tokens: list[Token], pages: Pages) -> None:
    here = pages
    for token in tokens:
        if token.tag == "a":
            here = NO_PAGES if token.nesting > 0 else pages
            token.attrs |= {"rel": "noreferrer"} if token.nesting > 0 else {}
        elif token.type in ("text", NAME):
            words = token.content
            token.content = (
                here.link(token.info, words) if token.type == NAME else "".join(here.linked(words))
            )
            token.type = "html_inline"
        elif token.tag == "br":  # the style sheet keeps line ends, as it does for a plain note
            token.type, token.content = "text", "\n"


def drawn(prose: str, pages: Pages, *, whole: bool = False) -> Drawn:
    if len(prose) <= LONG and is_plain(prose):
        return Drawn(Markup().join(pages.linked(prose)))
    tokens = parsed(prose)
    for token in tokens:
        _link_names(token.children or [], pages)
        if re.fullmatch(r"h\d", token.tag):  # below the page's own headings
            token.tag = f"h{min(6, int(token.tag[1]) + 3)}"
        if align := token.attrs.pop("style", None):  # the screen allows no inline style
            token.attrs["class"] = str(align).removeprefix("text-align:")

    def html(part: list[Token]) -> Markup:
        return Markup(parser().renderer.render(part, parser().options, {}))

    def blocks(part: list[Token]) -> Markup:
        return Markup('<div class="prose">{}</div>').format(html(part)) if part else Markup()

    if len(prose) > LONG:
        folded = Markup('<details class="rest"><summary>Read it all</summary>{}</details>')
        return (
            Drawn(Markup(), blocks(tokens))
            if whole
            else Drawn(escape(opening(prose)), folded.format(blocks(tokens)))
        )
    if tokens and tokens[0].tag == "p":
        return Drawn(html(tokens[1:2]), blocks(tokens[3:]))
    return Drawn(Markup(), blocks(tokens))
