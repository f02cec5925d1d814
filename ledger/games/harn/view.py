"""Hârn state as JSON."""

from typing import NotRequired

from typing_extensions import TypedDict

from ledger.game import State, sum_text
from ledger.games.harn.sheet import HarnSheet, HarnTable


class SheetView(TypedDict):
    fp: int
    sunsign: str | None
    born: str | None
    culture: str | None
    attributes: dict[str, int]
    skills: dict[str, int]
    pools: dict[str, int]
    modifiers: dict[str, int]
    increase_to_beat: int
    deferred: dict[str, str]
    star_attunement: int
    rune_bonus: int
    tarot: str | None
    tarot_raises: int
    incanting: dict[str, int]
    persuasion: dict[str, int]
    true_forms: list[str]
    concealed: bool
    fatigue: int
    aural_shock: int
    psyche_stress: int
    blind: bool
    injuries: dict[str, int]
    fee: NotRequired[str]


class RuneObjectView(TypedDict):
    kind: str
    runes: list[str]
    fp: int
    attuned: list[str]


class EngravingView(TypedDict):
    crafter: str
    ready: str


class SharedView(TypedDict):
    rune_objects: dict[str, RuneObjectView]
    engravings: dict[str, EngravingView]
    skill_groups: dict[str, str]


def of_sheet(sheet: HarnSheet, state: State) -> SheetView:
    runecasting, tarot = sheet.runecasting, sheet.tarot
    studied = [*(each.target for each in sheet.perceptions), *(each.other for each in sheet.unsettled)]
    view = SheetView(
        fp=sheet.fp,
        sunsign="-".join(sheet.sunsign) or None,
        born=None if sheet.born is None else state.calendar.date(sheet.born),
        culture=sheet.culture,
        attributes=dict(sheet.attributes),
        skills=dict(sheet.skills),
        pools={name: pool.fp for name, pool in sheet.pools.items()},
        modifiers={name: each.by for name, each in sheet.modifiers.items()},
        increase_to_beat=sheet.increase_to_beat(state.now),
        deferred={state.name(each.reader): each.standing(state) for each in sheet.unformulated},
        star_attunement=sheet.extra_dice,
        rune_bonus=runecasting.bonus if runecasting else 0,
        tarot=tarot.card if tarot else None,
        tarot_raises=int(tarot is not None and tarot.can_raise),
        incanting={name: uses for each in sheet.incantings for name, uses in each.benefits.items()},
        persuasion={state.name(other): sheet.persuasion(other) for other in studied},
        true_forms=[state.name(each.other) for each in sheet.true_forms],
        concealed=sheet.concealed,
        fatigue=sheet.total_fatigue,
        aural_shock=sheet.aural_shock,
        psyche_stress=sheet.psyche_stress,
        blind=sheet.blindness is not None,
        injuries={name: each.impairment for name, each in sheet.injuries.items()},
    )
    if sheet.fee:
        view["fee"] = sum_text(state, sheet.fee)
    return view


def of_table(shared: HarnTable, state: State) -> SharedView:
    return SharedView(
        rune_objects={
            name: RuneObjectView(
                kind=each.kind,
                runes=list(each.runes),
                fp=each.fp,
                attuned=each.attuned_names(state),
            )
            for name, each in shared.rune_objects.items()
        },
        engravings={
            name: EngravingView(crafter=state.name(each.crafter), ready=state.calendar.date(each.ready))
            for name, each in shared.engravings.items()
        },
        skill_groups=dict(shared.groups),
    )
