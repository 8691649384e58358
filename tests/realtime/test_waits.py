from datetime import timedelta

import pytest
from django.utils import timezone

from games.models.liveness import Stall
from games.play import outages
from games.realtime import waits
from tests.support.matches import start_match


@pytest.mark.parametrize(("left", "waited", "lost"), [(60, 3, False), (60, 5, True), (9, 2, True), (0.6, 0.9, True)])
def test_a_wait_is_made_up_for_when_it_is_long_or_outlasts_the_clock(left, waited, lost):
    now = timezone.now()
    with waits.for_a_move("a match", now + timedelta(seconds=left)):
        assert ("a match" in waits.losses(now + timedelta(seconds=waited))) == lost
    waits.forget(waits.losses(now))


def test_the_losses_of_many_tables_are_noted_in_a_few_statements(alice, bob, django_assert_max_num_queries):
    now, minute = timezone.now(), timedelta(minutes=1)
    still_open, settled, *new = [start_match(alice, bob).match.id for _ in range(6)]
    Stall.objects.create(pk=still_open, since=now - 3 * minute, settled_at=now - 3 * minute)
    Stall.objects.create(pk=settled, since=None, settled_at=now - minute)
    with django_assert_max_num_queries(4):
        outages.note_stalls(dict.fromkeys([still_open, settled, *new, "gone"], now - 2 * minute))
    noted = {still_open: now - 3 * minute, settled: now - minute} | dict.fromkeys(new, now - 2 * minute)
    assert dict(Stall.objects.values_list("pk", "since")) == noted
