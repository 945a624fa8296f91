"""Faces that share a plane, overlap, and can be seen from outdoors or from a room. They flicker, or render black.

python benchmarks/coplanar.py [BUILDINGS]: the styles and types by turns
"""

import sys
from collections import Counter

import numpy as np
from assembly import Whole, placed, room_middles
from mathutils import Vector

import mansard
from mansard.engine.brief.vocabulary import STYLES
from mansard.engine.building_types import TYPES

SAME_PLANE, NARROWEST = 1e-4, 0.002  # metres
WAYS = np.random.default_rng(0).normal(size=(48, 3))


def _clipped(polygon, triangle):
    """In a plane, to what lies well inside an anticlockwise triangle."""
    for start, end in zip(triangle, np.roll(triangle, -1, axis=0), strict=True):
        inward = (end - start)[::-1] * [-1, 1] / np.linalg.norm(end - start)
        depths, kept = (polygon - start) @ inward - NARROWEST / 2, []
        for n in range(len(polygon)):
            if (depths[n - 1] > 0) != (depths[n] > 0):
                kept.append(polygon[n] + (polygon[n - 1] - polygon[n]) * depths[n] / (depths[n] - depths[n - 1]))
            kept += [polygon[n]] * int(depths[n] > 0)
        if len(polygon := np.array(kept)) < 3:
            return None
    return polygon


def overlaps(triangles):
    """Pairs of triangles that face the same way, with a point of their overlap and its normal and area."""
    normals = np.cross(triangles[:, 1] - triangles[:, 0], triangles[:, 2] - triangles[:, 0])
    sizes = np.linalg.norm(normals, axis=1)
    normals /= sizes[:, None].clip(min=1e-12)
    offsets = (normals * triangles[:, 0]).sum(axis=1)
    planes = np.unique(np.column_stack([normals * 200, offsets * 100 + 0.37]).round(), axis=0, return_inverse=True)[
        1
    ].ravel()
    order = np.flatnonzero(sizes > 1e-5)
    order = order[np.argsort(planes[order], kind="stable")]
    for group in np.split(order, np.flatnonzero(np.diff(planes[order])) + 1):
        if len(group) < 3:
            continue
        normal = normals[group[0]]
        across = np.array(Vector(normal).orthogonal().normalized())
        axes = np.array([across, np.cross(normal, across)])
        flat = triangles[group] @ axes.T
        low, high = flat.min(axis=1), flat.max(axis=1)
        first, second = np.nonzero(
            np.triu(((low[:, None] + NARROWEST < high) & (low + NARROWEST < high[:, None])).all(axis=2), 1)
        )
        edges = np.roll(flat, -1, axis=1) - flat
        inward = edges[..., ::-1] * [-1, 1] / np.linalg.norm(edges, axis=2, keepdims=True)
        meet = np.ones(len(first), bool)
        for one, other in ((first, second), (second, first)):
            depths = np.einsum("pek,pevk->pev", inward[one], flat[other][:, None] - flat[one][:, :, None])
            meet &= (depths.max(axis=2) > NARROWEST).all(axis=1)
        for one, other in zip(first[meet], second[meet], strict=True):
            if (shared := _clipped(flat[one], flat[other])) is None:
                continue
            pair, middle = group[[one, other]], shared.mean(axis=0) @ axes
            heights = (offsets[pair] - normals[pair] @ middle) / (normals[pair] @ normal)
            if abs(heights[0] - heights[1]) < SAME_PLANE and normals[pair[0]] @ normals[pair[1]] > 1 - 1e-8:
                x, y = shared.T
                yield pair, middle + heights[0] * normal, normal, abs(x @ np.roll(y, 1) - y @ np.roll(x, 1)) / 2


def is_in_view(tree, point, normal, eyes):
    start = point + 2 * SAME_PLANE * normal
    if point[2] < 0.005:
        return False
    outward = WAYS[(WAYS @ normal > 0.15) & (WAYS[:, 2] > -point[2] / 10)]
    near = eyes[(np.linalg.norm(eyes - start, axis=1) < 7) & ((eyes - start) @ normal > 0.1)] - start
    return any(tree.ray_cast(start, way)[0] is None for way in outward.tolist()) or any(
        tree.ray_cast(start, way, float(np.linalg.norm(way)))[0] is None for way in near
    )


def shared_faces(building):
    """Square metres, by the classes and roles of the two faces; and where the largest of each is, on its piece."""
    whole, eyes, areas, places = Whole(placed(building)), room_middles(building), Counter(), {}
    for pair, point, normal, area in overlaps(whole.triangles):
        if is_in_view(whole.tree, point, normal, eyes):
            areas[key := " and ".join(sorted(map(whole.label, pair)))] += area
            inverse = np.linalg.inv(whole.parts[whole.owners[pair[0]]].matrix)
            where = (inverse @ [*point, 1])[:3].round(3).tolist(), (inverse[:3, :3] @ normal).round(1).tolist()
            places[key] = max(places.get(key, (0,)), (area, whole.label(pair[0]), *where))
    return areas, places


def main(count, first=0):
    types, totals = [name for name, each in TYPES.items() if each.main_type == name], []
    for seed in range(first, first + count):
        brief = {"type": types[seed * 11 % len(types)], "style": list(STYLES)[seed % len(STYLES)], "size": "small"}
        areas, places = shared_faces(mansard.generate(brief=brief, seed=seed).building)
        totals.append(areas.total())
        for key, area in areas.most_common(4):
            print(seed, brief["style"], brief["type"], f"{1e4 * area:.0f} cm²", key, *places[key][1:], sep=" | ")
    clean, median, most = (np.array(totals) == 0).sum(), 1e4 * np.median(totals), 1e4 * max(totals)
    print(f"{clean} of {count} have none. The median has {median:.0f} cm², and the worst {most:.0f} cm².")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:] or [56]))
