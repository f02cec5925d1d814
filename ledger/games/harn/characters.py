"""Making and changing a sheet."""

from difflib import get_close_matches
from typing import Annotated

from pydantic import Field

from ledger.game import (
    TUZYN,
    Action,
    Adjusting,
    BadInput,
    Command,
    Event,
    Price,
    State,
    Table,
    When,
    Who,
    argument,
    capitalised,
    day_start,
    fold,
    match,
    open_sheet,
    option,
    quoted,
)
from ledger.games.harn import skills, zodiac
from ledger.games.harn.fate_points import npc_bars
from ledger.games.harn.fees import FeeSet
from ledger.games.harn.rolls import enforce
from ledger.games.harn.runes import Culture
from ledger.games.harn.sheet import HarnSheet, HarnTable
from ledger.games.harn.trauma import Blinded, ShockSet, SightRestored

STARTING_FP = 5
HIGHEST_SCORE, HIGHEST_ML = 99, 999


class SheetSet(Event, name="harn.sheet-set"):
    who: int
    sunsign: list[str] | None = None
    born: int | None = None
    culture: Culture | None = None
    fp: int | None = None
    psyche_stress: int | None = None
    concealed: bool | None = None
    attributes: dict[str, int] = {}
    skills: dict[str, int] = {}

    def apply(self, state: State) -> None:
        sheet = HarnSheet.of(state, self.who)
        for field in ("born", "culture", "fp", "psyche_stress", "concealed"):
            if (value := getattr(self, field)) is not None:
                setattr(sheet, field, value)
        sheet.sunsign = list(self.sunsign or sheet.sunsign)
        sheet.attributes.update(self.attributes)
        sheet.skills.update(self.skills)
        for skill in [skill for skill, ml in self.skills.items() if not ml]:
            del sheet.skills[skill]


class GroupSet(Event, name="harn.group-set"):
    skill: str
    group: skills.Group

    def apply(self, state: State) -> None:
        HarnTable.of(state).groups[self.skill] = self.group


def _skill_name(text: str, added: list[str]) -> str:
    if attribute := skills.ATTRIBUTES.get(fold(text)) or match(text, skills.ATTRIBUTES.values()):
        raise BadInput(f"{attribute} is an attribute, not a skill.").offering(
            Action("Give its score", "harn sheet", {"attr": {attribute: "SCORE"}})
        )
    return skills.known_skill(text, added) or capitalised(text)


class SetSheet(Adjusting, name="harn sheet"):
    """Make a character's Hârn sheet, or change the values given.

    A PC starts with 5 FP. An attribute that is never entered counts as 10.
    """

    example = "harn sheet Bran --sunsign Hirin --attr aura=12 --skill dodge=53"
    title = "{who}'s Hârn sheet"
    opens_sheet = True
    known_keys = {"attr": skills.ATTRIBUTES.values(), "skill": skills.SKILLS}
    adjusts = ("attr", "skill", "fp", "aural_shock", "psyche_stress")
    # An import sets these together, since a birth date alone would change the sign.
    set_together = ("sunsign", "born")

    who: Who = argument("The character.")
    sunsign: str | None = option("A sign, or a cusp such as Hirin-Tarael.", None, metavar="SIGN")
    born: When | None = option("The date of birth, which gives the sunsign.", None)
    attr: dict[str, Annotated[int, Field(ge=1, le=HIGHEST_SCORE)]] = option("A score, as aura=12.", {})
    skill: dict[str, Annotated[int, Field(ge=0, le=HIGHEST_ML)]] = option(
        "An ML, as dodge=53; 0 drops it.", {}
    )
    fp: int | None = option("Personal Fate Points.", None, ge=0, le=99)
    fee: Price | None = option("What they charge for a reading.", None, ge=0)
    culture: Culture | None = option("Whose seven Kinstones a runecrafter uses.", None)
    concealed: bool | None = option("Whether something conceals the True Form.", None)
    aural_shock: int | None = option("The level of Aural Shock.", None, ge=0, le=99)
    blind: bool | None = option("Whether divination has blinded the character.", None)
    psyche_stress: int | None = option("The level of Psyche Stress.", None, ge=0, le=99)

    def held(self, state: State, field: str, key: str) -> int | None:
        sheet = HarnSheet.of(state, self.who)
        if field == "attr":
            return sheet.attributes.get(skills.attribute_named(key))
        return sheet.skills.get(_skill_name(key, list(sheet.skills))) if key else int(getattr(sheet, field))

    def decide(self, t: Table) -> None:
        sheet, new = open_sheet(t, HarnSheet, self.who)
        if self.fp:
            enforce(t, npc_bars(t.state, self.who))
        starts = new and self.fp is None and not t.state.character(self.who).npc
        t.emit(
            SheetSet(
                who=self.who,
                sunsign=self._sunsign(t),
                born=None if self.born is None else day_start(self.born),
                culture=self.culture,
                fp=STARTING_FP if starts else self.fp,
                psyche_stress=self.psyche_stress,
                concealed=self.concealed,
                attributes={skills.attribute_named(name): score for name, score in self.attr.items()},
                skills={self._skill(t, sheet, name): ml for name, ml in self.skill.items()},
            )
        )
        if self.fee is not None:
            t.emit(FeeSet(who=self.who, fee=self.fee))
        if self.aural_shock is not None:
            t.emit(ShockSet(who=self.who, level=self.aural_shock))
        if self.blind is not None:
            t.emit(Blinded(who=self.who) if self.blind else SightRestored(who=self.who))

    def _sunsign(self, t: Table) -> list[str] | None:
        stated = None if self.sunsign is None else zodiac.read_sunsign(self.sunsign)
        if self.born is None:
            return stated
        if not zodiac.has_zodiac(t.state):
            if stated is None:
                t.warn(f"Only a {TUZYN} date gives a sunsign. State it with --sunsign.")
            return stated
        by_birth = zodiac.born_under(self.born)
        birth = f"A birth on {t.state.calendar.date(self.born)} falls under {'-'.join(by_birth)}"
        if stated in (None, by_birth):
            t.say(f"{birth}{', a cusp' if len(by_birth) > 1 else ''}.")
        else:
            t.warn(f"{birth}. The sunsign stays as stated.")
        return stated or by_birth

    @staticmethod
    def _skill(t: Table, sheet: HarnSheet, text: str) -> str:
        added = [*sheet.skills, *HarnTable.of(t.state).groups]
        name = _skill_name(text, added)
        if skills.known_skill(text, added) is None:
            given = {"skill": name}
            if near := get_close_matches(name.title(), [*skills.SKILLS, *added], n=1, cutoff=0.8):
                raise BadInput(f"{quoted(text)} is not a known skill. Did you mean {near[0]}?").offering(
                    Action("If it is a new one, add it first", "harn group", given)
                )
            t.warn(
                f"{name} is a new skill.",
                Action("Before a Fate Roll on it, give its group", "harn group", given),
            )
        return name


class SetGroup(Command, name="harn group"):
    """Put a skill of the campaign's own into a skill group.

    The group decides its sunsign and tarot modifiers. Esoterica can never be Fated.
    """

    example = "harn group Falconry nature"
    title = "{skill} joins the {group} skills"
    reveals_no_sheet = True

    skill: str = argument("The skill.")
    group: skills.Group = argument("Its group.")

    def decide(self, t: Table) -> None:
        on_sheets = [skill for sheet in HarnSheet.active(t.state) for skill in sheet.skills]
        skill = _skill_name(self.skill, [*HarnTable.of(t.state).groups, *on_sheets])
        t.emit(GroupSet(skill=skill, group=self.group))
