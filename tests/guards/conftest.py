import pytest

from tests.guards.walking import Walker
from tests.guards.world import World


@pytest.fixture
def world(alice, bob, carol, dave, eve, guest):
    return World(alice, bob, carol, dave, eve, guest)


@pytest.fixture
def walker(world):
    return Walker(world)
