"""Recording, backdating, voiding, amending, undo and redo, mixed at random."""

from collections import Counter
from collections.abc import Callable
from random import Random

from ledger.app.slips import slips
from ledger.base.calendars import DAY
from ledger.base.errors import BadInput, Refused
from ledger.campaign import Campaign
from ledger.store.index.open_campaign import Snapshot
from ledger.story.order import StoryOrder
from ledger.story.replay import replay
from ledger.syntax.words import quote
from ledger.testing.plain_replay import check_index, expect, story_of

Move = Callable[[Random], str]
MODES = ("--recompute", "--recompute --shift", "--recompute", "--keep", "")


def everyday_move(rng: Random) -> str:
    """One of the core's commands. It needs the counter and the clock of `opening`."""
    return rng.choice(
        [
            f"time advance {rng.choice(['2h', '10m', '1d', '3d', '12d'])} --roll",
            f"time advance {rng.choice(['6h', '1d'])}",
            f"counter gain silver {rng.randint(1, 9)}",
            f"counter spend silver {rng.randint(1, 9)}",
            f"clock {rng.choice(['tick', 'clear'])} Doom",
            "roll 3d6+2",
            'note "They argued over the map until the candle went out."',
            "scene end",
            "session end",
            "session start",
        ]
    )


def opening(setups: dict[str, str]) -> str:
    """A script that starts a campaign of these games, each with its own characters."""
    flags = " ".join(f"--game {game}" for game in setups)
    init = f'init Trial {flags} --calendar tuzyn --date "1 Kelen 720"'
    return "\n".join([init, *setups.values(), "counter add silver 20", "clock add Doom 8", "session start"])


class RandomStory:
    """Each step takes its own source of chance, and checks what it has done."""

    def __init__(self, script: str, move: Move, seed: int) -> None:
        self.campaign, self._move = Campaign.create(None, script, dice=Random(seed)), move
        self.tally: Counter[str] = Counter()
        self._first = self._latest.head.number + 1
        self._past: list[object] = []
        self._future: list[object] = []

    @property
    def _latest(self) -> Snapshot:
        return self.campaign._workspace.campaign().latest

    def _attempt(self, line: str) -> None:
        before, head = story_of(self._latest.state), self._latest.head
        try:
            view = self.campaign.record(line)
        except (BadInput, Refused):
            expect(
                (story_of(self._latest.state), self._latest.head), (before, head), f"After refusing {line}"
            )
            return
        self._past.append(before)
        self._future.clear()
        self.tally["recorded"] += 1
        if "differences" in view:
            self.tally["corrections"] += 1
            self.tally["with differences"] += bool(view["differences"])
            self._check_as_if_played_so(line)

    def _check_as_if_played_so(self, line: str) -> None:
        report = self.campaign.audit()
        expect(report["differences"], [], f"The audit after {line}")
        if not report["accepted"] and not report["failed_checks"]:
            self.tally["replayed from the start"] += 1
            afresh = Campaign.create(None, self.campaign.ask("export --format play")["text"])
            for question in ("show", "due"):
                expect(self.campaign.ask(question), afresh.ask(question), f"{question} after {line}")

    def _some_entry(self, rng: Random) -> int:
        return rng.randint(self._first, max(self._first, self._latest.head.number))

    def _some_date(self, rng: Random, earliest: int = -14, latest: int = 2) -> str:
        state = self._latest.state
        return quote(state.calendar.date(state.now + rng.randint(earliest, latest) * DAY))

    def _past_move(self, rng: Random) -> str:
        return f"{self._move(rng)} ".replace(" --roll ", " ")

    def record(self, rng: Random) -> None:
        for _ in range(5):
            later, secret = f" --on {self._some_date(rng, 1, 1)}" * (rng.random() < 0.1), rng.random() < 0.1
            self._attempt(self._move(rng) + later + " --secret" * secret)

    def backdate(self, rng: Random) -> None:
        place = rng.choice(
            [f"--before {self._some_entry(rng)}", f"--on {self._some_date(rng)}", "--session 1"]
        )
        self._attempt(f"{self._past_move(rng)} {place} {rng.choice(MODES)}")

    def void(self, rng: Random) -> None:
        self._attempt(f"void {self._some_entry(rng)} {rng.choice(MODES)}")

    def amend(self, rng: Random) -> None:
        changes = [
            f"--with {quote(self._past_move(rng))} --roll-rest",
            f"--on {self._some_date(rng)}",
            f"--before {self._some_entry(rng)}",
        ]
        self._attempt(f"amend {self._some_entry(rng)} {rng.choice(changes)} {rng.choice(MODES)}")

    def undo(self, rng: Random) -> None:
        self._retrace("undo", self._past, self._future)

    def redo(self, rng: Random) -> None:
        self._retrace("redo", self._future, self._past)

    def _retrace(self, line: str, ahead: list[object], behind: list[object]) -> None:
        here = story_of(self._latest.state)
        try:
            self.campaign.record(line)
        except BadInput:
            expect(len(ahead), 0, f"The steps open to a refused {line}")
            return
        behind.append(here)
        expect(story_of(self._latest.state), ahead.pop() if ahead else "a refusal", f"The state after {line}")

    def check_state(self) -> None:
        plain = replay(StoryOrder.of(self._latest.store))
        expect(story_of(self._latest.state), story_of(plain), "The present, against a plain replay")

    def check_index(self) -> None:
        check_index(self._latest.history, self._first - 1)


def check_random_play(game: str, setup: str, move: Move, *, stories: int = 5, steps: int = 25) -> None:
    """Fails if corrections, replay, changes or exported scripts disagree for a game.

    `setup` is a script that adds characters and their sheets, and `move` gives one of the game's commands.
    """
    if found := slips(game):
        raise AssertionError("\n".join(found))
    accepted = 0

    def mixed(rng: Random) -> str:
        return move(rng) if rng.random() < 0.8 else everyday_move(rng)

    for seed in range(stories):
        rng, story = Random(seed), RandomStory(opening({game: setup}), mixed, seed)
        for _ in range(steps):
            rng.choice(
                [story.record, story.record, story.backdate, story.void, story.amend, story.undo, story.redo]
            )(rng)
            story.check_state()
        story.check_index()
        accepted += sum(
            each["kind"].startswith(f"{game} ") for each in story.campaign.log() if each["session"]
        )
    if not accepted:
        raise AssertionError(f"No move of {game} was accepted, so nothing was checked.")
