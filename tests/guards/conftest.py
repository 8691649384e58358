import pytest

from tests.guards.world import World


@pytest.fixture
def world(alice, bob, carol, dave, eve, guest):
    return World(alice, bob, carol, dave, eve, guest)
