"""A program has no page and no vote, and a pause must not trap it."""

import pytest

from games.models import Proposal
from games.play import errors, moving, proposals, seating, stand_ins
from tests.play.conftest import DRAW, at
from tests.support.matches import reload, run_due

DAY = 86400


def against_a_program(program, other, via_api=False, **options):
    seats, options = ["me", "open"], {"rules": "two-player", "first": 0, "auto_start": True} | options
    table = seating.open_table(program, seats, via_api=True, now=at(), **options)
    return seating.sit(table.match.id, other, salt="b", via_api=via_api, now=at())


def draw(table, program, now):
    version = reload(table).match.version
    return moving.play(table.match.id, program, [DRAW], version=version, request_id="1", via_api=True, now=now)


def join_again(table, program, now):
    return seating.sit(table.match.id, program, via_api=True, now=now)


@pytest.mark.parametrize("call", [draw, join_again])
@pytest.mark.parametrize(("before", "after"), [(90, 3 * DAY), (DAY, DAY), (None, None)])
def test_a_program_can_end_a_pause_after_a_day(alice, bob, call, before, after):
    table = against_a_program(alice, bob, turn_seconds=before)
    proposals.propose(table.match.id, bob, Proposal.PAUSE, now=at())
    assert join_again(table, alice, at(DAY - 1)).match.pause
    with pytest.raises(errors.Paused):
        draw(table, alice, at(DAY - 1))
    match = call(table, alice, at(DAY)).match
    assert (match.pause, match.turn_seconds) == ("", after)


def test_a_pause_ends_when_only_programs_are_left(alice, bob):
    table = against_a_program(alice, bob)
    proposals.propose(table.match.id, bob, Proposal.PAUSE, now=at())
    assert stand_ins.hand_over(table.match.id, bob, at(100)).match.deadline == at(190)


def test_a_long_live_clock_runs_out_between_programs_that_hold_no_connection(alice, bob):
    match = run_due(against_a_program(alice, bob, via_api=True, turn_seconds=3000)).match
    assert (match.ended, match.winner, match.ended_at) == ("timeout", 1, at(3000))


def test_bots_do_not_play_on_for_programs_that_have_all_gone(alice, bob):
    table = against_a_program(alice, bob, via_api=True, turn_seconds=3000, on_timeout="bot")
    for now in (at(3000), at(6000)):
        while table.match.due_at <= now:
            table = run_due(table, now)
    assert table.match.pause == "away"
    assert not join_again(table, alice, at(hours=5)).match.pause
