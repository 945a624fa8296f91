"""Snow: a blanket on roofs and decks, a cap on every ledge, and icicles."""

from itertools import pairwise

import numpy as np

from ...engine.catalogue import IS_DOOR, IS_DRESSING
from ...engine.conditions.kinds import IS_GABLE, IS_OUTER_WALL, IS_RAIL
from ...engine.looks.interiors import is_inner
from ...engine.looks.variants import Variant
from ..builders.foliage import mound, spikes
from ..builders.mesh import MeshBuilder
from ..builders.unseen import Unseen
from .probing import OUTWARD, UPWARD, Faces, in_metres, is_of

_MOST_CAPS = 12
_ICICLE_GAP = 0.3


def _icicles(mesh: MeshBuilder, start: np.ndarray, end: np.ndarray, longest: float, rng: np.random.Generator) -> None:
    if longest <= 0:
        return
    count = int(np.linalg.norm(end - start) / _ICICLE_GAP / (1 + mesh.spec.style.coarse / 2)) * mesh.spec.style.detailed
    roots = start + np.outer(rng.uniform(0.02, 0.98, count), end - start)
    tips = roots - np.outer(longest * (0.3 + 0.7 * rng.random(count) ** 2), [0, 0, 1])
    spikes(mesh, roots, tips, 0.05 * longest**0.5, "ice")


def blanket(mesh: MeshBuilder, rng: np.random.Generator) -> None:
    """Over each facet. It meets the next piece's square, and rolls over the eaves and verges."""
    spec, faces, depth = mesh.spec, Faces(mesh.solids), mesh.spec.damage.snow / 100
    half, roofing = np.array(spec.half[:2]), faces.points[(faces.materials == "roof").repeat(faces.sizes), :2]
    # (2, 2) the roofing's least and greatest x and y, where it overhangs.
    ends = np.array([roofing.min(axis=0, initial=0), roofing.max(axis=0, initial=0)])
    is_free = np.abs(ends) > half + 0.15
    ends = np.where(is_free, ends, [-half, half])
    for polygon in spec.entry.surface:
        facet = in_metres(spec, np.array(polygon))
        plane = np.linalg.lstsq(np.column_stack([facet[:, :2], np.ones(len(facet))]), facet[:, 2], rcond=None)[0]
        probes = np.random.default_rng(0).dirichlet(np.ones(len(facet)), 40) @ facet
        above = faces.cast(probes[:, :2], UPWARD).depths - probes[:, 2]
        lift = np.quantile(above[np.isfinite(above)], 0.15) if np.isfinite(above).any() else 0
        thickness = depth * min(np.hypot(1, np.hypot(*plane[:2])), 1.6)
        sides = (facet[:, :2] > 0).astype(int)
        corners, outward = ends[sides, [0, 1]], is_free[sides, [0, 1]] * (2 * sides - 1)
        plan, ways, waves = [], [], []
        for near, far in pairwise([*range(len(facet)), 0]):
            shared = outward[near] * (outward[near] == outward[far]) * (corners[near] == corners[far])
            count = 4 if shared.any() and spec.style.detailed else 1
            plan.append(np.linspace(corners[near], corners[far], count, endpoint=False))
            ways += [outward[near], *[shared] * (count - 1)]
            waves += [1, *rng.uniform(0.5, 1.6, count - 1)]
            edge = corners[[near, far]] + 0.03 * shared
            edge = np.column_stack([edge, edge @ plane[:2] + plane[2] + lift + 0.03])
            if shared.any() and abs(edge[0, 2] - edge[1, 2]) < 0.05:
                _icicles(mesh, edge[0], edge[1], lift + 2.6 * depth, rng)
        outline, out = np.vstack(plan), np.array(ways) * np.array(waves)[:, None]
        rings = []
        for swell, share in ((0.05, -0.1), (0.11, 0.4), (0.04, 0.8), (-0.14, 1)):
            ring = outline + swell * out * depth / 0.24
            rings.append(np.column_stack([ring, ring @ plane[:2] + plane[2] + lift + share * thickness]))
        with mesh.hiding(Unseen.NONE if is_free.any() else Unseen.UNDERSIDE):
            mesh.loft(rings if is_free.any() and spec.style.detailed else rings[::3], "snow")


def caps(mesh: MeshBuilder, rng: np.random.Generator) -> None:
    """On the largest faces that look up. A wall has something on top of it, so only its outer ledges catch any."""
    if not mesh.spec.style.detailed and is_of(mesh.spec, IS_OUTER_WALL | IS_DRESSING):
        return
    spec, faces, depth = mesh.spec, Faces(mesh.solids), mesh.spec.damage.snow / 100
    level = (faces.normals[:, 2] > 0.55) & (faces.areas > 0.008) & ~np.isin(faces.materials, ("snow", "ice", "glow"))
    # The rows of a wall's logs or boards are too many and too narrow.
    is_row = np.isin(faces.materials, ("wall", "log_ends")) & (faces.normals[:, 2] < 0.99)
    level &= (
        ~np.isin(faces.materials, list(filter(is_inner, set(faces.materials))))
        | bool(spec.damage.tops)
        | spec.is_thin[2]
    )
    level &= ~(is_row & (spec.entry.place == "side") & (not spec.damage.tops))
    level &= ~(is_of(spec, IS_DOOR) & (faces.centres[:, 2] < spec.floor + 0.1))  # a leaf sweeps there
    candidates = np.flatnonzero(level)[np.argsort(-faces.areas[level], kind="stable")][: 4 * _MOST_CAPS]
    centres = faces.centres[candidates]
    is_open = faces.cast(centres[:, :2], UPWARD).depths < centres[:, 2] + 0.01
    is_wall = is_of(spec, IS_OUTER_WALL & ~IS_GABLE & ~IS_RAIL) or Variant.BEARING in spec.variant
    behind = np.full(len(candidates), -np.inf)
    if is_wall:
        is_open &= (centres[:, 2] < spec.half[2] - 0.03) & bool(spec.damage.tops)
        behind = np.where(is_open, behind, faces.cast(centres[:, 1:] + [0, 0.04], OUTWARD).depths.clip(min=0))
    count = 0
    for face, clear, back in zip(candidates, is_open | is_wall, behind, strict=True):
        ring = faces.outline(face).copy()
        ring[:, 0] = ring[:, 0].clip(min=back - 0.01)
        width = float(np.ptp(ring[:, :2], axis=0).min())
        if (
            clear
            and (back == -np.inf or faces.materials[face] != "wall")
            and width > 0.035
            and count < _MOST_CAPS // ((1, 2, 3, 6)[spec.style.coarse] if spec.style.detailed else 12)
        ):
            count += 1
            mound(mesh, ring + np.array([0, 0, 0.002]), min(0.75 * depth, 1.1 * width) + 0.001 * count, "snow")
            if back > -np.inf and width > 0.09 and (length := np.ptp(ring[:, 1])) > 0.5:
                front = np.array([ring[:, 0].max(), ring[:, 1].min(), ring[:, 2].min()])
                _icicles(mesh, front, front + np.array([0, length, 0]), 1.6 * depth, rng)
