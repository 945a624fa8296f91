import numpy as np
import pytest

import mansard
from mansard.cli import main
from mansard.engine.brief.sizes import footprint
from mansard.engine.massing.cells import PORCH


def cube(bpy, centre, size, angle=0.0):
    bpy.ops.mesh.primitive_cube_add(size=1, location=(*centre[:2], centre[2] + size[2] / 2), rotation=(0, 0, angle))
    bpy.context.object.scale = size
    return bpy.context.object


def fill(bpy, prompt="house", **settings):
    for name, value in {"prompt": prompt, "furniture": 0, **settings}.items():
        setattr(bpy.context.scene.mansard, name, value)
    bpy.ops.object.select_all(action="SELECT")
    assert bpy.ops.mansard.fill_blockout() == {"FINISHED"}
    bpy.context.view_layer.update()
    return [each for each in bpy.data.objects if "mansard_massing" in each]


def sound_building(root):
    building = mansard.read_scene(root)
    assert mansard.check(building.pieces, building.grid).sound
    return building


def size(building):
    """Square metres, and the height of the eaves."""
    eaves = building.grid.to_metres(np.array([0, 0, 400 * building.massing.cells.indoor.max()]))[2]
    return pytest.approx((footprint(building.massing, building.grid), eaves), rel=0.03)


def foundations(objects):
    return np.array([each.matrix_world.translation for each in objects if each.get("mansard_class") == "foundation"])


@pytest.mark.parametrize("angle", [0, 0.4, np.pi / 2, -2.5])
def test_the_building_takes_the_blockouts_place_and_facing(bpy, angle):
    blockout = cube(bpy, (13, -7, 5), (20, 12, 8), angle)
    (root,) = fill(bpy)
    outer = [each for each in root.children if each["mansard_class"] in ("wall", "window_wall", "door", "wide_door")]
    local = np.array([blockout.matrix_world.inverted() @ each.matrix_world.translation for each in outer])
    # The walls are 0.3 m thick, and their outer faces are the blockout's.
    np.testing.assert_allclose(
        np.sort(local[:, :2], axis=0)[[0, -1]] * [20, 12], [(-9.85, -5.85), (9.85, 5.85)], atol=0.002
    )
    assert foundations(root.children)[:, 2] == pytest.approx(5) and size(sound_building(root)) == (240, 8)
    assert root.rotation_euler.z == pytest.approx(angle, abs=1e-3)
    assert blockout.hide_get() and blockout.hide_render


def test_overlapping_cubes_are_one_building_and_neighbours_a_street(bpy):
    cube(bpy, (0, 0, 0), (16, 12, 8))
    cube(bpy, (10, 0, 0), (12, 4, 4))
    cube(bpy, (0, 12, 0), (16, 12, 12))
    cube(bpy, (0, 60, 0), (8, 8, 4), 0.3)
    found = [size(sound_building(root)) for root in fill(bpy)]
    assert len(found) == 3 and all(each in found for each in [(16 * 12 + 8 * 4, 8), (16 * 12, 12), (64, 4)])


def test_a_bridge_stays_open_and_a_sloping_top_is_a_roof(bpy):
    for x in (-12, 12):
        cube(bpy, (x, 0, 0), (16, 12, 12))
    cube(bpy, (0, 0, 4), (16, 12, 8))
    bpy.ops.mesh.primitive_cone_add(
        vertices=4, radius1=6 * 2**0.5, depth=6, location=(-14, 0, 15), rotation=(0, 0, np.pi / 4)
    )
    building = sound_building(*fill(bpy))
    cells, grid = building.massing.cells, building.grid
    open_beneath = (cells.use[..., 0] == PORCH)[1:-1, 1:-1]
    assert grid.columns @ open_beneath @ grid.rows == pytest.approx(8 * 11.7, rel=0.01) and size(building) == (480, 12)
    assert len(set(cells.indoor.ravel())) == 2 and cells.peak.max() > 2 * cells.indoor.max()


def test_a_flat_face_takes_its_storeys_from_the_prompt_or_the_setting(bpy):
    bpy.ops.mesh.primitive_plane_add(size=12)
    building = sound_building(*fill(bpy, "house, three storeys"))
    assert building.massing.cells.indoor.max() == 3 and size(building) == (144, 9)
    bpy.ops.wm.read_homefile(use_empty=True)
    bpy.ops.curve.primitive_bezier_circle_add(radius=6)
    building = sound_building(*fill(bpy, storeys=4))
    assert building.massing.cells.indoor.max() == 4
    walls = [each for each in bpy.data.objects if each.get("mansard_class") == "window_wall"]
    reach = [np.hypot(*(each.matrix_world @ point.co).xy) for each in walls for point in each.data.vertices]
    assert min(reach) > 5.4 and max(reach) < 6.4


def test_the_cell_size_and_scene_units_are_heeded(bpy):
    bpy.context.scene.unit_settings.scale_length = 0.01
    cube(bpy, (0, 0, 0), (1860, 1260, 600))
    (root,) = fill(bpy, cell_size=6)
    assert sound_building(root).massing.cells.indoor.sum() == 6
    assert np.ptp(foundations(root.children)[:, 0]) == pytest.approx(1200, rel=1e-4)


@pytest.mark.parametrize(
    ("size", "cause"), [((20, 1, 8), "too thin"), ((200, 8, 8), "too large"), ((8, 8, 190), "too large")]
)
def test_a_bad_blockout_is_named_and_nothing_is_built(bpy, census, size, cause):
    cube(bpy, (0, 0, 0), size).name = "Odd"
    before = census()
    with pytest.raises(RuntimeError, match=f"Odd: .*{cause}"):
        fill(bpy)
    assert census() == before and not any(each.hide_get() for each in bpy.data.objects)


def test_one_bad_plot_is_named_and_skipped(bpy, capsys, tmp_path):
    cube(bpy, (0, 50, 0), (5, 5, 3))
    cube(bpy, (0, 0, 0), (20, 1, 8)).name = "Odd"
    bpy.ops.wm.obj_export(filepath=str(tmp_path / "plots.obj"))
    assert len(fill(bpy)) == 1 and not bpy.data.objects["Odd"].hide_get()
    assert "skipped Odd: The blockout is too thin" in capsys.readouterr().out
    assert main(["generate", "hut", "--blockout", str(tmp_path / "plots.obj"), "-o", str(tmp_path / "street")]) == 1
    assert "skipped Odd" in capsys.readouterr().err and len(list((tmp_path / "street").iterdir())) == 1


def test_a_house_in_the_crook_of_an_l_is_another_building_and_nothing_crosses_to_it(bpy):
    cube(bpy, (6, 2, 0), (12, 4, 4))
    cube(bpy, (2, 6, 0), (4, 12, 4))
    cube(bpy, (7, 7, 0), (6, 6, 4))
    bigger, smaller = sorted(fill(bpy, "thatched cottage"), key=lambda root: -len(root.children))

    def points(root):
        return np.array([(each.matrix_world @ v.co).xy for each in root.children for v in each.data.vertices])

    assert not (np.abs(points(bigger) - 7).max(axis=1) < 2.99).any()
    x, y = points(smaller).T
    assert not ((np.minimum(x, y) < 3.99) & (np.maximum(x, y) < 12)).any()


def test_filling_again_updates_the_same_building_and_keeps_hand_work(bpy):
    blockout = cube(bpy, (0, 0, 0), (9, 6, 3))
    (root,) = fill(bpy, "cottage")
    wall = min(
        (e for e in root.children if e["mansard_class"] in ("wall", "window_wall")), key=lambda e: e.matrix_world[0][3]
    )
    wall["note"], place, name = "mine", wall.matrix_world.translation.copy(), wall.name
    bpy.context.scene.mansard.prompt = "castle"
    assert bpy.ops.mansard.edit_blockout() == {"FINISHED"} and blockout.select_get()
    blockout.scale.x, blockout.location.x = 15, 3
    assert bpy.ops.mansard.fill_blockout() == {"FINISHED"}
    bpy.context.view_layer.update()
    assert [each for each in bpy.data.objects if "mansard_massing" in each] == [root] and blockout.hide_get()
    assert size(building := sound_building(root)) == (90, 3) and building.prompt == "cottage"
    assert np.ptp(foundations(root.children)[:, 0]) > 11 and foundations(root.children)[:, 0].mean() == pytest.approx(3)
    assert bpy.data.objects[name].parent == root and (wall.matrix_world.translation - place).length < 0.3


def test_a_copy_of_a_filled_blockout_gets_a_building_of_its_own(bpy):
    blockout = cube(bpy, (0, 0, 0), (4, 4, 3))
    (first,) = fill(bpy, "hut")
    bpy.context.collection.objects.link(copy := blockout.copy())
    copy.location.x = 30
    bpy.context.view_layer.update()
    assert sorted(round(root.location.x / 30) for root in fill(bpy)) == [0, 1] and abs(first.location.x) < 2


def test_an_open_curve_is_refused(bpy):
    bpy.ops.curve.primitive_bezier_curve_add(radius=20)
    with pytest.raises(RuntimeError, match="not a closed line"):
        fill(bpy)


@pytest.mark.parametrize("angle", [0, 0.4])
def test_the_command_builds_where_the_mesh_file_is(bpy, tmp_path, angle):
    cube(bpy, (13, -7, 0), (20, 12, 8), angle)
    bpy.ops.wm.obj_export(filepath=str(tmp_path / "plot.obj"))
    (root,) = fill(bpy)
    assert main(["generate", "house", "--blockout", str(tmp_path / "plot.obj"), "-o", str(tmp_path / "a.json")]) == 0
    placed = mansard.place(mansard.read_building(tmp_path / "a.json"), bpy.context.scene)
    bpy.context.view_layer.update()
    gaps = np.linalg.norm(foundations(root.children)[:, None] - foundations(placed.children), axis=2)
    assert gaps.shape[0] == gaps.shape[1] > 15 and gaps.min(axis=1).max() < 0.01
    assert mansard.inpaint(mansard.read_building(tmp_path / "a.json"), [0]).building.yaw == pytest.approx(
        -np.degrees(angle), abs=0.01
    )


def test_an_obj_file_in_map_coordinates_gives_a_building_in_its_exact_place(bpy, tmp_path):
    corners = [
        f"v {531_204.3 + x} {412 + z} {-5_180_377.7 - y}"
        for z in (0, 3)
        for x, y in ((0, 0), (3.3, 0), (3.3, 3.1), (0, 3.1))
    ]
    faces = ["f 1 2 3 4", "f 5 6 7 8", *(f"f {n + 1} {(n + 1) % 4 + 1} {(n + 1) % 4 + 5} {n + 5}" for n in range(4))]
    (tmp_path / "plot.obj").write_text("\n".join(corners + faces))
    assert main(["generate", "shed", "--blockout", str(tmp_path / "plot.obj"), "-o", str(tmp_path / "a.json")]) == 0
    building = mansard.read_building(tmp_path / "a.json")
    assert building.location == pytest.approx((531_205.95, -5_180_379.25, 412), abs=0.002) and size(building) == (
        10.23,
        3,
    )


def test_a_folder_for_output_gives_a_street(bpy, tmp_path):
    for x in (0, 12, 200):
        cube(bpy, (x, 0, 0), (12, 8, 4))
    bpy.ops.export_scene.gltf(filepath=str(tmp_path / "plots.glb"))
    assert main(["generate", "house", "--blockout", str(tmp_path / "plots.glb"), "-o", str(tmp_path / "street")]) == 0
    origins = [mansard.read_building(path).location[0] for path in sorted((tmp_path / "street").iterdir())]
    assert np.diff(origins) == pytest.approx([12, 188])


def test_neighbours_stay_separate_buildings_in_one_mesh_file(bpy, tmp_path):
    for x in (-2, 2):
        cube(bpy, (x, 0, 1.5), (4, 5, 3))
    bpy.ops.export_scene.gltf(filepath=str(plots := tmp_path / "plots.glb"))
    assert main(["generate", "blockout hut", "--blockout", str(plots), "-o", str(tmp_path / "a.glb")]) == 0
    bpy.ops.wm.read_homefile(use_empty=True)
    bpy.ops.import_scene.gltf(filepath=str(tmp_path / "a.glb"))
    roots = [each for each in bpy.data.objects if not each.parent]
    sides = [{each.matrix_world.translation.x > 0 for each in root.children} for root in roots]
    assert sorted(map(tuple, sides)) == [(False,), (True,)]


def test_a_one_cell_wide_part_gets_a_way_up():
    corners = [(0, 0, 0), (4, 0, 0), (4, 20, 0), (0, 20, 0)]
    for seed in range(6):
        result = mansard.fill_blockout("castle", corners, [(0, 1, 2), (0, 2, 3)], seed, storeys=2)
        assert result.verdict == "sound"


@pytest.mark.parametrize("kind", ["collection", "nodes"])
def test_instances_are_a_blockout(bpy, add_instancer, kind):
    add_instancer(kind, cube(bpy, (0, 0, 0), (12, 8, 5)), (40, 0, 0))
    (root,) = fill(bpy)
    assert size(sound_building(root)) == (96, 8) and foundations(root.children)[:, 0].mean() == pytest.approx(40)


def test_a_blend_file_gives_what_its_current_scene_shows_in_metres(bpy, cut, tmp_path):
    bpy.context.scene.unit_settings.scale_length = 0.01
    cut(cube(bpy, (0, 0, 0), (1600, 800, 400)), cube(bpy, (800, 0, -100), (800, 1600, 2000)))
    cube(bpy, (0, 3000, 0), (800, 800, 800)).hide_set(True)
    cube(bpy, (0, -3000, 0), (800, 800, 800)).hide_viewport = True
    elsewhere = cube(bpy, (3000, 0, 0), (800, 800, 800))
    bpy.context.scene.collection.objects.unlink(elsewhere)
    bpy.data.scenes.new("A first scene").collection.objects.link(elsewhere)
    bpy.ops.wm.save_as_mainfile(filepath=str(tmp_path / "plot.blend"))
    assert main(["generate", "house", "--blockout", str(tmp_path / "plot.blend"), "-o", str(tmp_path / "a.json")]) == 0
    assert size(mansard.read_building(tmp_path / "a.json")) == (96, 4)
