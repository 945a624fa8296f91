from collections import Counter

import numpy as np
import pytest

import mansard
from mansard.engine.catalogue import CLASS_NAMES, HALF_EXTENTS
from mansard.engine.soundness.air import Air
from mansard.engine.soundness.surfaces import Surfaces
from mansard.engine.soundness.tiles import Tiles
from mansard.primitives_library import KIT_NAMES, Kit
from mansard.primitives_library.styles import STYLES
from mansard.primitives_library.variants import HEEDED


@pytest.mark.parametrize("low_detail", [False, True])
@pytest.mark.parametrize("name", KIT_NAMES)
def test_every_class_is_a_closed_mesh_with_uvs_and_materials(name, low_detail):
    kit = Kit(name, low_detail)
    for class_name, half, heeded in zip(CLASS_NAMES, HALF_EXTENTS / 100, HEEDED.tolist(), strict=True):
        for variant in {0, heeded}:
            mesh = kit.mesh(class_name, variant)
            faces = [face.tolist() for face in np.split(mesh.corners, np.cumsum(mesh.face_sizes)[:-1])]
            edges = Counter((face[i - 1], face[i]) for face in faces for i in range(len(face)))
            assert all(edges[b, a] == count == 1 for (a, b), count in edges.items()), class_name
            fans = mesh.vertices[[(face[0], face[i - 1], face[i]) for face in faces for i in range(2, len(face))]]
            assert np.linalg.det(fans).sum() > 0, f"{class_name} is inside out"
            assert mesh.uvs.shape == (len(mesh.corners), 2) and np.isfinite(mesh.uvs).all()
            assert len(mesh.face_materials) == len(faces) and all(kit.material(each) for each in mesh.materials)
            assert variant or (np.abs(mesh.vertices) <= half + 1.4).all(), class_name


@pytest.mark.parametrize("name", [name for name in KIT_NAMES if name != "blockout"])
def test_low_detail_is_much_lighter(name):
    full, light = (sum(len(Kit(name, low).mesh(each).corners) for each in CLASS_NAMES) for low in (False, True))
    assert light < full / 2


@pytest.mark.parametrize("name", KIT_NAMES)
def test_textures_tile(name):
    for label, material in STYLES[name].materials.items():
        if (texture := material.texture()) is not None:
            for axis in (0, 1):
                steps = np.abs(texture - np.roll(texture, 1, axis)).mean(axis=(1 - axis, 2))
                assert 0 < steps[0] <= steps[1:].max() * 1.5, label


def rays(rng, count):
    directions = rng.normal(size=(count, 3))
    return directions / np.linalg.norm(directions, axis=1, keepdims=True)


@pytest.mark.parametrize(
    ("kit", "prompt", "low_detail"),
    [
        ("plaster", "small mansion, two storeys, mansard roof, with columns and balconies", False),
        ("stone", "small castle, two storeys, flat roof", False),
        ("timber", "cottage, two storeys, gabled roof, with a porch", False),
        ("brick", "small townhouse, three storeys", False),
        ("modern", "small apartment, three storeys, flat roof", False),
        ("lacquer", "small temple, three storeys", False),
        ("blockout", "small church", False),
        ("stone", "small church", True),
    ],
)
def test_assembled_pieces_leave_no_gap_and_share_no_visible_face(bpy, kit, prompt, low_detail):
    from mathutils import Vector
    from mathutils.bvhtree import BVHTree

    building = mansard.generate(prompt, source="grammar").building
    placed = mansard.place(building, bpy.context.scene, kit, low_detail).children
    vertices, faces = [], []
    for piece in placed:
        faces += [[len(vertices) + index for index in face.vertices] for face in piece.data.polygons]
        vertices += [piece.matrix_basis @ vertex.co for vertex in piece.data.vertices]
    tree, rng = BVHTree.FromPolygons(vertices, faces), np.random.default_rng(0)

    surfaces = Surfaces(building.pieces)
    tiles = Tiles(surfaces, Air(surfaces))
    rooms = (tiles.centres[tiles.is_room] + surfaces.origin + [30, 40, 170]) * [0.01, -0.01, 0.01]
    from_rooms = list(zip(rng.choice(rooms, 15_000), rays(rng, 15_000), strict=True))
    assert sum(tree.ray_cast(Vector(start), Vector(way))[0] is None for start, way in from_rooms) == 0

    # Aimed at the cells' corners and edges, where pieces meet.
    targets = (rng.choice(building.pieces.positions, 15_000) + rng.choice([-200, 0, 200], (15_000, 3))) * [
        0.01,
        -0.01,
        0.01,
    ]
    ways = rays(rng, 15_000)
    ways[:, 2] = -np.abs(ways[:, 2])
    from_outside = zip(targets + rng.normal(0, 0.15, targets.shape) - 100 * ways, ways, strict=True)
    shared = []
    for start, way in (*from_rooms, *from_outside):
        point, normal, face, _ = tree.ray_cast(Vector(start), Vector(way))
        if point is not None and point.z > -0.19:
            # Another face is hit at the same depth from just above, and from a little to each side too.
            across = normal.orthogonal().normalized() * 0.004
            nearby = [point + step for step in (across, -across, across.cross(normal), -across.cross(normal))]
            twins = [
                {hit[2] for hit in tree.find_nearest_range(near, 1e-4) if hit[1].dot(normal) > 0.999999}
                for near in nearby
            ]
            if len(set.intersection(*twins) - {face}) and face in set.intersection(*twins):
                shared.append(tuple(round(value, 2) for value in point))
    assert shared == []
