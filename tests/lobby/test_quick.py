from datetime import timedelta

import pytest
from django.utils import timezone

from games.chat.blocks import set_blocked
from games.lobby import quick, stale
from games.models import Pace, Status
from games.play import loading
from tests.support.lobby import client_of, open_table, press, sitters, told, url
from tests.support.matches import change, look, reload

pytestmark = pytest.mark.django_db


def ask(user, rules="standard", pace=Pace.LIVE, now=None):
    return loading.load(quick.find_table(user, rules, pace, now))


def test_those_who_want_the_same_game_meet_and_start(alice, bob):
    first, second = (client_of(user).post("/quick/", {"rules": "two-player", "pace": "live"}) for user in (alice, bob))
    table = loading.load(alice.seats.get().match_id)
    assert first.url == second.url == url("room", table)
    assert (table.match.status, table.match.on_timeout, table.match.rated) == (Status.PLAYING, "bot", False)


def test_other_rules_paces_and_peoples_own_tables_are_kept_apart(alice, bob, carol, dave):
    tables = [open_table(dave, "open", "open", "open"), ask(alice), ask(bob, "classic")]
    slow = ask(carol, pace=Pace.CORRESPONDENCE)
    assert len({table.match.id for table in [*tables, slow]}) == 4
    assert (slow.match.hand_limit, slow.match.turn_seconds) == (2, 86400)


def test_asking_twice_is_waiting_once(alice):
    assert ask(alice).match.id == ask(alice).match.id


@pytest.mark.parametrize("first_blocks", [True, False])
def test_a_block_either_way_keeps_two_people_apart(alice, bob, first_blocks):
    set_blocked(*((alice, bob) if first_blocks else (bob, alice)), True)
    assert ask(alice).match.id != ask(bob).match.id


def test_nobody_is_matched_with_someone_who_has_gone(alice, bob, carol):
    later = timezone.now() + timedelta(minutes=1)
    ask(alice)
    table = look(ask(bob), bob)
    assert ask(carol, now=later).match.id != table.match.id
    stale.unseat_the_gone(later)
    assert sitters(table) == ["open", bob, "open", "open"]


def test_a_seat_by_correspondence_waits_for_days(alice, bob):
    later = timezone.now() + timedelta(days=3)
    table = ask(alice, pace=Pace.CORRESPONDENCE)
    stale.unseat_the_gone(later)
    assert sitters(ask(bob, pace=Pace.CORRESPONDENCE, now=later)) == sitters(table) == [alice, bob, "open", "open"]


def test_the_first_to_come_cannot_send_the_others_away(alice, bob):
    ask(alice)
    table = ask(bob)
    press(alice, "remove", table, 1, bob.pk)
    press(alice, "cancel", table)
    assert (reload(table).match.status, sitters(table)[1]) == (Status.OPEN, bob)


def test_bots_are_offered_after_a_wait_and_anyone_seated_may_accept(alice, bob, eve):
    ask(alice)
    table = ask(bob)
    assert "Start with bots" not in client_of(bob).get(url("room", table)).text
    change(table, created_at=timezone.now() - quick.BOTS_OFFERED_AFTER)
    assert "Start with bots" in client_of(bob).get(url("room", table)).text
    assert told(press(eve, "start_with_bots", table)) == "You have no seat at this table."
    press(bob, "start_with_bots", table)
    assert sitters(table) == [alice, bob, "normal", "normal"]
    assert reload(table).match.status == Status.PLAYING
