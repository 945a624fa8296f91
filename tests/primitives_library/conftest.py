import numpy as np
import pytest

from mansard.engine.building.pieces import Pieces
from mansard.engine.catalogue import CLASS_INDEX, CLASS_NAMES, turned
from mansard.engine.looks.variants import variants_of
from mansard.primitives_library.collision import hulls_of


def _hull_faces(hull):
    import bmesh

    solid = bmesh.new()
    bmesh.ops.convex_hull(solid, input=[solid.verts.new(corner) for corner in hull.tolist()])
    solid.verts.index_update()
    return [[vertex.index for vertex in face.verts] for face in solid.faces]


@pytest.fixture
def assembled(bpy):
    """Pieces on a grid as a tree to cast rays at, along the file's axes: their meshes, or their collision."""
    from mathutils.bvhtree import BVHTree

    def assemble(kit, pieces, grid, flags=0, collision=False):
        vertices, faces, made = [], [], {}
        looks = zip(pieces.classes.tolist(), (variants_of(pieces) | flags).tolist(), strict=True)
        for (index, variant), cell, stretch, centre, turn in zip(
            looks, *grid.fit(pieces), grid.centres(pieces), pieces.turns, strict=True
        ):
            name, size = CLASS_NAMES[index], grid.size(cell)
            if (key := (name, variant, size)) not in made:
                if collision:
                    made[key] = [(hull, _hull_faces(hull)) for hull in hulls_of(kit, name, size, variant)]
                else:
                    mesh = kit.mesh(*key)
                    loops = np.split(mesh.corners, np.cumsum(mesh.face_sizes)[:-1])
                    made[key] = [(mesh.vertices, [loop.tolist() for loop in loops])]
            for points, loops in made[key]:
                faces += [[len(vertices) + corner for corner in reversed(loop)] for loop in loops]
                vertices += (turned(points * stretch * [1, -1, 1], turn) + centre).tolist()
        return BVHTree.FromPolygons(vertices, faces)

    return assemble


@pytest.fixture
def laid():
    """Pieces from rows of (class, x, y, z, turn)."""

    def lay(rows):
        poses = np.array([row[1:] for row in rows])
        return Pieces.upright(np.array([CLASS_INDEX[row[0]] for row in rows]), poses[:, :3], poses[:, 3])

    return lay
