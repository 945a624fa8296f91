import json
from collections import Counter
from dataclasses import replace
from itertools import product

import numpy as np
import pytest

import mansard
from mansard.addon.scene.evaluated import triangles_of
from mansard.cli import main
from mansard.primitives_library.own_kits.mapping import read_kit


def solid(bpy, name, corners, collection, location=(0, 0, 0)):
    import bmesh

    builder = bmesh.new()
    bmesh.ops.convex_hull(builder, input=[builder.verts.new(corner) for corner in corners])
    made = bpy.data.objects.new(name, bpy.data.meshes.new(name))
    builder.to_mesh(made.data)
    made.data.materials.append(bpy.data.materials.get("Wall_stone") or bpy.data.materials.new("Wall_stone"))
    made.location = location
    collection.objects.link(made)
    return made


@pytest.fixture
def collection(bpy):
    """Cells of 2 units with the pivot on the floor; walls lie along x on the -y edge; the roof rises toward -y."""
    made = bpy.data.collections.new("château")
    bpy.context.scene.collection.children.link(made)
    wall = [(x, y, z) for x in (-1, 1) for y in (-1, -0.9) for z in (0, 2)]
    for number, name in enumerate(("Wall_A", "Wall_B", "WallWindow", "tree")):
        solid(bpy, name, wall, made, (5 * number, 3, 1))
    solid(bpy, "roof", [(x, y, 1 - y + lift) for x in (-1, 1) for y in (-1, 1.15) for lift in (0, 0.1)], made)
    return made


def extent(mesh):
    points = np.array([vertex.co for vertex in mesh.vertices])
    return points, np.array([points.min(axis=0), points.max(axis=0)])


def as_in_0_1(path):
    """Its mappings have no grid and no measures, and their meshes are stretched."""
    kit = json.loads(path.read_bytes())
    rows = [{"mesh": row["mesh"], "piece_class": row["piece_class"], "fit": "grid"} for row in kit["entries"]]
    path.write_text(json.dumps({"format_version": 1, "source": kit["source"], "cell": kit["cell"], "entries": rows}))
    return read_kit(path)


def test_meshes_are_mapped_scaled_centred_and_turned(bpy, collection, cottage, tmp_path):
    mansard.make_kit(collection, tmp_path / "kit.json")
    kit = as_in_0_1(tmp_path / "kit.json")
    mapped = {(entry.mesh, entry.piece_class) for entry in kit.entries}
    assert (
        kit.cell == 2
        and {("Wall_A", "wall"), ("Wall_B", "wall"), ("WallWindow", "window_wall"), ("roof", "sloped_roof")} <= mapped
    )
    assert dict(mapped)["tree"] == "tree"

    bpy.ops.wm.read_homefile(use_empty=True)
    (tmp_path / "moved").mkdir()
    for path in list(tmp_path.glob("kit*")):
        path.rename(tmp_path / "moved" / path.name)
    root = mansard.place(
        replace(cottage, grid=mansard.Grid.even(3.0, 2.6)), bpy.context.scene, tmp_path / "moved/kit.json"
    )
    meshes = {each["mansard_class"]: each.data for each in root.children}
    np.testing.assert_allclose(extent(meshes["wall"])[1], [(-0.075, -1.5, -1.3), (0.075, 1.5, 1.3)], atol=1e-4)
    points, ends = extent(meshes["sloped_roof"])
    assert np.corrcoef(points[:, 0], points[:, 2])[0, 1] > 0.99 and ends[:, 0] == pytest.approx((-1.725, 1.5), abs=1e-4)
    assert meshes["wall"].materials[0].name.startswith("Wall_") and meshes["partition"].name.startswith("Wall_")
    assert meshes["foundation"].name == "timber_foundation_300x300x260_30x24"
    assert len(bpy.data.objects) == len(root.children) + 1 and len(bpy.data.scenes) == 1 and not bpy.data.libraries


def test_the_panel_saves_weights_and_later_edits_keep_the_kit_without_its_files(bpy, collection, tmp_path):
    settings, draft = bpy.context.scene.mansard, bpy.context.scene.mansard_kit
    draft.collection, settings.prompt = collection, "castle, three storeys, no windows"
    settings.furniture = settings.density = 0
    bpy.ops.mansard.guess_kit()
    draft.entries["Wall_A"].weight = 3
    bpy.ops.mansard.save_kit(filepath=str(tmp_path / "kit.json"))
    bpy.ops.mansard.generate()
    root = bpy.context.active_object
    walls = Counter(each.data.name[:6] for each in root.children if each["mansard_class"] == "wall")
    assert 2.2 < walls["Wall_A"] / walls["Wall_B"] < 4
    bpy.ops.mansard.load_kit()
    assert draft.entries["Wall_A"].weight == 3

    for path in list(tmp_path.iterdir()):
        path.unlink()
    bpy.ops.mansard.add_storey()
    assert {each.data.name[:5] for each in root.children if each["mansard_class"] == "wall"} == {"Wall_"}


def test_a_folder_becomes_a_kit_by_command(bpy, collection, tmp_path, cottage):
    (tmp_path / "pièces").mkdir()
    for each in collection.objects:
        each.location = (0, 0, 0)
        bpy.ops.object.select_all(action="DESELECT")
        each.select_set(True)
        bpy.ops.export_scene.gltf(filepath=str(tmp_path / "pièces" / f"{each.name}.glb"), use_selection=True)
    mansard.save(cottage, tmp_path / "a.json")
    assert main(["kit", str(tmp_path / "pièces"), "-o", str(tmp_path / "kit.json"), "--stand-in", "stone"]) == 0
    assert json.loads((tmp_path / "kit.json").read_bytes())["source"] == "pièces"
    assert (
        main(["export", str(tmp_path / "a.json"), "-o", str(tmp_path / "a.blend"), "--kit", str(tmp_path / "kit.json")])
        == 0
    )
    bpy.ops.wm.open_mainfile(filepath=str(tmp_path / "a.blend"))
    assert {"WallWindow_window_wall", "stone_foundation_300x300x280_30x24"} <= set(bpy.data.meshes.keys())


def test_a_swap_keeps_objects_and_spares_locked_and_sculpted_pieces(bpy, cottage):
    root = mansard.place(cottage, bpy.context.scene, "brick")
    locked, sculpted, *others = root.children
    locked["mansard_locked"], sculpted.data = True, sculpted.data.copy()
    sculpted.data.vertices[0].co.z += 1
    bpy.context.scene.mansard.kit = "modern"
    bpy.ops.mansard.swap_kit()
    assert all(each.data.name.startswith("modern") for each in others) and len(root.children) == len(cottage.pieces)
    assert locked.data.name.startswith("brick") and sculpted.data.name.startswith("brick")
    assert mansard.read_scene(root).kit == "modern"


def test_a_kit_with_a_missing_mesh_changes_nothing(bpy, census, collection, cottage, tmp_path):
    mansard.make_kit(collection, tmp_path / "kit.json")
    (tmp_path / "kit.json").write_text((tmp_path / "kit.json").read_text().replace("WallWindow", "gone"))
    root = mansard.place(cottage, bpy.context.scene)
    before = census()
    with pytest.raises(mansard.MansardError, match="'gone' is not in"):
        mansard.swap_kit(root, tmp_path / "kit.json")
    assert census() == before


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"format_version": 3}, "update Mansard"),
        ({"cell": 0}, "cannot be 0"),
        ({"entries": [{"mesh": "a", "piece_class": "turret"}]}, "entry 0.*turret"),
        ({"entries": [{"mesh": "a", "piece_class": "wall", "weight": -1}]}, "entry 0.*weight"),
        ({"entries": [3]}, "entry 0"),
    ],
)
def test_a_bad_mapping_is_refused_by_name(tmp_path, change, cause):
    (tmp_path / "kit.json").write_text(json.dumps({"source": ".", "cell": 1, "entries": [], **change}), "utf-16")
    with pytest.raises(mansard.MansardError, match=f"kit.json.*{cause}"):
        read_kit(tmp_path / "kit.json")


def test_a_kit_mesh_has_its_instances_and_cuts_even_in_an_excluded_collection(
    bpy, collection, cottage, add_cube, add_instancer, tmp_path
):
    wall = collection.objects["WallWindow"]
    cutter = add_cube("wall cutter", (0, -1, 1), 0.5, wall)
    wall.modifiers.new("", "BOOLEAN").object = cutter
    lamps = add_instancer("collection", add_cube("lamp", size=0.1), (0.5, -0.95, 0.2), wall)
    lamps.scale.z = 0.5
    for each in (cutter, lamps):
        collection.objects.link(each)
    bpy.context.view_layer.layer_collection.children[0].exclude = True
    mansard.make_kit(collection, tmp_path / "kit.json")
    root = mansard.place(cottage, bpy.context.scene, as_in_0_1(tmp_path / "kit.json"))
    window = next(each for each in root.children if each["mansard_class"] == "window_wall")
    assert len(triangles_of(window)[0]) == 16 + 2 * 8


def test_floors_take_the_buildings_thickness_and_a_scaled_mesh_keeps_its_proportions(
    bpy, collection, cottage, tmp_path
):
    solid(bpy, "floor", list(product((-1, 1), (-1, 1), (0, 0.1))), collection)
    mansard.make_kit(collection, tmp_path / "kit.json")
    kit = as_in_0_1(tmp_path / "kit.json")
    entries = tuple(replace(each, fit="scale") if each.mesh == "WallWindow" else each for each in kit.entries)
    root = mansard.place(
        replace(cottage, grid=mansard.Grid.even(3.0, 4.0)), bpy.context.scene, replace(kit, entries=entries)
    )
    sizes = {each["mansard_class"]: np.ptp(extent(each.data)[1], axis=0) for each in root.children}
    assert sizes["floor"] == pytest.approx((3, 3, 0.24)) and sizes["window_wall"] == pytest.approx((0.15, 3, 3))
