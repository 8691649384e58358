"""A quick guard on the order of the levels. The real figures, on many more matches, are in docs/bots.md."""

import pytest

from games.commands.arena_matches import Contestant, play_matches, points_per_hand
from games.rules.rulesets import RULESETS


@pytest.mark.parametrize("rules", RULESETS)
@pytest.mark.parametrize(("stronger", "weaker"), [("expert", "easy"), ("normal", "easy"), ("easy", "random")])
def test_the_stronger_level_scores_more(stronger, weaker, rules):
    outcomes = list(play_matches(RULESETS[rules], [Contestant("A", stronger), Contestant("B", weaker)], 2, 0, 10))
    assert points_per_hand(outcomes)[0] > 0
