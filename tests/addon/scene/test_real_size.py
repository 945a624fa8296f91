"""Buildings on their grids in metres: what is placed reads back, and what is added fits the cell that it is in."""

from dataclasses import replace

import numpy as np
import pytest

import mansard
from mansard.addon.scene.building import select
from mansard.addon.scene.evaluated import triangles_of
from mansard.addon.scene.mesh_import import import_meshes
from mansard.engine.catalogue import IS_THIN, Tag, tagged

# The lines of the uneven grid, in Blender's frame.
XS, YS, ZS = (-7.2, -4.7, -1.45, 1.45, 5.15), (4.45, 1.75, -1.75, -4.85, -7.3), (0, 3.3, 6.0, 8.9)


@pytest.fixture(params=["even", "uneven"])
def building(request, cottage, uneven):
    return cottage if request.param == "even" else uneven


@pytest.fixture
def house(bpy, uneven):
    select([house := mansard.place(uneven, bpy.context.scene, "blockout")])
    return house


def of_class(house, name):
    return [each for each in house.children if each.get("mansard_class") == name]


def bounds(*objects):
    vertices = triangles_of(*objects)[0]
    return np.array([vertices.min(axis=0), vertices.max(axis=0)])


def fits_its_grid(house):
    building = mansard.read_scene(house)
    pieces = building.pieces
    return (
        (pieces.scales == 1).all() and not (pieces.positions % 50).any() and mansard.check(pieces, building.grid).sound
    )


def test_floors_lie_between_the_lines_of_an_uneven_grid(house, leaks):
    for floor in of_class(house, "floor"):
        for ends, lines in zip(bounds(floor).T[:2], (XS, YS), strict=True):
            nearest = np.abs(ends[:, None] - lines).argmin(axis=1)
            assert np.ptp(nearest) == 1 and ends == pytest.approx(np.take(lines, nearest), abs=0.01)
        assert bounds(floor)[1, 2] == pytest.approx(ZS[1] + 0.12, abs=0.01)
    assert not leaks(house)


# A shift, a turn about z and a scale.
POSES = {
    "in place": ((0, 0, 0), 0, (1, 1, 1)),
    "moved": ((1.3, 0.4, 0.7), 0, (1, 1, 1)),
    "moved by a cell": ((3.05, 0, 0), 0, (1, 1, 1)),
    "turned by a quarter": ((0, 0, 0), np.pi / 2, (1, 1, 1)),
    "turned and scaled": ((9, 1, 3), 0.5, (1.7, 1.7, 1.7)),
    "mirrored": ((0, 0, 0), 0, (-1, 1, 1)),
}


def move(objects, pose):
    from mathutils import Euler, Matrix

    shift, turn, scale = POSES[pose]
    for each in objects:
        each.matrix_basis = Matrix.LocRotScale(shift, Euler((0, 0, turn)), scale) @ each.matrix_basis


@pytest.mark.parametrize("packed", [False, True])
@pytest.mark.parametrize("with_parent", [False, True])
def test_a_building_reads_back_whole_in_any_pose_and_after_reopening(bpy, building, tmp_path, packed, with_parent):
    bpy.context.scene.unit_settings.scale_length = 0.3048
    for name in POSES:
        (house := mansard.place(building, bpy.context.scene, low_detail=True, instanced=packed)).name = name
        move([house] if with_parent else house.children, name)
        assert mansard.read_scene(house) == building, name
    bpy.ops.wm.save_as_mainfile(filepath=str(tmp_path / "a.blend"))
    bpy.ops.wm.open_mainfile(filepath=str(tmp_path / "a.blend"))
    assert [name for name in POSES if mansard.read_scene(bpy.data.objects[name]) != building] == []


def test_pieces_that_moved_without_their_parent_keep_their_cells_when_some_are_gone_or_stray(bpy, house, uneven):
    first, second, *_ = of_class(house, "foundation")
    second.location.x += 20
    bpy.data.objects.remove(first)
    move(house.children, "turned and scaled")
    assert len(set(mansard.read_scene(house).pieces.keys()) & set(uneven.pieces.keys())) == len(uneven.pieces) - 2


def test_foundations_that_were_lowered_alone_move_no_other_piece(house, uneven):
    for each in (lowered := of_class(house, "foundation")):
        each.location.z -= 0.1
    kept = set(mansard.read_scene(house).pieces.keys()) & set(uneven.pieces.keys())
    assert len(kept) == len(uneven.pieces) - len(lowered)


@pytest.mark.parametrize("parts", ["s", "r", "l", "rs", "ls", "lrs", "lrs and parent"])
def test_applying_any_part_of_the_transforms_changes_no_piece(bpy, building, parts):
    house = mansard.place(building, bpy.context.scene, low_detail=True)
    house.location, house.rotation_euler.z = (30, 8, 0), 0.5
    select([*house.children, *[house] * ("parent" in parts)])
    bpy.ops.object.make_single_user(obdata=True)
    bpy.ops.object.transform_apply(**{name: name[0] in parts.split()[0] for name in ("location", "rotation", "scale")})
    assert mansard.read_scene(house) == building


@pytest.mark.parametrize("kit", ["blockout", "own"])
def test_edits_on_an_uneven_grid_fit_it(bpy, uneven, samples, leaks, kit):
    select([house := mansard.place(uneven, bpy.context.scene, samples / "kit.json" if kit == "own" else kit)])
    bpy.data.batch_remove([*of_class(house, "window_wall")[::2], *of_class(house, "sloped_roof")])
    bpy.ops.mansard.complete()
    assert fits_its_grid(house)
    ridge = max(house.children, key=lambda each: each.location.z)
    height = ridge.location.z
    bpy.ops.mansard.add_storey()
    assert fits_its_grid(house) and ridge.location.z == pytest.approx(height + 2.9)
    bpy.ops.mansard.add_wing_box()
    box = bpy.context.active_object
    low, high = np.array(box.location - box.scale), np.array(box.location + box.scale)
    bpy.ops.mansard.grow_wing()
    ground = bounds(*of_class(house, "foundation"))
    assert fits_its_grid(house) and high[2] == pytest.approx(ZS[2])
    assert (ground[0, :2] < low[:2] + 0.01).all() and (ground[1, :2] > high[:2] - 0.01).all()
    assert np.ptp(ground[:, :2], axis=0).sum() > np.ptp(XS) + np.ptp(YS) + 4
    assert not leaks(house)
    mansard.swap_kit(house, "modern", low_detail=True)
    assert fits_its_grid(house) and not leaks(house)


@pytest.mark.parametrize("name", ["wall", "railing", "balcony", "beam", "rectangular_column", "floor", "sloped_roof"])
def test_a_piece_is_added_at_the_nearest_place_of_the_cursors_cell_and_at_its_size(bpy, house, name):
    """The cursor is on the upper floor of the cell from (1.45, -4.85) to (5.15, -7.3), near its -y side."""
    bpy.context.scene.cursor.location = (3.9, -7.0, ZS[1] + 0.12)
    bpy.ops.mansard.add_piece(kind=name)
    expected = {
        "wall": (3.3, -7.3, 4.65),
        "railing": (3.3, -7.3, 3.3 + 2.7 / 8),
        "balcony": (3.3, -7.3 - 2.45 / 4, 3.3 + 2.7 / 4),
        "beam": (3.3, -7.3, 6),
        "rectangular_column": (5.15, -7.3, 4.65),
        "floor": (3.3, -6.075, 3.3),
        "sloped_roof": (3.3, -6.075, 4.65),
    }
    assert (piece := bpy.context.active_object).location[:] == pytest.approx(expected[name], abs=1e-4)
    assert name == "rectangular_column" or 3.1 < np.ptp(bounds(piece)[:, 0]) < 4.1
    assert (mansard.read_scene(house).pieces.scales == 1).all()


def back_wall(house, x):
    upstairs = (each for each in house.children if abs(each.location.y - YS[0]) < 0.01 and 4 < each.location.z < 5)
    return min(upstairs, key=lambda each: abs(each.location.x - x))


@pytest.mark.parametrize("then", ["nothing", "apply scale", "swap kit", "pack"])
@pytest.mark.parametrize("change", ["moved to a larger cell", "shrunk", "narrowed", "thickened"])
def test_check_knows_whether_a_wall_still_fills_its_place(bpy, house, change, then):
    wall = back_wall(house, 3.3)
    if change == "moved to a larger cell":
        (narrow := back_wall(house, -6).copy()).location = wall.location
        house.users_collection[0].objects.link(narrow)
        bpy.data.objects.remove(wall)
        wall = narrow
    else:
        wall.scale = np.multiply(wall.scale, {"shrunk": 0.4, "narrowed": (1, 0.4, 1), "thickened": (2, 1, 1)}[change])
    select([wall])
    if then == "apply scale":
        wall.data = wall.data.copy()
        bpy.ops.object.transform_apply(location=False, rotation=False)
    elif then != "nothing":
        bpy.context.scene.mansard.kit, bpy.context.scene.mansard.low_detail = "modern", True
        getattr(bpy.ops.mansard, then.replace(" ", "_"))()
    bpy.ops.mansard.check()
    assert house["mansard_sound"] == (change == "thickened"), house["mansard_summary"]


def test_regenerate_gives_a_wall_that_is_too_small_the_size_of_its_cell(bpy, house):
    (wall := back_wall(house, 3.3)).scale.y *= 0.6
    select([wall])
    bpy.ops.mansard.regenerate()
    assert fits_its_grid(house)


def test_no_piece_with_an_opening_is_stretched_much(bpy, cottage):
    opening = tagged(Tag.DOOR | Tag.WINDOW)[cottage.pieces.classes]
    for sizes in np.random.default_rng(0).uniform(1.2, 6, (200, 3, 4)).tolist():
        stretch = mansard.Grid(*map(tuple, sizes), (-2, -1)).fit(cottage.pieces)[1]
        assert np.abs(stretch[opening] - 1).max() < 0.12 and (stretch[IS_THIN[cottage.pieces.classes]] == 1).all()


def test_the_block_button_selects_the_block_of_the_active_piece(bpy, house, capfd):
    select([min(of_class(house, "foundation"), key=lambda each: each.location.y)])
    bpy.ops.mansard.select(part="block")
    wing = set(bpy.context.selected_objects)
    assert "“front wing”" in capfd.readouterr().out and len(wing) > 20
    assert all(each.location.y < YS[2] + 0.01 for each in wing if each.location.z < ZS[2])
    select([back_wall(house, -6)])
    bpy.ops.mansard.select(part="block")
    assert set(bpy.context.selected_objects) == set(house.children) - wing


MAP = (532_104.37, -5_181_250.81, 112.5)


def test_buildings_in_map_coordinates_come_to_the_cursor_and_keep_their_places(bpy, uneven, tmp_path):
    bpy.context.scene.cursor.location = (5, 6, 7)
    for step in (0, 30.27):
        building = replace(uneven, location=(MAP[0] + step, MAP[1] - step, MAP[2]), yaw=20.0)
        mansard.save(building, tmp_path / "a.json")
        bpy.ops.mansard.import_building(filepath=str(tmp_path / "a.json"))
        assert bpy.context.active_object.location[:] == pytest.approx((5 + step, 6 + step, 7))
    bpy.ops.mansard.add_storey()
    bpy.ops.mansard.export_building(filepath=str(tmp_path / "b.json"))
    taller = mansard.read_building(tmp_path / "b.json")
    assert (taller.location, taller.yaw) == (building.location, 20) and fits_its_grid(bpy.context.active_object)


@pytest.mark.parametrize(("suffix", "options"), [(".obj", {}), (".glb", {"merged": True})])
def test_a_building_in_map_coordinates_is_exported_in_its_true_shape(bpy, uneven, tmp_path, suffix, options):
    shapes = []
    for name, location in (("near", (0, 0, 0)), ("far", MAP)):
        mansard.save(
            replace(uneven, location=location), path := tmp_path / f"{name}{suffix}", "blockout", True, **options
        )
        shapes.append(triangles_of(*import_meshes(path))[0])
    np.testing.assert_allclose(*(np.sort(each, axis=0) for each in shapes), atol=1e-4)
