import numpy as np
import pytest

import mansard
from mansard.addon.scene.evaluated import triangles_of
from mansard.cli import main


@pytest.fixture
def terrain(bpy):
    """Its slope comes from its transform, and its height from a modifier."""
    bpy.ops.mesh.primitive_grid_add(x_subdivisions=40, y_subdivisions=40, size=2, rotation=(0.3, 0, 0))
    terrain, settings = bpy.context.object, bpy.context.scene.mansard
    terrain.scale, terrain.modifiers.new("Up", "DISPLACE").strength = (40, 40, 10), 1
    bpy.context.scene.mansard_ground, settings.prompt, settings.furniture = terrain, "medieval cottage", 0
    return terrain


def clearances(bpy, root, terrain):
    """Metres from the terrain up to each corner of each foundation's top."""
    bpy.context.view_layer.update()
    slabs = [each for each in root.children if each["mansard_class"] == "foundation"]
    points = np.array([each.matrix_world @ v.co for each in slabs for v in each.data.vertices if v.co.z > 0.1])
    return points[:, 2] - mansard.Ground(*triangles_of(terrain)).heights(points)


def test_a_new_building_stands_on_the_ground_and_again_once_it_has_been_moved(bpy, terrain):
    before = triangles_of(terrain)[0]
    assert bpy.ops.mansard.generate() == {"FINISHED"}
    root = bpy.context.active_object
    assert 0.1 < clearances(bpy, root, terrain).min() < 0.3
    root.location.y, root.rotation_euler.z = 15, 2
    assert clearances(bpy, root, terrain).min() < -2
    assert bpy.ops.mansard.fit_to_ground() == {"FINISHED"}
    assert 0.1 < clearances(bpy, root, terrain).min() < 0.3 and mansard.check_building(mansard.read_scene(root)).sound
    assert bpy.ops.mansard.add_storey() == {"FINISHED"} and mansard.check_building(mansard.read_scene(root)).sound
    assert np.array_equal(triangles_of(terrain)[0], before)


def test_levelling_is_one_modifier_and_leaves_the_mesh_alone(bpy, terrain):
    before = [each.co[:] for each in terrain.data.vertices]
    bpy.ops.mansard.generate()
    root = bpy.context.active_object
    for root.location.x in (0, 12):
        assert bpy.ops.mansard.level_ground() == {"FINISHED"}
        assert clearances(bpy, root, terrain) == pytest.approx(0.11, abs=0.015)
    assert [each.type for each in terrain.modifiers] == ["DISPLACE", "NODES"]
    assert [each.co[:] for each in terrain.data.vertices] == before
    assert not any(each["mansard_class"].endswith(("cellar_wall", "plinth_wall")) for each in root.children)


def test_beside_the_ground_a_building_is_made_and_cannot_be_fitted(bpy, terrain):
    bpy.context.scene.cursor.location, bpy.context.scene.mansard.prompt = (500, 0, 3), "hut"
    assert bpy.ops.mansard.generate() == {"FINISHED"} and bpy.context.active_object.location.z == 3
    with pytest.raises(RuntimeError, match="no ground under"):
        bpy.ops.mansard.fit_to_ground()


def test_the_command_stands_a_building_on_a_mesh(bpy, terrain, tmp_path):
    bpy.ops.wm.obj_export(filepath=str(tmp_path / "hill.obj"))
    assert main(["generate", "hut", "--ground", str(tmp_path / "hill.obj"), "-o", str(tmp_path / "a.json")]) == 0
    assert main(["check", str(tmp_path / "a.json")]) == 0
    root = mansard.place(mansard.read_building(tmp_path / "a.json"), bpy.context.scene)
    assert 0.1 < clearances(bpy, root, terrain).min() < 0.3
