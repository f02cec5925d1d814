"""A creature as JSON and as a printed sheet."""

from collections.abc import Mapping

from typing_extensions import TypedDict

from ledger.game import SheetLine, State, counted
from ledger.games.kismet.afflictions import Cursed, name_of
from ledger.games.kismet.cards import CARDS
from ledger.games.kismet.curse_table import CURSES
from ledger.games.kismet.sheet import KismetSheet
from ledger.games.kismet.sizes import SIZES
from ledger.games.kismet.tiers import TIERS

_AIRLESS = {
    "holding breath": {"Holding breath": "until in air"},
    "suffocating": {"Suffocating": "until in air"},
    "rescued": {"Not breathing": "until revived"},
}


class InfectionView(TypedDict):
    lth: int
    next_roll: str
    symptoms: bool
    identified: bool
    cure_bonus: int


class PoisonView(TypedDict):
    lth: int
    identified: bool


class CurseView(TypedDict):
    lth: int
    identified: bool
    counter: str | None
    guilt: int


class SheetView(TypedDict):
    status: str
    size: str
    speed: int
    hp: int
    max_hp: int
    armor: int
    exhaustion: int
    intoxication: int
    resist_dl: int
    skills: dict[str, int]
    defenses: dict[str, int]
    items: dict[str, int]
    load: int
    capacity: int
    carrying: list[str]
    riding: str | None
    initiative: str | None
    circumstances: list[str]
    conditions: dict[str, str]
    wounds: dict[str, str]
    diseases: dict[str, InfectionView]
    exposures: dict[str, str]
    contacts: dict[str, str]
    poisons: dict[str, PoisonView]
    curses: dict[str, CurseView]
    immunities: dict[str, str]
    setbacks: dict[str, str]


def _until(state: State, moment: int | None) -> str:
    return "until removed" if moment is None else f"until {state.calendar.when(moment)}"


def _riding(sheet: KismetSheet, state: State) -> str | None:
    if sheet.mount is not None:
        return name_of(state, sheet.mount)
    unseen = sheet.vehicle is not None and sheet.vehicle not in state.games[sheet.game].objects
    return "a vehicle" if unseen else sheet.vehicle


def sheet_view(sheet: KismetSheet, state: State) -> SheetView:
    return {
        "status": sheet.status(state),
        "size": sheet.size,
        "speed": sheet.speed(state),
        "hp": sheet.hp,
        "max_hp": sheet.max_hp,
        "armor": sheet.armor,
        "exhaustion": sheet.exhaustion,
        "intoxication": sheet.intoxication,
        "resist_dl": sheet.resist_dl,
        "skills": dict(sheet.skills),
        "defenses": dict(sheet.defenses),
        "items": {name: item.count for name, item in sheet.items.items()},
        "load": sheet.load(state),
        "capacity": sheet.capacity(state),
        "carrying": [name_of(state, who) for who in sheet.carrying],
        "riding": _riding(sheet, state),
        "initiative": next((CARDS[held.card] for held in sheet.initiative), None),
        "circumstances": [effect.name for effect in sheet.card_effects],
        "conditions": {
            each.describe(state): _until(state, each.until) for each in sheet.all_conditions(state)
        }
        | _AIRLESS.get(sheet.air, {}),
        "wounds": {
            name: "until removed" if wound.dl is None else f"Medicine DL {wound.dl}"
            for name, wound in sheet.wounds.items()
        },
        "diseases": {
            name: {
                "lth": each.lth,
                "next_roll": state.calendar.when(each.next_roll),
                "symptoms": each.symptoms,
                "identified": each.identified,
                "cure_bonus": each.cure_bonus,
            }
            for name, each in sheet.diseases.items()
        },
        "exposures": {name: f"LTH {each.tier}" for name, each in sheet.exposures.items()},
        "contacts": {
            state.name(each.other): counted(each.tiles, "tile")
            for each in sheet.contacts
            if each.other in state.characters and not state.character(each.other).retired
        },
        "poisons": {
            name: {"lth": each.lth, "identified": each.identified} for name, each in sheet.poisons.items()
        },
        "curses": {
            each.label(state): {
                "lth": each.lth,
                "identified": each.identified,
                "counter": (each.identified and each.counter) or None,
                "guilt": each.guilt(state),
            }
            for each in sheet.curses
        },
        "immunities": {name_of(state, each.holder): _until(state, each.until) for each in sheet.immunities},
        "setbacks": {each.name: TIERS[each.tier] for each in sheet.setbacks},
    }


def _modifiers(values: Mapping[str, int]) -> str:
    return ", ".join(f"{name} {value:+}" for name, value in sorted(values.items()))


def _pairs(values: Mapping[str, object], pattern: str) -> str:
    return "; ".join(pattern.format(*pair) for pair in values.items())


def _disease_row(name: str, disease: InfectionView) -> SheetLine:
    notes = [
        f"{name}, LTH {disease['lth']}",
        "symptoms" if disease["symptoms"] else "no symptoms",
        "identified" if disease["identified"] else "",
        f"+{disease['cure_bonus']} to cure" if disease["cure_bonus"] else "",
        f"next roll {disease['next_roll']}",
    ]
    return SheetLine("Disease", "; ".join(filter(None, notes)))


def _curse_row(curse: Cursed, state: State) -> SheetLine:
    guilt = f" (load {load})" if (load := curse.guilt(state)) else ""
    known = f"Counter Curse: {curse.counter or 'unknown'}" if curse.identified else "not identified"
    return SheetLine(
        "Curse", f"{curse.label(state)}, LTH {curse.lth}: {CURSES[curse.name].effect}{guilt}; {known}"
    )


def sheet_lines(sheet: KismetSheet, state: State) -> list[SheetLine]:
    view, size = sheet_view(sheet, state), SIZES[sheet.size]
    large = (
        f"; reach {size.above_one + 1}, +{size.above_one} damage, Hits and Cleave, "
        f"×{size.multiple} prices, doses and seats"
    )
    drunk = f"{view['intoxication']} from intoxication; " if view["intoxication"] else ""
    overloaded = ", overloaded" if view["load"] > view["capacity"] else ""
    items = (name if count == 1 else f"{name} ×{count}" for name, count in view["items"].items())
    rows = [
        SheetLine("Status", "" if view["status"] == "conscious" else view["status"], headline=True),
        SheetLine("HP", f"{view['hp']}/{view['max_hp']}", headline=True),
        SheetLine("Exhaustion", track=(view["exhaustion"], 5), headline=True),
        SheetLine("Resisting", f"{drunk}DL {view['resist_dl']}" if drunk or view["resist_dl"] > 7 else ""),
        SheetLine("Speed", str(view["speed"]), headline=True),
        SheetLine("Armor", str(view["armor"])),
        SheetLine("Size", sheet.size + (large if size.above_one else "")),
        SheetLine("Skills", _modifiers(view["skills"])),
        SheetLine("Defenses", _modifiers(view["defenses"])),
        SheetLine("Load", f"{view['load']}/{view['capacity']}{overloaded}"),
        SheetLine("Items", ", ".join(items)),
        SheetLine("Carrying", ", ".join(view["carrying"])),
        SheetLine("Riding", view["riding"] or ""),
        SheetLine("Initiative", view["initiative"] or ""),
        SheetLine("Circumstances", ", ".join(view["circumstances"])),
        SheetLine("Conditions", _pairs(view["conditions"], "{} {}").replace(" until removed", "")),
        SheetLine("Wounds", _pairs(view["wounds"], "{} ({})")),
        *(_disease_row(*pair) for pair in view["diseases"].items()),
        SheetLine("Exposed to", _pairs(view["exposures"], "{}, {}")),
        SheetLine("Stays near", _pairs(view["contacts"], "{} ({})")),
        SheetLine("Poisons", _pairs(view["poisons"], "{}, LTH {[lth]}")),
        *(_curse_row(curse, state) for curse in sheet.curses),
        SheetLine("Immune to", _pairs(view["immunities"], "the curse held by {} {}")),
        SheetLine("Set-Backs owed", _pairs(view["setbacks"], "{} ({})")),
    ]
    return [row for row in rows if row.text or row.track]
