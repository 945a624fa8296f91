"""Steps, in straight flights and in fans, with the ramps that a player walks on."""

import math
from itertools import pairwise

import numpy as np

from .mesh import MeshBuilder
from .spec import Spec

_HIGHEST_RISER = 0.182  # 19 cm, when a mesh is stretched to its real storey
_BOARD, _NOSING, _WAIST = 0.035, 0.025, 0.1
_STEEPEST = math.tan(math.radians(39))  # game engines stop walking at 45 degrees, and an edge feels a few steeper
_LONGEST_LEAD, _HEADROOM = 0.6, 2.1
_PLAYER_RADIUS = 0.3
# Metres, to a player: the radius of a spiral's newel, the width that it leaves if it can, and the height of a railing.
_CORE, _LEAST_WAY, _GUARD = (0.09, 0.2), 1.25, 1.0


def risers(spec: Spec) -> tuple[int, float]:
    """How many, and how high."""
    count = math.ceil(2 * spec.half[2] / _HIGHEST_RISER)
    return count, 2 * spec.half[2] / count


def _raised(plan: np.ndarray, z: np.ndarray | float) -> np.ndarray:
    return np.column_stack([plan, np.broadcast_to(z, len(plan))])


def _backward(plan: np.ndarray) -> np.ndarray:
    """Level, and out of the riser, which is the plan's first edge."""
    normal = (plan[1] - plan[0])[::-1] * [1, -1]
    return normal / np.linalg.norm(normal) * np.sign(normal @ (plan[0] - plan.mean(axis=0)))


def _step(mesh: MeshBuilder, plan: np.ndarray, z: float, underside: np.ndarray | float) -> None:
    mesh.prism(
        plan, (underside, z - _BOARD * mesh.spec.style.detailed), "ceiling" if mesh.spec.style.detailed else "tread"
    )
    if mesh.spec.style.detailed:
        mesh.prism(np.vstack([plan[:2] + _NOSING * _backward(plan), plan[1:], plan[:1]]), (z - _BOARD, z), "tread")


def _ramp(mesh: MeshBuilder, top: np.ndarray) -> None:
    mesh.collide(np.vstack([top, top - (0, 0, _WAIST)]))


def flight(mesh: MeshBuilder, x: tuple[float, float], y: tuple[float, float], z: float, count: int) -> None:
    """`count` treads from x[0] to x[1]. The first is a riser above z."""
    riser = risers(mesh.spec)[1]
    for number, (front, back) in enumerate(pairwise(np.linspace(*x, count + 1))):
        level = z + (number + 1) * riser
        plan = np.array([(front, y[0]), (front, y[1]), (back, y[1]), (back, y[0])])
        _step(mesh, plan, level, level - _WAIST - riser * np.array([1, 1, 0, 0]))


def flight_ramp(
    mesh: MeshBuilder, x: tuple[float, float], y: tuple[float, float], z: tuple[float, float], lead: float | None = None
) -> None:
    """With a `lead`, it starts at least so far out on the floor before it, and further if that makes it walkable."""
    start, way = x[0], np.sign(x[1] - x[0])
    if lead is not None:
        run, rise, size = abs(x[1] - x[0]), z[1] - z[0], mesh.spec.size
        # The longer it is, the higher it passes under the edge of the floor above.
        spare = size.rise - size.slab - _HEADROOM
        longest = min(_LONGEST_LEAD, run * spare / max(rise - spare, 1e-6))
        start -= way * max(lead, min(rise / _STEEPEST - run, longest))
    _ramp(mesh, np.array([(along, side, level) for along, level in ((start, z[0]), (x[1], z[1])) for side in y]))


def fan(pivot: float, x: tuple[float, float], side: float, degrees: np.ndarray) -> list[np.ndarray]:
    """Wedges about (pivot, 0), out to a rectangle whose corners count as 45 degrees, from each angle to the next."""

    def rim(angle: float) -> tuple[float, float]:
        way = np.array([math.cos(math.radians(angle)), math.sin(math.radians(angle))])
        along, across = way / np.abs(way).max()
        return pivot + abs(along) * (x[int(along > 0)] - pivot), across * side

    return [
        np.array(
            [
                (pivot, 0),
                rim(start),
                *(rim(at) for at in range(-135, 226, 90) if start + 0.1 < at < end - 0.1),
                rim(end),
            ]
        )
        for start, end in pairwise(degrees)
    ]


def landing(mesh: MeshBuilder, plan: np.ndarray, z: float) -> None:
    tread(mesh, plan, z)
    _ramp(mesh, _raised(plan, z))


def tread(mesh: MeshBuilder, plan: np.ndarray, z: float) -> None:
    _step(mesh, plan, z, z - _WAIST - risers(mesh.spec)[1])


def winder(mesh: MeshBuilder, plan: np.ndarray, z: float) -> None:
    tread(mesh, plan, z)
    winder_ramp(mesh, plan, z)


def spiral_ramp(mesh: MeshBuilder, x: tuple[float, float], side: float, z: tuple[float, float]) -> None:
    """Its rim follows the treads for three quarters of a turn. Its inside takes a whole one, to be less steep."""
    degrees = np.linspace(-180, 180, 17)
    wedges = fan(0, x, side, degrees)
    rim = np.array([*(plan[1] for plan in wedges), wedges[-1][-1]])
    reach = np.linalg.norm(rim, axis=1)
    inside, outside = (np.interp(degrees, (-end, end), z) for end in (180, 135))
    gentle = min(0.95 * (z[1] - z[0]) / (2 * math.pi * _STEEPEST), side / 2)

    def ring(radius: np.ndarray | float, share: float = 0) -> np.ndarray:
        return _raised(rim * (radius / reach)[:, None], inside + share**2 * (outside - inside))

    # A band is as steep as its inner edge, so the inner ones are narrow.
    rings = [
        ring(float(np.clip(side - _LEAST_WAY, *_CORE))),
        *(ring(gentle + share * (reach - gentle), share) for share in (0, 0.08, 0.2, 0.45, 1)),
    ]
    for first in range(len(wedges)):
        inmost, *bands = (np.vstack([each[first : first + 2] for each in pair]) for pair in pairwise(rings))
        # Level, and below a player's foot: a navigation mesh keeps clear of a steep face as it does of a wall.
        for top in (_raised(inmost[:, :2], inside[first] - 0.04), *bands):
            _ramp(mesh, top)
    _ramp(mesh, _raised(fan(0, x, side, np.array([180, 225]))[0], z[1]))
    mesh.collide(np.vstack([_raised(rings[0][:-1, :2], level) for level in (z[0], z[1] + _GUARD)]))
    # Along the first steps, whose side is low enough to look like a way up.
    low_side = np.vstack([rings[-1][[2, 6]] + (0, 0, height) for height in (0, _GUARD)])
    mesh.collide(np.vstack([low_side * (outward, outward, 1) for outward in (1.08, 1.1)]))


def winders_core(mesh: MeshBuilder, x: float, degrees: float, z: tuple[float, float]) -> None:
    """A solid about the pivot of winders of this angle, which keeps a player's middle where their ramps are gentle."""
    gentle = risers(mesh.spec)[1] / _STEEPEST / math.sin(math.radians(degrees))
    around = np.linspace(0, 2 * np.pi, 12, endpoint=False)
    ring = (x, 0) + max(gentle - _PLAYER_RADIUS, 0.07) * np.column_stack([np.cos(around), np.sin(around)])
    mesh.collide(np.vstack([_raised(ring, level) for level in z]))


def winder_ramp(mesh: MeshBuilder, plan: np.ndarray, z: float) -> None:
    """It climbs one riser from z, across a wedge."""
    riser = risers(mesh.spec)[1]
    pivot, spokes = plan[0], plan[1:] - plan[0]
    turns = np.abs(np.angle((spokes @ [1, 1j]) / (spokes[0] @ [1, 1j])))
    # No ramp is walkable at the pivot. It has its full climb from where it can be, and a lip nearer in.
    share = min(riser / _STEEPEST / math.sin(min(turns[-1], math.pi / 2)) / np.linalg.norm(spokes[-1]), 0.8)
    climbs = np.concatenate([[0], turns / turns[-1], [1]])
    _ramp(mesh, _raised(np.vstack([plan, pivot + share * spokes[-1]]), z + riser * climbs))
