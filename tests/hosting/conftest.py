import pytest

from tests.support.server import site_of_its_own


@pytest.fixture
def fresh(tmp_path):
    """The environment of a new installation. Collecting static files is slow, and has tests of its own."""
    return site_of_its_own(tmp_path / "data") | {"CANASTA_COLLECTED_STATIC": "off"}


@pytest.fixture
def limits_on(settings):
    settings.RATE_LIMITS = True
