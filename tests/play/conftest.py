from datetime import UTC, datetime, timedelta

import pytest

NOON = datetime(2030, 1, 1, 12, tzinfo=UTC)

# Seat 0 has a canasta, and can go out after drawing the nine.
ABOUT_TO_GO_OUT = {
    "turn": 0,
    "hands": [["9S", "5D"], ["4C", "4S", "7H"], ["5C", "5S", "8H"], ["6C", "6S", "TH"]],
    "melds": [{"9": ["9C", "9C", "9D", "9D", "9H", "9H", "2C"]}, {}],
    "pile": ["KC"],
    "stock": ["9S", "QD", "QH", "QS", "JD", "JH"],
}
DRAW, ASK, YES, RESIGN = {"type": "draw"}, {"type": "ask"}, {"type": "answer", "yes": True}, {"type": "resign"}
GO_OUT = ({"type": "meld", "melds": {"9": ["9S", "9S"]}}, {"type": "discard", "card": "5D"})


def at(seconds=0, **more):
    return NOON + timedelta(seconds=seconds, **more)


@pytest.fixture
def heard():
    """`heard(signal)` is a list that grows with each sending."""
    connected = []

    def listen(signal):
        calls = []

        def receiver(**kwargs):
            calls.append(kwargs)

        signal.connect(receiver, weak=False)
        connected.append((signal, receiver))
        return calls

    yield listen
    for signal, receiver in connected:
        signal.disconnect(receiver)
