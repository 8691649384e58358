"""Running the chores, and the match, to a chosen point."""

from datetime import timedelta

from django.utils import timezone

from games.models.notices import Channel
from games.notices import sending
from tests.support.matches import play_until, reload


def send(**later):
    """Plans what is fresh now, and sends what is due that much later."""
    now = timezone.now()
    sending.plan_deliveries(now)
    for channel in (Channel.PUSH, Channel.EMAIL):
        sending.send_due(channel, now + timedelta(**later))


def finish_turn(table):
    seat = reload(table).match.turn
    return play_until(table, lambda table: table.match.turn != seat)
