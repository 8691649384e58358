"""What each person wants to hear, and by which channel."""

from collections.abc import Collection
from dataclasses import dataclass

from django.db import transaction

from accounts.models import User
from games.models.notices import Channel, OptOut, Topic


@dataclass(frozen=True)
class Box:
    name: str
    channel: Channel
    ticked: bool


def boxes_for(user: User) -> list[tuple[Topic, list[Box]]]:
    off = set(user.opt_outs.values_list("channel", "topic"))
    return [
        (topic, [Box(_name(channel, topic), channel, (channel, topic) not in off) for channel in Channel])
        for topic in Topic
    ]


@transaction.atomic
def save_choices(user: User, ticked: Collection[str]) -> None:
    user.opt_outs.all().delete()
    _opt_out(user, [(channel, topic) for channel in Channel for topic in Topic if _name(channel, topic) not in ticked])


def stop_email(user: User) -> None:
    _opt_out(user, [(Channel.EMAIL, topic) for topic in Topic])


def _opt_out(user: User, pairs: list[tuple[Channel, Topic]]) -> None:
    rows = [OptOut(user=user, channel=channel, topic=topic) for channel, topic in pairs]
    OptOut.objects.bulk_create(rows, ignore_conflicts=True)


def _name(channel: Channel, topic: Topic) -> str:
    return f"{channel}-{topic}"
