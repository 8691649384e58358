"""`python -m training.trials`: the shipped expert's results in the simulator, which is much faster than the arena."""

import argparse
from typing import NamedTuple

import numpy as np

from games.bots.insight import informed
from games.bots.mind import Mind, tuned_mind
from games.bots.network import scores
from games.bots.weights import tuned_style
from games.commands.arena_matches import share_interval
from games.rules.rulesets import RULESETS, Ruleset
from training.tables import Company, Tables, best_options

AT_ONCE = 1000
RIVALS = {"normal": Company(pool_share=100), "elder": Company(elder_share=100), "itself": Company()}


class Trial(NamedTuple):
    """Side 0's tally, as the practice tables keep it."""

    matches: int
    wins: int
    hands: int
    lead: int
    unopened: int

    def __str__(self) -> str:
        low, high = share_interval(self.wins, self.matches)
        return (
            f"won {self.wins:,} of {self.matches:,}, {self.wins / self.matches:.1%} ({low:.1%} to {high:.1%}); "
            f"{self.lead / self.hands:+.0f} points a hand; no meld in {self.unopened / self.hands:.1%} of its hands"
        )


def trial(ruleset: Ruleset, mind: Mind, company: Company, matches: int, seed: int) -> Trial:
    """One match at each of so many tables."""
    random, tally = np.random.default_rng(seed), np.zeros(len(Trial._fields), np.int64)
    for done in range(0, matches, AT_ONCE):
        playing = np.arange(min(AT_ONCE, matches - done))
        tables = Tables([ruleset] * len(playing), company, [tuned_style(ruleset.name)], random)
        picks = np.full(len(playing), -1)
        while len(playing):
            choices = tables.step(picks, playing).choices
            picks = best_options(scores(mind.network, informed(mind.insight, choices)), choices.counts)
            goes_on = tables.records["matches"][playing] == 0
            playing, picks = playing[goes_on], picks[goes_on]
        tally += [tables.records[name].sum() for name in Trial._fields]
    return Trial(*map(int, tally))


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m training.trials", description="Try the expert in the simulator.")
    parser.add_argument("rival", choices=RIVALS, help="the elder is the expert of release 1.0")
    parser.add_argument("--rules", choices=RULESETS, action="append", help="only this ruleset; may be repeated")
    parser.add_argument("--matches", type=int, choices=range(1, 10_001), default=1000, metavar="1..10000")
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    for name in options.rules or RULESETS:
        result = trial(RULESETS[name], tuned_mind(name), RIVALS[options.rival], options.matches, abs(options.seed))
        print(f"{name}: {result}", flush=True)


if __name__ == "__main__":
    main()
