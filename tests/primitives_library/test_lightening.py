"""Houses keep to their budgets of triangles, and low detail has no hole where a face was dropped."""

from dataclasses import replace
from functools import cache

import numpy as np
import pytest

import mansard
from mansard.engine.catalogue import Tag, tagged, turned
from mansard.engine.looks.appearance import appearances_of, items_of
from mansard.primitives_library import Kit
from mansard.tests.primitives_library.test_joints import directions

# With turrets, domes, curved roofs and logs, which cost most.
HEAVY = ("fantasy", "victorian", "middle eastern", "east asian", "sci-fi", "nordic")


@cache
def house(style):
    return mansard.generate(brief={"type": "house", "style": style}, seed=3, source="grammar").building


def meshes_of(building, low_detail):
    appearances, which = appearances_of(building, building.kit)
    meshes = [Kit(building.kit, low_detail, each.finish).mesh(*each[:3], *each[4:]) for each in appearances]
    return [meshes[number] for number in which]


def tree_of(building, low_detail):
    """Of its pieces, along the file's axes."""
    from mathutils.bvhtree import BVHTree

    items, grid, vertices, faces = items_of(building), building.grid, [], []
    meshes = meshes_of(building, low_detail)[: len(building.pieces)]
    for mesh, stretch, centre, turn in zip(meshes, grid.fit(items)[1], grid.centres(items), items.turns, strict=False):
        faces += [loop[::-1].tolist() for loop in np.split(mesh.corners + len(vertices), mesh.face_sizes.cumsum()[:-1])]
        vertices += (turned(mesh.vertices * stretch * [1, -1, 1], turn) + centre).tolist()
    return BVHTree.FromPolygons(vertices, faces), np.array(vertices)


@pytest.mark.parametrize("style", HEAVY)
def test_a_house_keeps_to_its_budgets(style):
    building = house(style)
    building = replace(building, dressing=building.dressing[~tagged(Tag.FURNITURE)[building.dressing.classes]])
    full, low = (sum((mesh.face_sizes - 2).sum() for mesh in meshes_of(building, each)) for each in (False, True))
    assert full < 40_000 and low < 5_000


@pytest.mark.parametrize("low_detail", [False, True])
@pytest.mark.parametrize("style", HEAVY)
def test_from_outside_hardly_a_ray_meets_the_back_of_a_face(bpy, style, low_detail):
    (tree, vertices), rng = tree_of(house(style), low_detail), np.random.default_rng(0)
    ways = directions(rng)
    ways[:, 2] = -np.abs(ways[:, 2])
    targets = rng.uniform(vertices.min(axis=0), vertices.max(axis=0), ways.shape)
    hits = ((tree.ray_cast(target - 100 * way, way)[1], way) for target, way in zip(targets, ways, strict=True))
    backs = [normal.dot(way) > 0 for normal, way in hits if normal is not None]
    assert len(backs) > 2000 and np.mean(backs) < 0.003
