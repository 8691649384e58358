"""A match's score sheets, hand by hand, and the chart of its running scores."""

from collections.abc import Sequence
from dataclasses import dataclass

from django.utils.translation import gettext as _

from games.history.charts import Chart, line_chart
from games.history.timeline import PlayedHand
from games.history.wording import how_it_ended, side_name


@dataclass(frozen=True)
class Sheet:
    """Each pair of figures has the reader's side first. A hand that was not scored has no lines."""

    number: int
    ending: str
    lines: list[tuple[str, tuple[int, int]]]
    totals: tuple[int, int] | None
    running: tuple[int, int]


def sheets_of(hands: Sequence[PlayedHand], names: Sequence[str], side: int) -> list[Sheet]:
    labels = (_("Melded cards"), _("Canastas"), _("Red threes"), _("Going out"), _("Cards left in hand"))
    sheets = []
    for number, hand in enumerate(hands, 1):
        result, scores = hand.ended.result, hand.ended.scores
        pairs = list(zip(result.sides[side], result.sides[1 - side], strict=True)) if result and result.sides else []
        lines = list(zip(labels, pairs, strict=False))
        totals = pairs[-1] if pairs else None
        sheets.append(Sheet(number, how_it_ended(result, names), lines, totals, (scores[side], scores[1 - side])))
    return sheets


def running_chart(hands: Sequence[PlayedHand], names: Sequence[str], side: int) -> Chart | None:
    scored = [hand.ended.scores for hand in hands if hand.ended.result and hand.ended.result.sides]
    if not scored:
        return None
    scores = [hands[0].dealt.scores, *scored]
    lines = [(side_name(names, each), [score[each] for score in scores]) for each in (side, 1 - side)]
    return line_chart(_("Running scores"), _("Hands played"), lines, including=0)
