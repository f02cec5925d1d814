"""A sheet as JSON and as printed rows."""

from typing import Literal, NotRequired

from typing_extensions import TypedDict

from ledger.game import SheetLine, State, counted, itemised
from ledger.games.magic.records import SCORES, Effect, Gives, Item
from ledger.games.magic.sheet import Homebrew, MagicSheet

_AMOUNTS: dict[Gives, Literal["pool", "bonus", "armor", "bonus_damage"]] = {
    "pool": "pool",
    "ability": "bonus",
    "armor": "armor",
    "bonus-damage": "bonus_damage",
}


class ItemView(TypedDict):
    """Only a wand or staff has the last four."""

    kind: str
    slots: int
    power: NotRequired[int]
    max_power: NotRequired[int]
    ready: NotRequired[bool]
    under_repair: NotRequired[bool]


class EffectView(TypedDict, total=False):
    pool: int
    bonus: int
    armor: int
    bonus_damage: int
    attacks: int
    until: str


class SongView(TypedDict):
    complexity: int


class StudyView(TypedDict):
    steps: int
    needed: int
    banked: bool


class HomebrewView(TypedDict):
    miracles: dict[str, str]
    songs: dict[str, str]
    round: int


# In the class form, the key `str` would hide the type.
Scores = TypedDict("Scores", {"hp": int, "str": int, "dex": int, "wil": int})  # noqa: UP013


class SheetView(Scores):
    max_hp: int
    max_str: int
    max_dex: int
    max_wil: int
    armor: str
    shield: bool
    fatigue: int
    slots: int
    free_slots: int
    gear: int
    items: dict[str, ItemView]
    wounds: dict[str, str]
    critical: dict[str, str]
    deprived: dict[str, str]
    effects: dict[str, EffectView]
    md: int
    innate_md: int
    exhausted_md: int
    gains: list[str]
    cantrips: list[str]
    fd: int
    higher_power: str | None
    miracles: dict[str, str]
    locked_until: str | None
    last_prayer: str | None
    exalted_on: list[str]
    songs: dict[str, SongView]
    studies: dict[str, StudyView]


def sheet_view(sheet: MagicSheet, state: State) -> SheetView:
    return {
        "hp": sheet.scores["hp"],
        "str": sheet.scores["str"],
        "dex": sheet.scores["dex"],
        "wil": sheet.scores["wil"],
        "max_hp": sheet.maxima["hp"],
        "max_str": sheet.maxima["str"],
        "max_dex": sheet.maxima["dex"],
        "max_wil": sheet.maxima["wil"],
        "armor": sheet.armor,
        "shield": sheet.shield,
        "fatigue": sheet.fatigue,
        "slots": sheet.slots,
        "free_slots": sheet.free_slots,
        "gear": sheet.gear,
        "items": {name: _item_view(item) for name, item in sheet.items.items()},
        "wounds": {name: wound.severity for name, wound in sheet.wounds.items()},
        "critical": _critical(sheet, state),
        "deprived": {cause: state.calendar.when(since) for cause, since in sheet.deprived.items()},
        "effects": {name: _effect_view(each, state) for name, each in sheet.effects.items()},
        "md": sheet.md,
        "innate_md": sheet.innate_md,
        "exhausted_md": sheet.exhausted_md,
        "gains": list(sheet.gains),
        "cantrips": list(sheet.cantrips),
        "fd": sheet.fd,
        "higher_power": sheet.higher_power.name if sheet.higher_power else None,
        "miracles": {
            name: "imprinted" if each.imprinted else "known" for name, each in sheet.miracles.items()
        },
        "locked_until": locked_until(sheet, state),
        "last_prayer": None if sheet.last_prayer is None else state.calendar.date(sheet.last_prayer),
        "exalted_on": [state.calendar.date(each.day) for each in sheet.exaltations],
        "songs": {name: {"complexity": each.complexity} for name, each in sheet.songs.items()},
        "studies": {
            name: {"steps": study.steps, "needed": study.needed, "banked": study.banked}
            for name, study in sheet.studies.items()
        },
    }


def _critical(sheet: MagicSheet, state: State) -> dict[str, str]:
    return {
        ability: "needs aid" + ("" if each.dies_at is None else f" by {state.calendar.when(each.dies_at)}")
        for ability, each in sheet.critical.items()
    }


def _item_view(item: Item) -> ItemView:
    view: ItemView = {"kind": item.kind, "slots": item.slots}
    if item.is_implement:
        view["power"], view["max_power"] = item.power, item.max_power
        view["ready"], view["under_repair"] = item.held, item.repair_from is not None
    return view


def _effect_view(effect: Effect, state: State) -> EffectView:
    view: EffectView = {}
    if key := _AMOUNTS.get(effect.gives):
        view[key] = effect.amount
    if effect.attacks:
        view["attacks"] = effect.attacks
    if until := _until(effect, state):
        view["until"] = until
    return view


def locked_until(sheet: MagicSheet, state: State) -> str | None:
    return next((state.calendar.when(lock.until) for lock in sheet.locks if lock.until is not None), None)


def _until(effect: Effect, state: State) -> str | None:
    if effect.until is not None:
        return state.calendar.when(effect.until)
    return "the battle's end" if effect.battle else None


def sheet_lines(sheet: MagicSheet, state: State) -> list[SheetLine]:
    when = state.calendar.when
    score = {each: f"{sheet.scores[each]}/{sheet.maxima[each]}" for each in SCORES}
    worn = [sheet.armor] * (sheet.armor != "none") + ["shield"] * sheet.shield
    carried = [_item(item) for item in sheet.items.values()]
    carried += [f"{counted(sheet.gear, 'slot')} of gear"] * bool(sheet.gear)
    sources = itemised(sheet.md_sources)
    rows = [
        SheetLine("HP", score["hp"], headline=True),
        SheetLine("STR", score["str"] + (", dead" if sheet.dead else ""), headline=sheet.dead),
        SheetLine("DEX", score["dex"] + ("" if sheet.scores["dex"] else ", paralysed")),
        SheetLine("WIL", score["wil"] + ("" if sheet.scores["wil"] else ", unable to act"), headline=True),
        *(
            SheetLine("Critical Damage", f"{ability.upper()}, {need}", headline=True)
            for ability, need in _critical(sheet, state).items()
        ),
        SheetLine("Armor", f"{sheet.armor_value} ({', '.join(worn)})" if worn else ""),
        SheetLine("Fatigue", str(sheet.fatigue), headline=True),
        SheetLine(
            "Slots",
            f"{-sheet.free_slots} too many" if sheet.free_slots < 0 else f"{sheet.free_slots} free",
            track=(sheet.slots - sheet.free_slots, sheet.slots),
        ),
        SheetLine("Carries", ", ".join(carried)),
        SheetLine("Wounds", ", ".join(f"{name} ({wound.severity})" for name, wound in sheet.wounds.items())),
        SheetLine("Deprived", ", ".join(f"{cause} since {when(at)}" for cause, at in sheet.deprived.items())),
        SheetLine("Last meal", "" if sheet.last_meal is None else when(sheet.last_meal)),
        SheetLine("Last sleep", "" if sheet.last_sleep is None else when(sheet.last_sleep)),
        *(SheetLine("Effect", _effect(effect, state)) for effect in sheet.effects.values()),
        SheetLine("MD", sources and f"{sheet.md} ({sources})"),
        SheetLine("Cantrips", ", ".join(sheet.cantrips)),
        *_divine_rows(sheet, state),
        SheetLine("Songs", ", ".join(f"{name} ({each.complexity})" for name, each in sheet.songs.items())),
        *(
            SheetLine("Studying", name, track=(each.steps, each.needed))
            for name, each in sheet.studies.items()
        ),
    ]
    return [row for row in rows if row.text]


def _divine_rows(sheet: MagicSheet, state: State) -> list[SheetLine]:
    rows = [SheetLine("FD", str(sheet.fd or ""))]
    if power := sheet.higher_power:
        rows += [
            SheetLine("Serves", power.name),
            SheetLine("Domains", ", ".join(power.domains)),
            SheetLine("Enemies", ", ".join(power.enemies)),
            SheetLine("Worship", power.worship),
            SheetLine("Temperament", power.temperament),
        ]
    return [
        *rows,
        SheetLine("Imprinted", ", ".join(sheet.imprinted)),
        SheetLine(
            "Also knows", ", ".join(name for name, each in sheet.miracles.items() if not each.imprinted)
        ),
        SheetLine("Locked until", locked_until(sheet, state) or ""),
        SheetLine("Last prayer", "" if sheet.last_prayer is None else state.calendar.date(sheet.last_prayer)),
        SheetLine("Exalted on", ", ".join(state.calendar.date(each.day) for each in sheet.exaltations)),
    ]


def _item(item: Item) -> str:
    notes = [f"Power {item.power}/{item.max_power}"] * item.is_implement + ["in hand"] * item.held
    notes += ["under repair"] * (item.repair_from is not None) + [f"{item.slots} slots"] * (item.slots > 1)
    return f"{item.name} ({', '.join(notes)})" if notes else item.name


def _effect(effect: Effect, state: State) -> str:
    worth = {
        "pool": f"{effect.amount} left",
        "ability": f"+{effect.amount}",
        "armor": f"Armor {effect.amount}",
        "bonus-damage": f"+{effect.amount} Bonus Damage",
    }
    until = _until(effect, state)
    notes = [
        worth.get(effect.gives),
        None if effect.gives == "ability" else effect.subject,
        f"for {counted(effect.attacks, 'attack')}" if effect.attacks else None,
        until and f"until {until}",
    ]
    return ", ".join(filter(None, [effect.name, *notes]))


def homebrew_view(homebrew: Homebrew, state: State) -> HomebrewView:
    return {
        "miracles": {name: each.miracle.text for name, each in homebrew.miracles.items()},
        "songs": {name: each.song.text for name, each in homebrew.songs.items()},
        "round": homebrew.round,
    }


def homebrew_lines(homebrew: Homebrew, state: State) -> list[SheetLine]:
    lines = [
        SheetLine("Miracles", ", ".join(homebrew.miracles)),
        SheetLine("Songs", ", ".join(homebrew.songs)),
    ]
    return [*homebrew.fight_lines(state), *(line for line in lines if line.text)]
