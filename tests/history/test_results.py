from datetime import timedelta

import pytest
from django.db import transaction
from django.utils import timezone

from accounts.signals import guest_signed_in
from games.models import Hand, Kind, Status
from games.models.results import Result, Total
from games.play import moving, seating, stand_ins
from tests.history.played import RESIGN, resigned, result_of
from tests.support.matches import look, play, run_due, start_match


def total_of(user, with_bots=False):
    return Total.objects.get(user=user, with_bots=with_bots, group="all")


def test_only_ordinary_matches_that_started_and_ended_count(alice, bob):
    start_match(alice, bob)
    seating.cancel(seating.open_table(alice, ["me", "open"], rules="two-player").match.id, alice)
    resigned(alice, "normal", by=alice, kind=Kind.LESSON)
    resigned(alice, "normal", by=alice, kind=Kind.PRACTICE)
    assert not Result.objects.exists()
    assert not Total.objects.exists()


def test_a_repeated_last_move_counts_once(alice, bob):
    table = start_match(alice, bob)
    for _ in range(2):
        moving.play(table.match.id, bob, [RESIGN], version=None, request_id="same")
    assert (total_of(alice).matches, total_of(alice).wins) == (1, 1)


def test_the_profile_says_how_many_matches_a_player_finishes(client, alice, bob):
    resigned(alice, bob, by=bob)
    resigned(alice, bob, by=alice)
    handed_over = start_match(alice, bob)
    stand_ins.hand_over(handed_over.match.id, bob)
    play(handed_over, alice, RESIGN)
    timed = look(start_match(bob, alice), alice, bob)
    assert run_due(timed, timed.match.deadline + timedelta(seconds=1)).match.ended == "timeout"
    assert "Played 2 of 4 matches with people to the end" in client.get("/players/alice/").text
    assert "Played 1 of 4 matches with people to the end" in client.get("/players/bob/").text


def test_an_abandoned_match_is_neither_won_nor_lost_and_counts_against_the_one_to_move(alice, bob):
    table = look(start_match(alice, bob, turn_seconds=None, rated=True), alice, bob)
    assert run_due(table, timezone.now() + timedelta(days=61)).match.status == Status.ABANDONED
    assert [(each.outcome, each.rating) for each in Result.objects.all()] == [("abandoned", None)] * 2
    assert [(total.matches, total.finished, total.begun) for total in map(total_of, (alice, bob))] == [
        (0, 0, 1),
        (0, 0, 0),
    ]


def test_a_match_ends_even_if_its_record_cannot_be_counted(alice, bob, caplog):
    table = start_match(alice, bob)
    Hand.objects.filter(match=table.match).update(start={"deck": []})
    assert result_of(alice, play(table, bob, RESIGN)).outcome == "won"
    assert "Counting stopped" in caplog.text


def test_a_guests_results_follow_them_to_their_account(alice, bob, guest):
    resigned(alice, bob, by=bob)
    moved = resigned(guest, bob, by=bob)
    together = resigned(guest, alice, by=guest)
    with transaction.atomic():
        guest_signed_in.send(None, guest=guest, user=alice)
    assert (total_of(alice).matches, total_of(alice).streak) == (3, 3)
    assert list(guest.results.values_list("match", flat=True)) == [together.match.id]
    assert total_of(guest).matches == 1
    assert result_of(bob, moved).next_opponent == alice
    assert list(bob.totals.filter(group="opponent").values_list("other", "matches")) == [(alice.pk, 2)]


@pytest.mark.parametrize("seat", range(4))
def test_a_result_names_the_people_around_its_seat(alice, bob, carol, dave, seat):
    people = [alice, bob, carol, dave]
    result = result_of(people[seat], resigned(*people, by=alice))
    assert [result.next_opponent, result.partner, result.previous_opponent] == (people * 2)[seat + 1 : seat + 4]
    assert result.outcome == ("won" if seat % 2 else "lost")
