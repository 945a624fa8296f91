"""Fire escapes and galleries."""

import numpy as np

from ..mesh import Point
from .sketch import Sketch, sketched, spread


def rail(s: Sketch, start: Point, end: Point, material: str, step: float = 0.3) -> None:
    """Between two points at its foot."""
    foot, up = np.array([start, end], float), np.array([0, 0, 1.0])
    for height, radius in ((1.0, 0.04), (0.5, 0.025))[: 1 + s.fine]:
        s.rod(foot[0] + height * up, foot[1] + height * up, radius, material)
    length = float(np.hypot(*(foot[1] - foot[0])[:2]))
    for along in spread(0, length, step if s.fine else 1.5):
        point = foot[0] + (foot[1] - foot[0]) * along / length
        s.rod(point - 0.02 * up, point + up, 0.022, material)


@sketched
def fire_escape(s: Sketch) -> None:
    """A flight up the outer side from this floor, and the landing at the next, which leads back along the wall."""
    iron = "bright_fire_escape" if s.manner == "future" else "fire_escape"
    half, top = s.spec.half[1] - 0.05, 2 * s.spec.half[2]
    foot, head = 0.7 * half - 0.1, 0.1 - 0.7 * half
    s.block((-0.02, 0.68), half, (top - 0.08, top), iron, solid=True)
    for ends in ((-half, head), (foot - 0.1, half)):
        s.block((0.68, 1.4), ends, (top - 0.08, top), iron, solid=True)
    for x in (0.72, 1.36):
        s.bar((x, foot, 0.05), (x, head, top - 0.1), 0.025, 0.14, iron)
    for share in spread(0, 1, 0.22 / top) if s.fine else ():
        y, z = foot + share * (head - foot), share * top
        s.block((0.73, 1.35), (y - 0.09, y + 0.09), (z - 0.02, z + 0.02), iron)
    s.collide(
        np.array([(x, y, z - under) for x in (0.7, 1.4) for y, z in ((foot, 0), (head, top)) for under in (0, 0.1)])
    )
    rail(s, (1.33, foot, 0), (1.33, head, top - 0.1), iron, 0.6)
    rail(s, (1.41, -half, top), (1.41, half, top), iron, 0.24)
    for y in (0.02 - half, half - 0.02):
        rail(s, (-0.02, y, top), (1.41, y, top), iron, 0.24)
        s.rod((-0.02, y, top - 0.9), (1.3, y, top - 0.06), 0.035, iron)


def _deck_of(s: Sketch) -> tuple[str, str]:
    """The materials of a gallery's deck and rail."""
    return ("decking", "decking") if s.manner == "rustic" else ("trim", "gallery")


@sketched
def gallery(s: Sketch) -> None:
    half, (deck, bars) = s.spec.half[1], _deck_of(s)
    s.profile([(-s.spec.face, -0.4), (0.15, -0.4), (0.9, -0.08), (0.9, 0.1), (-s.spec.face, 0.1)], half, deck)
    s.block((0, 0.9), half, (-0.08, 0.1))
    rail(s, (0.82, -half, 0.1), (0.82, half, 0.1), bars)


@sketched
def gallery_corner(s: Sketch) -> None:
    """Where a square tower's gallery turns toward +y."""
    (deck, bars), face = _deck_of(s), s.spec.face
    squares = [
        [(-face, 0, z), (x, 0, z), (x, x + face, z), (-face, x + face, z)]
        for x, z in ((0.15, -0.4), (0.9, -0.08), (0.9, 0.1))
    ]
    s.loft(np.array(squares), deck)
    rail(s, (0.82, 0, 0.1), (0.82, 0.82 + face, 0.1), bars)
    rail(s, (0.82, 0.82 + face, 0.1), (-face, 0.82 + face, 0.1), bars)
