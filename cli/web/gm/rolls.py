"""A character's usual rolls: those actions of their sheet that take dice."""

from typing import NamedTuple

from ledger.base.actions import Action
from ledger.read.panels import FiguresView, SheetView
from ledger.syntax.catalogue import CATALOGUE

MOST_OF_A_KIND = 6
BESIDE_A_HEADLINE = 2  # buttons, on a character's card


class Roll(NamedTuple):
    action: Action
    name: str = ""  # of the skill or attribute that is rolled
    value: int | str = ""


class Rolls(NamedTuple):
    usual: list[Roll]
    others: list[Roll]


def _rolled(actions: list[Action]) -> list[Action]:
    return [each for each in actions if (model := CATALOGUE.named(each.command)) and model.dice]


def rolls_of(sheet: SheetView) -> Rolls:
    """Of a long list of skills, the best are the usual ones."""
    kinds: list[list[Roll]] = [[]]
    plain: list[Action] = []
    rare: list[Action] = []
    for panel in sheet.panels:
        for part in panel.parts:
            if isinstance(part, FiguresView):
                figures = part.figures
                if len(figures) > MOST_OF_A_KIND:
                    figures = sorted(figures, key=lambda each: -each.value)
                firsts = ((roll, each) for each in figures for roll in _rolled(each.actions)[:1])
                kinds.append([Roll(roll, each.name, each.value) for roll, each in firsts])
                continue
            for roll in _rolled(part.actions):
                if part.line.label.lower() in roll.given.values():
                    kinds[0].append(Roll(roll, part.line.label, part.line.text.partition("/")[0]))
                elif not (part.line.headline and roll in part.actions[:BESIDE_A_HEADLINE]):
                    plain.append(roll)
        for roll in _rolled(panel.actions):
            # Any other field takes them as one of a group, or as the one to whom it is done.
            (plain if roll.who == "who" else rare).append(roll)
    kinds.append(list(map(Roll, plain)))
    return Rolls(
        [roll for kind in kinds for roll in kind[:MOST_OF_A_KIND]],
        [roll for kind in kinds for roll in kind[MOST_OF_A_KIND:]] + list(map(Roll, rare)),
    )
