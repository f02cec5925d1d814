"""A sheet and the table's state as they are printed."""

from collections.abc import Iterable, Iterator

from ledger.game import Character, SheetLine, State, Thing, capitalised, counted
from ledger.games.edge.records import (
    ATTRIBUTES,
    BOND_SEGMENTS,
    FEARS,
    MOST_BOONS,
    MOST_HARM,
    REPERTOIRE_SEGMENTS,
    SOURS_SEGMENTS,
    TIERS,
    Possession,
)
from ledger.games.edge.sheet import EdgeSheet, EdgeTable

HARMS = ("", "minor", "serious", "incapacitated")


def _list(label: str, words: Iterable[str]) -> SheetLine:
    return SheetLine(label, ", ".join(words))


def _track(label: str, marked: int, size: int, text: str = "", headline: bool = False) -> SheetLine:
    return SheetLine(label, text, (marked, size), headline)


def _possession(thing: Possession) -> str:
    details = [
        thing.cap is not None and f"Cap {thing.cap}",
        thing.armor and f"{thing.armor} armor",
        thing.weapon and ", ".join([f"{thing.weapon} weapon", *thing.tags]),
        thing.shield,
        thing.enchantments and counted(len(thing.enchantments), "enchantment"),
        thing.uses is not None and f"{thing.uses - thing.used} of {thing.uses} left this {thing.per}",
        thing.wear and thing.standing,
        thing.upkeep_due and "upkeep due",
    ]
    detail = "; ".join(each for each in details if isinstance(each, str))
    return (thing.patron or thing.name) + (f" ({detail})" if detail else "")


def _obligation(sheet: EdgeSheet, state: State) -> Iterator[SheetLine]:
    if not sheet.obligation:
        return
    load = max(sheet.load(state, patron) for patron in sheet.obligation)
    owed = ", ".join(f"{patron} {count}" for patron, count in sheet.obligation.items() if count)
    barred = "; Rites barred" if sheet.any_barred(state) else ""
    yield _track("Obligation", load, sheet.capacity, owed + barred, headline=True)
    yield SheetLine("Patron", sheet.patron or "")
    yield _list("Terrestrial", sheet.terrestrial)
    yield SheetLine(
        "Patron's Gift", f"for {counted(sheet.gift_scenes, 'scene')}" if sheet.gift_scenes else ""
    )


def _magic(sheet: EdgeSheet, state: State) -> Iterator[SheetLine]:
    yield _list(
        "Rites",
        (
            f"{name} ({each.patron}; {each.tier.title()}; cost {each.cost})"
            for name, each in sheet.rites.items()
        ),
    )
    yield _list("Sustained", sheet.sustained)
    if sheet.spell:
        yield SheetLine("Woven", f"{' '.join(sheet.spell.tags)} (DV {sheet.spell.dv})")
    if sheet.corruption or sheet.songs:
        floor = f"floor {sheet.corruption_floor(state)}" + (", Embraced" if sheet.embraced else "")
        yield _track("Corruption", sheet.corruption, sheet.corruption_track, floor)
    yield _list("Traits", (f"{patron} {count}" for patron, count in sheet.traits.items() if count))
    if sheet.songs:
        yield _track(
            "Repertoire",
            min(len(sheet.songs), REPERTOIRE_SEGMENTS),
            REPERTOIRE_SEGMENTS,
            ", ".join(sheet.songs),
        )
    for chorus in sheet.choruses.values():
        yield _track(
            "Chorus", chorus.sours, SOURS_SEGMENTS, f"Devotion Sours: {chorus.name} (scale {chorus.scale})"
        )
    for spirit in sheet.spirits.values():
        yield _track("Leash", spirit.ticks, spirit.leash, f"{spirit.name} (Cap {spirit.cap})")
    for name, bond in sheet.spirit_bonds.items():
        favored = ", Favored" * bond.favored
        yield _track("Spirit Bond", bond.marked, BOND_SEGMENTS, name + favored)


def sheet_lines(sheet: EdgeSheet, state: State) -> list[SheetLine]:
    rows = [
        _list("Attributes", (f"{name.title()} {sheet.rating(name)}" for name in ATTRIBUTES)),
        _list("Skills", (f"{capitalised(name)} {level}" for name, level in sheet.skills.items())),
        _track("Boons", sheet.boons, MOST_BOONS, headline=True),
        _track("Fatigue", sheet.fatigue, sheet.fatigue_track, headline=True),
        _track("Harm", sheet.harm, MOST_HARM, HARMS[min(sheet.harm, MOST_HARM)], headline=True),
        _list("Conditions", [*([FEARS[sheet.fear]] if sheet.fear else []), *sheet.conditions]),
        *_obligation(sheet, state),
        *_magic(sheet, state),
        *(
            _list(
                f"{kind.title()}s",
                (_possession(each) for each in sheet.possessions.values() if each.kind == kind),
            )
            for kind in ("talent", "symbol", "item", "asset", "follower")
        ),
        _list("Bonds", (bond.called(state) for bond in sheet.bonds.values())),
        SheetLine("Complications", str(sheet.complications or "")),
        SheetLine(
            "XP", f"{sheet.xp} earned, {sheet.xp_unspent} unspent; Tier {TIERS[sheet.tier(state) - 1]}"
        ),
    ]
    return [row for row in rows if row.text or row.track]


def table_lines(shared: EdgeTable, state: State) -> list[SheetLine]:
    spent = f"; spent {shared.spent_in_scene} this scene, {shared.spent_in_session} this session"
    rows = [
        SheetLine(
            "Story Beats", f"{shared.story_beats}{spent if shared.spent_in_session else ''}", headline=True
        ),
        SheetLine("Downtime", "under way" if shared.downtime else ""),
        _list("Rivalries", map(str, shared.rivalries)),
        SheetLine("Deck", f"{counted(len(shared.drawn), 'card')} drawn" if shared.drawn else ""),
        _list("Crown Spread", (f"{place}: {omen.card}" for place, omen in shared.crown.items())),
    ]
    return [row for row in rows if row.text]


def _troubles(sheet: EdgeSheet, state: State) -> Iterator[str]:
    if sheet.harm:
        yield f"Harm {sheet.harm} ({HARMS[min(sheet.harm, MOST_HARM)]})"
    if sheet.fatigue:
        yield f"Fatigue {sheet.fatigue}/{sheet.fatigue_track}"
    if sheet.fear:
        yield FEARS[sheet.fear]
    yield from (name + _secret(each) for name, each in sheet.conditions.items())
    if load := max((sheet.load(state, patron) for patron in sheet.obligation), default=0):
        barred = ", Rites barred" * sheet.any_barred(state)
        yield f"Obligation {load}/{sheet.capacity}{barred}" + " (partly secret)" * bool(sheet.secret_patrons)
    if sheet.corruption:
        yield f"Corruption {sheet.corruption}/{sheet.corruption_track}"


def _secret(thing: Thing) -> str:
    return " (secret)" * thing.origin.secret


def _clocks(holder: Character | State) -> list[str]:
    return [f"{name} {each.filled}/{each.segments}{_secret(each)}" for name, each in holder.clocks.items()]


def tonight(state: State) -> Iterator[str]:
    """What the last session left on the sheets and the table."""
    for sheet in EdgeSheet.party(state):
        character = state.character(sheet.who)
        if not character.unseen and (facts := [*_troubles(sheet, state), *_clocks(character)]):
            yield f"{character.name}: {'; '.join(facts)}."
    if beats := EdgeTable.of(state).story_beats:
        yield f"The GM holds {counted(beats, 'Story Beat')}."
    if clocks := _clocks(state):
        yield f"Clocks: {'; '.join(clocks)}."
