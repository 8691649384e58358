"""The lesson: six set positions of one turn each, and what the learner is asked to do in them."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy
from django_stubs_ext import StrOrPromise

from games.rules.cards import PACK, RED_THREES, WILDS
from games.rules.melds import count_canastas, without
from games.rules.rulesets import STANDARD
from games.rules.taking import is_frozen
from games.rules.view import SeatView

RULESET = STANDARD
LEARNER = 0
PARTNER = 2
OTHERS_HOLD = 7


@dataclass(frozen=True)
class Task:
    text: StrOrPromise
    is_done: Callable[[SeatView], bool]
    place: str = ""  # What glows on the table, with `cards`.
    cards: str = ""
    phase: str = "play"

    def can_be_done(self, view: SeatView) -> bool:
        to_move = view["turn"] == LEARNER and view["phase"] == self.phase
        # A natural card that is already melded can only be in the right place.
        melded = {card for meld in view["melds"][0].values() for card in meld} - WILDS
        return to_move and set(self.cards.split()) <= {*view["hand"], *melded}


@dataclass(frozen=True)
class Chapter:
    title: StrOrPromise
    tasks: tuple[Task, ...]
    moral: StrOrPromise
    hand: str
    draws: str
    pile: str
    ours: tuple[str, ...] = ()
    theirs: tuple[str, ...] = ()

    @cached_property
    def start(self) -> dict[str, Any]:
        """The position, with the rest of the pack shared among the other hands and the stock."""
        melds = [{meld[0]: meld.split() for meld in side} for side in (self.ours, self.theirs)]
        placed = " ".join([self.hand, self.draws, self.pile, *self.ours, *self.theirs]).split()
        rest = sorted(without(PACK, [placed]), key=RED_THREES.__contains__)
        others = [rest[seat * OTHERS_HOLD : (seat + 1) * OTHERS_HOLD] for seat in range(3)]
        return {
            "position": {
                "turn": LEARNER,
                "hands": [self.hand.split(), *others],
                "melds": melds,
                "pile": self.pile.split(),
                "stock": [self.draws, *rest[3 * OTHERS_HOLD :]],
            }
        }


def _has_played(kind: str) -> Callable[[SeatView], bool]:
    return lambda view: any(entry["type"] == kind for entry in view["log"])


def _has_melded(card: str) -> Callable[[SeatView], bool]:
    return lambda view: any(card in meld for meld in view["melds"][0].values())


DRAW = Task(_("Draw a card from the stock."), _has_played("draw"), "stock", phase="draw")
DISCARD = Task(_("End your turn: put a card you do not need on the pile."), _has_played("discard"), "pile")

CHAPTERS = (
    Chapter(
        title=pgettext_lazy("lesson step", "Meld"),
        hand="4C 6D 9C JH KS KH KD",
        draws="7S",
        pile="8D 5H",
        ours=("9S 9H 9D 2S",),
        tasks=(
            Task(
                _("Every turn starts with a new card. Press the stock, the face-down cards, to draw one."),
                DRAW.is_done,
                "stock",
                phase="draw",
            ),
            Task(
                _("Three of a kind are a meld. Tap your kings and then our table, or drag them there. Press Lay."),
                _has_melded("KS"),
                "ours",
                "KS KH KD",
            ),
            Task(
                _("Partners share their melds. Add your nine to the nines, then press Lay."),
                _has_melded("9C"),
                "ours",
                "9C",
            ),
            DISCARD,
        ),
        moral=_("That is a whole turn: draw, meld, discard. Melded cards score, and cards left in your hand cost you."),
    ),
    Chapter(
        title=pgettext_lazy("lesson step", "Open"),
        hand="5C 5D 7H 9S JD QS QH QC 2H",
        draws="4S",
        pile="TC 6H",
        tasks=(
            DRAW,
            Task(
                _(
                    "Your side’s first melds need %(minimum)s points together. A two is wild: it stands for any card. "
                    "Move the queens to our table, then the fives with the two, and press Lay."
                ),
                lambda view: bool(view["melds"][0]),
                "ours",
                "QS QH QC 5C 5D 2H",
            ),
            DISCARD,
        ),
        moral=_("Your side has opened. For the rest of the hand, you and your partner may lay melds of any value."),
    ),
    Chapter(
        title=pgettext_lazy("lesson step", "Take the pile"),
        hand="4D 6S 8S 8H TC QD",
        draws="5S",
        pile="QS JC 4H QH 7D 8C",
        ours=("AS AH AD",),
        theirs=("KS KH KC 2D",),
        tasks=(
            Task(
                _(
                    "Instead of drawing, you may take the whole pile if you meld its top card at once. "
                    "You hold two eights: press the pile to take it."
                ),
                _has_played("take"),
                "pile",
                "8S 8H",
                phase="draw",
            ),
            Task(_("Meld more if you like, then discard to end your turn."), DISCARD.is_done, "pile"),
        ),
        moral=_("A big pile is a prize: more cards make more melds. Take care what you discard to your opponents."),
    ),
    Chapter(
        title=pgettext_lazy("lesson step", "Freeze the pile"),
        hand="7C 7D TS JS JD 2C",
        draws="TH",
        pile="5C KD 9H 6S QC 8H 4D",
        ours=("AS AH AD",),
        theirs=("7S 7H 7H", "TC TD TD", "JC JH JH 2S"),
        tasks=(
            DRAW,
            Task(
                _("Your opponents want your sevens, tens and jacks. Discard your wild two to freeze the pile."),
                lambda view: is_frozen(view["pile"]),
                "pile",
                "2C",
            ),
        ),
        moral=_("A frozen pile can be taken only with two natural cards from the hand that match its top card."),
    ),
    Chapter(
        title=pgettext_lazy("lesson step", "Make a canasta"),
        hand="4H 6C 9D JS JK",
        draws="QC",
        pile="TD 3S",
        ours=("QS QS QH QH QD",),
        theirs=("AS AH AC",),
        tasks=(
            DRAW,
            Task(
                _("A meld of seven cards is a canasta. Add your queen and your joker to the queens, then press Lay."),
                lambda view: count_canastas(view["melds"][0]) > 0,
                "ours",
                "QC JK",
            ),
            DISCARD,
        ),
        moral=_("A canasta with a wild card earns %(mixed)s extra points. One with none earns %(natural)s."),
    ),
    Chapter(
        title=pgettext_lazy("lesson step", "Go out"),
        hand="5S 8C 8D KC",
        draws="8S",
        pile="TD 6H",
        ours=("QS QS QH QH QD QC JK", "KS KH KD"),
        theirs=("AS AH AC",),
        tasks=(
            DRAW,
            Task(
                _("With a canasta, you may end the hand by playing all your cards. Press Go out to ask your partner."),
                _has_played("ask"),
                "go-out",
            ),
            Task(
                _("Your partner says yes. Lay everything down and discard your last card."),
                lambda view: view["last_hand"] is not None,
                "go-out",
            ),
        ),
        moral=_("You went out, and that is the whole game. Hands are played until one side has %(target)s points."),
    ),
)
