"""On PostgreSQL a server's moves send their statements together, and behave as if they had gone one by one."""

import asyncio
from contextlib import closing

import pytest
from django.db import IntegrityError, connection, transaction

from canasta_site.foundation import lanes
from canasta_site.postgres.base import ImpatientConnection
from games.models import Match, Move
from games.play import moving, rows
from games.play.writing import locked
from games.realtime.threads import in_database
from tests.support.matches import reload, start_match

pytestmark = pytest.mark.postgres


@pytest.fixture
def table(transactional_db, alice, bob):
    yield start_match(alice, bob)
    lanes.MOVES.finish()


def in_the_lane(work):
    def and_close():
        with closing(connection):
            return work()

    return asyncio.run(in_database(and_close))


def draw(table, user, request_id):
    return moving.play(table.match.id, user, [{"type": "draw"}], version=table.match.version, request_id=request_id)


def test_a_move_is_two_round_trips(table, alice, monkeypatch):
    trips, wait = [], ImpatientConnection.wait

    def counted(self, gen, *args):
        trips.append(gen.__name__)
        return wait(self, gen, *args)

    def move():
        Match.objects.exists()  # Connects.
        monkeypatch.setattr(ImpatientConnection, "wait", counted)
        draw(table, alice, "a")

    monkeypatch.setattr("games.play.loading.at_revision", lambda *_: table)
    in_the_lane(move)
    monkeypatch.undo()
    assert [trip for trip in trips if trip != "_set_autocommit_gen"] == ["_execute_gen"] * 2
    assert (reload(table).game.phase, Move.objects.count()) == ("play", 1)


def test_a_write_that_fails_at_the_commit_keeps_nothing_and_the_next_one_works(table, alice):
    drawn = in_the_lane(lambda: draw(table, alice, "it's 100%s; --"))
    discard = [{"type": "discard", "card": drawn.game.hands[0][0]}]

    def play(request_id):
        return moving.play(table.match.id, alice, discard, version=drawn.match.version, request_id=request_id)

    assert in_the_lane(lambda: play("it's 100%s; --")).game == reload(table).game == drawn.game
    assert in_the_lane(lambda: play("another")).game == reload(table).game != drawn.game
    assert sorted(Move.objects.values_list("request_id", flat=True)) == ["another", "it's 100%s; --"]


def test_queries_see_the_writes_before_them_and_a_rollback_undoes_only_its_own(table):
    match = Match.objects.filter(pk=table.match.id).values_list("chat_lines", flat=True)

    def write(lines, then_fail):
        with transaction.atomic():
            rows.update(Match, table.match.id, {"chat_lines": lines})
            if then_fail:
                raise IntegrityError

    def work():
        with pytest.raises(IntegrityError):
            write(1, then_fail=True)
        with locked(table.match.id):
            seen = [match.get()]
            rows.update(Match, table.match.id, {"chat_lines": 2})
            with pytest.raises(IntegrityError):
                write(None, then_fail=True)  # The database would refuse it.
            return [*seen, match.get()]

    assert in_the_lane(work) == [0, 2]
    assert match.get() == 2
