import numpy as np
import pytest

import mansard
from mansard.addon.export.elsewhere import exporting_elsewhere
from mansard.addon.scene.building import select
from mansard.addon.scene.evaluated import triangles_of
from mansard.addon.scene.mesh_import import import_meshes
from mansard.addon.ui.buttons import SteppedOperator
from mansard.cli import main
from mansard.primitives_library.export_options import ExportOptions


def contents(bpy, path):
    bpy.ops.wm.read_homefile(use_empty=True)
    meshes = sorted(np.round(triangles_of(each)[0].mean(axis=0), 3).tolist() for each in import_meshes(path))
    return meshes, {image.name: round(np.mean(image.pixels[:4000]), 3) for image in bpy.data.images}


def textured_cube(bpy, image, parent):
    bpy.ops.mesh.primitive_cube_add(location=(0, 0, 30))
    material = bpy.data.materials.new("mine")
    material.use_nodes = True
    tree = material.node_tree
    (node := tree.nodes.new("ShaderNodeTexImage")).image = image
    tree.links.new(node.outputs[0], tree.nodes["Principled BSDF"].inputs[0])
    bpy.context.object.data.materials.append(material)
    bpy.context.object.parent = parent


@pytest.fixture
def hut(bpy, cottage):
    select([root := mansard.place(cottage, bpy.context.scene, "blockout")])
    return root


def test_the_button_gives_the_same_file_from_another_process(bpy, hut, cottage, census, tmp_path, monkeypatch):
    scene = bpy.context.scene
    packed, hanging, _left_out = (mansard.place(cottage, scene, "blockout", instanced=n == 0) for n in range(3))
    hanging.parent, hanging.location.y, scene.unit_settings.scale_length = hut, 50, 0.5
    for frame in (1, 9):
        packed.location.x = 10 * frame
        packed.keyframe_insert("location", frame=frame)
    scene.frame_set(5)
    (image := bpy.data.images.new("sign", 8, 8)).generated_color = (1, 0, 0, 1)
    image.save(filepath=str(tmp_path / "sign.png"))
    bpy.data.images.remove(image)
    bpy.ops.wm.save_as_mainfile(filepath=str(tmp_path / "scene.blend"))
    textured_cube(bpy, bpy.data.images.load("//sign.png"), hut)
    select([hut, packed, hanging])
    before = census()
    bpy.ops.mansard.export_building(filepath=str(tmp_path / "here.glb"))
    monkeypatch.setattr(SteppedOperator, "watched", True)
    monkeypatch.setattr("mansard.addon.ui.file_operators.export", None)
    bpy.ops.mansard.export_building(filepath=str(tmp_path / "there.glb"))
    assert census() == before
    meshes, images = contents(bpy, tmp_path / "there.glb")
    assert (meshes, images) == contents(bpy, tmp_path / "here.glb")
    assert len(meshes) == 3 * len(cottage.pieces) + 1 and images["sign"] == 0.5


def test_a_building_that_hangs_from_another_is_neither_dropped_nor_doubled(bpy, hut, cottage, tmp_path):
    hanging = mansard.place(cottage, bpy.context.scene, "blockout", instanced=True)
    hanging.parent, hanging.location.y = hut, 50
    with pytest.raises(mansard.MansardError, match="holds one building"):
        mansard.save([hut, hanging], tmp_path / "a.json")
    mansard.save([hut, hanging], tmp_path / "a.glb", collision="godot")
    bpy.ops.wm.read_homefile(use_empty=True)
    objects = import_meshes(tmp_path / "a.glb")
    (solid,) = (each for each in objects if each.name.endswith("-colonly"))
    assert len(objects) == 2 * len(cottage.pieces) + 1 and np.ptp(triangles_of(solid)[0][:, 1]) > 50


def test_unsaved_painting_is_exported(bpy, hut, tmp_path, monkeypatch):
    textured_cube(bpy, image := bpy.data.images.new("sign", 8, 8), hut)
    image.pixels[:] = [1, 1, 0, 1] * 64
    monkeypatch.setattr(SteppedOperator, "watched", True)
    bpy.ops.mansard.export_building(filepath=str(tmp_path / "a.glb"))
    assert contents(bpy, tmp_path / "a.glb")[1]["sign"] == 0.75


def test_a_cancelled_export_leaves_the_old_file_alone(hut, tmp_path):
    (path := tmp_path / "a.fbx").write_text("old")
    for _ in (steps := exporting_elsewhere([hut], path, ExportOptions(lods=True))):
        if list(tmp_path.glob(".*/.*")):
            steps.close()
    assert list(tmp_path.iterdir()) == [path] and path.read_bytes() == b"old"


def test_the_command_refuses_what_would_lose_a_scene_or_do_nothing(bpy, hut, tmp_path, capsys):
    def refusal(*arguments):
        assert main(["export", *map(str, arguments)]) == 2
        return capsys.readouterr().err

    bpy.ops.wm.save_as_mainfile(filepath=str(scene := tmp_path / "a.blend"))
    assert "would lose" in refusal(scene, "-o", scene)
    assert "swap its kit" in refusal(scene, "-o", tmp_path / "a.glb", "--kit", "brick")
    assert "Cannot read" in refusal(tmp_path / "none.blend", "-o", tmp_path / "a.glb")
    bpy.ops.wm.read_homefile(use_empty=True)
    bpy.ops.wm.save_as_mainfile(filepath=str(scene))
    assert "no building" in refusal(scene, "-o", tmp_path / "a.glb")
