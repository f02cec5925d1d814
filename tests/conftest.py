import pytest
from hypothesis import HealthCheck, settings

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def own_environment(tmp_path, monkeypatch):
    """No test reads the user's journal or writes to their cache."""
    monkeypatch.setenv("CAMPAIGN_CACHE", str(tmp_path / "cache"))
    monkeypatch.delenv("CAMPAIGN_FILE", raising=False)


def pytest_addoption(parser):
    parser.addoption(
        "--stories", type=int, default=10, help="How many random stories the state machine tells per game."
    )
