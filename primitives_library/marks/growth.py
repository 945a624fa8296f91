"""Ivy on walls, and moss on roofs."""

import numpy as np

from ...engine.catalogue import Tag
from ...engine.conditions.noise import noise
from ..builders.foliage import CUSHION, GREENS, leaf_of, spikes, strew
from ..builders.mesh import MeshBuilder
from ..builders.spec import Spec
from .probing import OUTWARD, UPWARD, Faces, in_metres

_LEAF_SIZE = 0.18  # half its length
_REACH, _SPILL = 0.25, 0.11  # metres from the middle of a leaf to its tip, and that it may pass its piece
_DENSITY = 17  # leaves to a square metre


def _coarseness(spec: Spec) -> float:
    """How much larger, and so fewer, its leaves are."""
    return (1, 1, 1.1, 1.4)[spec.style.coarse] * (1 if spec.style.detailed else 3.4)


def _jittered(counts: np.ndarray, rng: np.random.Generator) -> np.ndarray:
    """(n, 2) points in the unit square, one to each cell of a grid."""
    cells = np.indices(counts.astype(int).tolist()).reshape(2, -1).T
    return np.asarray((cells + rng.uniform(0.05, 0.95, cells.shape)) / counts)


def climb(mesh: MeshBuilder, rng: np.random.Generator) -> None:
    spec, (_, length, height) = mesh.spec, mesh.spec.half
    # On a large wall the leaves are larger, and no more.
    size = max(1.0, (length * height / 2.25) ** 0.5) * _coarseness(spec)
    spacing = size / _DENSITY**0.5
    shares = _jittered(np.ceil(np.array([2 * length + 0.2, 2 * height]) / spacing), rng)
    points = (2 * shares - 1) * [length + spec.face * 0.8, height]
    reach = np.multiply(spec.damage.ivy, height / spec.entry.half_extents[2])
    tops = np.interp(points[:, 0], np.linspace(-length, length, len(reach)), reach)
    tops += 0.2 * spec.size.rise * noise(points[:, :1], 0.3 * size, spec.damage.seed)
    within = (tops - points[:, 1]) / size
    # It thins out toward its edge, and leaves gaps.
    thick = 0.5 * within.clip(max=1.1) + 0.2 + 0.7 * noise(points, 0.8 * size, spec.damage.seed, spec.damage.ivy)
    grown = (within > 0) & (rng.random(len(points)) < 1.6 * thick)
    points, within = points[grown], within[grown]
    hits = Faces(mesh.solids).cast(points, OUTWARD)
    holds = (
        (hits.materials == "wall") | (hits.depths > 0.72 * spec.face) | ((thick[grown] > 0.95) & (hits.depths > -0.1))
    )
    if Tag.DOOR in spec.entry.tags:
        boxes = np.array([(hull.min(axis=0), hull.max(axis=0)) for hull in mesh.hulls]).reshape(-1, 2, 1, 3)[..., 1:]
        holds &= ((points >= boxes[:, 0]) & (points <= boxes[:, 1])).all(axis=2).any(axis=0)
    centres = np.column_stack([hits.depths, points])[holds]
    # None reaches through the floor of a jetty, or through the next wall at an inner corner.
    end = max(length + spec.face - _REACH * size, 0)
    centres[:, 1] = centres[:, 1].clip(-end, end)
    centres[:, 2] = centres[:, 2].clip(max=height + _SPILL - _REACH * size)
    normals = np.array([1, 0, 0.45]) + rng.normal(0, 0.3, (len(centres), 3))
    centres[:, 0] += rng.uniform(0.03, 0.1, len(centres)) * size
    strew(
        mesh,
        leaf_of(spec),
        centres,
        normals,
        _LEAF_SIZE * size * np.interp(within[holds], (0, 1), (0.7, 1.15)),
        GREENS,
        rng,
    )


def moss(mesh: MeshBuilder, rng: np.random.Generator) -> None:
    """Cushions of moss, with creepers over them where it is thick, and grass where it is level."""
    spec, half = mesh.spec, np.array(mesh.spec.half[:2])
    rises = np.ptp(in_metres(spec, np.concatenate(spec.entry.surface))[:, 2])
    sides = np.array([np.hypot(2 * half[0], rises), 2 * half[1]])
    # Bending cuts each cushion into many faces.
    size = max(1.0, float(sides.prod() / 11) ** 0.5) * _coarseness(spec) * (1.3 if spec.bend.levels else 1)
    shares = _jittered(np.ceil(sides * 2.7 / size), rng)
    cover = (np.column_stack([1 - shares[:, 0], shares[:, 0]]) @ np.reshape(spec.damage.moss, (2, 2))) / 4
    thick = cover[:, 0] + np.diff(cover)[:, 0] * shares[:, 1]
    thick += 0.42 * noise(shares * sides, 0.8 * size, spec.damage.moss) + rng.normal(-0.3, 0.1, len(thick))
    hits = Faces(mesh.solids).cast(plan := (2 * shares - 1) * half, UPWARD)
    thick[~np.isin(hits.materials, ("roof", "deck", "paving", "boards", "wall"))] = 0
    points, normals = np.column_stack([plan, hits.depths]), hits.normals
    if spec.is_thin[2]:  # a room may lie beside a deck
        points[:, :2] = plan.clip(-(limit := (half + _SPILL - 1.3 * _REACH * size).clip(min=0)), limit)
    mossy, leafy = (thick > 0) & (thick < 0.25), thick > 0.2
    strew(mesh, CUSHION, points[mossy], normals[mossy], size * (0.2 + 0.8 * thick[mossy]), ("moss", "pale_moss"), rng)
    for layer in (0.05, 0.1):
        tilted = normals[leafy] + rng.normal(0, 0.25, (leafy.sum(), 3))
        centres = points[leafy] + (layer * normals[leafy] + rng.normal(0, 0.05, tilted.shape) * [1, 1, 0]) * size
        strew(mesh, leaf_of(spec), centres, tilted, np.full(len(centres), 1.15 * _LEAF_SIZE * size), GREENS, rng)
    roots = points[mossy & spec.is_thin[2] & spec.style.detailed]
    spikes(mesh, roots, roots + rng.normal((0, 0, 0.5), 0.12, roots.shape), 0.04, "grass")
