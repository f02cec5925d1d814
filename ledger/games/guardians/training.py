"""Sheets, disciplines and signature moves."""

from ledger.game import (
    Adjusting,
    BadInput,
    Command,
    Creation,
    Event,
    State,
    Table,
    Who,
    argument,
    counted,
    find,
    open_sheet,
    option,
    pick,
    unused,
)
from ledger.games.guardians.cards import ASPECTS, OPPOSITE, Aspect
from ledger.games.guardians.chi import BoundsChi
from ledger.games.guardians.records import Attribute, Discipline, Move
from ledger.games.guardians.sheet import GuardianSheet
from ledger.games.guardians.skills import SKILLS

MOVE_BONUS = 8


class SheetSet(BoundsChi, name="guardians.sheet-set"):
    """Values that the GM gave. Chi that no longer fits is lost."""

    who: int
    aspect: Aspect | None = None
    levels: dict[Discipline, int] = {}
    base: dict[Attribute, int] = {}

    def apply(self, state: State) -> None:
        sheet = GuardianSheet.of(state, self.who)
        sheet.aspect = self.aspect or sheet.aspect
        sheet.levels.update(self.levels)
        sheet.base.update(self.base)
        self.trim(sheet, keep=sheet.aspect)


class ChiSet(BoundsChi, name="guardians.chi-set"):
    """The other aspect gives way if both do not fit."""

    who: int
    aspect: Aspect
    to: int

    def apply(self, state: State) -> None:
        sheet = GuardianSheet.of(state, self.who)
        what = f"{state.name(self.who)}'s {self.aspect}"
        sheet.chi[self.aspect] = state.bound(self.to, 0, self.most(sheet, self.aspect), what)
        self.trim(sheet, keep=self.aspect)


class MoveLearned(Creation, name="guardians.move-learned"):
    who: int
    split: dict[Attribute, int]

    def apply(self, state: State) -> None:
        move = Move(name=self.name, split=dict(self.split), origin=state.origin)
        GuardianSheet.of(state, self.who).moves[self.name] = move


class MoveDropped(Event, name="guardians.move-dropped"):
    who: int
    name: str

    def apply(self, state: State) -> None:
        GuardianSheet.of(state, self.who).moves.pop(self.name, None)


class SetSheet(Adjusting, name="guardians sheet"):
    """Create a character's sheet, or change the values given.

    A new sheet starts full of chi, with the base aspect in the slots that hold either.
    """

    example = "guardians sheet Mei --aspect yin --level magician=3 --level seer=1"
    title = "{who}'s Guardians sheet"
    opens_sheet = True
    adjusts = ("level", "yin", "yang")  # an attribute has a sign of its own

    who: Who = argument("The character.")
    aspect: Aspect | None = option("The base chi slot. The book gives men yang and women yin.", None)
    level: dict[Discipline, int] = option("A discipline's level, 0 to 6.", {})
    attr: dict[Attribute, int] = option("An attribute before training and items, as for a beast.", {})
    yin: int | None = option("Yin held.", None, ge=0, le=100)
    yang: int | None = option("Yang held.", None, ge=0, le=100)

    def held(self, state: State, field: str, key: str) -> int | None:
        sheet = GuardianSheet.of(state, self.who)
        return (
            sheet.levels[pick(key, sheet.levels, "discipline")]
            if key
            else sheet.chi[pick(field, ASPECTS, "aspect")]
        )

    def decide(self, t: Table) -> None:
        sheet, new = open_sheet(t, GuardianSheet, self.who)
        if new and self.aspect is None:
            raise BadInput("A new sheet needs its base chi slot. Add --aspect yin or --aspect yang.")
        if not (self.aspect or self.level or self.attr) and self.yin is None and self.yang is None:
            raise BadInput(f"{t.state.name(self.who)} has a sheet. Give a value to change, such as --yin 2.")
        for discipline, level in self.level.items():
            if not 0 <= level <= 6:
                raise BadInput(f"A {discipline}'s level is from 0 to 6, not {level}.")
        for attribute, value in self.attr.items():
            if not -100 <= value <= 100:
                raise BadInput(f"{attribute.title()} is from -100 to 100, not {value}.")
        if self.aspect or self.level or self.attr:
            t.emit(SheetSet(who=self.who, aspect=self.aspect, levels=self.level, base=self.attr))
        self._set_chi(t, sheet, new)

    def _set_chi(self, t: Table, sheet: GuardianSheet, new: bool) -> None:
        slots = sheet.slots
        given = {
            aspect: held
            for aspect, held in zip(ASPECTS, (self.yin, self.yang), strict=True)
            if held is not None
        }
        for aspect, held in given.items():
            if held > slots.most(aspect, given.get(OPPOSITE[aspect], 0)):
                raise BadInput(
                    f"That much chi does not fit. {t.state.name(self.who)} has slots for {slots.yin} yin, "
                    f"{slots.yang} yang and {slots.either} of either."
                )
            t.emit(ChiSet(who=self.who, aspect=aspect, to=held))
        for aspect in (sheet.aspect, OPPOSITE[sheet.aspect]):
            if new and aspect not in given and (room := sheet.room(aspect)):
                t.emit(ChiSet(who=self.who, aspect=aspect, to=room))


class AddMove(Command, name="guardians move add"):
    """Teach a warrior a signature move.

    It splits +8 between hit and damage, or for a defence between evasion and protection.
    """

    example = 'guardians move add Bao "Falling Crane" --hit 3 --damage 5'
    title = "{who} learns the signature move {move}"

    who: Who = argument("The warrior.")
    move: str = argument("Its name.")
    hit: int = option("An attack's bonus to hit.", 0, ge=0, le=MOVE_BONUS)
    damage: int = option("An attack's bonus to damage.", 0, ge=0, le=MOVE_BONUS)
    evasion: int = option("A defence's bonus to evasion.", 0, ge=0, le=MOVE_BONUS)
    protection: int = option("A defence's bonus to protection.", 0, ge=0, le=MOVE_BONUS)

    def decide(self, t: Table) -> None:
        sheet, name = GuardianSheet.of(t.state, self.who), t.state.name(self.who)
        attack: dict[Attribute, int] = {"hit": self.hit, "damage": self.damage}
        defence: dict[Attribute, int] = {"evasion": self.evasion, "protection": self.protection}
        if sorted([sum(attack.values()), sum(defence.values())]) != [0, MOVE_BONUS]:
            raise BadInput(
                "Split exactly 8 between --hit and --damage, or between --evasion and --protection."
            )
        unused(sheet.moves, self.move, "signature move")
        level, needed = sheet.levels["warrior"], SKILLS["Signature move"].level
        if level < needed:
            t.refuse(
                "guardians.level", f"Signature move needs Warrior {needed}, and {name} has level {level}."
            )
        if len(sheet.moves) >= level:
            known = counted(len(sheet.moves), "signature move")
            t.refuse("guardians.moves", f"{name} has {known}, and may have one for each level of Warrior.")
        split = attack if any(attack.values()) else defence
        t.emit(MoveLearned(who=self.who, name=self.move, split=split))


class RemoveMove(Command, name="guardians move remove"):
    """Take a signature move off a sheet."""

    example = 'guardians move remove Bao "Falling Crane"'
    title = "{who} gives up the signature move {move}"

    who: Who = argument("The warrior.")
    move: str = argument("Its name.")

    def decide(self, t: Table) -> None:
        move = find(GuardianSheet.of(t.state, self.who).moves, self.move, "signature move")
        t.emit(MoveDropped(who=self.who, name=move.name))
