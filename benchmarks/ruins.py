"""Looks for anything that hangs in the air in ruins of every type, and times their meshes.

python benchmarks/ruins.py [TYPE...] [--seeds 0 1 2 3]

It goes by the drawn meshes alone: their triangles are sampled into voxels, and what is not joined to the land hangs.
"""

import argparse
import time
from typing import NamedTuple

import numpy as np
from scipy import ndimage

import mansard
from mansard.engine.building.file import Building
from mansard.engine.building_types import TYPES
from mansard.engine.conditions import with_conditions
from mansard.engine.looks.appearance import appearances_of, items_of
from mansard.primitives_library import Kit
from mansard.primitives_library.builders.mesh import MIRROR, Mesh

FINEST = 0.06  # metres to a voxel; a large building has coarser ones
MOST_VOXELS = 20e6


class Finding(NamedTuple):
    hanging: list[tuple[str, list[float]]]  # for each loose part, a class that it is of and where it is
    voxel: float
    seconds: float  # of processor time, for the appearances and their meshes


def _triangles(mesh: Mesh) -> np.ndarray:
    from mathutils.geometry import tessellate_polygon

    points, found = mesh.vertices * MIRROR, []
    for face in np.split(mesh.corners, np.cumsum(mesh.face_sizes)[:-1]):
        found += [face[list(each)] for each in tessellate_polygon([points[face].tolist()])]
    return points[np.array(found, int).reshape(-1, 3)]


def _samples(triangles: np.ndarray, gap: float) -> np.ndarray:
    """Rows of points that fan out from the corner opposite each triangle's shortest side."""
    sides = np.linalg.norm(np.roll(triangles, 1, axis=1) - np.roll(triangles, -1, axis=1), axis=2)
    order = np.argsort(sides, axis=1)
    apex, left, right = np.take_along_axis(triangles, order[..., None], axis=1).transpose(1, 0, 2)
    across, along = (np.ceil(np.sort(sides, axis=1)[:, end] / gap).astype(int) + 1 for end in (0, 2))
    own = np.repeat(np.arange(len(triangles)), across * along)
    u, v = np.divmod(np.arange(len(own)) - np.searchsorted(own, own), along[own])
    u, v = (u / (across[own] - 1).clip(min=1))[:, None], (v / (along[own] - 1).clip(min=1))[:, None]
    return (apex[own] + v * ((left - apex)[own] + u * (right - left)[own])).astype(np.float32)


def examine(building: Building, voxel: float = 0.0) -> Finding:
    import bpy  # noqa: F401  (mathutils comes with it)

    start, items, grid = time.process_time(), items_of(building), building.grid
    looks, which = appearances_of(building, building.kit)
    meshes = [Kit(building.kit, False, finish).mesh(*look, bend, damage) for *look, finish, bend, damage in looks]
    seconds, centres = time.process_time() - start, grid.centres(items)
    matrices = items.matrices() * (grid.fit(items)[1] * items.scales)[:, None]
    voxel = voxel or max(FINEST, float((np.ptp(centres, axis=0) + 4).prod() / MOST_VOXELS) ** (1 / 3))
    samples = [_samples(_triangles(mesh), 0.75 * voxel) if len(mesh.corners) else np.zeros((0, 3)) for mesh in meshes]
    cells = [
        np.floor((samples[look] @ matrix.T + centre) / voxel).astype(np.int16)
        for look, matrix, centre in zip(which, matrices, centres, strict=True)
    ]
    owners, filled = np.repeat(which, list(map(len, cells))), np.concatenate(cells)
    low = filled.min(axis=0)
    solid = np.zeros(filled.max(axis=0) - low + 1, bool)
    solid[*(filled - low).T] = True
    labels = ndimage.label(solid, np.ones((3, 3, 3)))[0][*(filled - low).T]
    loose = np.flatnonzero(~np.isin(labels, labels[filled[:, 2] * voxel <= voxel]))
    firsts = loose[np.unique(labels[loose], return_index=True)[1]]
    hanging = [(looks[owners[each]].class_name, (filled[each] * voxel).round(1).tolist()) for each in firsts]
    return Finding(hanging, voxel, seconds)


def hanging_in(ruin: Building) -> Finding:
    """Without what is loose in the sound building too, such as the faces of one solid that lie within another."""
    found = examine(ruin)
    if not found.hanging:
        return found
    before = np.reshape([place for _, place in examine(with_conditions(ruin, {}), found.voxel).hanging], (-1, 3))
    return found._replace(hanging=[each for each in found.hanging if not np.isclose(before, each[1]).all(1).any()])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("types", nargs="*", default=list(TYPES))
    parser.add_argument("--seeds", type=int, nargs="+", default=[0])
    options, findings = parser.parse_args(), []
    for name in options.types:
        for seed in options.seeds:
            building = mansard.generate("", seed, brief={"type": name}, source="grammar").building
            strengths = ({"ruined": 0.7}, {"ruined": 0.4}, {"ruined": 1.0}, {"roofless": 1.0})[seed % 4]
            findings.append(found := hanging_in(with_conditions(building, strengths)))
            print(f"{name}@{seed} {strengths}: {found.seconds:.2f} s, voxel {found.voxel:.2f} m", *found.hanging[:6])
    clean, seconds = sum(not each.hanging for each in findings), [each.seconds for each in findings]
    print(f"Nothing hangs in {clean} of {len(findings)}. Median {np.median(seconds):.2f} s, most {max(seconds):.2f} s.")


if __name__ == "__main__":
    main()
