"""A note's Markdown. The parser is slow to import, so it waits for a note that has some."""

import re
from collections.abc import Iterator
from functools import cache
from typing import TYPE_CHECKING

from ledger.base.prose import LINK, Link, unlinked

if TYPE_CHECKING:
    from markdown_it import MarkdownIt
    from markdown_it.rules_inline import StateInline
    from markdown_it.token import Token

BRIEF = 300  # characters of a note that a list has room for
NAME = "name"  # the token of a [[link]]: its content is the words, and its info the name
_MARKUP = re.compile(r"[\n*_`\[\\]|~~|&#?\w+;|<http|^\s*(?:[#>+-]|\d+[.)]\s)")
Piece = tuple[str, tuple[str, ...]]  # words, and the HTML tags that would stand round them


def is_plain(prose: str) -> bool:
    return not _MARKUP.search(prose)


def _name(state: "StateInline", silent: bool) -> bool:
    if not (found := LINK.match(state.src, state.pos, state.posMax)):
        return False
    if not silent:
        token = state.push(NAME, "", 0)
        token.info, token.content = Link.of(found)
    state.pos = found.end()
    return True


@cache
def parser() -> "MarkdownIt":
    from markdown_it import MarkdownIt

    # Without references, since a line such as "[Bran]: dead" would vanish as one.
    made = MarkdownIt("js-default", {"html": False, "breaks": True}).disable("reference")
    made.inline.ruler.before("link", NAME, _name)
    return made


def _harmless(tokens: list["Token"]) -> Iterator["Token"]:
    """A picture is only its caption, so that no note loads anything, and a link that is not to the web only its words."""
    to_web = False
    for token in tokens:
        if token.type == "link_open":
            to_web = str(token.attrs["href"]).lower().startswith(("http://", "https://"))
        if token.type == "image":
            token.type, token.content, token.children = "text", token.content or str(token.attrs["src"]), None
        if to_web or token.tag != "a":
            yield token


def parsed(prose: str) -> list["Token"]:
    tokens = parser().parse(prose)
    for token in tokens:
        token.children = token.children and list(_harmless(token.children))
    return tokens


def _inline(tokens: list["Token"], tags: list[str], margin: str) -> Iterator[Piece]:
    address = ""
    for token in tokens:
        if token.type == "link_open" and token.markup != "autolink":
            address = f" ({token.attrs['href']})"
        if token.nesting > 0:
            tags.append(token.tag)
        elif token.nesting < 0:
            if tags.pop() == "a":
                yield address, ("small",)
                address = ""
        elif token.tag == "br":
            yield f"\n{margin}", ()
        else:
            yield token.content, (*tags, *["code"] * (token.tag == "code"))


def pieces(prose: str) -> Iterator[Piece]:
    """Laid out as text, with bullets for lists and a bar beside a quotation."""
    if is_plain(LINK.sub("name", prose)):
        yield unlinked(prose), ()
        return
    around: list[Token] = []
    margins: list[str] = []  # of the next line, one for each block that is open
    gap = ""
    for token in parsed(prose):
        if token.nesting > 0:
            bullet = f"{token.info}. " if token.info else "• "
            margins.append({"li": bullet, "blockquote": "│ "}.get(token.tag, ""))
            around.append(token)
            continue
        if token.nesting < 0:
            del around[-1], margins[-1]
        else:
            yield gap + "".join(margins) * (gap != " | "), ()
            margins = [each if each == "│ " else " " * len(each) for each in margins]
            tags, margin = [each.tag for each in around], "".join(margins)
            if token.type == "inline":
                yield from _inline(token.children or [], tags, margin)
            else:
                block = "———" if token.tag == "hr" else token.content.rstrip("\n")
                yield block.replace("\n", f"\n{margin}"), (token.tag,)
        gap = " | " if token.tag in ("td", "th") else "\n" if around else "\n\n"


def plain_words(prose: str) -> str:
    return "".join(words for words, _ in pieces(prose))


def opening(prose: str, most: int = BRIEF) -> str:
    """Its first words, on one line."""
    words = " ".join(plain_words(prose[: 10 * most]).split())
    return words if len(words) <= most else f"{cut(words, most)} …"


def cut(words: str, most: int) -> str:
    """At a space, if one is near."""
    return words[: space if (space := words.rfind(" ", max(0, most - 20), most + 1)) >= 0 else most].rstrip()
