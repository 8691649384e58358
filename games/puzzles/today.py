"""The puzzle of the day. Each game has its own, and a person is given that of the game which they play."""

from datetime import date
from functools import cache
from typing import NamedTuple

from django.utils import timezone

from canasta_site.foundation.prepared import Given, Prepared
from games.models.puzzles import PuzzleTry, Solver
from games.models.saved_rules import LastChoices
from games.play.table import Visitor
from games.puzzles.collection import all_puzzles
from games.puzzles.puzzle import Puzzle
from games.puzzles.wording import TITLES
from games.rules.rulesets import STANDARD

RATINGS = range(1000, 1900)  # Worth a moment, and within most players' reach.


class Todays(NamedTuple):
    id: str
    title: str
    solved: bool


def puzzle_for(day: date, rules: str) -> Puzzle:
    """The same for all who play that game, and none comes again until all have had their day."""
    rota = _rota(rules)
    return rota[day.toordinal() % len(rota)]


def todays(rules: str) -> Puzzle:
    """The day is the site's, and not the reader's."""
    return puzzle_for(timezone.localdate(timezone=timezone.get_default_timezone()), rules)


def game_of(viewer: Visitor, last_played: str | None = None) -> str:
    """The one that they chose for puzzles, or else the one that they last played against the bots."""
    if viewer.pk is None:
        return STANDARD.name
    chosen = next((rules for (rules,) in _chosen().rows(user=viewer.pk)), "")
    remembered = LastChoices.objects.values_list("bots__rules", flat=True)
    return chosen or last_played or remembered.filter(user=viewer.pk).first() or STANDARD.name


def todays_for(viewer: Visitor, last_played: str) -> Todays:
    """For the home page, in two queries."""
    puzzle = todays(game_of(viewer, last_played))
    return Todays(puzzle.id, str(TITLES[puzzle.goal]), bool(_solved().rows(user=viewer.pk, puzzle=puzzle.id)))


@cache
def _rota(rules: str) -> list[Puzzle]:
    """In order of id, which is as good as a shuffle."""
    in_order = (puzzle for _, puzzle in sorted(all_puzzles().items()))
    return [puzzle for puzzle in in_order if puzzle.scene.ruleset.name == rules and puzzle.first_rating in RATINGS]


@cache
def _chosen() -> Prepared[Solver]:
    return Prepared(Solver.objects.filter(user=Given("user")).values_list("rules"))


@cache
def _solved() -> Prepared[PuzzleTry]:
    return Prepared(PuzzleTry.objects.filter(user=Given("user"), puzzle=Given("puzzle"), solved=True).values_list("pk"))
