"""Whether going out now would settle the match. The expert counts this, and does not leave it to its network."""

from dataclasses import replace

from games.bots.options import options
from games.bots.sight import OUT, YES, Option, Sight

UNSEEN_CARD = 13  # The points of a card in another hand, on average,
DOUBT = 8  # and how far off that may be.


def verdict(sight: Sight, going_out: Option) -> int:
    """1 if this way out, or this yes, all but surely wins the match, -1 if it loses it, and otherwise 0."""
    if going_out.action == OUT:
        after = laid_down(sight, going_out)
        ours = after.us.on_table(sight.rules) - UNSEEN_CARD * sight.partner
        hoped = 0
    else:
        # The partner will meld its hand, with the canasta that the side may still lack, and perhaps one more.
        lacking = not sight.us.canastas
        us = replace(sight.us, canastas=1, opened=True)
        ours = us.on_table(sight.rules) + 300 * lacking + 10 * (sight.partner - 1) - sight.hand_points()
        hoped = 300 if sight.partner > 3 or sight.us.nearly_canastas() else 0
    ours += sight.us.score + 100
    theirs = sight.them.score + sight.them.on_table(sight.rules) - UNSEEN_CARD * (sight.left + sight.right)
    doubt = DOUBT * (sight.left + sight.partner + sight.right)
    last_hand = sight.hands_left <= 0
    if ours - doubt > theirs and (last_hand or ours - DOUBT * sight.partner >= sight.target):
        return 1
    lost = ours + hoped + doubt < theirs and (last_hand or theirs - DOUBT * (sight.left + sight.right) >= sight.target)
    return -1 if lost else 0


def sensible_options(sight: Sight) -> list[Option]:
    """The options, less going out into a lost match, and less playing on in one that is won."""
    choice = options(sight)
    for option in choice:
        if option.action in (OUT, YES) and len(choice) > 1 and (outcome := verdict(sight, option)):
            return [option] if outcome > 0 else [other for other in choice if other is not option]
    return choice


def laid_down(sight: Sight, option: Option) -> Sight:
    """The position after the option's melds."""
    after = replace(sight, hand=[*sight.hand], us=replace(sight.us, sizes=[*sight.us.sizes], wilds=[*sight.us.wilds]))
    after.lay_down(option)
    return after
