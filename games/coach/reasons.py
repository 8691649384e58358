"""Why the expert prefers its move.

Each candidate reason is true of the position. It is weighed by taking it away: the network scores the move again
without that advantage, and the reason whose loss costs the move most is the one given.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any

from games.bots.expert import Weighing, score, weigh
from games.bots.features import THEMES
from games.bots.going_out import natural_canastas
from games.bots.options import is_natural_in_the_making
from games.bots.reading import RANK_OF_KIND
from games.bots.sight import CANASTA, DISCARD, DRAW, MELD, NATURALS, NO, OUT, PASS, TAKE, THREE, TWO, YES, Option
from games.coach.advice import Reason

Candidates = Iterator[tuple[float, Reason]]
SMALL_PILE = 4
SHORT_HAND = 3


@dataclass(frozen=True, slots=True)
class Contest:
    """The expert's option against the rivals that it has to be explained beside."""

    weighing: Weighing
    best: int
    rivals: list[int]

    @property
    def option(self) -> Option:
        return self.weighing.options[self.best]

    def owed_to(self, theme: str) -> float:
        """The score that the option would lose if it were like its rivals in this theme."""
        weighing = self.weighing
        changed = weighing.features[[self.best] * len(self.rivals)]
        changed[:, THEMES[theme]] = weighing.features[self.rivals, THEMES[theme]]
        return float(weighing.scores[self.best] - score(weighing.situation, changed).mean())

    def lost_if(self, **changes: Any) -> float:
        """The lead over its rivals that the option would lose if the position were changed so."""
        now = self.weighing
        drop = now.scores - weigh(replace(now.sight, **changes), now.memory, now.options).scores
        return float(drop[self.best] - drop[self.rivals].mean())


def explain(weighing: Weighing, best: int, played: int | None = None) -> Reason:
    """Beside the option that was played, or else beside the natural alternatives."""
    actions = [option.action for option in weighing.options]
    others = [index for index in range(len(actions)) if index != best]
    if not others:
        return {"code": "only"}
    # A discard is explained beside other discards, and anything else beside doing something else.
    alike = [index for index in others if (actions[index] == actions[best]) == (actions[best] == DISCARD)]
    contest = Contest(weighing, best, (alike or others) if played is None else [played])
    candidates = list(_for(contest))
    if played is not None:
        # A player learns most from what was wrong with their own move, so that comes first among equals.
        candidates = [*_against(contest, weighing.options[played]), *candidates]
    weight, reason = max(candidates, key=lambda candidate: candidate[0], default=(0.0, Reason()))
    return reason if weight > 0 else {"code": _plainly(contest.option)}


def _plainly(option: Option) -> str:
    return {DISCARD: "least_missed", MELD: "points", DRAW: "fresh_card"}.get(option.action, "balance")


def _about(code: str, kind: int) -> Reason:
    return {"code": code, "rank": RANK_OF_KIND[kind]}


def _for(contest: Contest) -> Candidates:
    action = contest.option.action
    if action == DISCARD:
        return _for_discarding(contest)
    if action in (DRAW, PASS):
        return _for_leaving_the_pile(contest)
    if action in (OUT, YES):
        return _for_going_out(contest)
    return _for_playing_on(contest) if action == NO else _for_laying(contest)


def _for_discarding(contest: Contest) -> Candidates:
    sight, guess, kind = contest.weighing.sight, contest.weighing.guess, contest.option.card
    rivals = [contest.weighing.options[index] for index in contest.rivals]
    if kind >= NATURALS:
        code = "freezes" if kind >= TWO and not sight.frozen() else "blocks"
        yield max(contest.owed_to("action"), contest.owed_to("danger")), {"code": code}
        return
    if any(rival.action != DISCARD for rival in rivals):
        return
    danger, held = contest.owed_to("danger"), sight.hand[kind]
    risks = [guess.risk[rival.card] for rival in rivals if rival.card < NATURALS]
    if guess.risk[kind] < 1 and guess.unseen[kind] + guess.left.known[kind] < 2:
        yield danger, _about("no_pair", kind)
    if risks and guess.risk[kind] < sum(risks) / len(risks):
        if guess.left.declined(kind) > 0.5:
            yield danger, _about("declined", kind)
        if guess.left.thrown(kind) > 0.5:
            yield danger, _about("thrown", kind)
        yield danger, {"code": "safer"}
    if sight.them.sizes[kind] >= CANASTA:
        yield danger, _about("their_canasta", kind)
    if held == 1 and not sight.us.sizes[kind]:
        yield contest.owed_to("hand"), _about("lone", kind)
    if held >= 3:
        yield contest.owed_to("hand"), _about("spare", kind)
    if not sight.us.sizes[kind] and held + guess.partner.known[kind] + guess.unseen[kind] < 5:
        yield contest.owed_to("prospects"), _about("few_left", kind)


def _for_leaving_the_pile(contest: Contest) -> Candidates:
    sight = contest.weighing.sight
    takes = [contest.weighing.options[index] for index in contest.rivals]
    if all(take.wilds() for take in takes):
        yield contest.owed_to("melds"), {"code": "costs_wild"}
    if all(take.cards() >= 2 for take in takes):
        yield max(contest.owed_to("melds"), contest.owed_to("hand")), {"code": "costs_cards"}
    if sight.pile_size <= SMALL_PILE:
        yield contest.owed_to("action"), {"code": "small_pile"}


def _for_laying(contest: Contest) -> Candidates:
    sight, option = contest.weighing.sight, contest.option
    added = {lay.rank: lay.naturals + lay.wilds for lay in option.lays}
    if option.action != MELD:
        added[sight.top] = added.get(sight.top, 0) + 1
    melds = max(contest.owed_to("melds"), contest.owed_to("action"))
    for rank, count in added.items():
        if sight.us.sizes[rank] < CANASTA <= sight.us.sizes[rank] + count:
            yield melds, _about("canasta", rank)
    if option.action == TAKE and sight.pile_size > SMALL_PILE:
        yield max(melds, contest.owed_to("hand")), {"code": "big_pile", "count": sight.pile_gain()}
    if not sight.us.opened:
        yield melds, {"code": "opens"}
    for rank in added:
        if sight.us.sizes[rank] < CANASTA:
            yield melds, _about("builds" if sight.us.sizes[rank] else "starts", rank)
    if option.action == MELD:
        yield from _for_haste(contest)
    else:
        yield melds, {"code": "points"}


def _for_haste(contest: Contest) -> Candidates:
    sight = contest.weighing.sight
    if sight.turns_left() < 2:
        yield contest.lost_if(stock=30), {"code": "ending"}
    if sight.them.canastas >= sight.rules.canastas_to_go_out and min(sight.left, sight.right or 99) <= SHORT_HAND:
        yield contest.lost_if(left=9, right=9 * bool(sight.right)), {"code": "ending"}


def _for_going_out(contest: Contest) -> Candidates:
    sight = contest.weighing.sight
    theirs = sight.left + sight.right
    if theirs > 6:
        yield contest.lost_if(left=2, right=2 * bool(sight.right)), {"code": "catches", "count": theirs}
    if contest.option.action == YES and sight.hand_points() <= 100:
        heavy = [count + 2 * (kind in (NATURALS - 1, TWO)) for kind, count in enumerate(sight.hand)]
        yield contest.lost_if(hand=heavy, held=sight.held + 4), {"code": "light_hand"}
    yield from _for_haste(contest)
    yield contest.owed_to("action") / 100, {"code": "bonus"}  # Always true, so it yields to anything that tells.


def _for_playing_on(contest: Contest) -> Candidates:
    sight = contest.weighing.sight
    if contest.option.action == NO and sight.hand_points() > 100:
        yield contest.lost_if(hand=[1] + [0] * (len(sight.hand) - 1), held=1), {"code": "heavy_hand"}
    if contest.option.action != NO and sight.partner > 6:
        yield contest.lost_if(partner=2), {"code": "partner_full"}
    if sight.us.nearly_canastas():
        shorter = [3 if size in (5, 6) else size for size in sight.us.sizes]
        yield contest.lost_if(us=replace(sight.us, sizes=shorter)), {"code": "more_to_come"}


def _against(contest: Contest, played: Option) -> Candidates:
    if played.action == OUT:
        yield from _for_playing_on(contest)
        yield contest.owed_to("action") / 100, {"code": "more_to_come"}
    elif played.action == MELD:
        yield from _against_melding(contest, played)
    elif played.action == DISCARD and contest.option.action == DISCARD:
        yield from _against_discarding(contest, played.card)


def _against_melding(contest: Contest, played: Option) -> Candidates:
    sight = contest.weighing.sight
    spent = max(map(contest.owed_to, ("melds", "hand", "action")))
    for lay in played.lays:
        if lay.wilds and is_natural_in_the_making(sight, lay.rank) and natural_canastas(sight, played) <= 0:
            yield spent, _about("spoils", lay.rank)
    if played.wilds() > contest.option.wilds() and not _discards_a_wild(contest.option):
        yield spent, {"code": "keep_wild"}
    if played.cards() > contest.option.cards():
        yield spent, {"code": "keep_cards"}


def _against_discarding(contest: Contest, kind: int) -> Candidates:
    sight, guess = contest.weighing.sight, contest.weighing.guess
    if kind >= NATURALS:
        if kind == THREE or not _discards_a_wild(contest.option):
            code = "keep_three" if kind == THREE else "keep_wild"
            yield max(contest.owed_to("action"), contest.owed_to("hand")), {"code": code}
        return
    if sight.them.sizes[kind] and not sight.them.sizes[contest.option.card] and not sight.frozen():
        yield contest.owed_to("danger"), _about("feeds", kind)
    if guess.left.known[kind] >= 2:
        yield contest.owed_to("danger"), _about("known_pair", kind)
    if sight.hand[kind] == 2:
        yield contest.owed_to("hand"), _about("keep_pair", kind)
    if 0 < sight.us.sizes[kind] < CANASTA:
        yield contest.owed_to("melds"), _about("ours", kind)


def _discards_a_wild(option: Option) -> bool:
    return option.action == DISCARD and option.card >= TWO
