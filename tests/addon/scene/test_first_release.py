"""A scene that 0.1 saved, with its 4 m cells and the meshes that its kits had."""

import numpy as np
import pytest

import mansard
from mansard.addon.scene.building import select
from mansard.addon.scene.evaluated import triangles_of
from mansard.addon.scene.mesh_import import import_meshes
from mansard.engine.building.grid import OFFICIAL_GRID


@pytest.fixture(params=["objects", "packed"])
def house(request, bpy, samples):
    bpy.ops.wm.open_mainfile(filepath=str(samples / "scene.blend"))
    mansard.unpack(house := bpy.data.objects[request.param])
    select([house])
    return house


def test_new_pieces_join_the_old_meshes_at_their_size(bpy, house, leaks):
    old = {each.data for each in house.children}
    bpy.ops.mansard.add_storey()
    bpy.ops.mansard.add_wing_box()
    assert bpy.context.active_object.location[:] == (4, 2, 4)  # along the whole of one side
    bpy.ops.mansard.grow_wing()
    worn, building = {each.data for each in house.children}, mansard.read_scene(house)
    assert len(worn & old) > 4 < len(worn - old) and not leaks(house)
    assert building.grid == OFFICIAL_GRID and mansard.check(building.pieces).sound
    mansard.swap_kit(house, "brick")
    assert {each.scale[:] for each in (house, *house.children)} == {(1, 1, 1)} and not leaks(house)
    assert mansard.pack(house) == len(building.pieces) and mansard.read_scene(house).pieces.same_set_as(building.pieces)


@pytest.mark.parametrize("work", ["none", "a new colour", "a new material", "vertex paint"])
def test_its_doors_open_for_a_game_and_keep_their_look(bpy, house, tmp_path, work):
    from mathutils.bvhtree import BVHTree

    door = next(each for each in house.children if each["mansard_class"] == "door")
    slot, middle, ahead = door.data.materials.find("blockout_wall"), door.location.copy(), door.matrix_basis.col[0].xyz
    if work == "a new colour":
        door.data.materials[slot].diffuse_color = (1, 0, 0, 1)
    elif work == "a new material":
        door.data.materials[slot] = bpy.data.materials.new("mine")
    elif work == "vertex paint":
        door.data.color_attributes.new("paint", "BYTE_COLOR", "CORNER")
    look = door.data.materials[slot].name
    mansard.save(house, tmp_path / "a.glb", lods=True, collision="godot")
    bpy.ops.wm.read_homefile(use_empty=True)
    objects = import_meshes(tmp_path / "a.glb")
    assert len(objects) == 4
    for each in objects:
        vertices, triangles = triangles_of(each)
        tree = BVHTree.FromPolygons(vertices.tolist(), triangles.tolist())
        across = np.cross(ahead, (0, 0, 1))
        points = (np.array(middle - ahead) + side * across - (0, 0, 1) for side in (-0.75, 0, 0.75, 1.5))
        assert [tree.ray_cast(point, ahead, 2)[0] is not None for point in points] == [False, False, False, True]
        assert "colonly" in each.name or look in each.data.materials
