"""Finding the surface of some solids by casting rays at them."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from ...engine.catalogue import CLASS_INDEX
from ...engine.looks.variants import Variant
from ...engine.retopology.shapes import cross
from ..builders.mesh import Solid
from ..builders.spec import Spec

OUTWARD, UPWARD = 0, 2


class Hits(NamedTuple):
    depths: np.ndarray  # along the axis; -inf for a ray that misses
    normals: np.ndarray
    materials: np.ndarray


class Faces:
    """Of some solids, as arrays."""

    def __init__(self, solids: Sequence[Solid]) -> None:
        counts = [len(solid.faces) for solid in solids]
        self.sizes = np.array([len(face) for solid in solids for face in solid.faces])
        firsts = np.cumsum([0, *(len(solid.points) for solid in solids[:-1])]).repeat(counts).repeat(self.sizes)
        corners = firsts + [corner for solid in solids for face in solid.faces for corner in face]
        self.points, self.starts = np.concatenate([s.points for s in solids])[corners], self.sizes.cumsum() - self.sizes
        following = np.arange(1, len(corners) + 1)
        following[self.starts + self.sizes - 1] = self.starts
        self._next = self.points[following]
        doubled = np.add.reduceat(cross(self.points, self._next), self.starts)
        self.areas = np.linalg.norm(doubled, axis=1) / 2
        self.normals = doubled / (2 * self.areas[:, None]).clip(min=1e-12)
        self.centres = np.add.reduceat(self.points, self.starts) / self.sizes[:, None]
        self.materials = np.repeat([solid.material for solid in solids], counts)

    def outline(self, face: int) -> np.ndarray:
        return self.points[self.starts[face] : self.starts[face] + self.sizes[face]]

    def cast(self, points: np.ndarray, axis: int) -> Hits:
        """The furthest face along an axis, at (n, 2) points in the two other axes."""
        facing, others = self.normals[:, axis] > 0.05, [each for each in range(3) if each != axis]
        if not facing.any() or not len(points):
            return Hits(np.full(len(points), -np.inf), np.zeros((len(points), 3)), np.full(len(points), ""))
        own, sizes, normals = facing.repeat(self.sizes), self.sizes[facing], self.normals[facing]
        (u0, v0), (u1, v1) = (each[own][:, others].T[..., None] for each in (self.points, self._next))
        u, v = points.T + 1.3e-5
        crossed = ((v0 > v) != (v1 > v)) & (((u1 - u0) * (v - v0) > (u - u0) * (v1 - v0)) == (v1 > v0))
        inside = np.logical_xor.reduceat(crossed, sizes.cumsum() - sizes)
        offsets = (normals * self.centres[facing]).sum(axis=1, keepdims=True)
        depths = np.where(inside, (offsets - normals[:, others] @ points.T) / normals[:, [axis]], -np.inf)
        nearest = depths.argmax(axis=0)
        materials = np.where(inside.any(axis=0), self.materials[facing][nearest], "")
        return Hits(depths.max(axis=0), normals[nearest], materials)


def is_of(spec: Spec, classes: np.ndarray) -> bool:
    return bool(classes[CLASS_INDEX[spec.entry.name]])


def is_glass(spec: Spec, role: str) -> bool:
    return role == "glass" or (role in ("wall", "roof") and spec.style.material(role).family == "glass")


def in_metres(spec: Spec, points: np.ndarray) -> np.ndarray:
    """Of (..., 3) points on a class's surface, in file units."""
    metres = points * np.divide(spec.half, spec.entry.half_extents) * ~spec.is_thin
    if Variant.SPIRE in spec.variant:
        metres[..., 2] = (metres[..., 2] + spec.half[2]) * spec.style.spire - spec.half[2]
    return metres
