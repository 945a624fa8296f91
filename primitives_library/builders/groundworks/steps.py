"""From a door's level down to the land: a landing, and a flight that falls ahead or along the wall."""

from itertools import pairwise

import numpy as np

from ....engine.catalogue.groundworks import LANDING, RISER, STEPS_NAMED, Steps
from ..mesh import MeshBuilder, corners_of
from ..railings import balustrade, newel
from ..spec import Spec
from .plinths import masonry_of
from .posts import framing_of

_RAILED_FROM = 0.8  # metres of drop
_SLAB, _NOSING = 0.06, 0.03
_BACK = 0.4  # metres that a landing runs in under its wall, which may be round


def _sizes(spec: Spec) -> tuple[Steps, float, int, float]:
    """With the depth of its foot, the number of its risers, and half the width of its landing."""
    entry = STEPS_NAMED[spec.entry.name]
    depth, fall = spec.bend.drop or (1.2, 4 * RISER)
    return entry, depth, round(fall / RISER), entry.half_width(spec.size.width)


def _on_posts(mesh: MeshBuilder, x: tuple[float, float], y: tuple[float, float], z: float, depth: float) -> None:
    for along in x:
        for across in y:
            mesh.box((along - 0.06, along + 0.06), (across - 0.06, across + 0.06), (-depth, z), framing_of(mesh.spec))


def _flight(mesh: MeshBuilder, start: float, y: tuple[float, float]) -> None:
    """It falls toward +x."""
    spec, (entry, depth, count, _) = mesh.spec, _sizes(mesh.spec)
    end, fall = start + count * entry.tread, count * RISER
    for number in range(1, count + 1):
        x, z = (start + (number - 1) * entry.tread, start + number * entry.tread), -number * RISER
        if not entry.timber:
            mesh.box(x, y, (-depth, z - _SLAB), masonry_of(spec))
        wide = (y[0] - _NOSING, y[1] + _NOSING)
        mesh.box((x[0], x[1] + _NOSING), wide, (z - _SLAB, z), "wood" if entry.timber else "paving")
        if entry.timber and number % 8 == 0 and spec.style.detailed:
            _on_posts(mesh, (x[0],), (y[0] + 0.07, y[1] - 0.07), z - _SLAB, depth)  # type: ignore[arg-type]
    for side in (y[0] + 0.05, y[1] - 0.05) if entry.timber else ():
        mesh.bar((start, side, -0.3), (end + entry.tread, side, -0.3 - fall - RISER), 0.04, 0.16, framing_of(spec))
    # A player walks on a ramp over the nosings, which runs on into the land.
    ends = ((start, 0), (end + entry.tread, -fall - RISER))
    under = (-0.25, -0.25 - fall - RISER) if entry.timber else (-depth, -depth)
    mesh.collide(
        np.array([(x, side, z) for (x, top), low in zip(ends, under, strict=True) for side in y for z in (top, low)])
    )


def _rail(mesh: MeshBuilder, *points: tuple[float, float, float]) -> None:
    for start, end in pairwise(points):
        balustrade(mesh, start, end)
    for x, y, z in points:
        newel(mesh, x, y, z - 0.2, z)


def steps(mesh: MeshBuilder, spec: Spec) -> None:
    entry, depth, count, half = _sizes(spec)
    front, run, fall = spec.face + entry.reach + LANDING, count * entry.tread, count * RISER
    plan = (-_BACK, front), (-half, half)
    mesh.box(
        (0.02, front + _NOSING),
        (-half - _NOSING, half + _NOSING),
        (-_SLAB, 0.003),
        "wood" if entry.timber else "paving",
    )
    if entry.timber:
        mesh.box(*plan, (-0.26, -_SLAB), framing_of(spec))
        _on_posts(mesh, (front - 0.07,), (0.07 - half, half - 0.07), -0.26, depth)  # type: ignore[arg-type]
    else:
        mesh.box(*plan, (-depth, -_SLAB), masonry_of(spec))
    mesh.collide(corners_of(*plan, (-0.26 if entry.timber else -depth, 0)))
    wall, edge, end, way = spec.face + 0.06, front - 0.06, half - 0.06, entry.way
    if fall >= _RAILED_FROM and way:
        _rail(
            mesh, (wall, -way * end, 0), (edge, -way * end, 0), (edge, way * half, 0), (edge, way * (half + run), -fall)
        )
    if fall >= _RAILED_FROM and entry.reach:
        inner = front - LANDING + 0.06
        _rail(mesh, (wall, way * end, 0), (inner, way * end, 0), (inner, way * (half + run), -fall))
    for side in (-end, end) if fall >= _RAILED_FROM and not way else ():
        _rail(mesh, (wall, side, 0), (front, side, 0), (front + run, side, -fall))
    if count:
        mesh.turn = way % 4
        _flight(mesh, *((half, tuple(sorted((way * (LANDING - front), -way * front)))) if way else (front, plan[1])))  # type: ignore[arg-type]


def ramp(mesh: MeshBuilder, spec: Spec) -> None:
    """For a cart or a car."""
    entry, depth, count, half = _sizes(spec)
    front = spec.face + LANDING
    top = [(0.02, 0.003), (front, 0.003), (front + (count + 1) * entry.tread, -(count + 1) * RISER)]
    slab = np.array([*top, *((x, z - 0.12) for x, z in top[::-1])])
    bank = np.array([*slab[3:], (top[0][0], -depth - 0.2), (top[2][0], -depth - 0.2)])
    for outline, material in ((slab, "paving"), (bank, masonry_of(spec))):
        rings = [np.insert(outline, 1, side, axis=1) for side in (-half, half)]
        mesh.loft(rings, material)
    mesh.collide(np.array([(x, side, z) for x, z in (*top, *bank[3:]) for side in (-half, half)]))
