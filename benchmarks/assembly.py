"""A building's faces as arrays, placed as a scene places them, for measuring with rays."""

from functools import lru_cache
from typing import NamedTuple

import bpy  # noqa: F401  (it brings mathutils)
import numpy as np
from mathutils.bvhtree import BVHTree
from mathutils.geometry import tessellate_polygon

from mansard.addon.kits.hinges import on_hinge
from mansard.addon.kits.looks import kit_for, looks_of
from mansard.addon.scene.piece_objects import MIRROR, columns_of, instance_matrices
from mansard.engine.building.pieces import Pieces
from mansard.engine.catalogue import CELL, CLASS_INDEX, Tag, tagged
from mansard.engine.looks.appearance import items_of
from mansard.engine.rooms import rooms_of
from mansard.engine.shaping import bends_of


class Placed(NamedTuple):
    name: str  # of its class
    triangles: np.ndarray  # (n, 3, 3) in Blender's frame
    roles: np.ndarray
    matrix: np.ndarray
    hinge: object
    look: object


@lru_cache(maxsize=4096)
def _triangulated(look):
    mesh = look.mesh()
    firsts, counts = np.cumsum(mesh.face_sizes) - mesh.face_sizes, mesh.face_sizes - 2
    faces = np.repeat(np.arange(len(counts)), counts)
    seconds = np.arange(len(faces)) + 2 * faces + 1
    triangles = mesh.vertices[mesh.corners[np.column_stack([firsts[faces], seconds, seconds + 1])]]
    # A fan will do, unless one of its triangles faces backward.
    areas = np.cross(triangles[:, 1] - triangles[:, 0], triangles[:, 2] - triangles[:, 0])
    normals = np.zeros((len(counts), 3))
    np.add.at(normals, faces, areas)
    concave = np.unique(faces[(areas * normals[faces]).sum(axis=1) < -1e-12])
    fanned = ~np.isin(faces, concave)
    triangles, faces = list(triangles[fanned]), faces[fanned].tolist()
    for number in concave.tolist():
        points = mesh.vertices[mesh.corners[firsts[number] :][: mesh.face_sizes[number]]]
        for own in tessellate_polygon([points.tolist()]):
            corners = points[list(own)]
            triangles.append(corners[::-1] if np.cross(*(corners[1:] - corners[0])) @ normals[number] < 0 else corners)
            faces.append(number)
    return np.reshape(triangles, (-1, 3, 3)), np.array(mesh.materials, str)[mesh.face_materials[faces]], mesh.hinge


def placed(building, without=Tag.FURNITURE):
    looks, which = looks_of(kit_for(building), building)
    items, found = items_of(building), []
    matrices = instance_matrices(columns_of(items, building.grid))
    for index in np.flatnonzero(~tagged(without)[items.classes]):
        look = looks[which[index]]
        triangles, roles, hinge = _triangulated(look)
        matrix = on_hinge(matrices[index], hinge and hinge.matrix)
        if len(triangles):
            found.append(
                Placed(look.class_name, triangles @ matrix[:3, :3].T + matrix[:3, 3], roles, matrix, hinge, look)
            )
    return found


def tree_of(triangles):
    return BVHTree.FromPolygons(
        triangles.reshape(-1, 3).tolist(), np.arange(triangles.size // 3).reshape(-1, 3).tolist(), all_triangles=True
    )


class Whole:
    def __init__(self, parts):
        self.parts, self.triangles = parts, np.concatenate([part.triangles for part in parts])
        self.roles = np.concatenate([part.roles for part in parts])
        self.owners = np.repeat(np.arange(len(parts)), [len(part.roles) for part in parts])
        self.tree = tree_of(self.triangles)

    def label(self, triangle):
        return f"{self.parts[self.owners[triangle]].name}:{self.roles[triangle]}"


def room_middles(building):
    """A point in the air in each cell of each room, off its middle, where a lamp or a newel may be."""
    cells = [(x + 0.11, y + 0.07, room.storey + 0.53) for room in rooms_of(building) for x, y in room.cells]
    points = np.reshape(cells, (-1, 3)) * CELL + building.massing.origin
    bends, which = bends_of(
        building,
        probes := Pieces.upright(np.full(len(points), CLASS_INDEX["lantern"]), points, np.zeros(len(points), int)),
    )
    shifts = np.array([bend.shift or (0, 0, 0) for bend in bends])[which]
    return (building.grid.centres(probes) + shifts) * MIRROR
