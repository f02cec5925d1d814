import io
from random import Random

import pytest
from hypothesis import HealthCheck, settings

from cli.main import execute
from cli.sitting import Sitting
from ledger.book import Book
from ledger.kernel import supply
from ledger.syntax.script import parse_script
from ledger.syntax.words import split
from tests.support import ROOT, Printed

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def own_environment(tmp_path, monkeypatch):
    """No test reads the user's journal or writes to their cache."""
    monkeypatch.setenv("CAMPAIGN_CACHE", str(tmp_path / "cache"))
    monkeypatch.delenv("CAMPAIGN_FILE", raising=False)


@pytest.fixture(autouse=True)
def seeded_dice(monkeypatch):
    monkeypatch.setattr(supply, "chance", Random(0))


def pytest_addoption(parser):
    parser.addoption(
        "--stories", type=int, default=6, help="How many random stories the state machine tells per game."
    )


@pytest.fixture
def campaign(tmp_path, monkeypatch, capsys):
    """Runs the command line in this process, in an empty folder, at 80 columns and without colour."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("COLUMNS", "80")
    monkeypatch.setenv("NO_COLOR", "1")
    monkeypatch.setattr("sys.stdin", io.StringIO())

    def run(line, expect=0):
        sitting = Sitting()
        try:
            code = execute(split(line), sitting)
        finally:
            sitting.close()
        out, err = capsys.readouterr()
        assert code == expect, out + err
        return Printed(out, err)

    return run


@pytest.fixture
def journal(campaign, tmp_path):
    """The demonstration campaign, as the only journal in the folder."""
    book = Book.blank()
    book.run(parse_script((ROOT / "campaigns" / "demo.play").read_text("utf-8")))
    book.save_as(tmp_path / "demo.db")
    return tmp_path / "demo.db"
