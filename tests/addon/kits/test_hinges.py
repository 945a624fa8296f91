"""Door leaves in a scene: they open about their own origins, whatever is done to the building."""

from math import radians

import numpy as np
import pytest

import mansard
from mansard.addon.scene.evaluated import triangles_of
from mansard.addon.scene.mesh_import import import_meshes
from mansard.addon.scene.packing import pack, unpack


@pytest.fixture(scope="module")
def house():
    return mansard.generate("small classical house", 1, source="grammar", furniture=0).building


def front_door(bpy, root):
    bpy.context.view_layer.update()
    found = {each.get("mansard_class"): each for each in root.children}
    return found["main_door"], found["main_door_leaf"]


def is_shut(bpy, door, *others):
    """Whether anything of these lies across a door, at the height of a hand."""
    from mathutils import Vector
    from mathutils.bvhtree import BVHTree

    bpy.context.view_layer.update()
    vertices, triangles = triangles_of(door, *others)
    tree, way = BVHTree.FromPolygons(vertices.tolist(), triangles.tolist()), door.matrix_world.col[0].xyz
    starts = (door.matrix_world @ Vector((-2, y, -0.3)) for y in (-0.3, 0.02, 0.3))
    return any(tree.ray_cast(start, way)[0] is not None for start in starts)


def open_fully(leaf):
    leaf.rotation_euler.rotate_axis("Z", radians(leaf["mansard_open"]))


def test_a_leaf_opens_about_its_origin_and_stays_open_through_a_new_style(bpy, house):
    root = mansard.place(house, bpy.context.scene)
    door, leaf = front_door(bpy, root)
    assert leaf["mansard_motion"] == "swing" and is_shut(bpy, door, leaf) and not is_shut(bpy, door)
    assert mansard.read_scene(root).ruled_dressing is None
    open_fully(leaf)
    assert not is_shut(bpy, door, leaf)
    mansard.restyle(root, style="victorian")
    door, same = front_door(bpy, root)
    assert same == leaf and leaf.data.name.startswith("victorian") and not is_shut(bpy, door, leaf)
    assert sum(each.get("mansard_class") == "main_door_leaf" for each in root.children) == 1


def test_another_kit_moves_the_hinge_to_its_own_jamb(bpy, house):
    root, fresh = mansard.place(house, bpy.context.scene), mansard.place(house, bpy.context.scene, "gothic")
    before = front_door(bpy, root)[1].location.copy()
    mansard.swap_kit(root, "gothic")
    after, wanted = (front_door(bpy, each)[1].location for each in (root, fresh))
    assert (after - wanted).length < 1e-4 and (after - before).length > 0.05
    assert mansard.read_scene(root).ruled_dressing is None


def test_a_deleted_leaf_stays_away(bpy, house):
    root = mansard.place(house, bpy.context.scene)
    door, leaf = front_door(bpy, root)
    bpy.data.objects.remove(leaf)
    mansard.restyle(root, style="modern")
    assert not is_shut(bpy, door) and all(each.get("mansard_class") != "main_door_leaf" for each in root.children)


def test_packing_keeps_the_hinges_of_a_leaning_round_tower(bpy):
    mill = mansard.generate("windmill", 1, source="grammar", furniture=0).building
    root, packed = (mansard.place(mill, bpy.context.scene, instanced=instanced) for instanced in (False, True))
    door, leaf = front_door(bpy, root)
    pose = np.array(leaf.matrix_world)
    assert pose[2, 2] < 0.999 and is_shut(bpy, door, leaf)
    assert mansard.read_scene(root).ruled_dressing is None and mansard.read_scene(packed).ruled_dressing is None
    assert pack(root) == unpack(root) == unpack(packed)
    for each in (root, packed):
        np.testing.assert_allclose(front_door(bpy, each)[1].matrix_world, pose, atol=1e-4)


def test_a_merged_export_keeps_leaves_apart_and_out_of_its_collision(bpy, house, tmp_path):
    door, leaf = front_door(bpy, mansard.place(house, bpy.context.scene))
    pose, hinge = door.matrix_world.copy(), leaf.matrix_world.translation.copy()
    mansard.save(house, tmp_path / "house.glb", merged=True, collision="godot", low_detail=True)
    bpy.ops.wm.read_homefile(use_empty=True)
    objects = import_meshes(tmp_path / "house.glb")
    (leaf,) = (each for each in objects if each.get("mansard_class") == "main_door_leaf")
    (hulls,) = (each for each in objects if "colonly" in each.name)
    assert (leaf.matrix_world.translation - hinge).length < 1e-3 and abs(leaf["mansard_open"]) == 90
    way, start = pose.col[0].xyz, pose.translation - pose.col[0].xyz * 0.5
    local = hulls.matrix_world.inverted()
    assert not hulls.ray_cast(local @ start, local.to_3x3() @ way, distance=1)[0]
