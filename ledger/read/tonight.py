"""What the GM needs before a session."""

from dataclasses import dataclass

from ledger.base.results import Result
from ledger.core.time import ShowTime
from ledger.model import registry
from ledger.model.due import due_here
from ledger.model.world import PARTY
from ledger.read.due import DueView, due_views
from ledger.read.fights import FightView, fight_views
from ledger.read.recounting import Beat, beats_between, latest_session, recounted, since_last_session
from ledger.read.sheets import SecretView, secrets_of
from ledger.read.threads import ThreadView, thread_views
from ledger.read.viewpoint import Reading, Viewpoint
from ledger.read.world import SubjectView, present_at, whereabouts

MOST_BEATS, MOST_COMING = 6, 5  # to fit one screen


@dataclass(frozen=True)
class Briefing(Result):
    campaign: str
    group: str | None  # while the party is split
    date: str
    sky: list[str]
    last_session: int | None
    last_time: list[Beat]
    due: list[DueView]
    games: list[str]
    threads: list[ThreadView]
    secrets: list[SecretView]
    fights: list[FightView]
    where: list[str]  # the party's place, then those round it
    here: list[SubjectView]  # the NPCs and factions that are there


def in_brief(beats: list[Beat]) -> list[Beat]:
    """The latest, and among them first those in the GM's own words."""
    ranked = sorted(enumerate(beats), key=lambda pair: (pair[1].in_own_words, pair[0]))
    return [beat for _, beat in sorted(ranked[-MOST_BEATS:], key=lambda pair: pair[0])]


class Tonight(Reading, name="tonight"):
    """Get ready for a session: last time in brief, the date, what is due, who may be read, threads and secrets."""

    example = "tonight"

    def read(self, viewpoint: Viewpoint) -> Result:
        state, timeline = viewpoint.state, viewpoint.state.timeline
        played = (each for each in viewpoint.seen(backward=True) if each.session is not None)
        own = (each.session for each in played if each.group == timeline.group)
        session = next(own, None) if timeline.others else latest_session(viewpoint)
        last = None if session is None else recounted(viewpoint, session)
        since = beats_between(viewpoint, since_last_session(viewpoint, viewpoint.positions.stop), MOST_BEATS)
        due = due_views(due_here(state), state)
        hooks = (registry.game(name).tonight for name in state.games)
        return Briefing(
            campaign=state.title,
            group=timeline.group if timeline.others else None,
            date=state.calendar.when(state.now),
            sky=list(ShowTime().answer(state).lines),
            last_session=session,
            last_time=in_brief([*(last.story if last else ()), *since]),
            due=[each for each in due if each.now] + [each for each in due if not each.now][:MOST_COMING],
            games=[line for hook in hooks if hook for line in hook(state)],
            fights=fight_views(state),
            where=list(map(state.name, where := whereabouts(PARTY, state))),
            here=[SubjectView.of(each, state) for place in where[:1] for each in present_at(place, state)],
            threads=thread_views(viewpoint),
            secrets=[
                each
                for each in secrets_of(state, (None, *state.active()))
                if each.character or each.name not in state.threads
            ],
        )
