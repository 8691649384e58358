"""A hand that starts from a set position, as in tests and lessons."""

from itertools import chain
from typing import Any

from games.rules.cards import RED_THREES
from games.rules.dealing import Layout, check_copies
from games.rules.fields import as_cards, as_list, as_melds, as_number, as_object, required
from games.rules.melds import THREES, check_meld
from games.rules.moves import melds_json
from games.rules.refusals import BadFormat, Refusal
from games.rules.rulesets import Ruleset
from games.rules.state import Game, Melds


def parse_position(ruleset: Ruleset, data: object) -> Layout:
    fields = as_object(data, "position")
    last_seat = ruleset.players - 1
    melds = tuple(as_melds(side) for side in as_list(fields.get("melds", [{}, {}]), "melds", 2))
    opened = [seat for seat in range(ruleset.players) if melds[seat % 2]]
    melded = {as_number(seat, "melded", 0, last_seat) for seat in as_list(fields.get("melded", opened), "melded")}
    threes = as_list(fields.get("red_threes", [[], []]), "red_threes", 2)
    layout = Layout(
        player=as_number(required(fields, "turn"), "turn", 0, last_seat),
        hands=tuple(as_cards(hand, "hands") for hand in as_list(required(fields, "hands"), "hands", ruleset.players)),
        melds=melds,
        red_threes=tuple(as_cards(side, "red_threes") for side in threes),
        pile=as_cards(required(fields, "pile"), "pile"),
        stock=as_cards(required(fields, "stock"), "stock"),
        melded=tuple(sorted(melded)),
    )
    _check_possible(ruleset, layout)
    return layout


def position_json(game: Game) -> dict[str, Any]:
    """Where every card is, hidden ones too."""
    return {
        "turn": game.turn,
        "hands": [list(hand) for hand in game.hands],
        "melds": [melds_json(side) for side in game.melds],
        "red_threes": [list(side) for side in game.red_threes],
        "pile": list(game.pile),
        "stock": list(game.stock),
    }


def _check_possible(ruleset: Ruleset, layout: Layout) -> None:
    on_table = [meld for side in layout.melds for meld in side.values()]
    check_copies(tuple(chain(*layout.hands, *on_table, *layout.red_threes, layout.pile, layout.stock)))
    if not all(layout.hands) or not layout.pile:
        raise BadFormat("No turn starts with an empty hand or an empty pile.")
    if not layout.stock and not ruleset.plays_on_without_stock:
        raise BadFormat("In this ruleset no turn starts with an empty stock.")
    if not RED_THREES.isdisjoint(chain(*layout.hands)):
        raise BadFormat("Nobody ever holds a red three.")
    if not RED_THREES.issuperset(chain(*layout.red_threes)):
        raise BadFormat("“red_threes” may hold only 3D and 3H.")
    for side in layout.melds:
        for rank in side:
            if not _could_stand(ruleset, side, rank):
                raise BadFormat("No turn could start with this meld of rank %(rank)s.", rank=rank)


def _could_stand(ruleset: Ruleset, melds: Melds, rank: str) -> bool:
    try:
        check_meld(ruleset, rank, melds[rank])
    except Refusal:
        return False
    return rank != THREES  # Black threes go down only in a hand's last turn.
