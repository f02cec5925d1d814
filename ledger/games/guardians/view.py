"""A Guardian's sheet as JSON and as printed rows."""

from typing_extensions import TypedDict

from ledger.game import SheetLine, State, counted, itemised
from ledger.games.guardians.records import FOCUS_BONUS, RANKS, Attribute, Item
from ledger.games.guardians.sheet import Battle, GuardianSheet


class BattleView(TypedDict):
    round: int


class DeckView(TypedDict):
    face_up: list[str]
    in_play: list[str]
    set_aside: list[str]


class ItemView(TypedDict):
    ready: bool
    charges: int


class GuardianView(TypedDict):
    aspect: str
    levels: dict[str, int]
    yin: int
    yang: int
    slots: dict[str, int]
    hit: int
    damage: int
    evasion: int
    defence: int
    protection: int
    resilience: int
    speed: int
    minor: int
    major: int
    incapacitated: bool
    fatally_injured: bool
    treat_by: str | None
    focus: int
    channel: int
    declared: str | None
    slow_action: str | None
    hindrances: list[str]
    deck: DeckView
    items: dict[str, ItemView]
    moves: dict[str, str]


def of_sheet(sheet: GuardianSheet, state: State) -> GuardianView:
    deck = sheet.deck
    return {
        "aspect": sheet.aspect,
        "levels": {str(discipline): level for discipline, level in sheet.levels.items()},
        "yin": sheet.chi["yin"],
        "yang": sheet.chi["yang"],
        "slots": sheet.slots._asdict(),
        "hit": sheet.attribute("hit"),
        "damage": sheet.attribute("damage"),
        "evasion": sheet.attribute("evasion"),
        "defence": sheet.attribute("defence"),
        "protection": sheet.attribute("protection"),
        "resilience": sheet.attribute("resilience"),
        "speed": sheet.attribute("speed"),
        "minor": sheet.injuries["minor"],
        "major": sheet.injuries["major"],
        "incapacitated": bool(sheet.injuries["incapacitating"]),
        "fatally_injured": bool(sheet.injuries["fatal"]),
        "treat_by": None if sheet.treat_by is None else state.calendar.when(sheet.treat_by),
        "focus": sheet.focus,
        "channel": sheet.channel,
        "declared": next((each.what for each in sheet.declarations), None),
        "slow_action": sheet.slow.what if sheet.slow else None,
        "hindrances": sorted({each.kind for each in sheet.hindrances.values()}),
        "deck": {
            "face_up": list(deck.face_up),
            "in_play": list(deck.in_play),
            "set_aside": list(deck.set_aside),
        },
        "items": {name: {"ready": item.ready, "charges": item.charges} for name, item in sheet.items.items()},
        "moves": {name: itemised(move.split.items()) for name, move in sheet.moves.items()},
    }


def sheet_lines(sheet: GuardianSheet, state: State) -> list[SheetLine]:
    deck, slots = sheet.deck, sheet.slots
    ranks = [f"{name.title()} {level} ({RANKS[level]})" for name, level in sheet.levels.items() if level]
    banked = [("Focus", FOCUS_BONUS * sheet.focus), ("Channel", -sheet.channel)]
    every = [
        SheetLine("Disciplines", ", ".join(ranks) or RANKS[0]),
        SheetLine("Chi", f"{sheet.chi['yin']} yin, {sheet.chi['yang']} yang", headline=True),
        SheetLine("Chi slots", f"{slots.yin} yin, {slots.yang} yang, {slots.either} either"),
        SheetLine("Attack", _attributes(sheet, "hit", "damage", "speed")),
        SheetLine("Guard", _attributes(sheet, "evasion", "defence", "protection", "resilience")),
        SheetLine("Injuries", _injuries(sheet, state), headline=True),
        SheetLine("Deck", f"{len(deck.face_down())} face down, {len(deck.discards)} discarded"),
        SheetLine("Face up", ", ".join(deck.face_up)),
        SheetLine("In play", ", ".join(" + ".join(stack) for stack in deck.stacks()), headline=True),
        SheetLine("Set aside", ", ".join(deck.set_aside)),
        SheetLine("Next action", itemised(banked)),
        *(SheetLine("Declared", each.what) for each in sheet.declarations),
        SheetLine("This round", _turn(sheet)),
        SheetLine("Enhanced", itemised((each.attribute, each.bonus) for each in sheet.enhancements.values())),
        SheetLine("Hindered by", ", ".join(sorted({each.kind for each in sheet.hindrances.values()}))),
        *(SheetLine("Move", f"{name}: {itemised(move.split.items())}") for name, move in sheet.moves.items()),
        *(SheetLine(_place(item), _item(item)) for item in sheet.items.values()),
    ]
    return [row for row in every if row.text]


def _attributes(sheet: GuardianSheet, *names: Attribute) -> str:
    return ", ".join(f"{name} {sheet.attribute(name)}" for name in names)


def _injuries(sheet: GuardianSheet, state: State) -> str:
    parts = [f"{count} {kind}" for kind, count in sheet.injuries.items() if count]
    if sheet.treat_by is not None:
        parts.append(f"treat by {state.calendar.when(sheet.treat_by)}")
    return ", ".join(parts) + (f" ({sheet.injury_penalty} on cards)" if sheet.injury_penalty else "")


def _turn(sheet: GuardianSheet) -> str:
    turn, slow = sheet.turn, sheet.slow
    parts = [
        turn.initiative is not None and f"initiative {turn.initiative}",
        turn.actions and f"{counted(turn.actions, 'action')} taken",
        turn.forgone and "fast action given up",
        turn.defences and counted(len(turn.defences), "defence"),
        slow and f"{slow.what} ({counted(slow.rounds_left, 'more round') if slow.rounds_left else 'ready'})",
        sheet.blow and "a hit awaits its damage card",
    ]
    return ", ".join(str(part) for part in parts if part)


def _place(item: Item) -> str:
    return "Carried" if not item.ready else "In hand" if item.gear.kind == "held" else "Worn"


def _item(item: Item) -> str:
    gear = item.gear
    if gear.single_use:
        return item.name if item.charges == 1 else f"{item.name} ×{item.charges}"
    parts = [
        itemised(gear.bonuses.items()),
        f"{item.charges}/{gear.capacity} charges" if gear.capacity else "",
    ]
    return ": ".join(filter(None, [item.name, "; ".join(filter(None, parts))]))


def of_battle(battle: Battle, state: State) -> BattleView:
    return {"round": battle.round}
