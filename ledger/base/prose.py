"""The marks in a GM's notes that mean something to the ledger. They are Obsidian's."""

import re
from collections.abc import Iterator
from typing import NamedTuple

# [[Name]], [[Folder/Name.md#Heading|words]], and in a table [[Name\|words]]. With a ! before it, it shows a picture.
LINK = re.compile(r"(!?)\[\[([^\[\]|#\n]{0,300}?)(?:#[^\[\]|\n]{0,300}?)?(?:\\?\|([^\[\]\n]{0,300}))?\]\]")
_FILE = re.compile(
    r"\.(png|jpe?g|gif|webp|svg|avif|bmp|pdf|mp[34]|wav|ogg|m4a|webm|canvas|base)$", re.IGNORECASE
)
_CODE = re.compile(r"^(```|~~~).*?^\1|`[^`\n]+`", re.MULTILINE | re.DOTALL)
# A comment that is never closed runs to the end, and a callout to the end of its paragraph.
_SECRET = re.compile(
    r"[ \t]?%%(?P<comment>.*?)(?:%%|\Z)"
    r"|^[ \t>*+-]*>[ \t]*\[![ \t]*secret[^\]\n]*\][+-]?(?P<callout>[^\n]*(?:\n[ \t]*\S[^\n]*)*)",
    re.MULTILINE | re.DOTALL | re.IGNORECASE,
)
_CODE_OR_SECRET = re.compile(rf"{_SECRET.pattern}|(?P<code>^```.*?^```|^~~~.*?^~~~|`[^`\n]+`)", _SECRET.flags)


class Link(NamedTuple):
    name: str  # empty for a picture, or a heading of the same note
    words: str

    @classmethod
    def of(cls, found: re.Match[str]) -> "Link":
        name = found[2].rpartition("/")[2].strip().removesuffix(".md")
        words = (found[3] or name or found[0].strip("![#]")).strip()
        return cls("", "") if _FILE.search(name) else cls(name, words)


def links_in(prose: str) -> Iterator[str]:
    found = LINK.finditer(_CODE.sub("", prose)) if "[[" in prose else ()
    return filter(None, (Link.of(each).name for each in found))


def unlinked(prose: str) -> str:
    """With each link as the words that it shows."""
    return LINK.sub(lambda found: Link.of(found).words, prose) if "[[" in prose else prose


def split_secrets(prose: str) -> tuple[str, str]:
    """What anyone may read, and what is the GM's alone."""
    if "%%" not in prose and "[!" not in prose:
        return prose, ""
    asides = []

    def taken(found: re.Match[str]) -> str:
        if found.lastgroup == "code":
            # A lone mark in code opens nothing, or the next comment would be turned inside out.
            lone = found[0].count("%%") == 1 and "[!" not in found[0]
            return found[0] if lone else _SECRET.sub(taken, found[0])
        asides.append(found["comment"] or re.sub(r"(?m)^[ \t]*>[ \t]?", "", found["callout"] or ""))
        return ""

    words = _CODE_OR_SECRET.sub(taken, prose)
    return (words.strip(), "\n\n".join(filter(None, map(str.strip, asides)))) if asides else (prose, "")
