from functools import partial

import pytest

from accounts.signals import guest_signed_in
from games.models import Seat, Status
from games.play import dealing, errors, loading, seating
from games.rules.shuffle import shuffled
from tests.play.conftest import at
from tests.support.matches import reload, run_due, start_match
from tests.support.threads import race

SEATS = ["me", "open", "open", "open"]


def users(table):
    return [seat.user for seat in reload(table).seats]


def test_the_first_deal_waits_for_the_pages_salt(alice):
    table = seating.open_table(alice, ["me", "normal", "normal", "normal"], auto_start=True)
    assert table.awaits_first_deal
    table = dealing.send_salt(table.match.id, alice, "c0ffee")
    assert table.match.hands.get().start == {"deck": shuffled(bytes.fromhex(table.match.secret), ["c0ffee"], 0)}


def test_a_salt_that_never_comes_is_not_waited_for_and_a_late_one_does_not_count(alice, bob):
    table = seating.open_table(alice, ["me", "open"], rules="two-player", auto_start=True, now=at())
    seating.sit(table.match.id, bob, salt="b", now=at())
    assert not run_due(table, at() + dealing.SALT_WAIT).awaits_first_deal
    assert dealing.send_salt(table.match.id, alice, "a").salts == ["b"]


@pytest.mark.parametrize("salt", ["", "xyz", "a" * 65, "a\n", 12, None])
def test_a_salt_is_hex(alice, salt):
    with pytest.raises(errors.BadOption):
        dealing.send_salt(seating.open_table(alice, SEATS).match.id, alice, salt)


@pytest.mark.parametrize(("first", "second"), [(1, 3), (3, 1)])
def test_changing_seats_takes_the_salt_along(alice, bob, first, second):
    table = seating.open_table(alice, SEATS)
    seating.sit(table.match.id, bob, first, salt="b")
    seating.sit(table.match.id, bob, second)
    seats = reload(table).seats
    assert (seats[first].is_open, seats[first].salt, seats[second].user, seats[second].salt) == (True, "", bob, "b")


def test_the_next_person_becomes_host_and_the_last_closes_the_table(alice, bob):
    match_id = seating.open_table(alice, SEATS).match.id
    seating.sit(match_id, bob)
    assert seating.leave(match_id, alice).match.host == bob
    assert seating.leave(match_id, bob).match.status == Status.ABANDONED
    with pytest.raises(errors.TableClosed):
        seating.sit(match_id, alice)


def test_only_the_host_manages_the_table(alice, bob):
    match_id = seating.open_table(alice, SEATS).match.id
    seating.sit(match_id, bob)
    actions = [partial(seating.clear_seat, number=0), partial(seating.add_bots, level="easy")]
    for action in [*actions, seating.start, seating.cancel]:
        with pytest.raises(errors.NotHost):
            action(match_id, bob)
    with pytest.raises(errors.SeatsOpen):
        seating.start(match_id, alice)


def test_a_rated_table_takes_no_guest_bot_or_program(alice, bob, guest):
    match_id = seating.open_table(alice, SEATS, rated=True).match.id
    for attempt in (
        partial(seating.sit, match_id, guest),
        partial(seating.sit, match_id, bob, via_api=True),
        partial(seating.add_bots, match_id, alice, "easy"),
        partial(seating.open_table, alice, SEATS, rated=True, on_timeout="bot"),
    ):
        with pytest.raises(errors.RatedTable):
            attempt()


def test_a_private_table_is_no_table_to_a_stranger(alice, eve):
    with pytest.raises(errors.NoSuchMatch):
        loading.load_for(eve, start_match(alice, "normal", private=True).match.id)


def test_a_guest_who_signs_in_keeps_their_seat(guest, alice):
    table = start_match(guest, "normal")
    guest_signed_in.send(None, guest=guest, user=alice)
    assert (users(table)[0], reload(table).match.host) == (alice, alice)


@pytest.mark.django_db(transaction=True)
def test_one_account_holds_one_seat_when_it_joins_twice_at_once(alice, bob):
    match_id = seating.open_table(alice, SEATS).match.id
    race(partial(seating.sit, match_id, bob, 1), partial(seating.sit, match_id, bob, 2))
    assert Seat.objects.filter(user=bob).count() == 1


@pytest.mark.django_db(transaction=True)
def test_one_seat_goes_to_one_of_two_who_ask_at_once(alice, bob, carol):
    match_id = seating.open_table(alice, SEATS).match.id
    outcomes = race(partial(seating.sit, match_id, bob, 1), partial(seating.sit, match_id, carol, 1))
    assert sum(isinstance(outcome, errors.SeatTaken) for outcome in outcomes) == 1
