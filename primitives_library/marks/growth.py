"""Ivy on walls, and moss on roofs."""

import numpy as np

from ...engine.conditions.noise import noise
from ..builders.foliage import GREENS, leaves, mound, spikes
from ..builders.mesh import MeshBuilder
from .probing import OUTWARD, Faces
from .wear import blob, draped

_LEAF = 0.15  # half its length
_DENSITY = 30  # leaves to a square metre


def climb(mesh: MeshBuilder, rng: np.random.Generator) -> None:
    spec, (_, length, height) = mesh.spec, mesh.spec.half
    # On a large wall the leaves are larger, and no more.
    size = max(1.0, (length * height / 2.25) ** 0.5) * (1 if spec.style.detailed else 2.5)
    spacing = size / _DENSITY**0.5
    counts = np.ceil(np.array([2 * length + 0.2, 2 * height]) / spacing).astype(int)
    points = np.indices(counts).reshape(2, -1).T + rng.uniform(0.1, 0.9, (counts.prod(), 2))
    points = (points / counts * 2 - 1) * [length + spec.face * 0.8, height]
    reach = np.multiply(spec.damage.ivy, height / spec.entry.half_extents[2])
    tops = np.interp(points[:, 0], np.linspace(-length, length, len(reach)), reach)
    tops += 0.2 * spec.size.rise * noise(points[:, :1], 0.3 * size, spec.damage.seed)
    within = (tops - points[:, 1]) / size
    # It thins out toward its edge, and leaves gaps.
    thick = within.clip(max=0.7) + 0.35 + 0.45 * noise(points, 0.7 * size, spec.damage.seed, spec.damage.ivy)
    grown = (within > 0) & (rng.random(len(points)) < 1.3 * thick)
    points, within = points[grown], within[grown]
    hits = Faces(mesh.solids).cast(points, OUTWARD)
    holds = (hits.depths > 0.72 * spec.face) & ~np.isin(hits.materials, ("glass", "lit_pane", "door", "glow"))
    holds |= hits.materials == "wall"
    centres = np.column_stack([hits.depths, points])[holds]
    normals = np.array([1, 0, 0.45]) + rng.normal(0, 0.3, (len(centres), 3))
    centres[:, 0] += rng.uniform(0.03, 0.1, len(centres)) * size
    leaves(mesh, centres, normals, _LEAF * size * np.interp(within[holds], (0, 1), (0.7, 1.15)), GREENS, rng)


def moss(mesh: MeshBuilder, rng: np.random.Generator) -> None:
    spec, faces, half = mesh.spec, Faces(mesh.solids), np.array(mesh.spec.half[:2])
    size = max(1.0, float(half.max()) / 1.8)
    for _ in range(round(1.3 * spec.damage.moss)):
        outline = blob(rng, *rng.uniform(0.3, 0.85, 2) * size, 9) + rng.uniform(-0.9, 0.9, 2) * half
        ring = draped(faces, outline.clip(0.01 - half, half - 0.01), ("roof", "deck", "paving", "boards"))
        if ring is not None:
            mound(mesh, ring - (0, 0, 0.04), rng.uniform(0.1, 0.17), ("moss", "pale_moss")[rng.integers(2)])
            if spec.style.detailed:
                feet = ring[rng.integers(9, size=8)] * 0.6 + ring.mean(axis=0) * 0.4 + rng.normal(0, 0.02, (8, 3))
                if spec.is_thin[2]:
                    spikes(mesh, feet, feet + rng.normal((0, 0, 0.55), 0.14, (8, 3)), 0.04, "grass")
                normals = np.array([0, 0, 1]) + rng.normal(0, 0.4, (8, 3))
                leaves(mesh, feet + np.array([0, 0, 0.15]), normals, np.full(8, _LEAF * size), GREENS, rng)
