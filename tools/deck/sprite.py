"""Make static/img/deck.svg from drawings.svg: `python -m tools.deck.sprite`."""

from cmath import rect
from collections.abc import Iterable
from math import tau
from pathlib import Path

from tools.deck.placing import Place, markup, short

SPRITE = Path(__file__).parents[2] / "static" / "img" / "deck.svg"

RANKS = "A23456789TJQK"
FIGURES = {"J": "jack", "Q": "queen", "K": "king"}
HAIR = {"C": "#9a6232", "D": "#d9823b", "H": "#f0d283", "S": "#c9ccd2"}
GOLD, INK, WINE, CREAM = "#e6b23c", "#23201c", "#8c1c2b", "#f6e7c8"
SUIT = 'fill="currentColor"'

# Where the pips of the upper half and the middle row stand. The lower half is the upper, turned round.
LEFT, CENTRE, RIGHT, TOP, MIDDLE = 38, 50, 62, 26, 70
CORNERS = [(LEFT, TOP), (RIGHT, TOP)]
SIDES = [(LEFT, MIDDLE), (RIGHT, MIDDLE)]
TWO_ROWS = [*CORNERS, (LEFT, 55), (RIGHT, 55)]
PIPS: dict[str, tuple[list[tuple[int, int]], list[tuple[int, int]]]] = {
    "2": ([(CENTRE, 36)], []),
    "3": ([(CENTRE, TOP)], [(CENTRE, MIDDLE)]),
    "4": (CORNERS, []),
    "5": (CORNERS, [(CENTRE, MIDDLE)]),
    "6": (CORNERS, SIDES),
    "7": (CORNERS, [*SIDES, (CENTRE, 48)]),
    "8": ([*CORNERS, (CENTRE, 48)], SIDES),
    "9": (TWO_ROWS, [(CENTRE, MIDDLE)]),
    "T": ([*TWO_ROWS, (CENTRE, 40)], []),
}


def shapes(part: str, places: Iterable[Place], paint: str = "") -> str:
    """One path, which holds this part in each of these places."""
    return f'<path d="{"".join(place.outline(part) for place in places)}" {paint}/>'


def pen(width: float) -> str:
    ends = 'stroke-linecap="round" stroke-linejoin="round"'
    return f'fill="none" stroke="currentColor" stroke-width="{short(width)}" {ends}'


def wild_stars(*places: Place) -> str:
    line = f'stroke="#6d4700" stroke-width="{short(1.4 * places[0].scale)}" stroke-linejoin="round"'
    return shapes("star", places, f'fill="{GOLD}" {line}')


def paper(colour: str = "--card-paper,#fffefa") -> str:
    return markup("paper", Place(0, 0)).replace("/>", f' fill="var({colour})"/>')


def figures(name: str) -> str:
    """A court figure for each face. The four suits share them."""
    line = f'stroke="{INK}" stroke-width=".8" stroke-linejoin="round"'
    halves = markup(name, *Place(56, 0).both_ways())
    return (
        f'<g id="{name}"><g {line}>{halves}</g>{markup("belt", Place(0, 0))}</g>'
        f'<g id="large-{name}" {line}>{markup(name, Place(55, 66))}</g>'
    )


def usual_face(rank: str, suit: str) -> list[str]:
    drawn, pips = [shapes(f"r{rank}", Place(7.5, 8).both_ways(), pen(4.6))], [*Place(15.5, 46, 0.92).both_ways()]
    if rank in FIGURES:
        drawn.insert(0, f'<use href="#{FIGURES[rank]}" fill="{HAIR[suit]}"/>')
    elif rank == "A":
        pips.append(Place(CENTRE, MIDDLE, 2.4))
    else:
        upper, middle = PIPS[rank]
        size = {"2": 1.45, "3": 1.3, "9": 0.78, "T": 0.78}.get(rank, 0.92)
        pips += [place for x, y in upper for place in Place(x, y, size).both_ways()]
        pips += [Place(x, y, size) for x, y in middle]
    stars = [wild_stars(*Place(15.5, 68, 0.9).both_ways())] * (rank == "2")
    return [*drawn, shapes(suit, pips, SUIT), *stars]


def large_face(rank: str, suit: str) -> list[str]:
    index, corner = shapes(f"r{rank}", [Place(10, 10, 1.45)], pen(7)), Place(22, 67, 1.45)
    if rank in FIGURES:
        figure = f'<use href="#large-{FIGURES[rank]}" fill="{HAIR[suit]}"/>'
        return [index, shapes(suit, [corner, Place(76, 26, 1.45)], SUIT), figure]
    stars = [wild_stars(Place(74, 27, 1.8))] * (rank == "2")
    return [index, shapes(suit, [corner, Place(64, 106, 2.5)], SUIT), *stars]


def symbol(name: str, content: str) -> str:
    """It is not clipped, since a clip is more bookkeeping."""
    return f'<symbol id="{name}" viewBox="0 0 100 140" overflow="visible">{content}</symbol>'


def card(name: str, usual: list[str], large: list[str]) -> str:
    """Both faces are there, and the page's CSS shows one. In a hidden group, Chromium would still lay the other out."""
    sheet = paper("--card-wild-paper,#ffefb8") if name == "JK" or name[0] == "2" else paper()
    faces = {"--card-usual-face,inline": usual, "--card-large-face,none": large}
    drawn = [part.replace("/>", f' display="var({shown})"/>') for shown, parts in faces.items() for part in parts]
    return symbol(name, sheet + "".join(drawn))


def jesters() -> str:
    places = {"jester": Place(61, 64, 1.25), "large-jester": Place(62, 76, 1.08)}
    return "".join(markup("jester", place).replace("<g ", f'<g id="{name}" ', 1) for name, place in places.items())


def joker() -> str:
    word = shapes("joker-word", [Place(11.5, 38, 1.15)], pen(2.65))
    usual = [shapes("star", [Place(16, 20, 1.25)], SUIT), word, '<use href="#jester"/>']
    return card("JK", usual, [shapes("star", [Place(23, 27, 1.95)], SUIT), '<use href="#large-jester"/>'])


def petal(angle: float) -> str:
    points = (point * rect(1, angle) for point in (-6 - 9j, -17j, 6 + 8j, 17j))
    return "M50 70q" + " ".join(f"{short(point.real)} {short(point.imag)}" for point in points)


def back() -> str:
    """A lattice of small diamonds around a medallion."""
    lattice = "".join(
        f"M{x} {y - 4}l3.4 4-3.4 4-3.4-4z"
        for row, y in enumerate(range(16, 125, 6))
        for x in range(15 + row % 2 * 5, 86, 10)
    )
    petals = f'<path d="{"".join(petal(tau * eighth / 8) for eighth in range(8))}"/>'
    return symbol(
        "back",
        f'{paper()}<rect x="5" y="5" width="90" height="130" rx="4" fill="{WINE}"/><path d="{lattice}" fill="#b94a52"/>'
        f'<g stroke="{GOLD}"><rect x="8.5" y="8.5" width="83" height="123" rx="2" fill="none"/>'
        f'<circle cx="50" cy="70" r="24" fill="{WINE}" stroke-width="2"/><circle cx="50" cy="70" r="20.5" fill="none"/>'
        f'</g><g fill="{CREAM}" stroke="{WINE}">{petals}<circle cx="50" cy="70" r="4" fill="{GOLD}"/></g>',
    )


def sprite() -> str:
    pips = [shapes(part, [Place(0, 0)], f'id="{part}"') for part in (*HAIR, "star")]  # For a card written as its index.
    parts = "".join([*pips, *map(figures, FIGURES.values()), jesters()])
    cards = [card(rank + suit, usual_face(rank, suit), large_face(rank, suit)) for suit in HAIR for rank in RANKS]
    lines = ['<svg xmlns="http://www.w3.org/2000/svg">', f"<defs>{parts}</defs>", *cards, joker(), back(), "</svg>\n"]
    return "\n".join(lines).replace(" />", "/>")


if __name__ == "__main__":
    SPRITE.write_text(sprite(), encoding="utf-8")
