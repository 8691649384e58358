"""How a process learns what another has changed."""

from benchmarks.players import VERSION
from games.play import loading, stand_ins
from tests.support.matches import play, reload, start_match
from tests.support.waiting import PATIENCE, wait_until


def published(redis):
    with redis.client() as client:
        return client.info("commandstats").get("cmdstat_publish", {"calls": 0})["calls"]


def change_and_wait(socket, name):
    socket.send(f'{{"type": "standing_yes", "yes": {name}, "id": "{name}"}}')
    while f'data-id="{name}"' not in socket.recv(PATIENCE):
        pass


def wait_for_the_newest(socket, table):
    revision = reload(table).match.revision
    while int(VERSION.search(socket.recv(PATIENCE))[2]) < revision:
        pass


def test_changes_cross_processes_and_do_again_after_redis_restarts(serve, redis, alice, bob):
    """These never catch up from the database, so whatever one learns of the other came through Redis."""
    env = {"REDIS_URL": redis.url, "CANASTA_CATCH_UP_INTERVAL": "3600"}
    one, other = [server.start() for server in [serve(env, wait=False), serve(env, wait=False)]]
    table = start_match(alice, bob)
    path = f"/match/{table.match.id}/socket"

    def both_follow_the_match():
        with redis.client() as client:
            return client.pubsub_numsub(f"asgi__group__match.{table.match.id}")[0][1] == 2

    def a_change_crosses(here):
        change_and_wait(mover, here)
        wait_for_the_newest(watcher, table)

    with one.socket(path, alice) as mover, other.socket(path, bob) as watcher:
        mover.recv(PATIENCE)
        wait_until(both_follow_the_match)
        a_change_crosses("true")
        redis.restart()
        wait_until(both_follow_the_match)
        a_change_crosses("false")


def test_a_process_tells_nobody_of_its_table_until_another_shows_it(serve, redis, alice, bob):
    env = {"REDIS_URL": redis.url, "CANASTA_CATCH_UP_INTERVAL": "3600"}
    one, other = [server.start() for server in [serve(env, wait=False), serve(env, wait=False)]]
    table = start_match(alice, bob)
    path, before = f"/match/{table.match.id}/socket", published(redis)
    with one.socket(path, alice) as mover:
        wait_until(lambda: published(redis) > before)
        change_and_wait(mover, "true")
        change_and_wait(mover, "false")
        assert published(redis) == before + 1  # Its question.
        with other.socket(path, bob) as watcher:
            watcher.recv(PATIENCE)
            change_and_wait(mover, "true")
            wait_for_the_newest(watcher, table)


def test_a_process_that_was_not_told_of_a_change_asks_again_who_shows_the_table(serve, redis, alice, bob):
    server, table = serve({"REDIS_URL": redis.url}), start_match(alice, bob)
    before = published(redis)
    with server.socket(f"/match/{table.match.id}/socket", bob) as watcher:
        watcher.recv(PATIENCE)
        wait_until(lambda: published(redis) > before)
        asked = published(redis)
        play(reload(table), alice, {"type": "draw"})
        wait_for_the_newest(watcher, table)
        wait_until(lambda: published(redis) > asked)


def test_a_move_is_loaded_in_one_query_unless_more_has_changed_since(alice, bob, django_assert_num_queries):
    before = start_match(alice, bob)
    moved = play(before, alice, {"type": "draw"})
    with django_assert_num_queries(1):
        table = loading.after_a_move(before)
        assert (table.view(0), [seat.user for seat in table.seats]) == (moved.view(0), [alice, bob])
    stand_ins.hand_over(before.match.id, bob)
    assert loading.after_a_move(before).seats[1].stand_in
