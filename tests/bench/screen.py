"""The screen as a process of its own, with eight phones asking it for their pages all the while."""

import subprocess
from collections import defaultdict
from contextlib import ExitStack, contextmanager
from itertools import count, cycle, islice
from random import Random
from threading import Event, Thread
from time import perf_counter, sleep

import httpx2

from tests.bench.world import SUBJECTS
from tests.screen.test_process import running

PLAYERS, PAUSE = 8, 0.350  # as in player.js
RECORDINGS = {
    "a note": ("note", {"text": "The candle gutters"}),
    "a roll": (
        "edge/roll",
        {"who": "Eda", "attribute": "wits", "skill": "lore", "choose": "boon=0", "_how": "roll"},
    ),
    "a reading": (
        "harn/astromancy",
        {"reader": "Hesk", "querent": "Hakon", "force": "Again", "_how": "roll"},
    ),
    "undo": ("undo", {}),
}


class Phone(Thread):
    def __init__(self, link, stopped):
        super().__init__()
        self.link, self.stopped, self.page, self.tag, self.asked = link, stopped, "", "", 0

    def ask(self, client):
        answer = client.get(self.link, headers={"if-none-match": self.tag})
        assert answer.status_code in (200, 304)
        self.page, self.tag, self.asked = answer.text or self.page, answer.headers["etag"], self.asked + 1

    def run(self):
        with httpx2.Client(trust_env=False, timeout=None) as client:
            while not self.stopped.wait(PAUSE):
                self.ask(client)


class Evening:
    def __init__(self, copy, gm, phones):
        self.copy, self.gm, self.phones, self.rng, self.keys = copy, gm, phones, Random(0), count()
        self.entries, self.session = copy.json("verify")["entries"], copy.json("show")["session"]

    def _took(self, method, path, expected, **request):
        began = perf_counter()
        answer = self.gm.request(method, path, follow_redirects=False, timeout=None, **request)
        seconds = perf_counter() - began
        assert answer.status_code == expected, f"{path}: {answer.text}"
        return seconds, answer

    def _record(self, command, fields):
        stamp = {"_key": next(self.keys), "_head": self.gm.get("/head", timeout=None).text}
        seconds, answer = self._took("POST", f"/do/{command}", 303, data=fields | stamp)
        assert "done=" in answer.headers["location"], command
        return seconds

    def _paths(self):
        """The past is taken at a new place each time."""
        entry, session = self.rng.randint(300, self.entries), self.rng.randint(2, self.session - 1)
        return {
            "Play": "/",
            "all the sheets": "/characters",
            "a sheet": "/characters/2",
            "a number's history": "/characters/2/history?path=harn.fp",
            "readings": "/readings",
            "the story": "/story",
            "a search": "/story?words=candle",
            "the sessions": "/sessions",
            "the calendar": "/calendar",
            "the palette": "/commands",
            "a form": "/do/harn/astromancy",
            "the players": "/players",
            "view as": "/players/2",
            "mending the latest session": f"/sessions/{self.session}/mend",
            "any entry": f"/entries/{entry}",
            "any recap": f"/sessions/{session}",
            "Play as of any session": f"/?as_of=session:{session}",
        }

    def _world_paths(self):
        """Of the campaign that `world.script` has grown, at a new subject each time."""
        first, other = (
            self._took("GET", f"/world/named?name=Lore{each}", 303)[1].headers["location"]
            for each in (0, self.rng.randrange(1, SUBJECTS))
        )
        return {
            "Play, in a large world": "/",
            "the world": "/world",
            "all its places": "/world?kind=place",
            "a search for a name": "/world?words=lore19",
            "its stubs": "/world?kind=stub",
            "any subject": other,
            "a place that holds 500 things": first,
            "a person": "/world/2",
            "the inventory": "/world/inventory",
            "a form that offers every name": "/do/tie?a=Lore0&_title=Add+a+tie&_asks=verb&_asks=b",
        }

    def world_pages(self, rounds):
        return self.pages(rounds, self._world_paths)

    def pages(self, rounds, paths=None):
        """The journal moves before each round."""
        times = defaultdict(list)
        for _ in range(rounds):
            self._record(*RECORDINGS["a roll"])
            for name, path in (paths or self._paths)().items():
                times[f"page: {name}"].append(self._took("GET", path, 200)[0])
        return times

    def recordings(self, rounds):
        times = defaultdict(list)
        for _ in range(rounds):
            for name, recording in RECORDINGS.items():
                times[f"recording: {name}"].append(self._record(*recording))
                sleep(self.rng.uniform(0, PAUSE))
        return times

    def changes_seen(self, rounds):
        """From when it is confirmed until the last of the phones has it."""
        times = defaultdict(list)
        ways = {
            "screen": lambda word: self._record("note", {"text": word}),
            "terminal": lambda word: self.copy.run(f"note {word}"),
        }
        for turn in range(rounds):
            for name, record in ways.items():
                record(word := f"{name}{turn}.")
                began = perf_counter()
                while not all(word in phone.page for phone in self.phones):
                    assert perf_counter() - began < 60
                    sleep(0.005)
                times[f"eight players see a change from the {name}"].append(perf_counter() - began)
        return times

    def play_on(self, requests):
        """In every 100: four recordings, 16 pages of the GM's, and 80 of the players'."""
        for _ in range(requests // 100):
            for recording in RECORDINGS.values():
                self._record(*recording)
                for path in self.rng.sample(list(self._paths().values()), 4):
                    self._took("GET", path, 200)
                for phone in islice(cycle(self.phones), 20):
                    phone.ask(self.gm)


@contextmanager
def evening(copy):
    """Yields it, and a function that gives the server's megabytes. The index is made first."""
    for line in (
        "log",
        f"recap 1-{copy.json('show')['session']}",
        "why Hakon harn.fp",
        "search candle --last 1",
    ):
        copy.run(line)
    with ExitStack() as stack:
        process, said, tab = stack.enter_context(
            running(copy.path.parent, "--port", "0", "-f", str(copy.path), environment=copy.environment)
        )
        stopped = Event()
        phones = [Phone(link, stopped) for link in islice(said["players"].values(), PLAYERS)]
        for phone in phones:
            phone.start()
            stack.callback(phone.join)
            sleep(PAUSE / PLAYERS)
        stack.callback(stopped.set)
        size = ["ps", "-o", "rss=", "-p", str(process.pid)]
        yield Evening(copy, tab.client, phones), lambda: int(subprocess.check_output(size)) / 1024
