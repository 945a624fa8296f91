from dataclasses import replace
from itertools import product

import numpy as np
import pytest

import mansard


@pytest.fixture
def add_cube(bpy):
    def add(name, location=(0, 0, 0), size=1, parent=None):
        bpy.ops.mesh.primitive_cube_add(size=size, location=location)
        cube = bpy.context.object
        cube.name, cube.parent = name, parent
        return cube

    return add


@pytest.fixture
def add_instancer(bpy):
    """An object that shows another, which leaves the scene, as an instance at its own origin and 3 m above."""

    def add(kind, source, location=(0, 0, 0), parent=None):
        source.users_collection[0].objects.unlink(source)
        (collection := bpy.data.collections.new(kind)).objects.link(source)
        collection.objects.link(upper := source.copy())
        upper.location.z += 3
        made = bpy.data.objects.new(kind, None if kind == "collection" else bpy.data.meshes.new(kind))
        if kind == "collection":
            made.instance_type, made.instance_collection = "COLLECTION", collection
        else:
            tree = made.modifiers.new("", "NODES").node_group = bpy.data.node_groups.new(kind, "GeometryNodeTree")
            tree.interface.new_socket("Geometry", in_out="OUTPUT", socket_type="NodeSocketGeometry")
            (info := tree.nodes.new("GeometryNodeCollectionInfo")).inputs[0].default_value = collection
            tree.links.new(info.outputs[0], tree.nodes.new("NodeGroupOutput").inputs[0])
        made.location, made.parent = location, parent
        bpy.context.scene.collection.objects.link(made)
        return made

    return add


@pytest.fixture
def cut(bpy):
    def with_cutter(target, cutter):
        target.modifiers.new("cut", "BOOLEAN").object = cutter
        cutter.hide_render = True

    return with_cutter


@pytest.fixture(scope="session")
def uneven(cottage):
    """No two of its columns, rows or storeys are alike."""
    return replace(cottage, grid=mansard.Grid((2.5, 3.25, 2.9, 3.7), (2.7, 3.5, 3.1, 2.45), (3.3, 2.7, 2.9), (-2, -1)))


@pytest.fixture
def leaks(bpy):
    """How many rays leave a building, of those from the middle of each room's cell toward the joints around it."""
    from mathutils.bvhtree import BVHTree

    from mansard.addon.scene.evaluated import triangles_of

    along = np.linspace(-190, 190, 9)
    joints = np.array([np.roll(point, axis) for axis in range(3) for point in product(along, *[(-199, 201)] * 2)])

    def count(root):
        building, (vertices, triangles) = mansard.read_scene(root), triangles_of(*root.children)
        vertices = (vertices - root.matrix_world.translation) @ np.array(root.matrix_world)[:3, :3]
        tree, cells = BVHTree.FromPolygons(vertices.tolist(), triangles.tolist()), building.massing.cells
        middles = (np.argwhere(cells.inside) + np.array([*cells.window[:2], 0.5])) * 400 + building.massing.origin
        starts, ends = (building.grid.to_metres(each) * [1, -1, 1] for each in (middles, middles[:, None] + joints))
        return sum(tree.ray_cast(a, b - a)[0] is None for a, some in zip(starts, ends, strict=True) for b in some)

    return count
