"""The table's own state as JSON and as printed rows."""

from collections.abc import Iterator

from typing_extensions import TypedDict

from ledger.game import SheetLine, State, counted, short_span
from ledger.games.kismet.afflictions import name_of
from ledger.games.kismet.cards import CARDS
from ledger.games.kismet.sheet import KismetSheet
from ledger.games.kismet.table_state import PARTY, Encounter, Journey, KismetTable, Side
from ledger.games.kismet.tiers import TIERS

DISTANCES = ("nearby", "approaching", "faraway")


class SideView(TypedDict):
    successes: int
    fails: int
    failed_by: list[str]
    pending: int


class EncounterView(SideView):
    outcome: str
    tier: str
    dl: int
    successes_to_win: int
    fails_to_lose: int
    round: int
    skills: dict[str, str]
    rivals: dict[str, SideView]


class JourneyView(TypedDict):
    outcome: str
    miles: float
    length: int | None
    time: str
    landmarks: dict[str, str]


class ObjectView(TypedDict):
    ht: int
    max_ht: int
    speed: int | None
    seats: int | None


class SharedView(TypedDict):
    encounters: dict[str, EncounterView]
    journeys: dict[str, JourneyView]
    objects: dict[str, ObjectView]
    cards_drawn: int
    round: int


def miles(half_miles: int) -> float:
    return half_miles / 2 if half_miles % 2 else half_miles // 2


def _side(side: Side, state: State) -> SideView:
    return {
        "successes": side.successes,
        "fails": len(side.fails),
        "failed_by": [name_of(state, who) for who in dict.fromkeys(side.fails)],
        "pending": side.pending,
    }


def _encounter(encounter: Encounter, state: State) -> EncounterView:
    terms = encounter.terms
    return {
        **_side(encounter.party, state),
        "outcome": encounter.outcome,
        "tier": TIERS[terms.tier],
        "dl": terms.dl,
        "successes_to_win": terms.successes,
        "fails_to_lose": terms.fails,
        "round": encounter.round,
        "skills": {} if terms.hidden and state.screened else dict(terms.favor),
        "rivals": {name: _side(side, state) for name, side in encounter.sides.items() if name != PARTY},
    }


def _journey(journey: Journey) -> JourneyView:
    return {
        "outcome": journey.outcome,
        "miles": miles(journey.half_miles_done),
        "length": journey.miles,
        "time": short_span(journey.seconds) if journey.seconds else "0h",
        "landmarks": {name: DISTANCES[each.paces] for name, each in journey.landmarks.items()},
    }


def table_view(shared: KismetTable, state: State) -> SharedView:
    return {
        "encounters": {name: _encounter(each, state) for name, each in shared.encounters.items()},
        "journeys": {name: _journey(each) for name, each in shared.journeys.items()},
        "objects": {
            name: {"ht": each.ht, "max_ht": each.max_ht, "speed": each.speed, "seats": each.seats}
            for name, each in shared.objects.items()
        },
        "cards_drawn": len(shared.discards),
        "round": shared.round,
    }


def _tally(side: SideView, view: EncounterView) -> str:
    blame = f" ({', '.join(side['failed_by'])})" if side["fails"] else ""
    pending = f", {side['pending']:+} on the next Skill Roll" if side["pending"] else ""
    wins = f"{side['successes']}/{view['successes_to_win']} successes"
    return f"{wins}, {side['fails']}/{view['fails_to_lose']} fails{blame}{pending}"


def _encounter_rows(name: str, view: EncounterView) -> Iterator[SheetLine]:
    if view["outcome"] != "open":
        yield SheetLine(name, f"{view['outcome']}: {_tally(view, view)}")
        return
    yield SheetLine(name, f"{view['tier']}, DL {view['dl']}, round {view['round']}")
    for faction, side in {PARTY: view, **view["rivals"]}.items():
        yield SheetLine(f"  {faction}", _tally(side, view))
    for favor in ("favorable", "neutral", "unfavorable"):
        if skills := [skill for skill, each in view["skills"].items() if each == favor]:
            yield SheetLine(f"  {favor}", ", ".join(skills))


def _journey_rows(name: str, view: JourneyView) -> Iterator[SheetLine]:
    length = f" of {view['length']}" if view["length"] else ""
    ended = "" if view["outcome"] == "open" else f"{view['outcome']}: "
    yield SheetLine(name, f"{ended}{view['miles']}{length} miles in {view['time']}")
    for landmark, distance in view["landmarks"].items():
        yield SheetLine(f"  {distance}", landmark)


def table_lines(shared: KismetTable, state: State) -> list[SheetLine]:
    view = table_view(shared, state)
    rows = [row for pair in view["encounters"].items() for row in _encounter_rows(*pair)]
    rows += [row for pair in view["journeys"].items() for row in _journey_rows(*pair)]
    for name, each in view["objects"].items():
        vehicle = "" if each["speed"] is None else f", Speed {each['speed']}"
        rows.append(SheetLine(name, f"HT {each['ht']}/{each['max_ht']}{vehicle}" if each["ht"] else "broken"))
    if turns := shared.fight_lines(state):
        rows += turns if shared.round else [SheetLine("Turn order", "by Initiative"), *turns[1:]]
    elif order := KismetSheet.in_turn_order(state):
        rows.append(SheetLine("Turn order", ", ".join(state.name(each.who) for each in order)))
    if view["cards_drawn"]:
        rows.append(SheetLine("Tarot", f"{counted(len(CARDS) - view['cards_drawn'], 'card')} left"))
    return rows
