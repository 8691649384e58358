import pytest
from django.test import Client

from accounts.tokens import create_token


class Caller:
    def __init__(self, user):
        self.token = create_token(user)
        self.client = Client(headers={"Authorization": f"Bearer {self.token}"}, enforce_csrf_checks=True)

    def get(self, path=""):
        return self.client.get(f"/api/v1/matches{path}")

    def post(self, path="", raw=None, **body):
        return self.client.post(f"/api/v1/matches{path}", body if raw is None else raw, "application/json")

    def move(self, match, *moves, **changes):
        body = {"version": match["version"], "id": f"move-{match['version']}", "moves": moves} | changes
        return self.post(f"/{match['id']}/moves", **body)


@pytest.fixture
def callers(alice, bob, eve):
    return Caller(alice), Caller(bob), Caller(eve)


def refusal(response):
    error = response.json()["error"]
    assert error["message"]
    return response.status_code, error["code"]
