"""Playing a game's routine, by itself or as a line of a script."""

from collections.abc import Iterator
from random import Random

from ledger.base.calendars.dates import Stated
from ledger.base.errors import BadInput
from ledger.core.time import SetTime
from ledger.model import registry
from ledger.model.answers import NeedsAnswer
from ledger.model.commands import Command, Typed
from ledger.model.events import Chosen
from ledger.model.params import values_of
from ledger.model.routines import Routine
from ledger.model.sheets import require_game
from ledger.story.decide import Intent
from ledger.story.entry import StoredRequest
from ledger.story.titles import title_of
from ledger.syntax.line import Line
from ledger.syntax.options import READING
from ledger.write.replies import PromptReplies
from ledger.write.requests import Request
from ledger.write.transaction import Transaction

_VIEWPOINTS = ("as_of", "as_recorded", "player", "seen_by")


def steps_of(work: Transaction, line: Line) -> Iterator[Request]:
    """Each must be added before the next is asked for."""
    for option in (each for each in READING if each.name in _VIEWPOINTS and each.name in line.texts):
        raise BadInput(
            f"--record plays from the present, with all that the GM knows. Leave out {option.flag}."
        )
    work.settle()
    routine: Routine = line.build(work.names)
    require_game(work.names, registry.game_of(routine.stored_name) or "")
    timeline = work.names.timeline
    group = timeline.group_of(values_of(routine, Typed.WHO)) or timeline.in_play
    for move in routine.play(lambda: work.names.entered(group)):
        if isinstance(move, Command):
            yield Request(move, in_group=group, ask=routine.ask and bool(move.dice))
        else:
            yield Request(SetTime(roll=not routine.ask), on=Stated(move, True), in_group=group)


def play(work: Transaction, line: Line, replies: PromptReplies) -> str:
    """Why it stopped early, if it did."""
    # Every try after a prompt must bring the dice of the last.
    replies.seed = replies.seed or work.chance.getrandbits(128)
    for number, request in enumerate(steps_of(work, line)):
        own = replies.of_step(number)
        if own.stopped:
            return "It stopped at your word. The same command goes on from here."
        work.chance = Random(f"{replies.seed} {number} {len(own.rolled)}")
        try:
            work.add(request, own)
        except NeedsAnswer as question:
            question.question = "\n  ".join([_heading(work, request), *question.so_far, question.question])
            raise
        entry = work.recorded[-1].entry
        for choice in (
            each for each in entry.answers if isinstance(each, Chosen) and each.source == "ledger"
        ):
            return (
                f"It stopped at a player's choice. To change it: amend {entry.number} --choose {choice.label}=OPTION. "
                "Then the same command goes on from here."
            )
    return ""


def _heading(work: Transaction, request: Request) -> str:
    state = work.names.entered(request.in_group or "")
    entry = Intent(request.command).blank(0, "")
    entry.request_text = StoredRequest.of(request.command, request.remarks).text()
    return f"{state.calendar.date(state.now)}: {title_of(entry, state.session, state)}"
