"""Many small things at once: leaves, blades and icicles, and the mounds that they grow from."""

from collections.abc import Sequence

import numpy as np

from ...engine.retopology.shapes import cross
from .mesh import MeshBuilder, Solid
from .spec import Spec
from .unseen import Unseen

GREENS = ("dark_ivy", "ivy", "ivy", "young_ivy")

# Points and faces. A leaf hangs with its tip down.
_LEAF = np.array([(0, -1.1, 0), (0.85, 0.2, 0), (0, 0.8, 0), (-0.85, 0.2, 0)]), [(0, 1, 2, 3)]
_SPARE_LEAF = np.array([(0, -1.15, 0), (0.95, 0.6, 0), (-0.95, 0.6, 0)]), [(0, 1, 2)]
CUSHION = (
    np.array([(1.1, 0, -0.1), (0.3, 0.8, -0.1), (-0.9, 0.6, -0.1), (-0.8, -0.6, -0.1), (0.4, -0.9, -0.1), (0, 0, 0.3)]),
    [(n, (n + 1) % 5, 5) for n in range(5)],
)

_ROUND = np.array([(1, 0, 0), (-0.5, 0.87, 0), (-0.5, -0.87, 0)])


def leaf_of(spec: Spec) -> tuple[np.ndarray, Sequence[Sequence[int]]]:
    return _LEAF if spec.style.detailed and not spec.style.coarse else _SPARE_LEAF


def _unit(vectors: np.ndarray) -> np.ndarray:
    return vectors / np.linalg.norm(vectors, axis=-1, keepdims=True)


def strew(
    mesh: MeshBuilder,
    shape: tuple[np.ndarray, Sequence[Sequence[int]]],
    centres: np.ndarray,
    normals: np.ndarray,
    sizes: np.ndarray,
    materials: Sequence[str],
    rng: np.random.Generator,
) -> None:
    """Copies of some points and faces, with z along each normal and y roughly up."""
    normals = _unit(normals)
    across = _unit(cross(rng.normal((0, 0, 1), 0.5, normals.shape), normals))
    axes = np.stack([across, cross(normals, across), normals], axis=1) * sizes[:, None, None]
    points, shades = centres[:, None] + shape[0] @ axes, rng.choice(materials, len(centres))
    for material in dict.fromkeys(shades.tolist()):
        own = points[shades == material]
        faces = len(shape[0]) * np.arange(len(own))[:, None, None] + shape[1]
        mesh.solids.append(Solid(own.reshape(-1, 3), faces.reshape(-1, faces.shape[2]).tolist(), material))


def spikes(mesh: MeshBuilder, roots: np.ndarray, tips: np.ndarray, radius: float, material: str) -> None:
    """Three-sided, and open at their roots."""
    if len(roots):
        rims = roots[:, None] + radius * _ROUND * np.where(tips[:, 2:] > roots[:, 2:], 1, [1, -1, 1])[:, None]
        faces = 4 * np.arange(len(roots))[:, None, None] + [(0, 1, 3), (1, 2, 3), (2, 0, 3)]
        points = np.concatenate([rims, tips[:, None]], axis=1).reshape(-1, 3)
        mesh.solids.append(Solid(points, faces.reshape(-1, 3).tolist(), material))


def mound(mesh: MeshBuilder, ring: np.ndarray, height: float, material: str) -> None:
    """A cushion with round shoulders, on a ring of points that may slope."""
    middle, up = ring.mean(axis=0), np.array([0, 0, height])
    shrunk = (0.6 * height / np.linalg.norm(ring - middle, axis=1, keepdims=True).clip(min=1e-6)).clip(max=0.5)
    with mesh.hiding(Unseen.UNDERSIDE):
        mesh.loft(
            [ring, ring + 0.6 * up - 0.2 * shrunk * (ring - middle), ring + up - shrunk * (ring - middle)], material
        )
