import json
import re
import struct
from collections import Counter

import numpy as np
import pytest

import mansard
from mansard.addon.scene.evaluated import triangles_of
from mansard.addon.scene.mesh_import import import_meshes
from mansard.cli import main
from mansard.engine.catalogue import Tag, tagged
from mansard.engine.rooms import rooms_of


@pytest.fixture(scope="module")
def house():
    return mansard.generate("small two storey medieval house", 1).building


def document_of(path):
    data = path.read_bytes()
    return json.loads(data[20 : 20 + struct.unpack_from("<I", data, 12)[0]])


def back(bpy, path):
    bpy.ops.wm.read_homefile(use_empty=True)
    import_meshes(path)
    return {each.name: each for each in bpy.context.scene.objects}


def area_of(*objects):
    vertices, triangles = triangles_of(*objects)
    a, b, c = vertices[triangles].swapaxes(0, 1)
    return np.linalg.norm(np.cross(b - a, c - a), axis=1).sum() / 2


def test_godot_gets_every_face_once_in_parts_of_few_materials(bpy, house, tmp_path):
    area = area_of(*mansard.place(house, bpy.context.scene).children)
    mansard.save(house, tmp_path / "fort_col.glb", engine="godot")
    document = document_of(tmp_path / "fort_col.glb")
    nodes = {node["name"].removeprefix("fort_col_"): node for node in document["nodes"]}
    surfaces = {name: document["meshes"][node["mesh"]]["primitives"] for name, node in nodes.items() if "mesh" in node}
    assert len(surfaces["shell_LOD0"]) <= 8 and len(surfaces["shell_LOD1"]) <= 3
    assert all("TEXCOORD_1" in own[0]["attributes"] for name, own in surfaces.items() if "colonly" not in name)
    assert not any(material.get("doubleSided") for material in document["materials"])
    assert [name for name, node in nodes.items() if "extensions" in node] == ["shell_LOD1"]
    assert not [node for node in document["nodes"] if re.search(r"[_-](col|wheel|rigid|occ)[\d_]*$", node["name"])]

    props = [node["mesh"] for name, node in nodes.items() if re.search(r"_prop_\d+$", name)]
    assert len(props) == tagged(Tag.FURNITURE)[house.dressing.classes].sum() > len(set(props))
    doors = [node for name, node in nodes.items() if name.startswith("door_")]
    assert doors and all("children" not in door and door["extras"]["mansard_motion"] for door in doors)
    rooms = Counter(node["extras"]["mansard_room"] for name, node in nodes.items() if name.startswith("room_"))
    assert rooms == Counter(room.kind for room in rooms_of(house))

    objects = back(bpy, tmp_path / "fort_col.glb")
    near = [each for name, each in objects.items() if each.type == "MESH" and not re.search("LOD1|colonly", name)]
    assert area_of(*near) == pytest.approx(area, rel=0.002)
    shell = triangles_of(objects["fort_col_shell_LOD0"])[0]
    entrance = objects["fort_col_entrance_1"].matrix_world
    assert entrance.translation.y < np.median(shell[:, 1]) - 2 and entrance.col[1].y == pytest.approx(1)


def test_a_door_turns_about_its_hinge(bpy, house, tmp_path):
    mansard.save(house, tmp_path / "a.glb", engine="godot")
    doors = [each for each in back(bpy, tmp_path / "a.glb").values() if each.get("mansard_motion") == "swing"]
    assert doors
    for door in doors:
        reach = np.linalg.norm(triangles_of(door)[0][:, :2] - door.matrix_world.translation[:2], axis=1)
        assert reach.min() < 0.12 and reach.max() > 0.45


def test_unreal_gets_convex_hulls_named_after_meshes_and_a_group_of_levels(bpy, house, tmp_path):
    mansard.save(house, tmp_path / "a.fbx", engine="unreal")
    data, objects = (tmp_path / "a.fbx").read_bytes(), back(bpy, tmp_path / "a.fbx")
    assert b"LodGroup" in data and b"LayerElementSmoothing" in data
    assert sorted(each.name for each in objects["SM_a_shell"].children) == ["SM_a_shell_LOD0", "SM_a_shell_LOD1"]
    hulls = {name: each for name, each in objects.items() if name.startswith("UCX_")}
    assert len(hulls) > 20 and all(re.fullmatch(r"UCX_(.*)_\d\d+", name)[1] in objects for name in hulls)
    assert not [name for name in hulls if "_door_" in name]
    assert np.ptp(triangles_of(objects["SM_a_shell_LOD0"])[0], axis=0).max() < 20


def test_unity_gets_levels_by_name_and_one_script_to_a_folder(bpy, house, tmp_path):
    for path in ("one/a.fbx", "one/b.fbx", "two/a.fbx"):
        mansard.save(house, tmp_path / path, engine="unity")
    (one,), (two,) = (list((tmp_path / folder / "Editor").glob("*.cs")) for folder in ("one", "two"))
    assert one.stem != two.stem and f"class {one.stem} " in one.read_text()
    objects = back(bpy, tmp_path / "one/a.fbx")
    assert {"a_shell_LOD0", "a_interior_LOD0", "a_shell_LOD1"} <= {each.name for each in objects["a_building"].children}
    assert objects["a_shell_collider"]["mansard_collider"] and len(objects["a_shell_LOD0"].data.uv_layers) == 2


def test_a_format_that_cannot_switch_has_one_level(bpy, house, tmp_path):
    mansard.save(house, tmp_path / "a.obj", engine="godot")
    assert "LOD0" in (text := (tmp_path / "a.obj").read_text()) and "LOD1" not in text


def test_each_building_is_a_node_in_its_place_and_the_scene_is_as_it_was(bpy, census, house, tmp_path):
    roots = [mansard.place(house, bpy.context.scene) for _ in range(2)]
    roots[1].location, roots[1].rotation_euler.z = (40, 5, 2), 1
    mansard.pack(roots[1])
    before = census()
    mansard.save(roots, tmp_path / "a.glb", engine="godot")
    assert census() == before
    nodes = [each for each in back(bpy, tmp_path / "a.glb").values() if not each.parent]
    np.testing.assert_allclose([each.location for each in nodes], [(0, 0, 0), (40, 5, 2)], atol=1e-4)
    first, second = (sorted(child.name[5:] for child in each.children) for each in nodes)
    assert first == second and any("colonly" in name for name in first)


def test_the_artist_s_materials_props_and_lights_are_kept(bpy, house, tmp_path):
    root = mansard.place(house, bpy.context.scene)
    bpy.ops.mesh.primitive_cube_add(location=(15, 0, 1))
    cube, lamp = bpy.context.object, bpy.data.objects.new("Torch", bpy.data.lights.new("Torch", "POINT"))
    bpy.context.scene.collection.objects.link(lamp)
    cube.data.materials.append(bpy.data.materials.new("Mine"))
    cube.parent, lamp.parent, lamp.location = root, cube, (0, 0, 3)
    mansard.save(root, tmp_path / "a.glb", engine="godot")
    objects = back(bpy, tmp_path / "a.glb")
    assert "Mine" in objects["a_shell_LOD0"].data.materials
    (torch,) = (each for each in objects.values() if each.type == "LIGHT")
    assert torch.matrix_world.translation[:] == pytest.approx((15, 0, 4), abs=1e-3)


def test_the_palette_keeps_each_colour(bpy, tmp_path):
    building = mansard.generate("small suburban house with a green roof and a blue door", 0).building
    pictures = []
    for engine in (None, "godot"):
        mansard.save(building, tmp_path / "a.glb", engine=engine)
        for name, each in back(bpy, tmp_path / "a.glb").items():
            each.hide_render = bool(re.search("LOD1|colonly", name))
        scene = bpy.context.scene
        scene.world = bpy.data.worlds.new("World")
        scene.world.color, scene.render.engine, scene.cycles.samples = (1, 1, 1), "CYCLES", 16
        bpy.ops.object.camera_add(location=(0, -22, 3), rotation=(np.pi / 2, 0, 0))
        scene.camera, scene.render.resolution_x, scene.render.resolution_y = bpy.context.object, 64, 40
        scene.render.filepath = str(tmp_path / "a.png")
        bpy.ops.render.render(write_still=True)
        pictures.append(np.array(bpy.data.images.load(scene.render.filepath).pixels))
    assert np.abs(pictures[0] - pictures[1]).mean() < 0.008 < pictures[0].std() / 10


@pytest.mark.parametrize("more", [["-o", "a.json"], ["-o", "a.png"], ["-o", "a.glb", "--lods"]])
def test_an_engine_with_what_it_cannot_go_with_is_refused(tmp_path, monkeypatch, more):
    monkeypatch.chdir(tmp_path)
    assert main(["generate", "hut", "--engine", "godot", *more]) == 2 and not list(tmp_path.iterdir())
