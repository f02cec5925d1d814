"""What each note of a vault is about, going by its properties and its folders."""

import posixpath
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property, lru_cache

from ledger.app.exports.blocks import find_block
from ledger.app.imports.obsidian.text import (
    Properties,
    Section,
    is_gms_own,
    names_in,
    sections_of,
    split_properties,
)
from ledger.base.errors import BadInput
from ledger.base.files import decode
from ledger.base.names import fold
from ledger.base.prose import split_secrets, unlinked
from ledger.model.world import FACTION, ITEM, PLACE

PC, NPC, SESSION, TOPIC = "player character", "NPC", "session", "topic"
TEXT = "other note"  # it is no subject: a secret subject called Stealth would hide every roll of that skill
_WORDS = {
    PC: "pcs?|players?|party|heroes",
    NPC: "npcs?|people|persons?|characters?|cast|villains?|allies|non player",
    PLACE: "places?|locations?|world|atlas|geography|regions?|cities|city|towns?|villages?|settlements?|dungeons?",
    FACTION: "factions?|organi[sz]ations?|groups?|guilds?|cults?",
    ITEM: "items?|loot|treasures?|artifacts?|artefacts?|relics?",
    SESSION: "sessions?|story|journals?|recaps?",
    "creature": "monsters?|creatures?|bestiary",
    "god": "gods?|deity|deities|pantheon",
    "quest": "quests?",
    TEXT: "rules?|spells?|mechanics|homebrew|prep|plans?|planning",
    TOPIC: "lore|history",
}
_SURE = (PC, NPC, PLACE, FACTION, ITEM)
_PATTERNS = {kind: re.compile(rf"\b({words})\b") for kind, words in _WORDS.items()}
_SESSION = re.compile(r"(?:session|episode)[ _#-]*(\d{1,4})(?![\d.]?\d)\W*(.*)", re.IGNORECASE)
_NUMBERED = re.compile(r"(\d{1,3})(?![\d.-]?\d)\b\W*(.*)")
_DAY = re.compile(r"((?:19|20)\d\d-\d\d-\d\d)\W*(.*)")
_NO_PROSE = re.compile(
    r"alias(es)?|tags?|cssclass(es)?|permalink|publish|dg .*|noteicon|banner.*"
    r"|image|title|type|secret|session( number)?|created|updated|modified"
)
_COMPANY = ("players", "characters", "pcs", "present")


@lru_cache(maxsize=4096)
def kind_called(words: str) -> str | None:
    folded = re.sub(r"non ?player", "npc", fold(words))
    # The prep for a session is not the session.
    return next((kind for kind in (TEXT, *_WORDS) if _PATTERNS[kind].search(folded)), None)


@dataclass(eq=False)
class Note:
    place: str
    name: str
    properties: Properties = field(default_factory=dict)
    sections: list[Section] = field(default_factory=list)
    kind: str = TOPIC
    session: int | None = None
    title: str = ""
    block_of: str = ""  # the subject whose block the ledger keeps in it

    def values(self, *keys: str) -> list[str]:
        return [value for key in keys for value in self.properties.get(key, ())]

    @property
    def folders(self) -> list[str]:
        """The nearest first."""
        return self.place.partition(".md#")[0].split("/")[-2::-1]

    @property
    def is_subject(self) -> bool:
        return self.kind not in (SESSION, TEXT)

    @property
    def aliases(self) -> list[str]:
        return [unlinked(each) for each in self.values("aliases", "alias")]

    @property
    def company(self) -> list[str]:
        return names_in(self.values(*_COMPANY))

    @property
    def played(self) -> str | None:
        days = map(_DAY.match, [*self.values("played", "date", "session date"), self.name])
        return next((day[1] for day in days if day), None)

    @property
    def is_retired(self) -> bool:
        return self.kind == PC and bool(
            {"retired", "inactive"} & {*map(fold, self.folders + self.values("status"))}
        )

    @property
    def told_in(self) -> str:
        """It stands for a subject's name in the record of a session's note."""
        return "" if self.session is None else f"#{self.session}"

    @cached_property
    def is_secret(self) -> bool:
        """Even in a public folder."""
        said = {*map(fold, self.values("secret"))} - {"false", "no"}
        return bool(said) or any(map(is_gms_own, [*self.folders, self.name, *self.values("tags")]))

    @cached_property
    def passages(self) -> list[tuple[str, bool]]:
        """Each text that is to be an entry, and whether it is secret whatever the folder."""
        told = [(each.text, each.secret) for each in self.sections if each.has_prose]
        if self.kind == TEXT and told:
            told[0] = f"**{self.name}**\n\n{told[0][0]}", told[0][1]
        lines = {
            key: f"{key.capitalize().replace('Npc', 'NPC')}: {', '.join(values)}"
            for key, values in self.properties.items()
            if not _NO_PROSE.fullmatch(key) or (key == "secret" and " " in values[0])
        }
        met = [
            lines.pop(key)
            for key in (*_COMPANY, "npcs", "locations")
            if key in lines and self.kind == SESSION
        ]
        # Players who read a published note do not see its properties.
        return (
            [("\n".join(met), False)] * bool(met) + told + [("\n".join(lines.values()), True)] * bool(lines)
        )


def read_notes(place: str, data: bytes) -> Iterator[Note]:
    """One, unless the file holds several sessions."""
    try:
        text = decode(data, place)
    except BadInput:
        raise BadInput("It is not UTF-8 text, which is what Obsidian reads. Save it as UTF-8.") from None
    if found := find_block(text):
        text = f"{found.before.rstrip()}\n\n{found.after.lstrip()}"
    properties, body = split_properties(text)
    note = Note(place, " ".join(posixpath.basename(place)[:-3].split()), properties, list(sections_of(body)))
    note.block_of = found.block.name if found else ""
    _classify(note)
    starts = [each for each in note.sections if _SESSION.match(each.heading.lstrip("*"))]
    if len(starts) > 1 and note.session is None and note.kind in (SESSION, TOPIC):
        note.kind = TEXT
        yield from _sessions_in(note, min(each.level for each in starts))
    yield note


def _classify(note: Note) -> None:
    said = [kind_called(each) for each in note.values("type", "kind", "category")]
    filed = [kind_called(each) for each in note.folders]
    tagged = [kind for each in note.values("tags") if (kind := kind_called(each)) in _SURE]
    # NPCs/Gods holds NPCs, and World/Lore holds no places.
    found = [kind for kind in (*said, *filed) if kind]
    found = [NPC] if found[:2] == ["god", NPC] else found
    note.kind = tagged[0] if tagged and found[:1] in ([], [TOPIC]) else next(iter(found), TOPIC)
    if note.kind in (NPC, TOPIC) and (
        note.values("player") or PC in map(kind_called, note.values("role")[:1]) or PC in tagged
    ):
        note.kind = PC
    named = _SESSION.match(note.name)
    if note.kind == SESSION or (note.kind != TEXT and (named or note.values("session number"))):
        _number(note, named or _NUMBERED.match(note.name))
    elif fold(note.name) in ("party", "index", "readme") or _is_index(note):
        note.kind = TEXT


def _is_index(note: Note) -> bool:
    """People/People.md is no person."""
    own = _PATTERNS.get(note.kind)
    return bool(own and own.fullmatch(fold(note.name)) and fold(note.name) in map(fold, note.folders))


def _number(note: Note, named: re.Match[str] | None) -> None:
    numbers = [*note.values("session number", "session"), named[1] if named else ""]
    note.session = next((int(each) for each in numbers if re.fullmatch("[0-9]{1,4}", each)), None)
    planned = {"planned", "prep", "upcoming"} & {*map(fold, note.values("status")), *fold(note.name).split()}
    if planned or (note.session is None and not note.played):
        note.kind, note.session = TEXT, None
        return
    rest = named or _DAY.match(note.name)
    tops = [each.heading for each in note.sections if each.level == 1 and not each.secret]
    titles = [*note.values("title"), rest[2] if rest else note.name, *tops[: len(tops) == 1]]
    note.kind, note.title = SESSION, next(filter(None, map(_title, titles)), "")


def _title(words: str) -> str:
    words = unlinked(split_secrets(words)[0]).strip("* ")
    return (found[2] if (found := _SESSION.match(words)) else words)[:100].strip()


def _sessions_in(whole: Note, level: int) -> Iterator[Note]:
    """What is in no session stays with the whole."""
    sections, whole.sections, notes, part = whole.sections, [], dict[int, Note](), whole
    for section in sections:
        if section.level == level and (found := _SESSION.match(section.heading.lstrip("*"))):
            number, title = int(found[1]), "" if section.secret else _title(found[2])
            kept = {key: values for key, values in whole.properties.items() if key in ("secret", "tags")}
            own = Note(f"{whole.place}#{number}", f"Session {number}", kept, [], SESSION, number, title)
            part = notes.setdefault(number, own)
        elif section.level <= level:
            part = whole
        part.sections.append(section)
    yield from notes.values()
