import pytest
from django.test import Client

from tests.support.matches import start_match


@pytest.fixture
def table(alice, bob, carol):
    return start_match(alice, bob, carol, "normal")


@pytest.fixture
def browser_of():
    def signed_in(user):
        client = Client()
        if user:
            client.force_login(user)
        return client

    return signed_in


@pytest.fixture
def chat(table):
    return f"/match/{table.match.id}/chat/"
