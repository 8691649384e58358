"""People come, go, pause, leave and move in any order, and no match gets stuck or is lost before its time."""

import os
import random
from contextlib import suppress
from datetime import timedelta
from functools import partial

import pytest

from games.bots import levels
from games.models import Proposal
from games.play import dealing, proposals, records, stand_ins
from games.play.errors import Rejected
from games.play.moving import set_standing_yes
from games.play.table import Table
from games.play.writing import locked
from games.rules.snapshot import dump_game
from games.table.screen import Screen
from tests.play.conftest import ABOUT_TO_GO_OUT, ASK, at
from tests.support.matches import look, play, reload, run_due, start_match

DAY = 86400
WALKS = int(os.environ.get("WALKS", "12"))


class Walk:
    def __init__(self, chance, people):
        self.chance, self.now = chance, at()
        players = [people[0], *(chance.choice([user, user, "normal"]) for user in people[1 : chance.choice([2, 4])])]
        options = {"turn_seconds": chance.choice([30, 90, DAY, None]), "on_timeout": chance.choice(["lose", "bot"])}
        if len(players) == 4:
            options["position"] = ABOUT_TO_GO_OUT
        self.people = [player for player in players if player != "normal"]
        self.here = set(self.people)
        self.table = look(start_match(*players, now=self.now, **options), *self.here, now=self.now)
        programs = [user for user in self.people[1:] if chance.random() < 0.2]
        with locked(self.table.match.id, self.now) as self.table:
            for user in programs:
                self.table.seat_of(user).via_api = True
        self.screens = [Screen(number, "en") for number in range(len(players))]

    def wait(self):
        turn = self.table.match.turn_seconds or DAY
        long = self.table.match.pause or self.chance.random() < 0.1
        until = self.now + timedelta(seconds=self.chance.choice([turn, DAY] if long else [0, 1, 6, turn / 5]))
        for _ in range(25):
            due_at = self.table.match.due_at
            if due_at is None or due_at > until:
                self.now = until
                return
            self.now = max(self.now, due_at)
            self.check(run_due(self.table, self.now))

    def act(self):
        match, user, chance, now = self.table.match, self.chance.choice(self.people), self.chance, self.now
        propose = partial(proposals.propose, match.id, user, now=now)
        deeds = {
            lambda: self.come_or_go(user): 14,
            lambda: propose(chance.choice(list(Proposal)), chance.choice([30, 3 * DAY])): 9,
            lambda: match.proposal and propose(match.proposal, match.proposed_seconds): 14,
            lambda: proposals.decline(match.id, user, now): 2,
            lambda: stand_ins.hand_over(match.id, user, now): 4,
            lambda: stand_ins.take_back(match.id, user, now): 6,
            lambda: set_standing_yes(match.id, user, chance.random() < 0.5, now): 2,
            lambda: dealing.say_ready(match.id, user, now): 3,
            self.move: 30,
        }
        with suppress(Rejected):
            chance.choices(list(deeds), list(deeds.values()))[0]()
        self.check(reload(self.table))

    def come_or_go(self, user):
        self.here ^= {user}
        look(self.table, *self.here, now=self.now)

    def move(self):
        if (seat := self.table.to_move) and seat.user:
            view = self.table.view(seat.number)
            play(self.table, seat.user, ASK if ASK in view["moves"] else levels.choose("normal", view, 0), now=self.now)

    def check(self, table):
        before, match, self.table = self.table, table.match, table
        if ran_out(table) > ran_out(before):
            assert not before.match.pause
            assert self.now >= before.match.deadline
        if not match.is_over:
            assert match.due_at or match.pause
            assert bool(match.deadline) == bool(table.to_move and table.to_move.played_by_person and match.turn_seconds)
            assert not match.proposal or any(seat.agreed for seat in table.people)
            if before.match.pause and match.pause:
                assert match.version == before.match.version
            elif before.match.pause and match.deadline:
                assert match.deadline >= self.now + timedelta(seconds=20)
        for screen in self.screens:
            screen.push(table)
        screen = self.screens[match.revision % len(self.screens)]
        anew = Screen(screen.seat_number, "en"), Table(match, table.seats, table.game)
        assert pieces(screen, table) == pieces(*anew), "A screen has kept a piece that is out of date."


def pieces(screen, table):
    return screen.page(table)["parts"] | {"log": "", "state": ""}


def ran_out(table):
    return (table.match.ended == "timeout") + sum(seat.stand_in == "timeout" for seat in table.seats)


@pytest.mark.once
@pytest.mark.parametrize("seed", range(WALKS))
def test_a_match_holds_whatever_its_players_do(seed, four, settings):
    settings.BOT_DELAY = 1
    walk = Walk(random.Random(seed), four)
    for _ in range(100):
        walk.wait()
        walk.act()
        if walk.table.match.is_over:
            break
    assert dump_game(records.replayed(walk.table.match)) == dump_game(walk.table.game)
