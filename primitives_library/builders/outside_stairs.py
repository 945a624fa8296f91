"""Stairs from the land to a door or terrace one storey up. The wall that they land on is at -x."""

import numpy as np

from .mesh import MeshBuilder, Span, corners_of
from .railings import balustrade, newel, rail_material
from .spec import Spec, footing

_RISER, _TREAD, _LANDING, _WIDTH = 0.18, 0.27, 1.5, 1.2
_MASONRY = ("plaster", "stone", "brick", "adobe", "concrete", "marble")


def _flight(mesh: MeshBuilder, x: Span, landing: Span, room: float, solid: bool, railed: tuple[float, ...]) -> None:
    """It rises along y to the first end of `landing`, within `room` of it, with a guard at each `railed` x."""
    spec, (head, end) = mesh.spec, landing
    land, top, way = -spec.half[2] - footing(spec.size.slab), spec.half[2] + spec.size.slab / 2, np.sign(end - head)
    count = int(np.ceil((top - land) / _RISER))
    tread = min(_TREAD, room / count)
    ys, zs = head - way * tread * np.arange(count - 1, -1, -1), np.linspace(land, top, count + 1)
    foot = ys[0] - way * tread
    nosings = [(y, z) for y, low, high in zip(ys, zs[:-1], zs[1:], strict=True) for z in (low, high)]
    steps = nosings if spec.style.detailed else [(foot, land), (head, top)]
    under = [(end, land)] if solid else [(end, top - 0.2), (head, top - 0.2 - _RISER), (ys[1], land)]
    mesh.plate([*steps, (end, top), *under], x, "wall" if solid else rail_material(spec))
    treads = zip(ys, [*ys[1:], end + 0.03 * way], zs[1:], strict=True) if spec.style.detailed else ()
    for near, far, z in treads:
        mesh.box(
            (x[0] - 0.03, x[1] + 0.03), (near - 0.03 * way, far), (z - 0.04, z + 0.004), "paving" if solid else "tread"
        )
    ramp = [(foot, land), (head, top), (head, land if solid else top - 0.3)]
    mesh.collide(np.array([(side, y, z) for side in x for y, z in ramp]), corners_of(x, landing, (ramp[2][1], top)))
    for side in railed:
        inward = np.sign(sum(x) / 2 - side)
        at = side + 0.05 * inward
        balustrade(mesh, (at, ys[0], land + _RISER / 2), (at, head, top - _RISER / 2))
        balustrade(mesh, (at, head, top), (at, end, top))
        for y, floor in ((ys[0], land + _RISER / 2), (head, top), (end - 0.05 * way, top)):
            newel(mesh, at, y, floor - 0.2 if solid else land, floor)


def straight(mesh: MeshBuilder, spec: Spec) -> None:
    mesh.turn, wall = 1, spec.half[0] - spec.face
    x = (-0.6 * _WIDTH, 0.6 * _WIDTH)
    # Under a tall storey it runs on past its box, or it would be too steep to walk.
    room = max(2 * spec.half[0] - _LANDING, 1.15 * 2 * spec.half[2])
    _flight(mesh, x, (wall - _WIDTH, wall + 0.1), room, False, x)


def sideways(mesh: MeshBuilder, spec: Spec) -> None:
    """Of masonry against a wall of masonry; otherwise open."""
    (run, length, height), way = spec.half, np.sign(spec.entry.path[-1][1])
    door, x, solid = (
        2 * length / 3,
        (spec.face - run - 0.02, spec.face - run + _WIDTH),
        spec.style.material("wall").family in _MASONRY,
    )
    end, top = way * (door + _LANDING / 2), height + spec.size.slab / 2
    _flight(mesh, x, (way * (door - _LANDING / 2), end), length + door - _LANDING / 2, solid, x[1:])
    balustrade(mesh, (x[0], end - 0.05 * way, top), (x[1] - 0.08, end - 0.05 * way, top))
