"""Hârn state as printed."""

from collections.abc import Iterator

from ledger.game import SheetLine, State, Timed, listed, sum_text
from ledger.games.harn import skills, zodiac
from ledger.games.harn.cards import CARDS
from ledger.games.harn.records import RuneObject
from ledger.games.harn.runes import KINDS, powers
from ledger.games.harn.sheet import HarnSheet, HarnTable


def of_sheet(sheet: HarnSheet, state: State) -> list[SheetLine]:
    parts = (_fate, _person, _condition, _bonuses, _readings)
    return [row for part in parts for row in part(sheet, state) if row.text or row.track]


def of_table(shared: HarnTable, state: State) -> list[SheetLine]:
    rows = []
    for each in shared.rune_objects.values():
        attuned = listed(each.attuned_names(state)) or "nobody"
        reach = f" within {each.range_feet} feet" if each.range_feet else ""
        text = f"rune {each.kind} of {listed(each.runes)}; attuned{reach}: {attuned}"
        rows.append(SheetLine(each.name, text, _charge(each)))
    for work in shared.engravings.values():
        crafter, ready = state.name(work.crafter), state.calendar.date(work.ready)
        done = f"{crafter}'s Engraving Roll fell due on {ready}"
        rows.append(
            SheetLine(
                work.name, done if work.ready <= state.now else f"{crafter} is engraving it until {ready}"
            )
        )
    return rows


def _charge(rune_object: RuneObject) -> tuple[int, int]:
    return rune_object.fp, max(rune_object.fp, KINDS[rune_object.kind].fp)


def _until(running: Timed, state: State) -> str:
    return "" if running.until is None else f", until {state.calendar.when(running.until)}"


def _fate(sheet: HarnSheet, state: State) -> Iterator[SheetLine]:
    if sheet.fp or not state.character(sheet.who).npc:
        yield SheetLine("FP", "", (sheet.fp, 0), headline=True)
    yield SheetLine(
        "Pools", ", ".join(f"{name} {pool.fp} FP" for name, pool in sheet.pools.items() if pool.fp)
    )
    for each in HarnTable.of(state).rune_objects.values():
        if sheet.who in each.attuned and not each.origin.secret:
            yield SheetLine(each.name, f"FP for {listed(powers(each.runes))}", _charge(each))


def _person(sheet: HarnSheet, state: State) -> Iterator[SheetLine]:
    arts = [
        f"{name} {sheet.skills[name]}" for name in (*skills.DIVINATIONS, "Trance") if name in sheet.skills
    ]
    # What a GM looks for in an NPC is what they can read.
    yield SheetLine("Diviner", ", ".join(arts), headline=state.character(sheet.who).npc)
    yield SheetLine("Fee", sum_text(state, sheet.fee) if sheet.fee else "", headline=True)
    yield SheetLine("Sunsign", "-".join(sheet.sunsign), headline=True)
    if sheet.sunsign and not state.character(sheet.who).npc:
        groups = enumerate(skills.FATED_GROUPS, 1)
        terms = (f"{group.title()} {zodiac.modifier(sheet.sunsign, column):+}" for column, group in groups)
        yield SheetLine("Fate by group", ", ".join(terms))
    yield SheetLine("Born", "" if sheet.born is None else state.calendar.date(sheet.born))
    entered = [(short, name) for short, name in skills.ATTRIBUTES.items() if name in sheet.attributes]
    yield SheetLine(
        "Attributes", ", ".join(f"{short.upper()} {sheet.attributes[name]}" for short, name in entered)
    )
    yield SheetLine("Skills", ", ".join(f"{name} {ml}" for name, ml in sorted(sheet.skills.items())))
    yield SheetLine("Kinstones", (sheet.culture or "").title())
    yield SheetLine("True Forms", listed(state.name(each.other) for each in sheet.true_forms))


def _condition(sheet: HarnSheet, state: State) -> Iterator[SheetLine]:
    if sheet.total_fatigue:
        kinds = [f"{kind} {points}" for kind, points in sheet.fatigue.items() if points]
        if sheet.aural_shock:
            kinds.append(f"Aural Shock {sheet.total_fatigue - sum(sheet.fatigue.values())}")
        yield SheetLine("Fatigue", f"{sheet.total_fatigue} ({', '.join(kinds)})")
    if shock := sheet.aural_shock:
        yield SheetLine("Aural Shock", "", (shock, 0), headline=True)
    if sheet.blindness:
        yield SheetLine("Sight", "blind", headline=True)
    for injury in sheet.injuries.values():
        yield SheetLine("Injury", injury.describe(state) + _until(injury, state), headline=True)
    yield SheetLine("Psyche Stress", str(sheet.psyche_stress or ""))
    yield SheetLine("True Form", "concealed" if sheet.concealed or sheet.aural_shock else "")


def _bonuses(sheet: HarnSheet, state: State) -> Iterator[SheetLine]:
    for each in (*sheet.modifiers.values(), *sheet.attunements, *sheet.perceptions):
        yield SheetLine("Running", each.describe(state) + _until(each, state))
    if (cast := sheet.runecasting) and cast.bonus:
        yield SheetLine("Running", cast.describe(state) + _until(cast, state))
    if (tarot := sheet.tarot) and tarot.card:
        card = CARDS[tarot.card]
        lift = f"; one raise for {card.meaning}" if tarot.can_raise else ""
        yield SheetLine("Tarot", f"{card.name} ({card.bonus_text}{lift}){_until(tarot, state)}")
    for incanting in sheet.incantings:
        uses = ", ".join(f"{name.title()} ×{left}" for name, left in incanting.benefits.items() if left)
        yield SheetLine("Incanting", f"{uses or 'no benefits'}{_until(incanting, state)}")
    unsettled = listed(state.name(each.other) for each in sheet.unsettled)
    yield SheetLine("Unsettled", unsettled and f"{unsettled} (-10 until persuaded)")


def _readings(sheet: HarnSheet, state: State) -> Iterator[SheetLine]:
    for reading in sheet.readings:
        outcome = "not yet formulated" if reading.deferred else f"increase {reading.increase}"
        yield SheetLine("Reading", f"{reading.describe(state)} ({outcome}){_until(reading, state)}")
    for spread in sheet.tarot_readings:
        if spread is not sheet.tarot or not spread.card:
            yield SheetLine("Reading", f"{spread.describe(state)} (no effect){_until(spread, state)}")
