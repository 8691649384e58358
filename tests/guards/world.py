"""The people and matches that the walks visit."""

import functools
import re

from accounts.tokens import create_token
from games.learn import lesson
from games.learn.chapters import CHAPTERS
from games.lobby import invitations
from games.play import loading, seating
from tests.support.matches import play, start_match

# Only the host holds queens, and only the stock has jacks.
POSITION = {
    "turn": 0,
    "hands": [["QS", "QH", "QD"], ["4C", "4D"], ["5C", "5D"], ["6C", "6D"]],
    "pile": ["8C"],
    "stock": ["JS", "JH", "JD", "JC"],
}
HOSTS_CARDS = re.compile(r"\bQ[SHD]\b|(?i:queen of)")
STOCK_CARDS = re.compile(r"\bJ[SHDC]\b|(?i:jack of)")


class World:
    def __init__(self, alice, bob, carol, dave, eve, guest):
        self.users = {"host": alice, "opponent": bob, "partner": carol, "spectator": eve, "guest": guest}
        self.users["stranger"] = None
        self.host, self.fourth, self.players = alice, dave, [alice, bob, carol, dave]
        self.table = functools.cache(self._table)

    @functools.cached_property
    def tokens(self):
        return {role: create_token(user) for role, user in self.users.items() if user}

    def bearer(self, role):
        return {"Authorization": f"Bearer {self.tokens[role]}"} if role in self.tokens else {}

    def _table(self, state, private=False):
        if state == "lesson":
            return loading.load(lesson.begin(self.host, CHAPTERS[0]).id)
        if state == "against bots":
            return start_match(self.host, "normal", "normal", "normal", position=POSITION, private=private)
        if state == "playing":
            return start_match(*self.players, position=POSITION, private=private, secret="c4" * 32)
        if state == "ended":
            return play(start_match(*self.players, private=private), self.host, {"type": "resign"})
        return self._waiting(state, private)

    def _waiting(self, state, private):
        match_id = seating.open_table(self.host, ["me", "open", "open", "open"], private=private).match.id
        for user in self.players[1 : 4 if state == "full" else 3]:
            seating.sit(match_id, user)
        if state == "filled by a bot":
            seating.add_bots(match_id, self.host, "easy")
        if state == "open":
            invitations.invite(match_id, self.host, self.fourth)
        return loading.load(match_id)


def secrets_in(text, table, role):
    """What this text tells `role` that it must not, of a match that has not ended."""
    found = {
        "the shuffle's secret": table.match.secret in text,
        "the stock": STOCK_CARDS.search(text),
        "the host's hand": role != "host" and HOSTS_CARDS.search(text),
        "the invitation": role not in ("host", "partner", "opponent") and table.match.invitation in text,
    }
    return [name for name, shown in found.items() if shown]
