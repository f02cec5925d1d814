"""Entries that change no sheet: the GM's notes, and rolls that no rule asked for."""

from typing import Self

from ledger.base.wording import faces
from ledger.dice.notation import parse_dice, write_dice
from ledger.model.commands import Command, Text, Who, argument, option
from ledger.model.state import State
from ledger.model.table import Table


class Note(Command, name="note"):
    """Write something down."""

    example = 'note "The ferryman knows Bran by sight" --about Bran'
    title = "Note[ on {about}]: {text}"
    narrative_field = "text"
    reveals_no_sheet = True
    text: Text = argument("Your words.")
    about: list[Who] = option("A character in whose log it belongs.", [])

    def decide(self, t: Table) -> None:
        pass


class Roll(Command, name="roll"):
    """Roll any dice, or record a roll made at the table."""

    example = 'roll "3d6 + 2" --by Bran --dice 4,2,6'
    title = "Roll of {expression}[ by {by}]"
    reveals_no_sheet = True
    dice = {"roll": "every die of the expression, in order"}
    results = {"roll": "the total"}
    expression: Text = argument('Numbers and dice: "3d6 + 2", d%, 4d6kh3, 1+2d20kl1.')
    by: Who | None = option("Who rolled.", None)

    def resolve(self, state: State) -> Self:
        return self.model_copy(update={"expression": write_dice(parse_dice(self.expression))})

    def decide(self, t: Table) -> None:
        terms = parse_dice(self.expression)
        ends = [
            (
                term.sign * (term.keep or term.number),
                term.sign * (term.keep or term.number) * (term.sides or 1),
            )
            for term in terms
        ]
        total = t.result_number("roll", sum(map(min, ends)), sum(map(max, ends)))
        if total is None:
            total, parts = 0, []
            for term in terms:
                rolled = t.roll("roll", term.number, term.sides) if term.sides else []
                kept = term.kept(rolled)
                total += term.sign * (sum(kept) if term.sides else term.number)
                shown = (
                    f" ({faces(rolled)}{f', keeping {faces(kept)}' if term.keep else ''})" if rolled else ""
                )
                parts.append(f"{'+' if term.sign > 0 else '-'} {term}{shown}")
            t.say(f"{' '.join(parts).removeprefix('+ ')} = {total}")
        else:
            t.say(f"Total {total}.")
        t.report(total=total)
