"""Make static/img/deck.svg from drawings.svg: `python -m tools.deck.sprite`."""

import re
from pathlib import Path

DRAWINGS = Path(__file__).with_name("drawings.svg")
SPRITE = Path(__file__).parents[2] / "static" / "img" / "deck.svg"

RANKS = "A23456789TJQK"
FIGURES = {"J": "jack", "Q": "queen", "K": "king"}
HAIR = {"C": "#9a6232", "D": "#d9823b", "H": "#f0d283", "S": "#c9ccd2"}
GOLD, INK, WINE, CREAM = "#e6b23c", "#23201c", "#8c1c2b", "#f6e7c8"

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


def place(part: str, x: float, y: float, scale: float = 1, paint: str = "") -> str:
    return f'<use href="#{part}" transform="translate({x:g} {y:g}) scale({scale:g})" {paint}/>'


def both_ways(half: str) -> str:
    return f'{half}<g transform="rotate(180 50 70)">{half}</g>'


def pen(width: float) -> str:
    return f'fill="none" stroke="currentColor" stroke-width="{width}" stroke-linecap="round" stroke-linejoin="round"'


def wild_star(x: float, y: float, scale: float) -> str:
    return place("star", x, y, scale, f'fill="{GOLD}" stroke="#6d4700" stroke-width="1.4"')


def figure(rank: str, suit: str, x: float, y: float, scale: float = 1) -> str:
    paint = f'fill="{HAIR[suit]}" stroke="{INK}" stroke-width=".8" stroke-linejoin="round"'
    return place(FIGURES[rank], x, y, scale, paint)


def usual_face(rank: str, suit: str) -> str:
    index = place(f"r{rank}", 7.5, 8, paint=pen(4.6)) + place(suit, 15.5, 46, 0.92)
    if rank == "2":
        index += wild_star(15.5, 68, 0.9)
    if rank in FIGURES:
        return both_ways(figure(rank, suit, 56, 0) + index) + '<use href="#belt"/>'
    if rank == "A":
        return both_ways(index) + place(suit, CENTRE, MIDDLE, 2.4)
    upper, middle = PIPS[rank]
    size = {"2": 1.45, "3": 1.3, "9": 0.78, "T": 0.78}.get(rank, 0.92)
    half = index + "".join(place(suit, x, y, size) for x, y in upper)
    return both_ways(half) + "".join(place(suit, x, y, size) for x, y in middle)


def large_face(rank: str, suit: str) -> str:
    index = place(f"r{rank}", 10, 10, 1.45, pen(4.8)) + place(suit, 22, 67, 1.45)
    if rank in FIGURES:
        return index + figure(rank, suit, 55, 66) + place(suit, 76, 26, 1.45)
    return index + place(suit, 64, 106, 2.5) + (wild_star(74, 27, 1.8) if rank == "2" else "")


def card(name: str, usual: str, large: str) -> str:
    """Both faces are there, and the page's CSS shows one."""
    paper = "--card-wild-paper,#ffefb8" if name == "JK" or name[0] == "2" else "--card-paper,#fffefa"
    return (
        f'<symbol id="{name}" viewBox="0 0 100 140"><use href="#paper" fill="var({paper})"/>'
        f'<g fill="currentColor" display="var(--card-usual-face,inline)">{usual}</g>'
        f'<g fill="currentColor" display="var(--card-large-face,none)">{large}</g></symbol>'
    )


def joker() -> str:
    usual = place("star", 16, 20, 1.25) + place("joker-word", 11.5, 38, 1.15, pen(2.3)) + place("jester", 61, 64, 1.25)
    return card("JK", usual, place("star", 23, 27, 1.95) + place("jester", 62, 76, 1.08))


def back() -> str:
    """A lattice of small diamonds around a medallion."""
    lattice = "".join(
        f"M{x} {y - 4}l3.4 4-3.4 4-3.4-4z"
        for row, y in enumerate(range(16, 125, 6))
        for x in range(15 + row % 2 * 5, 86, 10)
    )
    petals = "".join(
        f'<path d="M50 70q-6-9 0-17 6 8 0 17" transform="rotate({angle} 50 70)"/>' for angle in range(0, 360, 45)
    )
    return (
        '<symbol id="back" viewBox="0 0 100 140"><use href="#paper" fill="var(--card-paper,#fffefa)"/>'
        f'<rect x="5" y="5" width="90" height="130" rx="4" fill="{WINE}"/><path d="{lattice}" fill="#b94a52"/>'
        f'<g stroke="{GOLD}"><rect x="8.5" y="8.5" width="83" height="123" rx="2" fill="none"/>'
        f'<circle cx="50" cy="70" r="24" fill="{WINE}" stroke-width="2"/><circle cx="50" cy="70" r="20.5" fill="none"/>'
        f'</g><g fill="{CREAM}" stroke="{WINE}">{petals}<circle cx="50" cy="70" r="4" fill="{GOLD}"/></g></symbol>'
    )


def sprite() -> str:
    drawings = re.sub(r"<!--.*?-->|</?svg[^>]*>", "", DRAWINGS.read_text(encoding="utf-8"), flags=re.DOTALL)
    parts = re.sub(r">\s+<", "><", drawings).strip()
    cards = [card(rank + suit, usual_face(rank, suit), large_face(rank, suit)) for suit in HAIR for rank in RANKS]
    lines = ['<svg xmlns="http://www.w3.org/2000/svg">', f"<defs>{parts}</defs>", *cards, joker(), back(), "</svg>\n"]
    return "\n".join(lines).replace(" scale(1)", "").replace(" />", "/>")


if __name__ == "__main__":
    SPRITE.write_text(sprite(), encoding="utf-8")
