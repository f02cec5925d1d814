import pytest

from tests.screen.browsing import browser, door, opened, windows  # noqa: F401 (fixtures)
from tests.screen.visiting import ALEATH


@pytest.fixture
def aleath(serve):
    """Ylsa is character 2, Bran 4 and Maude 6. Her EML for him is 79, and he has 4 FP."""
    return serve(ALEATH)


@pytest.fixture
def one_in(request):
    """Of a long walk, a quarter is taken. All of it is with `--stories 12`."""
    return max(1, 12 // request.config.getoption("--stories"))
