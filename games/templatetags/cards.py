"""Cards as pictures and as words."""

from collections.abc import Iterable
from functools import cache

from django import template
from django.templatetags.static import static
from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import get_language, gettext, pgettext_lazy

register = template.Library()

SPRITE = "img/deck.svg"

RANKS = {
    "A": (pgettext_lazy("one card", "ace"), pgettext_lazy("cards of a rank", "aces")),
    "2": (pgettext_lazy("one card", "two"), pgettext_lazy("cards of a rank", "twos")),
    "3": (pgettext_lazy("one card", "three"), pgettext_lazy("cards of a rank", "threes")),
    "4": (pgettext_lazy("one card", "four"), pgettext_lazy("cards of a rank", "fours")),
    "5": (pgettext_lazy("one card", "five"), pgettext_lazy("cards of a rank", "fives")),
    "6": (pgettext_lazy("one card", "six"), pgettext_lazy("cards of a rank", "sixes")),
    "7": (pgettext_lazy("one card", "seven"), pgettext_lazy("cards of a rank", "sevens")),
    "8": (pgettext_lazy("one card", "eight"), pgettext_lazy("cards of a rank", "eights")),
    "9": (pgettext_lazy("one card", "nine"), pgettext_lazy("cards of a rank", "nines")),
    "T": (pgettext_lazy("one card", "ten"), pgettext_lazy("cards of a rank", "tens")),
    "J": (pgettext_lazy("one card", "jack"), pgettext_lazy("cards of a rank", "jacks")),
    "Q": (pgettext_lazy("one card", "queen"), pgettext_lazy("cards of a rank", "queens")),
    "K": (pgettext_lazy("one card", "king"), pgettext_lazy("cards of a rank", "kings")),
    "JK": (pgettext_lazy("one card", "joker"), pgettext_lazy("cards of a rank", "jokers")),
}
SUITS = {
    "C": pgettext_lazy("suit", "clubs"),
    "D": pgettext_lazy("suit", "diamonds"),
    "H": pgettext_lazy("suit", "hearts"),
    "S": pgettext_lazy("suit", "spades"),
}


@register.filter
def rank_name(rank: str) -> str:
    return str(RANKS[rank][0])


@register.filter
def rank_plural(rank: str) -> str:
    return str(RANKS[rank][1])


@register.filter
def rank_index(rank: str) -> str:
    """The rank as it is printed in a card's corner."""
    return "10" if rank == "T" else rank


@register.filter
def suit_name(suit: str) -> str:
    return str(SUITS[suit])


@register.filter
def card_name(card: str) -> str:
    if card == "JK":
        return rank_name(card)
    # Translators: a card, such as "king of spades".
    return gettext("%(rank)s of %(suit)s") % {"rank": rank_name(card[0]), "suit": suit_name(card[1])}


@register.simple_tag(name="card")
def card_html(card: str) -> SafeString:
    return face(card, get_language())


@cache
def face(card: str, language: str) -> SafeString:
    """`language` is the active one, and is here to key the cache."""
    return format_html(
        '<svg class="card" data-card="{0}" role="img" aria-label="{1}"><use href="{2}#{0}"/></svg>',
        card,
        card_name(card),
        static(SPRITE),
    )


@register.simple_tag
@cache
def card_back() -> SafeString:
    return format_html('<svg class="card" aria-hidden="true"><use href="{}#back"/></svg>', static(SPRITE))


@register.simple_tag
def card_row(cards: str | Iterable[str]) -> SafeString:
    """Overlapping cards, from a list or from text such as "KS KH 2D"."""
    faces = map(card_html, cards.split() if isinstance(cards, str) else cards)
    return mark_safe(f'<span class="card-row">{"".join(faces)}</span>')
