"""A note's Markdown as styled text."""

from ledger.base.markdown import cut, pieces
from ledger.model.views import secrecy_mark

Span = tuple[str, str]  # text and its style
_STYLES = {"em": "italic", "s": "strike", "code": "cyan", "a": "underline", "small": "dim"}
_STYLES |= dict.fromkeys(("strong", "th", "h1", "h2", "h3", "h4", "h5", "h6"), "bold")


def noted(
    prose: str, style: str = "", *, lead: str = "", most: int | None = None, entry: int = 0
) -> list[Span]:
    """Past `most` characters, it says how to read the rest."""
    spans = [
        (words, " ".join(filter(None, (style, *map(_STYLES.get, tags)))))
        for words, tags in pieces(prose)
        if words
    ]
    whole = "".join(words for words, _ in spans)
    if most and len(whole) > 1.5 * most:
        room, kept = len(cut(whole, most)), []
        for words, own in spans:
            kept.append((words[: max(0, room)], own))
            room -= len(words)
        spans = [*(each for each in kept if each[0]), (f" … (log {entry} has the rest)", "dim")]
    # A heading or a list begins on a line of its own.
    return [(lead.rstrip() + "\n" if lead and "\n" in whole else lead, style), *spans]


def marked(known_to: list[str] | None) -> Span:
    return "" if known_to is None else f" ({secrecy_mark(known_to)})", "yellow"
