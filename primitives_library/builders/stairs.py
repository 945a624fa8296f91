"""Stairs and ladders. A stair fills its cell, so as to leave no hole, and is entered from its -x side."""

from itertools import pairwise

import numpy as np

from ...engine.looks.variants import Variant
from .mesh import MeshBuilder
from .railings import RAIL_HEIGHT, balustrade, newel, rail_material
from .spec import Spec
from .stair_ramps import Turn, straight_ramp, turning_ramp
from .steps import fan, flight, risers, sloping, tread

_INTO_WALL = 0.045  # treads end so near the grid line, inside the thinnest wall
_EASY_GOING = 0.25
_STAIR_RAIL = 0.92  # above the nosings


def _clear_of_wall(spec: Spec, half: float) -> float:
    return half - spec.face - 0.07


def _rail(mesh: MeshBuilder, points: list[tuple[float, float, float]], kind: str = "") -> None:
    """Along points on the nosings. Its foot is sunk by a riser, so that every bar stands in a tread."""
    riser = risers(mesh.spec)[1]
    for start, end in pairwise(np.array(points) - (0, 0, riser)):
        balustrade(mesh, start, end, kind, _STAIR_RAIL + riser)


def straight(mesh: MeshBuilder, spec: Spec) -> None:
    (run, length, height), (count, riser) = spec.half, risers(spec)
    side, low, high = length - _INTO_WALL, spec.floor, spec.floor + 2 * height
    flight(mesh, (-run, run), (-side, side), low, count)
    straight_ramp(mesh, (low, high))
    for y in (-_clear_of_wall(spec, length), _clear_of_wall(spec, length)):
        _rail(mesh, [(-run, y, low + riser), (run, y, high + riser)])
        for x, level in ((0.06 - run, low + riser), (run - 0.06, high)):
            newel(mesh, x, y, level - 0.05, level + riser * (x > 0) - 0.04)


def switchback(mesh: MeshBuilder, spec: Spec) -> None:
    """Up along -y, round a landing, and back along +y. Where that would be steep, winders replace the landing."""
    (run, length, height), (count, riser) = spec.half, risers(spec)
    side, back, low = length - _INTO_WALL, run - _INTO_WALL, spec.floor
    outer, end = _clear_of_wall(spec, length), _clear_of_wall(spec, run)
    # The last riser is the edge of the floor above.
    for winders in (1, 4, 6):
        first = (count - winders) // 2
        turn = end - float(np.clip(min(outer, end + run - first * (_EASY_GOING + 0.03)), 0.85, 2.0))
        if (turn + run) / first >= _EASY_GOING - 0.03 * (winders > 1):
            break
    second = count - 1 - winders - first
    arrives, leaves, high = low + (first + 1) * riser, low + (first + winders + 1) * riser, low + 2 * height

    flight(mesh, (-run, turn), (-side, 0), low, first)
    for number, plan in enumerate(fan(turn, (turn, back), side, np.linspace(-90, 90, winders + 1))):
        tread(mesh, plan, arrives + number * riser)
    flight(mesh, (turn, -run), (0, side), leaves - riser, second)

    _rail(mesh, [(-run, -0.05, low + riser), (turn, -0.05, arrives)])
    _rail(mesh, [(turn, 0.05, leaves), (-run, 0.05, high)])
    corners = np.interp([0.25, 0.75], [0, 1], [arrives, leaves - riser * (winders == 1)])
    around = [
        *((-run, -outer, low + riser), (turn, -outer, arrives), (end, -outer, corners[0])),
        *((end, outer, corners[1]), (turn, outer, leaves), (-run, outer, high)),
    ]
    _rail(mesh, around, "handrail")
    for x, y, level in around:
        newel(mesh, max(x, 0.04 - run), y, level - riser - 0.06, level - 0.06)
    for x, y, foot, level in (
        (0.04 - run, -1, low, low + riser),
        (turn, -1, arrives - riser, arrives),
        (turn, 1, arrives, leaves),
        (0.04 - run, 1, high - riser, high),
    ):
        newel(mesh, x, 0.05 * y, foot - 0.05, level - 0.04)
    if Variant.TOP in spec.variant:
        mesh.box((-run, 0.09 - run), (-side, -0.002), (high - spec.size.slab, high), "tread")
        balustrade(mesh, (0.04 - run, -side, high - 0.01), (0.04 - run, 0.02, high - 0.01))
    turning_ramp(mesh, Turn(-run - (turn + run) / first, turn, -run, (low, arrives, leaves, high), way=1.3))


def spiral(mesh: MeshBuilder, spec: Spec) -> None:
    """Three quarters of a turn, toward -y first, up to a landing that fills the last quarter."""
    (run, length, height), (count, riser) = spec.half, risers(spec)
    low, high, x, side = spec.floor, spec.floor + 2 * height, (-run, run - _INTO_WALL), length - _INTO_WALL
    degrees = np.linspace(-135, 135, count)
    if spec.style.detailed:
        for number, plan in enumerate(fan(0, x, side, degrees)):
            tread(mesh, plan, low + (number + 1) * riser)
    else:
        levels = pairwise(np.linspace(low + riser, high, 7))
        for plan, (start, end) in zip(fan(0, x, side, np.linspace(-135, 135, 7)), levels, strict=True):
            sloping(mesh, plan, np.array([start, start, end]))
    # Cut to a round well, a landing of one piece would end in a chord, short of the floor.
    for plan in fan(0, x, side, np.linspace(135, 225, 5 if spec.bend.trimmed else 2)):
        tread(mesh, plan, high)

    radii = np.array([_clear_of_wall(spec, run), _clear_of_wall(spec, length)])
    helix = radii * np.column_stack([np.cos(np.radians(degrees)), np.sin(np.radians(degrees))])
    points = [(x, y, low + (number + 1) * riser) for number, (x, y) in enumerate(helix.tolist())]
    _rail(mesh, points if spec.style.detailed else [*points[:-1:3], points[-1]])
    newel(mesh, helix[0, 0], helix[0, 1], low - 0.05, low + riser - 0.04)
    newel(mesh, helix[-1, 0], helix[-1, 1], high - riser - 0.05, high - 0.04)
    is_top = Variant.TOP in spec.variant
    top = high + RAIL_HEIGHT + 0.08 if is_top else height
    mesh.lathe(0, 0, [(0.09, -height), (0.09, top)], 10, rail_material(spec))
    if is_top:
        balustrade(mesh, (-0.04, 0, high - 0.01), (-run, 0.04 - side, high - 0.01))
    turning_ramp(mesh, Turn(0, 0, 0, (low, low + height / 3, high - height / 3, high), way=1.15))


def ladder(mesh: MeshBuilder, spec: Spec) -> None:
    """Just clear of the edge of the floor that it leads to, which lies toward +x."""
    x, low, high = -spec.face - 0.09, spec.floor, spec.floor + 2 * spec.half[2]
    for y in (-0.26, 0.26):
        mesh.box((x - 0.04, x + 0.04), (y - 0.025, y + 0.025), (low, high), "wood")
    for z in np.linspace(low, high - 0.06, round((high - low) / 0.28) + 1)[1:]:
        mesh.box((x - 0.02, x + 0.02), (-0.26, 0.26), (z - 0.018, z + 0.018), "wood")
