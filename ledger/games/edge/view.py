"""A sheet and the table's state as JSON."""

from typing import NotRequired

from typing_extensions import TypedDict

from ledger.game import State
from ledger.games.edge.records import ATTRIBUTES, FEARS, REPERTOIRE_SEGMENTS, Kind, Possession
from ledger.games.edge.sheet import EdgeSheet, EdgeTable


class PossessionView(TypedDict):
    xp: int
    state: NotRequired[str]
    uses_left: NotRequired[int]
    per: NotRequired[str]
    cap: NotRequired[int]
    armor: NotRequired[str]
    weapon: NotRequired[str]
    tags: NotRequired[list[str]]
    shield: NotRequired[str]
    enchantments: NotRequired[int]


class RiteView(TypedDict):
    patron: str
    cost: int
    tier: str


class ChorusView(TypedDict):
    scale: int
    owed_to: str
    sours: int


class SpiritView(TypedDict):
    cap: int
    leash: int
    ticks: int


class EdgeSheetView(TypedDict):
    attributes: dict[str, int]
    skills: dict[str, int]
    boons: int
    obligation: dict[str, int]
    capacity: int
    rites_barred: bool
    fatigue: int
    harm: int
    fear: str | None
    conditions: list[str]
    xp: int
    xp_unspent: int
    tier: int
    complications: int
    bonds: list[str]
    talents: dict[str, PossessionView]
    items: dict[str, PossessionView]
    assets: dict[str, PossessionView]
    followers: dict[str, PossessionView]
    symbols: dict[str, PossessionView]
    patron: str | None
    terrestrial_patrons: list[str]
    rites: dict[str, RiteView]
    sustained: list[str]
    gift_scenes: int
    woven: str | None
    songs: list[str]
    repertoire: int
    choruses: dict[str, ChorusView]
    corruption: int
    occult_beats: int
    embraced: int
    corruption_traits: dict[str, int]
    spirits: dict[str, SpiritView]
    spirit_bonds: dict[str, int]
    favored_spirits: list[str]


class EdgeSharedView(TypedDict):
    story_beats: int
    downtime: bool
    rivalries: list[str]
    cards_drawn: int
    crown: dict[str, str]


def _possession_view(thing: Possession) -> PossessionView:
    shown: PossessionView = {"xp": thing.xp}
    if thing.kind != "talent":
        shown["state"] = thing.standing
    if thing.uses is not None:
        shown["uses_left"] = thing.uses - thing.used
        shown["per"] = thing.per
    if thing.cap is not None:
        shown["cap"] = thing.cap
    if thing.armor:
        shown["armor"] = thing.armor
    if thing.weapon:
        shown["weapon"] = thing.weapon
        shown["tags"] = list(thing.tags)
    if thing.shield:
        shown["shield"] = thing.shield
    if thing.enchantments:
        shown["enchantments"] = len(thing.enchantments)
    return shown


def sheet_view(sheet: EdgeSheet, state: State) -> EdgeSheetView:
    def owned(kind: Kind) -> dict[str, PossessionView]:
        things = sheet.possessions.values()
        return {each.patron or each.name: _possession_view(each) for each in things if each.kind == kind}

    return {
        "attributes": {name: sheet.attributes.get(name, 1) for name in ATTRIBUTES},
        "skills": dict(sheet.skills),
        "boons": sheet.boons,
        "obligation": dict(sheet.obligation),
        "capacity": sheet.capacity,
        "rites_barred": sheet.any_barred(state),
        "fatigue": sheet.fatigue,
        "harm": sheet.harm,
        "fear": FEARS[sheet.fear] if sheet.fear else None,
        "conditions": list(sheet.conditions),
        "xp": sheet.xp,
        "xp_unspent": sheet.xp_unspent,
        "tier": sheet.tier(state),
        "complications": sheet.complications,
        "bonds": [bond.called(state) for bond in sheet.bonds.values()],
        "talents": owned("talent"),
        "items": owned("item"),
        "assets": owned("asset"),
        "followers": owned("follower"),
        "symbols": owned("symbol"),
        "patron": sheet.patron,
        "terrestrial_patrons": list(sheet.terrestrial),
        "rites": {
            name: {"patron": each.patron, "cost": each.cost, "tier": each.tier}
            for name, each in sheet.rites.items()
        },
        "sustained": list(sheet.sustained),
        "gift_scenes": sheet.gift_scenes,
        "woven": " ".join(sheet.spell.tags) if sheet.spell else None,
        "songs": list(sheet.songs),
        "repertoire": min(len(sheet.songs), REPERTOIRE_SEGMENTS),
        "choruses": {
            name: {"scale": each.scale, "owed_to": each.owed_to, "sours": each.sours}
            for name, each in sheet.choruses.items()
        },
        "corruption": sheet.corruption,
        "occult_beats": sheet.occult_beats,
        "embraced": sheet.embraced,
        "corruption_traits": dict(sheet.traits),
        "spirits": {
            name: {"cap": each.cap, "leash": each.leash, "ticks": each.ticks}
            for name, each in sheet.spirits.items()
        },
        "spirit_bonds": {name: bond.marked for name, bond in sheet.spirit_bonds.items()},
        "favored_spirits": [name for name, bond in sheet.spirit_bonds.items() if bond.favored],
    }


def table_view(shared: EdgeTable, state: State) -> EdgeSharedView:
    return {
        "story_beats": shared.story_beats,
        "downtime": shared.downtime,
        "rivalries": [str(each) for each in shared.rivalries],
        "cards_drawn": len(shared.drawn),
        "crown": {place: omen.card for place, omen in shared.crown.items()},
    }
