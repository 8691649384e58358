"""Records that people open from a file."""

from datetime import datetime, timedelta
from typing import Any

from games.history.timeline import hands_of
from games.models.results import OpenedRecord
from games.play.table import Visitor
from games.rules.moves import move_json
from games.rules.positions import position_json
from games.rules.reading import read_record
from games.rules.refusals import BadFormat
from games.rules.replay import FORMAT, RecordError

KEPT_FOR = timedelta(days=7)
LONGEST_NAME = 30


def checked_record(data: bytes) -> dict[str, Any]:
    """The file's match, written afresh from its replay so that nothing else in the file is kept. Raises RecordError."""
    try:
        given = read_record(data)
    except BadFormat as refusal:
        raise RecordError(refusal) from None
    hands = hands_of(given)
    if not hands:
        raise RecordError(BadFormat("The record has no hands."))
    start = hands[0].dealt
    return {
        "format": FORMAT,
        "rules": start.ruleset.name,
        "target": start.target,
        "hand_limit": start.hand_limit,
        "scores": list(start.scores),
        "first": start.first,
        "players": [_printable(name) for name in given.get("players") or [""] * start.ruleset.players],
        "hands": [
            {
                "position": position_json(hand.dealt) | {"melded": list(hand.dealt.melded)},
                "moves": [{"seat": seat, **move_json(move)} for seat, move in hand.moves],
            }
            for hand in hands
        ],
    }


def _printable(name: str) -> str:
    """The joiners stay, since Persian and Indic names need them."""
    return "".join(char for char in name[:LONGEST_NAME] if char.isprintable() or char in "\u200c\u200d").strip()


def keep(record: dict[str, Any], user: Visitor) -> OpenedRecord:
    return OpenedRecord.objects.create(record=record, user_id=user.pk)


def forget_old(now: datetime) -> None:
    OpenedRecord.objects.filter(opened_at__lt=now - KEPT_FOR).delete()
