"""The expert: it remembers the hand, describes each option in numbers, and plays the one its network likes best."""

import numpy as np

from games.bots.as_move import cards_for
from games.bots.features import option_aim, option_features
from games.bots.from_view import read_memory, read_sight
from games.bots.insight import informed
from games.bots.manners import sensible_options
from games.bots.memory import Memory, guess_hands
from games.bots.mind import Mind, tuned_mind
from games.bots.network import Choices, Floats, scores
from games.bots.ranks import rank_features
from games.bots.sight import MELD, NATURALS, Addition, Option, Sight
from games.bots.situation import situation_features
from games.rules.guide import turn_of
from games.rules.laying import after_meld
from games.rules.moves import melds_json
from games.rules.rulesets import ruleset_of
from games.rules.view import SeatView


def weigh(mind: Mind, sight: Sight, memory: Memory, choice: list[Option]) -> Floats:
    """A score for each option. Their differences are the logarithms of the odds that it gave them in training."""
    guess = guess_hands(sight, memory)
    choices = Choices(
        counts=np.array([len(choice)]),
        situations=np.array([situation_features(sight, guess)], np.float32),
        ranks=np.array([rank_features(sight, guess, rank) for rank in range(NATURALS)], np.float32),
        options=np.array([option_features(sight, guess, option) for option in choice], np.float32),
        aims=np.array([option_aim(sight, option) for option in choice], np.float32),
    )
    return scores(mind.network, informed(mind.insight, choices))


def by_judgement(view: SeatView, sight: Sight) -> Option:
    """Melds are weighed a step at a time, and the steps then go down as one move."""
    mind, memory = tuned_mind(view["rules"]), read_memory(view)
    option = _best(mind, sight, memory)
    if option.action != MELD or (sight.rules.american and not sight.us.opened):  # That opening has rules of its own.
        return option
    joined: dict[int, Addition] = {}
    while option.action == MELD and all(_can_join(sight, joined, step) for step in option.additions):
        for rank, naturals, wilds in option.additions:
            before = joined.get(rank, Addition(rank, 0, 0))
            joined[rank] = Addition(rank, before.naturals + naturals, before.wilds + wilds)
        view = _after_melding(view, option)
        if not view["hand"]:
            break
        sight = read_sight(view)
        option = _best(mind, sight, memory)
    return Option(MELD, -1, list(joined.values()))


def _best(mind: Mind, sight: Sight, memory: Memory) -> Option:
    choice = sensible_options(sight)
    return choice[int(weigh(mind, sight, memory, choice).argmax())] if len(choice) > 1 else choice[0]


def _can_join(sight: Sight, joined: dict[int, Addition], step: Addition) -> bool:
    """Whether the step means the same in one move with the earlier ones as after them."""
    if sight.rules.american:
        return not (step.wilds and any(earlier.wilds for earlier in joined.values()))
    return step.rank not in joined or sight.us.sizes[step.rank] > 0


def _after_melding(view: SeatView, option: Option) -> SeatView:
    seat = view["turn"]
    side = ruleset_of(view).side_of(seat)
    turn = after_meld(turn_of(view), cards_for(view["hand"], option.additions))
    after = view.copy()
    after["hand"] = list(turn.hand)
    after["hand_sizes"] = [len(turn.hand) if at == seat else size for at, size in enumerate(view["hand_sizes"])]
    after["melds"] = [melds_json(turn.melds) if at == side else melds for at, melds in enumerate(view["melds"])]
    if "books" in view:
        after["books"] = [list(map(list, turn.books)) if at == side else own for at, own in enumerate(view["books"])]
    return after
