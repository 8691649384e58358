"""Moves in words. A move is one or more deeds, the weightiest first, and each deed is a whole sentence."""

from collections.abc import Sequence
from functools import lru_cache
from html import escape
from typing import Any, NamedTuple

from django.utils.safestring import SafeString
from django.utils.translation import gettext, ngettext_lazy
from django.utils.translation import gettext_lazy as _

from games.rules.cards import WILDS, Cards
from games.rules.rulesets import Ruleset
from games.rules.state import LogEntry
from games.table.fragments import KEPT
from games.wording.cards import card_name, rank_plural, special_hand_name
from games.wording.lists import all_of

# For each kind of deed: as another player's, and as the reader's own.
SENTENCES: dict[str, tuple[Any, Any]] = {
    "draw": (_("%(name)s drew from the stock."), _("You drew from the stock.")),
    # Translators: "cards" is a list of cards' names in their plain form, such as "king of spades and joker".
    "drew": ("", _("You drew: %(cards)s.")),
    "take": (
        ngettext_lazy("%(name)s took the pile (%(count)s card).", "%(name)s took the pile (%(count)s cards).", "count"),
        ngettext_lazy("You took the pile (%(count)s card).", "You took the pile (%(count)s cards).", "count"),
    ),
    "top": (_("%(name)s took the top card only."), _("You took the top card only.")),
    # Translators: "melds" is a list such as "nines (3) and tens (2)". It is not inflected, so it may follow a colon.
    "meld": (_("%(name)s melded %(melds)s."), _("You melded %(melds)s.")),
    "add": (
        # Translators: "cards" is one card, such as "two of clubs", and "rank" a meld, such as "kings". Neither is
        # inflected, so a language with cases may write "NAME added to the meld (RANK): CARDS."
        _("%(name)s added the %(cards)s to the %(rank)s."),
        _("You added the %(cards)s to the %(rank)s."),
    ),
    # Translators: "cards" is one card, such as "two of clubs". It is not inflected, so it may follow a colon.
    "discard": (_("%(name)s discarded the %(cards)s."), _("You discarded the %(cards)s.")),
    "forgotten": (_("%(name)s discarded."), _("You discarded.")),
    "freeze": (_("The pile is frozen."),) * 2,
    "first_ours": (_("%(name)s made our first canasta."), _("You made our first canasta.")),
    # Translators: "their" is the other side's, as "our" is the reader's side's.
    "first_theirs": (_("%(name)s made their first canasta."), ""),
    "canasta": (
        ngettext_lazy("%(name)s made a canasta.", "%(name)s made %(count)s canastas.", "count"),
        ngettext_lazy("You made a canasta.", "You made %(count)s canastas.", "count"),
    ),
    "book": (
        ngettext_lazy("%(name)s closed a book.", "%(name)s closed %(count)s books.", "count"),
        ngettext_lazy("You closed a book.", "You closed %(count)s books.", "count"),
    ),
    "foot": (_("%(name)s picked up the foot."), _("You picked up your foot.")),
    "talon": (
        ngettext_lazy("%(name)s got a talon of %(count)s card.", "%(name)s got a talon of %(count)s cards.", "count"),
        ngettext_lazy("You got a talon of %(count)s card.", "You got a talon of %(count)s cards.", "count"),
    ),
    "talon_up": (_("%(name)s picked up the talon."), _("You picked up your talon.")),
    "red_threes": (ngettext_lazy("%(count)s red three was laid out.", "%(count)s red threes were laid out.", "count"),)
    * 2,
    "threes": (
        ngettext_lazy("%(name)s laid %(count)s three.", "%(name)s laid %(count)s threes.", "count"),
        ngettext_lazy("You laid %(count)s three.", "You laid %(count)s threes.", "count"),
    ),
    # Translators: "special" is the name of a special hand, such as "Straight".
    "special": (_("%(name)s showed a special hand: %(special)s."), _("You showed a special hand: %(special)s.")),
    "ask": (_("%(name)s asked to go out."), _("You asked to go out.")),
    "yes": (_("%(name)s said yes."), _("You said yes.")),
    "no": (_("%(name)s said no."), _("You said no.")),
    "pass": (_("%(name)s passed."), _("You passed.")),
    "resign": (_("%(name)s resigned."), _("You resigned.")),
    "timeout": (_("%(name)s ran out of time."), _("You ran out of time.")),
}

# The deeds that lead a line and get a moment of their own, weightiest first, each with the kind of its moment.
MOMENTS = {
    "special": "canasta",
    "first_ours": "canasta",
    "first_theirs": "canasta",
    "canasta": "canasta",
    "book": "canasta",
    "foot": "foot",
    "take": "take",
    "freeze": "freeze",
    "no": "no",
}
WEIGHTS = {kind: len(MOMENTS) - place for place, kind in enumerate(MOMENTS)}
NAME = "\0"


class Deed(NamedTuple):
    """As much of a move as one sentence says. `name` is None for the reader's own."""

    kind: str
    name: str | None
    number: int = 0
    cards: Cards = ()
    melds: tuple[tuple[str, int], ...] = ()
    special: str = ""


Line = tuple[Deed, ...]
FREEZE = Deed("freeze", None)


class Teller(NamedTuple):
    """Turns the entries of a log into lines for one reader, who has no seat if they only watch."""

    ruleset: Ruleset
    names: Sequence[str]
    reader: int | None

    def line(self, entry: LogEntry, is_first_canasta: bool = False) -> Line:
        seat = entry["seat"]
        name = self._name(seat)
        deeds = self._played(entry, name)
        if made := entry.get("canastas"):
            deeds.append(Deed(self._made(seat, is_first_canasta and len(made) == 1), name, len(made)))
        if "foot" in entry:
            deeds.append(Deed("foot", name))
        deeds.sort(key=lambda deed: -WEIGHTS.get(deed.kind, 0))
        deeds += self._threes(entry, name)
        if "talon" in entry:
            deeds.append(Deed("talon", name, entry["talon"]))
        if began := entry.get("next"):
            name = self._name(began["seat"])
            deeds += [Deed("talon_up", name)] * ("talon" in began) + self._threes(began, name)
        return tuple(deeds)

    def _name(self, seat: int) -> str | None:
        return None if seat == self.reader else self.names[seat]

    def _played(self, entry: LogEntry, name: str | None) -> list[Deed]:
        match kind := entry["type"]:
            case "discard":
                freezes = entry["card"] in WILDS and not self.ruleset.always_frozen
                return [Deed(kind, name, cards=(entry["card"],))] + [FREEZE] * freezes
            case "meld":
                return [_melded(entry["melds"], name)]
            case "take":
                size = len(entry["pile"]) + len(entry["red_threes"]) + 1
                melded = [_melded(entry["melds"], name)] if entry["melds"] else []
                return [Deed("top" if entry.get("top_only") else kind, name, size), *melded]
            case "answer":
                return [Deed("yes" if entry["yes"] else "no", name)]
            case "lay_three":
                return []
        return [Deed(kind, name, special=entry.get("special", ""))]

    def _made(self, seat: int, is_first: bool) -> str:
        ruleset = self.ruleset
        if ruleset.has_feet:
            return "book"
        if not (is_first and ruleset.has_partners) or self.reader is None:
            return "canasta"
        return "first_ours" if ruleset.side_of(seat) == ruleset.side_of(self.reader) else "first_theirs"

    def _threes(self, entry: LogEntry, name: str | None) -> list[Deed]:
        count = len(entry.get("red_threes", ())) + len(entry.get("black_threes", ()))
        return [Deed("threes" if self.ruleset.lays_black_threes else "red_threes", name, count)] if count else []


def _melded(melds: dict[str, list[str]], name: str | None) -> Deed:
    counts = tuple([(rank, len(cards)) for rank, cards in melds.items()])
    match list(melds.values()):
        case [[card]]:
            return Deed("add", name, cards=(card,), melds=counts)
    return Deed("meld", name, melds=counts)


@lru_cache(maxsize=8 * KEPT)
def _told(language: str, is_own: bool, kind: str, *details: Any) -> tuple[str, str]:
    """A deed as plain text and as markup, in the active language. The name is left open, so all tables share it."""
    deed = Deed(kind, None, *details)
    # Translators: an item in a list of melds, with the number of cards that went on it: "nines (3)".
    counted = gettext("%(ranks)s (%(count)s)")
    facts = {
        "name": NAME,
        "count": deed.number,
        "cards": all_of(map(card_name, deed.cards)),
        "melds": all_of(counted % {"ranks": rank_plural(rank), "count": count} for rank, count in deed.melds),
        "rank": rank_plural(deed.melds[0][0]) if deed.melds else "",
        "special": special_hand_name(deed.special) if deed.special else "",
    }
    sentence = SENTENCES[kind][is_own] % facts
    markup = escape(sentence).replace(NAME, f"<bdi>{NAME}</bdi>")
    return sentence, f"<b>{markup}</b>" if kind in MOMENTS else markup


@lru_cache(maxsize=64)  # Enough for the viewers of one move to share it.
def _in_words(line: Line, language: str) -> tuple[str, SafeString]:
    texts, markups = [], []
    for kind, name, *details in line:
        text, markup = _told(language, name is None, kind, *details)
        texts.append(text.replace(NAME, name or ""))
        markups.append(markup.replace(NAME, escape(name or "")))
    return " ".join(texts), SafeString(" ".join(markups))


def as_text(line: Line, language: str) -> str:
    return _in_words(line, language)[0]


def as_markup(line: Line, language: str) -> SafeString:
    return _in_words(line, language)[1]
