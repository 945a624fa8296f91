"""What a player walks on in place of treads. Engines' characters cannot step up, and stop at 45 degrees."""

import math
from typing import NamedTuple

import numpy as np

from ...engine.catalogue.stairs import LEAD, LEAST_CORE, PLAYER_RADIUS, STEEPEST, WAY
from ...engine.looks.variants import Variant
from .mesh import MeshBuilder, Span
from .steps import fan, raised

_GENTLE = math.tan(math.radians(37))
_HEADROOM, _THICKNESS, _GUARD_HEIGHT, _GUARD_THICKNESS = 2.1, 0.1, 1.0, 0.04
# Each ramp starts so far under the end of the one before, since a flush edge feels steeper than the faces beside it.
_TUCK = 0.006
# Where Recast's regions meet across more than 0.6 m it samples their height, and in a stairwell finds another storey's.
# So flights are kept to this clear width, and regions meet there.
_FLIGHT = 1.04
_STOUTEST = 0.35  # the most that is taken from each side of a flight
_LEAST_SCALE = 0.7
_CUT_CORNER = 0.3  # how much more room a turn needs where a tower's wall cuts across its cell
_WEDGE_CLIMB, _TREAD = 0.16, 0.25
_CLIMB_PER_RADIUS = 5.5  # a half turn that climbs more is a cliff to a navigation mesh, that near its pivot


def _ramp(mesh: MeshBuilder, top: np.ndarray) -> None:
    mesh.collide(np.vstack([top, top - (0, 0, _THICKNESS)]))


def _incline(x: Span, y: Span, z: Span) -> np.ndarray:
    return np.array([(along, side, level) for along, level in zip(x, z, strict=True) for side in y])


def _guard(mesh: MeshBuilder, foot: np.ndarray) -> None:
    mesh.collide(np.vstack([foot - (0, 0, _THICKNESS), foot + np.array([0, 0, _GUARD_HEIGHT])]))


def straight_ramp(mesh: MeshBuilder, z: Span) -> None:
    """It starts out on the floor before its cell, if that makes it walkable."""
    (run, length, _), size, rise = mesh.spec.half, mesh.spec.size, z[1] - z[0]
    # The longer it is, the higher it passes under the edge of the floor above.
    spare = size.rise - size.slab - _HEADROOM
    longest = min(LEAD, 2 * run * spare / max(rise - spare, 1e-6))
    lead = max(min(rise / _GENTLE - 2 * run, longest), 0)
    _ramp(mesh, _incline((-run - lead, run), (-length, length), z))


class Well(NamedTuple):
    """Half the plan of a stair's cell, half a wall, and a floor's thickness."""

    run: float
    length: float
    face: float
    slab: float


class Turn(NamedTuple):
    """Up from `foot` along -y, half a turn about `pivot`, and back along +y to `head`. Those are values of x."""

    foot: float
    pivot: float
    head: float
    levels: tuple[float, float, float, float]  # at the ends of the two flights
    way: float  # the clear width to leave round the pivot, if there is room


def _walkable(well: Well, treads: Turn, core: float) -> Turn:
    """The turn nearest to the treads' that a player can climb, round a solid of this radius."""
    (run, length, face, slab), (low, arrives, leaves, high) = well, treads.levels
    rise, around = high - low, math.pi * (core + PLAYER_RADIUS)
    lead = float(np.clip((rise - slab - _HEADROOM) / STEEPEST, 0, LEAD))
    easy = min(_GENTLE * around, _CLIMB_PER_RADIUS * max(length - face - WAY, LEAST_CORE))
    turning = min(leaves - arrives, easy)
    # The way round the pivot is narrowed only as far as the flights would otherwise be too steep.
    back, needed = run - face - core, ((rise - turning) / STEEPEST - lead) / 2 - run
    pivot = min(max(min(treads.pivot, back - treads.way), needed), back - WAY)
    flight = pivot + run
    both = 2 * flight + lead
    turning = max(turning, min(rise - _GENTLE * (2 * flight + _TREAD), easy))
    slope = max(_GENTLE, min((rise - turning) / both, STEEPEST), rise / (both + around))
    turning = max(turning, rise - slope * both)
    second = high - leaves + (leaves - arrives - turning) / 2
    second = min(max(second, rise - turning - slope * (flight + lead)), slope * flight)
    first = rise - turning - second
    foot, head = min(treads.foot, pivot - first / slope), min(treads.head, pivot - second / slope)
    return Turn(foot, pivot, head, (low, low + first, high - second, high), back - pivot)


def _half_turn(mesh: MeshBuilder, well: Well, pivot: float, core: float, z: Span) -> None:
    run, length, *_ = well
    count = max(math.ceil((z[1] - z[0]) / _WEDGE_CLIMB), 2)
    for plan in fan(pivot, (pivot, run), length, np.linspace(-90, 90, count + 1)):
        spokes = plan[1:] - plan[0]
        rim = raised(plan[1:], np.interp(np.arctan2(*spokes.T[::-1]), (-math.pi / 2, math.pi / 2), z))
        rim[0, 2] -= _TUCK
        inner = plan[0] + (spokes / np.linalg.norm(spokes, axis=1)[:, None])[[0, -1]] * (core + PLAYER_RADIUS)
        _ramp(mesh, np.vstack([raised(inner, rim[[0, -1], 2]), rim]))
        # Nearer in than a player's middle comes, it is a level step: a navigation mesh shuns a steep face like a wall.
        _ramp(mesh, raised(np.vstack([plan[0], inner]), rim[0, 2] - 0.03))
    rims = [
        raised(
            fan(pivot, (pivot, run - inset), length - inset, np.array([-90, 90]))[0][1:],
            np.interp([0, 1, 3, 4], (0, 4), z),
        )
        for inset in (0, _GUARD_THICKNESS)
    ]
    for side in range(3):
        _guard(mesh, np.vstack([rim[side : side + 2] for rim in rims]))


def _round_trip(mesh: MeshBuilder, well: Well, treads: Turn) -> None:
    """Its guards stand where a navigation mesh needs them, which is not quite where the rails are drawn."""
    run, length, face, _ = well
    core = float(np.clip((min(run, length) - face - _FLIGHT) * 0.6, LEAST_CORE, _STOUTEST))
    outer = core + _FLIGHT if 0 < length - face - core - _FLIGHT < _STOUTEST else length - _GUARD_THICKNESS
    foot, pivot, head, (low, arrives, leaves, high), _ = _walkable(well, treads, core)
    is_top = Variant.TOP in mesh.spec.variant

    _ramp(mesh, _incline((foot, pivot), (-length, 0), (low, arrives)))
    _half_turn(mesh, well, pivot, core, (arrives, leaves))
    _ramp(mesh, _incline((pivot, head), (0, length), (leaves - _TUCK, high + _TUCK)))
    for edge, side, level in [(foot, -length, low), (head, length, high), *[(foot, -length, high)] * is_top]:
        if edge > 0.01 - run:
            _ramp(mesh, _incline((-run, edge), (0, side), (level, level)))

    # A navigation mesh would lead onto the side of a ramp where that is low, and a player could not follow.
    start = foot + 0.05 * (pivot - foot) / (arrives - low)
    for y in np.array([(0, core), (outer, length)]):
        _guard(mesh, _incline((start, pivot), tuple(-y), (low, arrives)))
        _guard(mesh, _incline((pivot, head), tuple(y), (leaves, high)))
    # Half of the core starts higher, since a jetty shifts it over the flight of the stair beneath.
    for side, base in ((-1, low), (1, (arrives + leaves) / 2 - _THICKNESS)):
        half = (pivot, 0) + core * np.exp(side * 1j * np.linspace(0, np.pi, 5)).view(float).reshape(-1, 2)
        mesh.collide(np.vstack([raised(half, level) for level in (base, high)]))
    if is_top:
        edge = max(foot, -run)
        _guard(mesh, _incline((edge, edge + _GUARD_THICKNESS), (-length, 0), (high, high)))
        if head > edge + 0.01:
            _guard(mesh, _incline((edge, head), (-_GUARD_THICKNESS, 0), (high, high)))


def turning_ramp(mesh: MeshBuilder, treads: Turn) -> None:
    """In place of the collision that it had. It is laid out at the size that a taper leaves it."""
    spec, (heights, _, *scales) = mesh.spec, np.transpose(mesh.spec.bend.levels or [(0, 0, 1, 1)])
    tapered = [np.interp(spec.half[2], heights, each) for each in scales]
    x, y = (np.abs(mesh.finished_points(np.ones(3)))[:2] * tapered).clip(min=_LEAST_SCALE)
    well = Well(x * spec.half[0], y * spec.half[1], min(x, y) * spec.face, spec.size.slab)
    way = treads.way + _CUT_CORNER * bool(spec.bend.trimmed and spec.bend.corners)
    mesh.hulls.clear()
    _round_trip(mesh, well, Turn(x * treads.foot, x * treads.pivot, x * treads.head, treads.levels, way))
    mesh.hulls = [hull / (x, y, 1) for hull in mesh.hulls]
