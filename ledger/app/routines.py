"""Playing a game's routine as one batch."""

from random import Random

from ledger.app.receipts import Summary, warnings_of
from ledger.app.tasks.scripts import ScriptRun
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
from ledger.store.index.open_campaign import OpenCampaign
from ledger.story.decide import Intent
from ledger.story.entry import StoredRequest
from ledger.story.titles import title_of
from ledger.syntax.line import Line
from ledger.syntax.options import READING
from ledger.write.call import Call
from ledger.write.requests import Request
from ledger.write.transaction import Transaction, transaction

_VIEWPOINTS = ("as_of", "as_recorded", "player", "seen_by")


def play_routine(campaign: OpenCampaign, line: Line, call: Call) -> ScriptRun:
    for option in (each for each in READING if each.name in _VIEWPOINTS and each.name in line.texts):
        raise BadInput(
            f"--record plays from the present, with all that the GM knows. Leave out {option.flag}."
        )
    with transaction(campaign, call) as work:
        routine: Routine = line.build(work.names)
        require_game(work.names, registry.game_of(routine.stored_name) or "")
        ending = _play(work, routine, call)
        warnings = [warning for recorded in work.recorded for warning in warnings_of(recorded)]
        return ScriptRun(Summary.of(work, [*warnings, *filter(None, [ending])], False))


def _play(work: Transaction, routine: Routine, call: Call) -> str:
    """Why it stopped early, if it did."""
    replies, timeline = call.replies, work.names.timeline
    group = timeline.group_of(values_of(routine, Typed.WHO)) or timeline.in_play
    # Every try after a prompt must bring the dice of the last.
    replies.seed = replies.seed or work.chance.getrandbits(128)
    for number, move in enumerate(routine.play(lambda: work.names.entered(group))):
        own = replies.of_step(number)
        if own.stopped:
            return "It stopped at your word. The same command goes on from here."
        work.chance = Random(f"{replies.seed} {number} {len(own.rolled)}")
        if isinstance(move, Command):
            request = Request(move, in_group=group, ask=routine.ask and bool(move.dice))
        else:
            request = Request(SetTime(roll=not routine.ask), on=Stated(move, True), in_group=group)
        try:
            work.add(request, own)
        except NeedsAnswer as question:
            question.question = "\n  ".join(
                [_heading(work, request, group), *question.so_far, question.question]
            )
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


def _heading(work: Transaction, request: Request, group: str) -> str:
    state = work.names.entered(group)
    entry = Intent(request.command).blank(0, "")
    entry.request_text = StoredRequest.of(request.command, request.remarks).text()
    return f"{state.calendar.date(state.now)}: {title_of(entry, state.session, state)}"
