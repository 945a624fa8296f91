"""Steps, in straight flights and in fans."""

import math
from itertools import pairwise

import numpy as np

from .mesh import MeshBuilder
from .spec import Spec
from .unseen import Unseen

_HIGHEST_RISER = 0.182  # 19 cm, when a mesh is stretched to its real storey
_BOARD, _NOSING, _WAIST = 0.035, 0.025, 0.1


def risers(spec: Spec) -> tuple[int, float]:
    """How many, and how high."""
    count = math.ceil(2 * spec.half[2] / _HIGHEST_RISER)
    return count, 2 * spec.half[2] / count


def raised(plan: np.ndarray, z: np.ndarray | float) -> np.ndarray:
    return np.column_stack([plan, np.broadcast_to(z, len(plan))])


def _backward(plan: np.ndarray) -> np.ndarray:
    """Level, and out of the riser, which is the plan's first edge."""
    normal = (plan[1] - plan[0])[::-1] * [1, -1]
    return normal / np.linalg.norm(normal) * np.sign(normal @ (plan[0] - plan.mean(axis=0)))


def _step(mesh: MeshBuilder, plan: np.ndarray, z: float, underside: np.ndarray | float) -> None:
    if not mesh.spec.style.detailed:
        mesh.prism(plan, (underside, z), "tread")
        return
    with mesh.hiding(Unseen.TOP):
        mesh.prism(plan, (underside, z - _BOARD), "ceiling")
    with mesh.hiding(Unseen.BOTTOM):
        mesh.prism(np.vstack([plan[:2] + _NOSING * _backward(plan), plan[1:], plan[:1]]), (z - _BOARD, z), "tread")


def _plan(front: float, back: float, y: tuple[float, float]) -> np.ndarray:
    return np.array([(front, y[0]), (front, y[1]), (back, y[1]), (back, y[0])])


def sloping(mesh: MeshBuilder, plan: np.ndarray, top: np.ndarray) -> None:
    """What stands for several treads in low detail."""
    mesh.loft([raised(plan, top - _WAIST - risers(mesh.spec)[1]), raised(plan, top)], "tread")


def flight(mesh: MeshBuilder, x: tuple[float, float], y: tuple[float, float], z: float, count: int) -> None:
    """`count` treads from x[0] to x[1]. The first is a riser above z."""
    riser = risers(mesh.spec)[1]
    if not mesh.spec.style.detailed:
        sloping(mesh, _plan(*x, y), z + riser * np.array([1, 1, count, count]))
        return
    for number, (front, back) in enumerate(pairwise(np.linspace(*x, count + 1))):
        level = z + (number + 1) * riser
        _step(mesh, _plan(front, back, y), level, level - _WAIST - riser * np.array([1, 1, 0, 0]))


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


def tread(mesh: MeshBuilder, plan: np.ndarray, z: float) -> None:
    _step(mesh, plan, z, z - _WAIST - risers(mesh.spec)[1])
