"""How each thing is drawn in plan: outlines in metres, about its middle and along its own axes."""

from math import pi
from typing import NamedTuple

import numpy as np

from ..catalogue import CELL
from ..catalogue.piece_class import PieceClass

_ARC = np.linspace(0, pi / 2, 9)
_TREAD = 0.27
# Half the width of a window, as a share of its bay's, where that is not the usual.
_GLAZING = {"small": 0.24, "slit": 0.08, "embrasure": 0.2, "round": 0.3, "lancet": 0.28, "barred": 0.3}
_GLAZING |= dict.fromkeys(("ribbon", "curtain", "shop", "industrial", "bay"), 0.85)
_ROUND = ("stool", "drinking_table", "barrel", "plant", "cauldron", "font", "millstone")


class Mark(NamedTuple):
    style: str
    points: np.ndarray  # (n, 2)
    closed: bool = True


def box(style: str, x0: float, x1: float, y0: float, y1: float) -> Mark:
    return Mark(style, np.array([(x0, y0), (x1, y0), (x1, y1), (x0, y1)]))


def line(style: str, *points: tuple[float, float]) -> Mark:
    return Mark(style, np.array(points), False)


def disc(style: str, across: float, along: float) -> Mark:
    angles = np.linspace(0, 2 * pi, 20, endpoint=False)
    return Mark(style, np.column_stack([across * np.cos(angles), along * np.sin(angles)]))


def wall(thickness: float, half: float, opening: float = 0) -> list[Mark]:
    """It runs on to the far face of the wall that it meets. `opening` is half the width of a gap in its middle."""
    side, end = thickness / 2, half + thickness / 2
    return [
        box("wall", -side, side, *ends) for ends in ([(-end, -opening), (opening, end)] if opening else [(-end, end)])
    ]


def window(entry: PieceClass, thickness: float, half: float) -> list[Mark]:
    opening = half * next((share for word, share in _GLAZING.items() if word in entry.name), 0.42)
    pane = box("window", -thickness / 2, thickness / 2, -opening, opening), line("glass", (0, -opening), (0, opening))
    return [*wall(thickness, half, opening), *pane]


def leaves(opening: float, face: float, outward: bool, jambs: tuple[int, ...]) -> list[Mark]:
    """Wide open, with the arc that each sweeps. A jamb is -1 or 1, along y."""
    radius, side, marks = 2 * opening / len(jambs), 1 if outward else -1, []
    for jamb in jambs:
        arc = np.column_stack([side * (face + radius * np.sin(_ARC)), jamb * (opening - radius * np.cos(_ARC))])
        marks += [Mark("swing", arc, False), line("leaf", (side * face, jamb * opening), tuple(arc[-1]))]
    return marks


def _arrow(points: np.ndarray) -> list[Mark]:
    way = (points[-1] - points[-2]) / np.linalg.norm(points[-1] - points[-2]) * 0.2
    barb = way[::-1] * [0.5, -0.5]
    return [Mark("line", points, False), Mark("line", points[-1] + np.array([barb - way, (0, 0), -barb - way]), False)]


def stair(entry: PieceClass, run: float, half: float) -> list[Mark]:
    """With an arrow that points up it."""
    run, half = run - 0.08, half - 0.08
    if "spiral" in entry.name:
        radius, angles = min(run, half), np.linspace(-0.85 * pi, 0.85 * pi, 15)
        rim = np.column_stack([np.cos(angles), np.sin(angles)]) * radius
        treads = [line("line", (0, 0), tuple(end)) for end in rim]
        return [disc("stair", radius, radius), *treads, disc("wall", 0.1, 0.1), *_arrow(0.6 * rim)]
    returns = bool(entry.path) and entry.path[-1][0] < 0
    end = run / 2 - 0.2 if returns else run
    treads = [
        line("line", (x, -half), (x, half)) for x in np.linspace(-run, end, max(round((end + run) / _TREAD), 2) + 1)
    ]
    if not returns:
        path = np.array(entry.path or [(-CELL, 0, 0), (CELL, 0, 0)])[[0, -1], :2]
        return [box("stair", -run, run, -half, half), *treads, *_arrow(np.sign(path) * [run - 0.1, 0])]
    way = np.array([(0.1 - run, -half / 2), (0.7 * run, -half / 2), (0.7 * run, half / 2), (0.1 - run, half / 2)])
    return [box("stair", -run, run, -half, half), *treads, box("rail", -run, end, -0.04, 0.04), *_arrow(way)]


def furniture(entry: PieceClass, depth: float, width: float, is_flat: bool) -> list[Mark]:
    """It faces +x, and its back is at -x."""
    x, y, family = depth / 2, width / 2, entry.builder.split(".")[-2]
    if is_flat:
        return [box("rug", -x, x, -y, y)]
    if entry.name.endswith(_ROUND):
        return [disc("furniture", x, y)]
    marks = [box("furniture", -x, x, -y, y)]
    if family == "beds" and x > y > 0.4:
        pillows = [(-y + 0.1, -0.04), (0.04, y - 0.1)] if width > 1.2 else [(-y + 0.14, y - 0.14)]
        marks += [box("furniture", 0.12 - x, 0.45 - x, *ends) for ends in pillows] + [
            box("furniture", 0.6 - x, x, -y, y)
        ]
    elif family == "seats":
        marks.append(box("furniture", -x, -0.55 * x, -y, y))
    elif "bath" in entry.name or "basin" in entry.name or "toilet" in entry.name:
        marks.append(disc("furniture", 0.75 * x, 0.8 * y))
    return marks
