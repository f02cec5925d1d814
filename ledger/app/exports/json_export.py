"""The campaign as one JSON document, and its JSON Schema."""

import re
from dataclasses import dataclass
from typing import Any, Final, Literal, NotRequired, cast, get_type_hints

from pydantic import PydanticUserError, TypeAdapter
from pydantic.json_schema import GenerateJsonSchema
from typing_extensions import TypedDict

from ledger.app.exports.chronicle import Chronicle
from ledger.core.party import ListParty
from ledger.model import registry
from ledger.model.views import campaign_view, own_view
from ledger.read import sessions
from ledger.read.due import DueView, due_views
from ledger.read.sheets import SecretView, secrets_of
from ledger.read.threads import ThreadView
from ledger.read.world import ItemView, SubjectView, TieView

FORMAT: Final = "campaign-ledger"
VERSION: Final = 1  # raised only when a key goes or changes its meaning


class Clock(TypedDict):
    filled: int
    segments: int


class Holdings(TypedDict):
    purse: NotRequired[int | float]
    loot: NotRequired[dict[str, int]]
    counters: dict[str, int]
    clocks: dict[str, Clock]
    timers: dict[str, str]


class Character(Holdings):
    """As `show NAME --json` prints it, with a key for each game in which they have a sheet."""

    name: str
    npc: bool
    retired: bool
    dead: NotRequired[bool]


class Answer(TypedDict):
    """Dice, cards or a choice, and whether the table or the ledger supplied them."""

    label: str
    kind: Literal["roll", "draw", "choice", "result"]
    source: str
    sides: NotRequired[int]
    values: list[int | str]


class Change(TypedDict):
    character: str | None
    path: str
    before: Any
    after: Any
    text: str


class Group(TypedDict):
    name: str
    date: str | None
    time: str | None
    characters: list[str]
    in_play: bool
    place: NotRequired[str]


@dataclass(frozen=True)
class Subject(SubjectView):
    """A character, place, faction or thing. `mentions` are the entries of its story, and `met` a place's NPCs."""

    mentions: list[int]
    met: list[str]


@dataclass(frozen=True)
class Recap(sessions.Recap):
    changes: list[Change]  # type: ignore[assignment]


class Entry(TypedDict):
    """As `log --json` prints it. A command may add keys of its own, such as `level` or `total`."""

    entry: int
    date: str
    time: str
    session: int | None
    kind: str
    title: str
    command: str | None
    characters: list[str]
    working: list[str]
    warnings: list[str]
    dice: list[Answer]
    changes: list[Change]
    note: str | None
    gm_note: str | None
    thread: str | None
    secret: bool
    known_to: list[str] | None
    group: str
    force: str | None
    overruled: dict[str, str]
    recorded: str


class Export(Holdings):
    """The keys of `show --json`, with the world, what is due, the sessions and the log."""

    format: Literal["campaign-ledger"]
    version: Literal[1]
    whose_copy: str
    player: bool
    campaign: str
    date: str
    time: str
    session: int
    in_session: bool
    group: str
    groups: list[Group]
    seen_by: str | None
    secrets: list[SecretView]
    games: list[str]
    characters: list[Character]
    where: list[str]
    subjects: list[Subject]
    ties: list[TieView]
    items: list[ItemView]
    threads: list[ThreadView]
    house_rules: dict[str, str]
    due: list[DueView]
    sessions: list[Recap]
    log: list[Entry]


def _groups(chronicle: Chronicle) -> list[dict[str, Any]]:
    groups = cast(list[dict[str, Any]], ListParty().answer(chronicle.state).data())
    if not chronicle.only:
        return groups
    name = chronicle.only.name
    return [group | {"characters": [name]} for group in groups if name in group["characters"]]


def export_json(chronicle: Chronicle) -> dict[str, Any]:
    state = chronicle.state
    return {
        "format": FORMAT,
        "version": VERSION,
        "whose_copy": chronicle.whose_copy,
        "player": chronicle.player,
        "seen_by": chronicle.reader and chronicle.reader.name,
        **campaign_view(state),
        "secrets": secrets_of(state, chronicle.cast if chronicle.only else (None, *chronicle.cast)),
        "groups": _groups(chronicle),
        "characters": [own_view(state, who) for who in chronicle.cast],
        "where": chronicle.where,
        "subjects": (
            Subject(**vars(each.subject), mentions=each.entries, met=each.met) for each in chronicle.dossiers
        ),
        "ties": chronicle.ties,
        "items": chronicle.items(everything=True),
        "threads": chronicle.threads,
        "house_rules": dict(state.house_rules),
        "due": due_views(chronicle.due, state),
        "sessions": iter(chronicle.sessions),
        "log": chronicle.tell(),
    }


def _described(view: Any) -> Any:
    """What a game's view returns. A plug-in's that pydantic cannot describe is just an object."""
    try:
        TypeAdapter(returned := get_type_hints(view)["return"]).json_schema()
    except (KeyError, NameError, PydanticUserError):
        return dict[str, Any]
    return returned


def _with_games(base: Any, part: Literal["sheet", "table"], **replaced: Any) -> Any:
    """`base` with a key for each game, typed by what that game's `view` returns."""
    kinds = {name: getattr(plug_in.game, part) for name, plug_in in registry.survey()[0].items()}
    views = {name: NotRequired[_described(kind.view)] for name, kind in kinds.items() if kind}
    build: Any = TypedDict
    extended = build(base.__name__, get_type_hints(base, include_extras=True) | replaced | views)
    extended.__doc__ = base.__doc__
    return extended


def export_model() -> TypeAdapter[Any]:
    character = _with_games(Character, "sheet")
    return TypeAdapter(_with_games(Export, "table", characters=list[character]))  # type: ignore[valid-type]


class _Schema(GenerateJsonSchema):
    def normalize_name(self, name: str) -> str:
        """Views that share a name are told apart by their game, so that moving a module changes no schema."""
        return super().normalize_name(re.sub(r"^ledger\.games\.(\w+)\.(?:\w+\.)*", r"\1-", name))

    def field_title_should_be_set(self, schema: Any) -> bool:
        return False


def export_schema() -> dict[str, Any]:
    schema = export_model().json_schema(schema_generator=_Schema)
    del schema["title"]
    return {"$schema": _Schema.schema_dialect, "title": f"{FORMAT} export, version {VERSION}", **schema}
