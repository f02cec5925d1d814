"""A creature as JSON and as a printed sheet."""

from collections.abc import Mapping
from typing import TYPE_CHECKING

from typing_extensions import TypedDict

from ledger.games.kismet.afflictions import name_of
from ledger.games.kismet.curse_table import CURSES
from ledger.games.kismet.sizes import SIZES
from ledger.games.kismet.tiers import TIERS
from ledger.kernel.state import Row, State

if TYPE_CHECKING:
    from ledger.games.kismet.sheet import KismetSheet


class SizeView(TypedDict):
    reach: int
    damage: int
    price_multiple: int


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
    effect: str
    identified: bool
    counter: str
    guilt: int


class SheetView(TypedDict):
    status: str
    size: str
    size_bonuses: SizeView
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
    air: str
    circumstances: list[str]
    conditions: dict[str, str]
    wounds: dict[str, str]
    diseases: dict[str, InfectionView]
    exposures: dict[str, int]
    poisons: dict[str, PoisonView]
    curses: dict[str, CurseView]
    immunities: dict[str, str]
    setbacks: dict[str, str]


def _until(state: State, moment: int | None) -> str:
    return "until removed" if moment is None else f"until {state.calendar.when(moment)}"


def sheet_view(sheet: "KismetSheet", state: State) -> SheetView:
    size = SIZES[sheet.size]
    return {
        "status": sheet.status(state),
        "size": sheet.size,
        "size_bonuses": {
            "reach": size.above_one + 1,
            "damage": size.above_one,
            "price_multiple": size.multiple,
        },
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
        "riding": sheet.vehicle if sheet.mount is None else name_of(state, sheet.mount),
        "air": sheet.air,
        "circumstances": [effect.name for effect in sheet.card_effects],
        "conditions": {
            each.describe(state): _until(state, each.until) for each in sheet.all_conditions(state)
        },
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
        "exposures": {name: each.tier for name, each in sheet.exposures.items()},
        "poisons": {
            name: {"lth": each.lth, "identified": each.identified} for name, each in sheet.poisons.items()
        },
        "curses": {
            each.label(state): {
                "lth": each.lth,
                "effect": CURSES[each.name].effect,
                "identified": each.identified,
                "counter": each.counter if each.identified and each.counter else "unknown",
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


def _disease_row(name: str, disease: InfectionView) -> Row:
    notes = [
        f"{name}, LTH {disease['lth']}",
        "symptoms" if disease["symptoms"] else "no symptoms",
        "identified" if disease["identified"] else "",
        f"+{disease['cure_bonus']} to cure" if disease["cure_bonus"] else "",
        f"next roll {disease['next_roll']}",
    ]
    return Row("Disease", "; ".join(filter(None, notes)))


def _curse_row(name: str, curse: CurseView) -> Row:
    guilt = f" (load {curse['guilt']})" if curse["guilt"] else ""
    return Row(
        "Curse", f"{name}, LTH {curse['lth']}: {curse['effect']}{guilt}; Counter Curse: {curse['counter']}"
    )


def sheet_rows(view: SheetView) -> list[Row]:
    bonuses = view["size_bonuses"]
    large = "; reach {reach}, +{damage} damage and Hits, ×{price_multiple} prices, doses and seats"
    drunk = f"{view['intoxication']} from intoxication; " if view["intoxication"] else ""
    overloaded = ", overloaded" if view["load"] > view["capacity"] else ""
    items = (name if count == 1 else f"{name} ×{count}" for name, count in view["items"].items())
    rows = [
        Row("Status", "" if view["status"] == "conscious" else view["status"], headline=True),
        Row("HP", f"{view['hp']}/{view['max_hp']}", headline=True),
        Row("Exhaustion", track=(view["exhaustion"], 5), headline=True),
        Row("Resisting", f"{drunk}DL {view['resist_dl']}" if drunk or view["resist_dl"] > 7 else ""),
        Row("Speed", str(view["speed"]), headline=True),
        Row("Armor", str(view["armor"])),
        Row("Size", view["size"] + (large.format(**bonuses) if bonuses["damage"] else "")),
        Row("Skills", _modifiers(view["skills"])),
        Row("Defenses", _modifiers(view["defenses"])),
        Row("Load", f"{view['load']}/{view['capacity']}{overloaded}"),
        Row("Items", ", ".join(items)),
        Row("Carrying", ", ".join(view["carrying"])),
        Row("Riding", view["riding"] or ""),
        Row("Air", "" if view["air"] == "breathing" else view["air"]),
        Row("Circumstances", ", ".join(view["circumstances"])),
        Row("Conditions", _pairs(view["conditions"], "{} {}")),
        Row("Wounds", _pairs(view["wounds"], "{} ({})")),
        *(_disease_row(*pair) for pair in view["diseases"].items()),
        Row("Exposed to", _pairs(view["exposures"], "{}, LTH {}")),
        Row("Poisons", _pairs(view["poisons"], "{}, LTH {[lth]}")),
        *(_curse_row(*pair) for pair in view["curses"].items()),
        Row("Immune to", _pairs(view["immunities"], "the curse held by {} {}")),
        Row("Set-Backs owed", _pairs(view["setbacks"], "{} ({})")),
    ]
    return [row for row in rows if row.text or row.track]
