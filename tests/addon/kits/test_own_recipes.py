import json
import shutil

import numpy as np
import pytest

import mansard
from mansard.addon.kits.hinges import HINGE_KEY
from mansard.addon.kits.own_sources import specimens_in
from mansard.addon.scene.mesh_import import import_meshes
from mansard.cli import main
from mansard.tests import small_kits

COTTAGE = {"type": "cottage", "storeys": 1, "plan": "rectangle", "width": 8, "depth": 6}


@pytest.fixture
def village(tmp_path):
    folder = small_kits.write(small_kits.village(), tmp_path / "village")
    (folder / "Wall_Old.fbx").write_text("; FBX 7.3.0 project file\n")
    return folder


def shown(root):
    return [each for each in root.children if each.type == "MESH" and each.data.polygons]


def is_all_own(root):
    return all(each.data["mansard_asset"].startswith("own_") for each in shown(root))


def test_the_command_names_a_bad_file_and_builds_on_the_kits_grid(bpy, village, tmp_path, capsys):
    furniture, kit = small_kits.write(small_kits.furniture(), tmp_path / "chairs"), str(tmp_path / "kit.json")
    sheet = tmp_path / "sheet.html"
    assert main(["kit", str(village), "-o", kit, "--furniture", str(furniture), "--sheet", str(sheet)]) == 0
    assert "skipped Wall_Old.fbx" in capsys.readouterr().err
    assert sheet.read_text("utf-8").count("<figure") == len(small_kits.village()) + len(small_kits.furniture())
    assert main(["generate", "cottage", "--kit", kit, "-o", str(tmp_path / "a.json")]) == 0
    building = mansard.read_building(tmp_path / "a.json")
    assert (building.grid.bay, building.grid.storeys, building.kit) == (2, (3,), kit)

    for path in village.glob("Wall*"):
        path.unlink()
    assert main(["kit", str(village), "-o", str(tmp_path / "none.json")]) == 2
    assert "mapped to a wall" in capsys.readouterr().err and not (tmp_path / "none.json").exists()


def test_a_building_in_an_own_kit_reopens_edits_and_exports_without_the_kits_files(bpy, village, tmp_path):
    kit = mansard.make_kit(village, tmp_path / "kit.json")
    building = mansard.generate("", 0, brief=COTTAGE | {"storeys": 2}, kit=tmp_path / "kit.json").building
    root = mansard.place(building, bpy.context.scene)
    root.name = "cottage"
    assert is_all_own(root) and mansard.read_scene(root).pieces.same_set_as(building.pieces)
    assert {each.name for each in bpy.data.materials if each.users} <= {
        "Brick",
        "Plaster",
        "Oak",
        "Glass",
        "Wood",
        "Tiles",
    }
    leaf = next(each for each in shown(root) if each["mansard_class"] == "main_door_leaf")
    reach = np.array([each.co for each in leaf.data.vertices])[:, 1]
    assert HINGE_KEY in leaf.data and sorted(np.abs([reach.min(), reach.max()])) == pytest.approx([0, 1.1], abs=0.01)

    bpy.ops.wm.save_as_mainfile(filepath=str(tmp_path / "a.blend"))
    shutil.rmtree(kit.source)
    bpy.ops.wm.open_mainfile(filepath=str(tmp_path / "a.blend"))
    bpy.context.view_layer.objects.active = root = bpy.data.objects["cottage"]
    root.select_set(True)

    def roof_heights():
        bpy.context.view_layer.update()
        roofs = (each for each in shown(root) if "Tiles" in each.data.materials)
        return [max((each.matrix_world @ vertex.co).z for vertex in each.data.vertices) for each in roofs]

    before = roof_heights()
    assert bpy.ops.mansard.add_storey() == {"FINISHED"}
    assert is_all_own(root) and roof_heights() == pytest.approx([each + 3 for each in before], abs=0.01)
    mansard.save(root, tmp_path / "a.glb", engine="godot")
    shell = next(each for each in import_meshes(tmp_path / "a.glb") if each.name.endswith("shell_LOD0"))
    top = max((shell.matrix_world @ vertex.co).z for vertex in shell.data.vertices)
    assert top == pytest.approx(max(before) + 3, abs=0.01)


@pytest.mark.parametrize(
    ("written", "linear"),
    [
        ("0.666667 0.545098 0.356863", (0.402, 0.258, 0.105)),
        ("0.5 0.4 0.3", (0.5, 0.4, 0.3)),
        ("0.8 0.8 0.8", [0.8] * 3),
    ],
)
def test_an_obj_files_colours_are_srgb_if_they_came_from_an_8_bit_picker(bpy, tmp_path, written, linear):
    folder = small_kits.write({"wall": small_kits.town()["wall"]}, tmp_path / "kit")
    (folder / "kit.mtl").write_text(f"newmtl stone\nKd {written}\n")
    assert specimens_in(folder)[0].colours[0] == pytest.approx(linear, abs=0.001)


def test_an_entry_that_was_changed_as_text_is_measured_again(bpy, village, tmp_path):
    mansard.make_kit(village, path := tmp_path / "kit.json")
    kit = json.loads(path.read_bytes())
    kit["entries"] = [row for row in kit["entries"] if row["mesh"] != "Window.obj"]
    kit["entries"].append({"mesh": "Window.obj", "piece_class": "window_insert"})
    path.write_text(json.dumps(kit))
    root = mansard.place(mansard.generate("", 0, brief=COTTAGE, kit=path, furniture=0).building, bpy.context.scene)
    windows = [each for each in shown(root) if "window" in each["mansard_class"]]
    assert windows and all("Glass" in each.data.materials for each in windows)


def test_the_sample_house_follows_a_change_and_adds_nothing_to_the_file(bpy, census, village, tmp_path):
    from mansard.addon.ui import kit_review

    draft, before = bpy.context.scene.mansard_kit, census()
    draft.folder = str(village)
    bpy.ops.mansard.guess_kit()
    review = kit_review.review_of(draft)
    first = np.array(review.sample.image_pixels_float)
    assert first.any() and "Wall_Old.fbx" in draft.skipped and census() == before
    draft.entries["Window.obj"].used = False
    assert bpy.app.timers.is_registered(kit_review.catch_up)
    kit_review.catch_up()
    assert not np.array_equal(first, review.sample.image_pixels_float)
    for name in ("Wall_Brick.obj", "Wall_Plaster.obj"):
        draft.entries[name].piece_class = "none"
    kit_review.catch_up()
    assert not review.sample and "wall" in review.problem
    with pytest.raises(RuntimeError, match="mapped to a wall"):
        bpy.ops.mansard.save_kit(filepath=str(tmp_path / "kit.json"))


def test_a_selected_mesh_joins_a_folders_kit_as_a_prop(bpy, village, tmp_path):
    draft = bpy.context.scene.mansard_kit
    draft.folder = str(village)
    bpy.ops.mansard.guess_kit()
    bpy.ops.mesh.primitive_uv_sphere_add(radius=0.5, segments=8, ring_count=4)
    bpy.context.object.name = "scan"
    bpy.ops.mansard.add_to_kit()
    draft.entries["Crate.obj"].used = False
    bpy.ops.mansard.save_kit(filepath=str(tmp_path / "kit.json"))
    brief = COTTAGE | {"parts": [{"kind": "crates"}]}
    building = mansard.generate("", 0, brief=brief, kit=tmp_path / "kit.json", furniture=0).building
    root = mansard.place(building, bpy.context.scene)
    assert {each.data.name[:4] for each in root.children if each["mansard_class"] == "crates"} == {"scan"}
