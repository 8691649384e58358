"""Puts a drawing in its place by rewriting its coordinates.

A browser keeps a layer of bookkeeping for every `transform` and `<use>`, and goes through them all whenever anything
on the table changes. So the sprite has no transforms, and as few elements as can be.
"""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple
from xml.etree import ElementTree

DRAWINGS = Path(__file__).with_name("drawings.svg")
PARTS = {part.get("id"): part for part in ElementTree.parse(DRAWINGS).getroot()}
WIDTH, HEIGHT = 100, 140

NUMBER = r"-?(?:\d*\.\d+|\d+)"
# What each number of a path's command is: a coordinate, a length, or a flag that stays as it is.
MEANINGS = {"h": "x", "v": "y", "a": "ll---xy"}
LENGTHS = ("width", "height", "r", "rx", "stroke-width", "stroke-dasharray")


def short(value: float) -> str:
    return re.sub(r"^(-?)0\.", r"\1.", f"{round(value, 2) + 0:g}")


class Place(NamedTuple):
    """Where a drawing's origin goes. A negative scale turns it upside down."""

    x: float
    y: float
    scale: float = 1

    def both_ways(self) -> tuple["Place", "Place"]:
        return self, Place(WIDTH - self.x, HEIGHT - self.y, -self.scale)

    def outline(self, part: str) -> str:
        return self._path(PARTS[part].attrib["d"])

    def _path(self, path: str) -> str:
        commands = re.findall(r"([a-zA-Z])([^a-zA-Z]*)", path)
        return "".join(command + " ".join(self._numbers(command, text)) for command, text in commands).replace(
            " -", "-"
        )

    def _numbers(self, command: str, text: str) -> Iterator[str]:
        meanings, origin = MEANINGS.get(command.lower(), "xy"), self if command.isupper() else Place(0, 0)
        for index, value in enumerate(map(float, re.findall(NUMBER, text))):
            scaled = value * self.scale
            moved = {"x": origin.x + scaled, "y": origin.y + scaled, "l": abs(scaled), "-": value}
            yield short(moved[meanings[index % len(meanings)]])

    def attributes(self, element: ElementTree.Element) -> dict[str, str]:
        tag, given = _tag(element), element.attrib
        values = {name: value for name, value in given.items() if name != "id"}
        for name in [name for name in LENGTHS if name in given]:
            values[name] = " ".join(short(abs(float(each) * self.scale)) for each in given[name].split())
        if tag == "path":
            values["d"] = self._path(given["d"])
        elif tag != "g":
            prefix = "c" * (tag == "circle")
            for axis, origin, extent in (("x", self.x, "width"), ("y", self.y, "height")):
                corner = float(given.get(prefix + axis, 0)) + float(given.get(extent, 0)) * (self.scale < 0)
                values[prefix + axis] = short(origin + corner * self.scale)
        return values


def markup(part: str, *places: Place) -> str:
    """The part in each of these places, which must be of one size and not overlap. They share their paths."""
    return _element(PARTS[part], places)


def _tag(element: ElementTree.Element) -> str:
    return element.tag.rpartition("}")[2]


def _element(element: ElementTree.Element, places: tuple[Place, ...]) -> str:
    tag = _tag(element)
    if tag == "use":
        return markup(element.attrib["href"].removeprefix("#"), *places)
    copies = [place.attributes(element) for place in places]
    if tag == "path":
        copies = [copies[0] | {"d": "".join(copy["d"] for copy in copies)}]
    starts = [" ".join([tag, *(f'{name}="{value}"' for name, value in copy.items())]) for copy in copies]
    if tag == "g":
        return f"<{starts[0]}>{''.join(_element(child, places) for child in element)}</g>"
    return "".join(f"<{start}/>" for start in starts)
