"""How soon the fullest tables answer a tap and paint a push, in Chromium with a slowed processor."""

import argparse
import json
import os
import statistics
import tempfile
from collections.abc import Callable
from contextlib import ExitStack
from functools import partial
from typing import Any

import django
from django.core.management import call_command

# Each sample runs from the event's arrival until the frame after it has been painted.
STOPWATCH = """() => {
    window.samples = [];
    const painted = (since) => requestAnimationFrame(() => {
        const { port1, port2 } = new MessageChannel();
        port1.onmessage = () => {
            samples.push(performance.now() - since);
            window.onsample?.();
        };
        port2.postMessage(null);
    });
    addEventListener("pointerup", (event) => painted(event.timeStamp), true);
    // A listener cannot be put ahead of the page's own, so a push counts from when its text is first read.
    const { get } = Object.getOwnPropertyDescriptor(MessageEvent.prototype, "data");
    Object.defineProperty(MessageEvent.prototype, "data", { get() {
        if (this.target instanceof WebSocket && get.call(this) !== "pong") painted(performance.now());
        return get.call(this);
    } });
}"""
AT_REST = """async (count) => {
    while (samples.length < count) await new Promise((resolve) => (window.onsample = resolve));
    await Promise.allSettled(document.getAnimations().map((each) => each.finished));
    for (let frame = 0; frame < 2; frame += 1) await new Promise(requestAnimationFrame);
}"""
SCENES: dict[str, tuple[str, int, int, dict[str, Any]]] = {
    "Classic, 39 cards, tablet": ("classic", 4, 39, {"viewport": {"width": 820, "height": 1180}, "touch": True}),
    "Hand and Foot for six, 60 cards, phone": ("hand-and-foot", 6, 60, {"phone": True}),
}


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.table", description=__doc__)
    parser.add_argument("--samples", type=int, default=40, help="of taps, and again of pushes")
    parser.add_argument("--slower", type=float, default=4, help="how many times the processor is slowed")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as data:
        env = {"DJANGO_SETTINGS_MODULE": "canasta_site.settings", "CANASTA_DATA_DIR": data, "DATABASE_URL": ""}
        os.environ.update(env, REDIS_URL="", CANASTA_URL="")
        django.setup()
        call_command("migrate", verbosity=0)
        measure_all(env, options.samples, options.slower)


def measure_all(env: dict[str, str], samples: int, slower: float) -> None:
    from accounts.models import User
    from tests.support.browser import Chromium, Visitors
    from tests.support.server import Server
    from tests.support.table_page import TablePage
    from tests.support.table_scenes import crowded

    people, chromium = [User.objects.create_user(f"player{number}") for number in range(6)], Chromium()
    print("| Table | What | Median | 95th percentile |\n| --- | --- | --- | --- |")
    with Server(env) as server, ExitStack() as closing:
        visit = Visitors(chromium.start(), server)
        for name, (rules, players, held, screen) in SCENES.items():
            table = crowded(*people[:players], rules=rules, held=held, turn_seconds=None)
            sockets = seated(server, table, closing)
            me = TablePage(visit(user=people[0], **screen), "touch").open(table)
            me.page.evaluate(STOPWATCH)
            me.page.context.new_cdp_session(me.page).send("Emulation.setCPUThrottlingRate", {"rate": slower})
            print(f"| {name} | Tap | {measure(me, partial(tap, me), samples)} |", flush=True)
            print(f"| {name} | Push | {measure(me, partial(push, table.match.id, sockets), samples)} |", flush=True)
            me.page.close()
        visit.close()
        chromium.stop()


def seated(server: Any, table: Any, closing: ExitStack) -> list[Any]:
    """A socket for each seat to move through."""
    path = f"/match/{table.match.id}/socket"
    return [closing.enter_context(server.socket(path, seat.user, max_queue=None)) for seat in table.seats]


def measure(me: Any, act: Callable[[int], None], samples: int) -> str:
    me.page.evaluate(AT_REST, 0)
    me.page.evaluate("samples.length = 0")
    for number in range(samples):
        act(number)
        me.page.evaluate(AT_REST, number + 1)
    times = me.page.evaluate("samples")
    slowest = statistics.quantiles(times, n=20, method="inclusive")[-1]
    return f"{statistics.median(times):.0f} ms | {slowest:.0f} ms"


def tap(me: Any, number: int) -> None:
    """Picks a card, puts it on the table and takes it back, over and over."""
    me.press(('.held[data-joins="K"]:not([hidden])', "#place", "#undo")[number % 3])


def push(match_id: str, sockets: list[Any], number: int) -> None:
    """The next move of turns that each draw, add a card to a meld and discard."""
    from games.play import loading
    from games.rules.cards import NATURAL_RANKS, RANK

    table = loading.load(match_id)
    game = table.game
    card = next(card for card in reversed(game.hands[game.turn]) if RANK[card] in NATURAL_RANKS)
    move: dict[str, Any] = {"type": "discard", "card": card}
    if game.phase == "draw":
        move = {"type": "draw"}
    elif game.log[-1]["type"] == "draw":
        move = {"type": "meld", "melds": {RANK[card]: [card]}}
    request = {"type": "moves", "moves": [move], "version": table.match.version, "id": f"move{number}"}
    sockets[game.turn].send(json.dumps(request))


if __name__ == "__main__":
    main()
