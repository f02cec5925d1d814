import pytest

from tests.plugins.packages import Site


@pytest.fixture(autouse=True)
def site(tmp_path_factory):
    """Lantern is installed for each test of this folder, and for no other."""
    site = Site(tmp_path_factory.mktemp("site"))
    site.install_lantern()
    yield site
    site.clear()
