"""Entering a sheet as it stands on paper."""

from collections.abc import Iterator, Mapping
from typing import Literal

from ledger.game import (
    Adjusting,
    BadInput,
    State,
    Table,
    Who,
    argument,
    limits,
    listed,
    match,
    open_sheet,
    option,
    pick,
)
from ledger.games.edge.overdrawn import MovesBar
from ledger.games.edge.records import ATTRIBUTES, MOST_BOONS, MOST_HARM, TOP_RATING
from ledger.games.edge.sheet import EdgeSheet

Value = Literal["fatigue", "harm", "boons", "xp", "xp_spent", "corruption", "complications"]
VALUES: tuple[Value, ...] = ("fatigue", "harm", "boons", "xp", "xp_spent", "corruption", "complications")
LARGEST = 100


class SheetSet(MovesBar, name="edge.sheet-set"):
    who: int
    attributes: dict[str, int] = {}
    skills: dict[str, int] = {}
    obligation: dict[str, int] = {}
    values: dict[Value, int] = {}

    def apply(self, state: State) -> None:
        sheet = EdgeSheet.of(state, self.who)
        sheet.attributes.update(self.attributes)
        for skill, level in self.skills.items():
            sheet.skills[match(skill, sheet.skills) or skill] = level
        for patron, owed in self.obligation.items():
            sheet.obligation[sheet.meet(state, patron)] = owed
        for field, value in self.values.items():
            setattr(sheet, field, value)
        self.review_bar(state, sheet)


def _checked(values: Mapping[str, int], flag: str, largest: int) -> dict[str, int]:
    for name, value in values.items():
        if not 0 <= value <= largest:
            raise BadInput(f"{flag} {name} must be from 0 to {largest:,}, not {value}.")
    return dict(values)


class SetSheet(Adjusting, name="edge sheet"):
    """Create a character's sheet, or change the values given.

    Values are set as they stand: nothing is paid for, nothing overflows, and one that breaks a rule
    only brings a warning.
    """

    example = "edge sheet Vessa --attr body=3 --attr spirit=2 --skill melee=2"
    title = "{who}'s Fate's Edge sheet"
    opens_sheet = True
    known_keys = {"attr": ATTRIBUTES}
    adjusts = ("attr", "skill", "obligation", *VALUES)

    who: Who = argument("The character.")
    attr: dict[str, int] = option("Body, Wits, Spirit or Presence, as body=3.", {})
    skill: dict[str, int] = option("A skill of any name, as melee=2.", {})
    fatigue: int | None = option("Fatigue marked.", None, ge=0, le=LARGEST)
    harm: int | None = option("The level of Harm.", None, ge=0, le=LARGEST)
    boons: int | None = option("Boons held.", None, ge=0, le=LARGEST)
    xp: int | None = option("All XP ever earned, the starting build included.", None, ge=0, le=limits.NUMBER)
    xp_spent: int | None = option("How much of that XP is spent.", None, ge=0, le=limits.NUMBER)
    obligation: dict[str, int] = option("What a patron is owed, as Ikasha=2.", {})
    corruption: int | None = option("Corruption marked.", None, ge=0, le=LARGEST)
    complications: int | None = option("Starting complications not yet cleared.", None, ge=0, le=LARGEST)

    def held(self, state: State, field: str, key: str) -> int | None:
        sheet = EdgeSheet.of(state, self.who)
        if field == "attr":
            return sheet.attributes.get(pick(key, ATTRIBUTES, "attribute"), 1)
        named = sheet.skills if field == "skill" else sheet.obligation
        return named.get(match(key, named) or key, 0) if key else int(getattr(sheet, field))

    def decide(self, t: Table) -> None:
        for skill in self.skill:
            if attribute := match(skill, ATTRIBUTES):
                raise BadInput(f"{attribute.title()} is an attribute. Give it with --attr.")
        attributes: dict[str, int] = {pick(name, ATTRIBUTES, "attribute"): n for name, n in self.attr.items()}
        event = SheetSet(
            who=self.who,
            attributes=_checked(attributes, "--attr", LARGEST),
            skills=_checked(self.skill, "--skill", LARGEST),
            obligation=_checked(self.obligation, "--obligation", limits.COUNT),
            values={field: value for field in VALUES if (value := getattr(self, field)) is not None},
        )
        sheet, new = open_sheet(t, EdgeSheet, self.who)
        known = set(_oddities(sheet, t.state))
        if event != SheetSet(who=self.who):
            t.emit(event)
        if new and (missing := [name.title() for name in ATTRIBUTES if name not in sheet.attributes]):
            t.say(f"Not entered, so 1: {listed(missing)}")
        for oddity in _oddities(sheet, t.state):
            if oddity not in known:
                t.warn(f"{t.state.name(self.who)} has {oddity}.")


def _oddities(sheet: EdgeSheet, state: State) -> Iterator[str]:
    for name, rating in sheet.attributes.items():
        if not 1 <= rating <= TOP_RATING:
            yield f"{name.title()} {rating}, though attributes run from 1 to {TOP_RATING}"
    for name, rating in sheet.skills.items():
        if rating > TOP_RATING:
            yield f"{name} {rating}, though skills stop at {TOP_RATING}"
    for name, marked, track in (
        ("Fatigue", sheet.fatigue, sheet.fatigue_track),
        ("Corruption", sheet.corruption, sheet.corruption_track),
    ):
        if marked >= track:
            yield f"{name} {marked}, which fills a track of {track}: the next mark overflows"
    if sheet.harm > MOST_HARM:
        yield f"Harm {sheet.harm}, though Harm stops at {MOST_HARM}"
    if sheet.boons > MOST_BOONS:
        yield f"{sheet.boons} Boons, though a hand holds {MOST_BOONS}"
    if sheet.xp_unspent < 0:
        yield f"spent {sheet.xp_spent} XP, but earned only {sheet.xp}"
    if any(sheet.load(state, patron) > sheet.capacity for patron in sheet.obligation):
        yield f"Obligation over a capacity of {sheet.capacity}, so Rites are barred"
