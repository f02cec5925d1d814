import gc
import io
from contextlib import ExitStack, closing
from random import Random

import pytest
from anyio.from_thread import start_blocking_portal
from hypothesis import HealthCheck, settings

from cli.context import CliContext
from cli.terminal.execute import execute
from ledger.syntax.words import split
from tests.screen.visiting import Served, screen_of
from tests.support import ROOT, Printed, play

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")
# Replays make many short-lived objects: at the default threshold, collecting takes a tenth of the suite.
gc.set_threshold(50_000)


def pytest_collection_modifyitems(config, items):
    if config.getoption("--stories") < 12 and not config.getoption("-m"):
        config.hook.pytest_deselected(items=[each for each in items if each.get_closest_marker("long")])
        items[:] = [each for each in items if not each.get_closest_marker("long")]


def pytest_collection_finish():
    gc.freeze()  # what has been imported stays, so no collection need walk it


@pytest.fixture(autouse=True, scope="session")
def shared_environment(tmp_path_factory):
    """For fixtures that outlast a test."""
    with pytest.MonkeyPatch.context() as patch:
        for name in ("CAMPAIGN_CACHE", "CAMPAIGN_HOME", "CAMPAIGN_DATA"):
            patch.setenv(name, str(tmp_path_factory.mktemp(name)))
        patch.setenv("CAMPAIGN_BACKUPS", "off")  # their own tests turn them on
        yield


@pytest.fixture(autouse=True)
def own_environment(tmp_path, monkeypatch):
    """No test reads the user's journals, or writes to their cache or documents."""
    monkeypatch.setenv("CAMPAIGN_CACHE", str(tmp_path / "cache"))
    monkeypatch.setenv("CAMPAIGN_HOME", str(tmp_path / "home"))
    monkeypatch.setenv("CAMPAIGN_DATA", str(tmp_path / "data"))
    monkeypatch.delenv("CAMPAIGN_FILE", raising=False)


@pytest.fixture
def dice():
    """What the command line rolls with."""
    return Random(0)


@pytest.fixture
def short_blocks(monkeypatch):
    """A short story then has many blocks, and they are often told again."""
    for name, value in {"BLOCK_ROWS": 8, "MOST_SHORT_BLOCKS": 5, "BYTES_PER_ROW": 10**9}.items():
        monkeypatch.setattr(f"ledger.store.index.history.{name}", value)


def pytest_addoption(parser):
    parser.addoption(
        "--stories", type=int, default=3, help="How many random stories the state machine tells per game."
    )


@pytest.fixture
def campaign(tmp_path, monkeypatch, capsys, dice):
    """Runs the command line in this process, in an empty folder, at 80 columns and without colour."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("COLUMNS", "80")
    monkeypatch.setenv("NO_COLOR", "1")
    monkeypatch.setattr("sys.stdin", io.StringIO())

    def run(line, expect=0):
        context = CliContext(chance=dice)
        try:
            code = execute(split(line), context)
        finally:
            context.close()
        out, err = capsys.readouterr()
        assert code == expect or expect is None, out + err
        return Printed(out, err)

    return run


@pytest.fixture(scope="session")
def demo_bytes(tmp_path_factory):
    path = tmp_path_factory.mktemp("demo") / "demo.db"
    play((ROOT / "tests" / "data" / "salt-road.play").read_text("utf-8")).save_as(path)
    return path.read_bytes()


@pytest.fixture
def journal(campaign, tmp_path, demo_bytes):
    """A short campaign, as the only journal in the folder."""
    (path := tmp_path / "demo.db").touch(0o600)
    path.write_bytes(demo_bytes)
    return path


@pytest.fixture
def serve(tmp_path, monkeypatch):
    """Opens the screen on a script's campaign, or else on the journal that the last one had."""
    monkeypatch.chdir(tmp_path)
    with start_blocking_portal() as portal, ExitStack() as stack:

        def start(script=None, journal=tmp_path / "a.db", seed=0):
            return Served(stack.enter_context(closing(screen_of(journal, script, seed))), portal)

        yield start


def pytest_generate_tests(metafunc):
    if "story_seed" in metafunc.fixturenames:
        metafunc.parametrize("story_seed", range(1, 1 + max(1, metafunc.config.getoption("--stories") // 6)))
